/* Has Duktape parse JavaScript with the Esprima library.  */

#include "harness.h"

#include "duktape.h"

void
process (const char *text, size_t size)
{
  duk_context *heap = duk_create_heap_default ();
  duk_eval_string_noresult (heap, "var window = this");
  size_t library_size;
  const char *library = read_file ("esprima.js", &library_size);
  require (!duk_peval_lstring_noresult (heap, library, library_size),
           "cannot load esprima.js");
  duk_eval_string (heap, "(function (text) {"
                         "  return JSON.stringify (esprima.parseScript (text))"
                         "})");
  duk_push_lstring (heap, text, size);
  require (!duk_pcall (heap, 1), "Esprima rejected the input");
  const char *tree = duk_get_lstring (heap, -1, &size);
  mix_bytes (tree, size);
  duk_destroy_heap (heap);
}
