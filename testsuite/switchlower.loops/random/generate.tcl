# Writes random scanner loops, for driver.c.  Each is put together from a test of
# the byte, a cursor, a bound, work for each byte, work for a stop, and a shape.

namespace eval scanners {

proc below {limit} {
    expr {int(rand() * $limit)}
}

proc pick {args} {
    lindex $args [below [llength $args]]
}

# Ascending ranges of bytes, without NUL.
proc ranges {} {
    if {[below 5] == 0} {
        return {{48 57} {65 90} {95 95} {97 122}}
    }
    set low [pick 1 1 [expr {1 + [below 127]}]]
    set found {}
    for {set left [below 4]} {$left >= 0 && $low < 256} {incr left -1} {
        set high [expr {min(255, $low + [pick 0 0 1 [below 30] [below 200]])}]
        lappend found [list $low $high]
        set low [expr {$high + 2 + [below 70]}]
    }
    return $found
}

# Statements that set `in' to whether the byte c is in RANGES, and what they need
# at file scope.
proc membership {name ranges} {
    set u "(unsigned char) c"
    set tests [lmap range $ranges {
        lassign $range low high
        pick "($u >= $low && $u <= $high)" "($u - ${low}u <= $high - ${low}u)" \
            [expr {$high < 128 ? "(c > $low - 1 && c <= $high)" : "($u > $low - 1 & $u <= $high)"}]
    }]
    set spans [lmap range $ranges { join $range " ... " }]
    set table "static const [pick char short int] ${name}_classes\[256\] = {\
        \[0 ... 255\] = 1, \[[join $spans {] = 6, [}]\] = 4 };"
    switch [below 5] {
        0 { list "in = [join $tests { || }];" "" }
        1 { list "in = [join $tests { | }];" "" }
        2 { list "switch ($u) { case [join $spans {: case }]: in = 1; break; default: in = 0; }" "" }
        3 { list "in = (${name}_classes\[$u\] & [pick 4 {(s->delimiter & 1 ? 4 : 6)}]) != 0;" $table }
        4 { list "in = [lindex $tests 0] || ${name}_classes\[$u\] > 3;" $table }
    }
}

# A digit for each byte, which is INSIDE for those in RANGES.
proc stepping {ranges inside} {
    set digits [lrepeat 256 [expr {!$inside}]]
    foreach range $ranges {
        for {lassign $range low high} {$low <= $high} {incr low} {
            lset digits $low $inside
        }
    }
    join $digits {}
}

# How the loop reads a byte, steps on, tests its bound and tells where it is.
proc cursor {type} {
    set text "const $type *text = (const $type *) s->next;"
    switch [pick pointer pointer index index member member position counted wrapping] {
        pointer {
            list "$text const $type *p = text, *end = (const $type *) s->end;" *p p++ \
                [pick "p < end" "p != end" "(size_t) (p - text) < size" "end - p > 0" \
                     "p + 1 <= end"] "p - text"
        }
        index {
            set index [pick int unsigned size_t long short]
            list "$text $index i = 0, n = size;" {text[i]} i++ \
                [pick "i < n" "i != n" "n > i" "(long) i <= (long) size - 1"] i
        }
        member {
            list "$text const unsigned char *end = s->end;" "($type) *s->next" s->next++ \
                [pick "s->next < s->end" "s->next != end" \
                     "(s->next < s->end || refill (s))"] "s->next - (const unsigned char *) text"
        }
        position {
            list $text {text[s->position]} s->position++ "s->position < size" s->position
        }
        counted {
            list "$text const $type *p = text; [pick size_t int] left = size;" *p \
                "p++, left--" [pick "left > 0" "left != 0"] "p - text + 7ul * left"
        }
        wrapping {
            list "$text unsigned char i = s->delimiter;" {text[i]} i++ "" i
        }
    }
}

# Returns the function NAME, and its entry in the driver's list.
proc loop {name} {
    set type [pick char {signed char} {unsigned char}]
    lassign [cursor $type] setup byte step bound place
    set wraps [expr {$bound eq ""}]
    set bounded [expr {!$wraps && [below 4] > 0}]
    set ends_at_nul [expr {!$bounded || [below 2]}]
    set copies [expr {!$wraps && [below 4] == 0}]
    if {!$bounded} {
        set bound 1
    }

    set ranges [ranges]
    lassign [membership $name $ranges] classify table
    set steps_inside [expr {[below 2] || $ranges eq {{1 255}}}]
    set stops [expr {$steps_inside ? "!in" : "in"}]
    append stops [pick "" "" "" " || c == delimiter" " || c == ($type) delimiter"]

    set work [pick "" "" "" "count++;" "count += 3; small--;" "mark = $place;" \
        "mark = 5;" "mark = c;" "s->notes\[0\] = count++;" "count += c;" \
        "if (c == 'e') count++;"]
    if {$copies} {
        append work " *out++ = c;"
    }
    set at_stop [pick "goto done;" "goto done;" "count = count * 3 + ($place);" \
        "s->notes\[1 + (c & 1)\] += $place;" "if (c & 1) goto done; small = 0;"]
    set body "[expr {$ends_at_nul ? {if (c == 0) goto done;} : {}}]
      $classify
      if ($stops) { $at_stop } else { $work }"
    set shape [switch [below 5] {
        0 { subst {while ($bound) { c = $byte; $body $step; }} }
        1 { subst {for (; $bound; $step) { c = $byte; $body }} }
        2 { subst {if (!($bound)) goto done;
                c = $byte; for (;;) { $body $step; if (!($bound)) break; c = $byte; }} }
        3 { subst {while ($bound) { c = $byte; $step; $body }} }
        4 { subst {if (!($bound)) goto done;
                if (delimiter & 2) goto resume;
                if (($byte) == 0) goto done;
              again: $step; if (!($bound)) goto done;
              resume: c = $byte; $body goto again;} }
    }]
    set traits [expr {$ends_at_nul + 2 * $bounded + 4 * $copies + 8 * $wraps}]
    list "$table
static unsigned long $name (struct scan *s)
{
  const size_t size = s->size;
  $setup
  unsigned char *out = s->out, small = 0;
  unsigned count = 0;
  long mark = -1;
  int in, delimiter = s->delimiter;
  $type c = 0;
  $shape
done:
  return (($place) * 31ul + count) * 31 + [pick mark mark 0] * 1009 + small + [pick c 0] + (out - s->out) * 77;
}
" "{ $name, $traits, \"[stepping $ranges $steps_inside]\" },"
}

# What a state machine does with the byte c in the state NUMBER.
proc state_arm {number stops copies} {
    set put [expr {$copies ? {out[used++] = c;} : {}}]
    set keep [pick "" "" "state = $number;"]
    set work [pick "" "count++;" "small = 0;" "mark = $number;" "count += c;"]
    set retry [pick "" "" {if (used >= s->limit) { count = count * 3 + widen (s, used); goto again; }}]
    set stays "$retry $put $work $keep"
    set leaves [pick "state = [below 4];" "state = c & 3; count *= 3;" \
        "state = [below 4]; flag = !flag;" "s->notes\[0\]++; state = (state + 1) & 3;" \
        "count += refill (s); state = [below 4];" "s->options ^= 8; $put"]
    switch [below 6] {
        0 { return "if ($stops) { $leaves } else if (!flag && c == 'e') small++; else { $stays }" }
        1 { return "if (c == delimiter) { $leaves } else if (flag && ($stops)) mark++; else { $stays }" }
        2 { return "if ((s->options & 8) && ($stops)) { $leaves } else if (c == 7) small++; else { $stays }" }
        3 { return "if (flag) s->options ^= c & 8; if ($stops) { $leaves } else { $stays }" }
        default { return "if ($stops) { $leaves } else { $stays }" }
    }
}

# A loop whose stops depend on its state.  Its copy may overwrite its options and
# its limit.
proc state_machine {name} {
    set type [pick char {unsigned char}]
    set ranges [ranges]
    lassign [membership $name $ranges] classify table
    set copies [below 2]
    set arms [lmap number {0 1 2 3} {
        set stops [pick in in "c == '\"'" "in || c == ($type) delimiter"]
        expr {[below 5] == 0 ? "state = c % 3u;"
              : "[pick $classify $classify {in = c == 10;}] [state_arm $number $stops $copies]"}
    }]
    lassign $arms a b c d
    set body [pick \
        "switch (state) { case 0: $a break; case 1: $b break; case 2: $c break; default: $d }" \
        "switch (state) { case 0: case 1: $a break; case 2: $c break; case 3: $d }" \
        "if (state == 1) { $b } else if (state == 2) { $c } else { $a }" \
        "if (state > 1) { $c } else { $b }"]
    set limit [pick "" "" "if (used == s->limit) break;" \
        "if (used == (s->options & 8 ? s->limit - 1 : s->limit)) count += refill (s) + 5;"]
    set head [pick \
        "for (size_t i = 0; i < size; i++) \{ $limit c = text\[i\];" \
        "for (int i = 0; i != (int) size;) \{ $limit c = text\[i++\];" \
        "for (const $type *p = text, *end = (const $type *) s->end; p < end; p++) \{ $limit c = *p;"]
    list "$table
static unsigned long $name (struct scan *s)
{
  const size_t size = s->size;
  const $type *text = (const $type *) s->next;
  unsigned char *out = s->out, small = 0;
  unsigned count = 0, used = 0;
  long mark = -1;
  int in, delimiter = s->delimiter;
  [pick int unsigned {unsigned char} {signed char} long] state = delimiter & 3;
  [pick int _Bool] flag = (delimiter & 4) != 0;
  $type c;
  $head again: $body \}
  return ((count * 31ul + used) * 31 + mark) * 1009 + small * 8 + state * 2 + flag;
}
" "{ $name, [expr {2 + 4 * $copies + 16}], \"[stepping $ranges 0]\" },"
}

# A search that tests several bytes in a round, as std::find_if does, and may be
# repeated after each stop.  In some, one step differs from the others.
proc unrolled {name} {
    set width [pick 4 4 2 3 8]
    set range [lindex [ranges] 0]
    lassign $range low high
    set test [pick "@ == delimiter" "@ - ${low}u <= $high - ${low}u" "${name}_stops\[@\]" \
        "(@ == $low | @ == $high)" "@ == $low || @ == $high || @ == 200"]
    set odd [pick -1 -1 -1 [below $width]]
    for {set i 0} {$i < $width} {incr i} {
        set step "if ([string map {@ *p} $test]) return p; p++;"
        append steps " " [expr {$i != $odd ? $step
                                : [pick "if (*p == 'e') return p; p++;" \
                                       [string map {{return p} {return p + (p + 1 < end)}} $step]]}]
    }
    list "static const char ${name}_stops\[256\] = { \[$low ... $high\] = 1 };
static const unsigned char *
${name}_find (const unsigned char *p, const unsigned char *end, unsigned char delimiter)
{
  for (long rounds = (end - p) [expr {$width == 4 ? {>> 2} : "/ $width"}]; rounds > 0; rounds--) { $steps }
  for (; p != end; p++) if ([string map {@ *p} $test]) break;
  return p;
}
static unsigned long $name (struct scan *s)
{
  unsigned long sum = 0;
  const unsigned char *end = s->end, *p = s->next;
  for (; (p = ${name}_find (p, end, s->delimiter)) != end; p++)
    { sum = sum * 33 + (end - p); [pick {} {} break\;] }
  return sum;
}
" "{ $name, 2, \"[stepping [list $range] 0]\" },"
}

# A loop that goes through all of its text and stores nothing, so that it keeps
# the stops that it has found.  It may step past some of them, or go back.
proc exhaustive {name} {
    set ranges [ranges]
    lassign [membership $name $ranges] classify table
    set inside [below 2]
    set move [pick "" "" "if (end - p > 70) p += c & 63;" \
        "if (returns > 0 && p - text > 20) returns--, p -= c & 15;"]
    list "$table
static unsigned long $name (struct scan *s)
{
  unsigned long sum = 0;
  const unsigned char *text = s->next, *end = s->end, delimiter = s->delimiter;
  int in, returns = 5;
  for (const unsigned char *p = text; [pick {p < end} {p != end}]; p++)
    {
      const unsigned char c = *p;
      $classify
      if (in != $inside [pick {} {} {|| c == delimiter}]) { sum = sum * 33 + (end - p); $move }
    }
  return sum;
}
" "{ $name, 2, \"[stepping $ranges $inside]\" },"
}

# COUNT plain loops and half as many others, listed in an array that the macro
# LIST names.
proc program {seed count} {
    expr {srand($seed * 7919 + 1)}
    set text {#include "driver.h"
static __attribute__ ((noipa)) int refill (struct scan *s) { return 0; }
static __attribute__ ((noipa)) int widen (struct scan *s, unsigned used) { s->limit = used + 40; return 1; }
}
    set others {state_machine unrolled state_machine exhaustive}
    for {set i 0} {$i < $count * 3 / 2} {incr i} {
        set kind [expr {$i < $count ? "loop" : [lindex $others [expr {$i % 4}]]}]
        lassign [$kind loop$i] function entry
        append text $function
        append entries $entry\n
    }
    return "$text\nconst struct loop LIST\[\] = {\n$entries{ 0 } };\n"
}

}
