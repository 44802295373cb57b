/* Has TinyScheme split a text into words, and count them in a tree.  */

#include "harness.h"

#include "scheme-private.h"

static const char script[]
    = "(define (add word tree)"
      "  (cond ((null? tree) (list word 1 '() '()))"
      "        ((= word (car tree))"
      "         (set-car! (cdr tree) (+ (cadr tree) 1)) tree)"
      "        ((< word (car tree))"
      "         (set-car! (cddr tree) (add word (caddr tree))) tree)"
      "        (else (set-car! (cdddr tree) (add word (cadddr tree))) tree)))"
      "(define (total tree)"
      "  (if (null? tree) 0"
      "      (+ (* (car tree) (cadr tree)) (total (caddr tree))"
      "         (total (cadddr tree)))))"
      "(define (survey)"
      "  (let next ((c (read-char)) (word 0) (tree '()))"
      "    (cond ((eof-object? c) (total tree))"
      "          ((char-alphabetic? c)"
      "           (next (read-char)"
      "                 (modulo (+ (* word 31) (char->integer c)) 65521) tree))"
      "          (else (next (read-char) 0"
      "                      (if (= word 0) tree (add word tree)))))))";

void
process (const char *text, size_t size)
{
  scheme *tiny = scheme_init_new ();
  size_t prelude_size;
  scheme_load_string (tiny, read_file ("include/init.scm", &prelude_size));
  scheme_load_string (tiny, script);
  pointer survey = scheme_eval (tiny, mk_symbol (tiny, "survey"));
  scheme_set_input_port_string (tiny, (char *)text, (char *)text + size);
  pointer result = scheme_call (tiny, survey, tiny->NIL);
  require (is_integer (result), "the script failed");
  mix (ivalue (result));
  scheme_deinit (tiny);
}
