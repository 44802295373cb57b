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
    set stepping [lrepeat 256 [expr {!$steps_inside}]]
    foreach range $ranges {
        for {lassign $range low high} {$low <= $high} {incr low} {
            lset stepping $low $steps_inside
        }
    }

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
" "{ $name, $traits, \"[join $stepping {}]\" },"
}

# COUNT loops, listed in an array that the macro LIST names.
proc program {seed count} {
    expr {srand($seed * 7919 + 1)}
    set text {#include "driver.h"
static __attribute__ ((noipa)) int refill (struct scan *s) { return 0; }
}
    for {set i 0} {$i < $count} {incr i} {
        lassign [loop loop$i] function entry
        append text $function
        append entries $entry\n
    }
    return "$text\nconst struct loop LIST\[\] = {\n$entries{ 0 } };\n"
}

}
