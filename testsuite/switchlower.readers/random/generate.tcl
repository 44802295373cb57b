# Writes a program of random sites in each spelling.  It is compiled twice: with the
# plugin, and with -DORACLE and neither plugin nor optimisation.  Each site is
#
#   unsigned NAME (long long x, const char *s, size_t n, struct record *r)
#
# and has ordinary code around it.

namespace eval spellings {

proc below {limit} { expr {int (rand () * $limit)} }
proc pick {choices} { lindex $choices [below [llength $choices]] }
proc times {count script} {
    lmap i [lrepeat $count 0] { uplevel 1 $script }
}

variable types {
    {signed char} {unsigned char} short {unsigned short} int unsigned int
    {long long} {unsigned long long} {enum sort}
}

# A number near others of this site, or at the edge of some type.
proc number {} {
    variable spread
    variable numbers
    set n [expr {[below 12] ? [below $spread] - [pick {0 0 0 9}] : [pick {
        0 -1 127 128 255 -128 32767 65535 2147483647 -2147483648 4294967295
        9223372036854775807
    }]}]
    dict set numbers $n 1
    return $n
}

proc key {} { return "(key) [number]LL" }

proc word {} {
    variable words
    set text [join [times [pick {0 1 2 3 3 4 4 5 6 8 9 17}] { pick {a b c d e \\351} }] ""]
    if {[below 5] == 0} {
        set text [pick [dict keys $words]]$text
    }
    if {[string length $text] > 36} {
        set text ab
    }
    dict set words $text 1
    return \"$text\"
}

proc test {} {
    switch [below 9] {
        0 - 1 { return "k [pick {< <= > >=}] [key]" }
        2 { return "k == [key] || k == [key] || k == [key]" }
        3 { return "k >= [key] && k <= [key]" }
        4 { return "(unsigned) k - [number]ULL < [below 20]" }
        5 { return [pick [list "(k & [below 256]) == [below 4]" "k != [key]" \
                         "(unsigned char) k > [below 99]" "k == [key] && n > 2"]] }
        default { return "k == [key]" }
    }
}

proc arm {style} {
    if {$style eq "mixed"} {
        set style [pick {constant constant sum call pair key}]
    }
    switch $style {
        constant { return "v = [below 200];" }
        sum { return "v += [below 200];" }
        call { return "v = note ([below 200]);" }
        pair { return "v = [below 200], w = [below 9];" }
        key { return "v = (unsigned) k + [below 3];" }
    }
}

proc tree {size style} {
    if {$size == 0} {
        return "{ [arm $style] [pick {{} {} {} {} {} {} {} {goto done;}}] }"
    }
    set left [pick [list 0 0 [below $size]]]
    set rest [tree [expr {$size - 1 - $left}] $style]
    if {[below 8] == 0} {
        set cases [times 4 { string cat "case [expr {[incr label [expr {1 + [below 5]}]]}]: " \
            "[arm $style] break;" }]
        return "switch (k) { [join $cases] default: $rest }"
    }
    return "if ([test]) { [tree $left $style] }\n  else { $rest }"
}

# Tells apart the ranges that start at BOUNDS by halving.
proc ranges {bounds style} {
    if {[llength $bounds] == 0} {
        return "{ [arm $style] }"
    }
    set middle [below [llength $bounds]]
    return "if (k < (key) [lindex $bounds $middle]LL) { [ranges [lrange $bounds 0 $middle-1] $style] }
  else { [ranges [lrange $bounds $middle+1 end] $style] }"
}

# Tests that GCC joins by masking a bit, and into a bit test.
proc characters {} {
    set low [expr {65 + [below 6]}]
    set high [expr {$low + 3 + [below 18]}]
    set others [times [expr {3 + [below 4]}] { string cat "c == [expr {20 + [below 40]}]" }]
    return "[pick {signed unsigned}] char c = k;
  v += (c >= $low && c <= $high) || (c >= $low + 32 && c <= $high + 32) || [join $others ||];"
}

proc if_tree {} {
    switch [below 8] {
        0 { return [ranges [lsort -unique -integer [times 7 number]] [pick {constant mixed}]] }
        1 { return [characters] }
    }
    tree [expr {3 + [below 12]}] [pick {constant constant sum call pair mixed mixed}]
}

# A loop over ROWS, which leaves when MATCH holds for `row'.
proc search {members rows match} {
    set rows [lmap row $rows {
        string cat "{ $row, [below 200], [pick {first second}], [word] }"
    }]
    set count [llength $rows]
    set table "static const struct row { $members; int value; unsigned (*act) (unsigned);
    const char *text; } rows\[\] = {\n  [join $rows ,\n], { .value = 7 } }, *row;\n  int i = 0;\n"
    set use [pick {
        {v = row->value;} {v = row->value;} {v = row - rows;} {v = row->act (v);}
        {v += row->value, w = row->text[0];} {v = note (row->value);} {v = 1;}
        {v = note_text (row->text);}
    }]
    switch [below 7] {
        0 { set loop "for (; i < $count; i++) if (row = &rows\[i\], $match) { $use goto done; }" }
        1 { set loop "for (row = rows; row->act; row++) if ($match) { $use break; }" }
        2 { set loop "for (row = rows; row->text && !($match); row++) i++;
  if (row->act) { $use } w += i;" }
        3 { set loop "for (i = $count; i--;) if (row = rows + i, $match) { $use break; } w ^= i;" }
        4 { set loop "for (row = rows; row != rows + $count; row++) if ($match) break;
  v = row->value; w += row - rows;" }
        5 { set loop "for (row = rows; row->act; row++) if ($match) v = row->value;" }
        6 { set loop "for (row = rows; row->act && !($match); row++) i += row->value % 8 <= n;
  w += i;" }
    }
    return "$table  $loop"
}

proc integer_search {} {
    set rows [times [pick {4 7 18 25 60}] { string cat "[key], [key]" }]
    search "key low, high" $rows [pick {
        {row->low == k} {row->low == k} {k >= row->low && k <= row->high} {k < row->low}
        {row->low == k || row->high == k} {row->low == k && row->value > 50}
    }]
}

proc string_search {} {
    set rows [times [pick {4 7 18 25 60}] {
        set text [word]
        string cat "$text, sizeof $text - 1"
    }]
    search "[pick {{const char *name} {const char *name} {char name[40]}}];
    [pick {size_t int {unsigned char}}] size" $rows [pick {
        {!strcmp (s, row->name)} {!strcmp (row->name, s)} {!strcmp (r->text, row->name)}
        {!strncmp (s, row->name, row->size)} {!strncmp (s, row->name, 3)}
        {n == row->size && !memcmp (s, row->name, n)}
        {n == row->size && !memcmp (r->text, row->name, row->size)}
        {n >= row->size && !memcmp (s, row->name, row->size)}
        {(int) n == (int) strlen (row->name) && !strncmp (s, row->name, (int) n)}
        {!strncmp (row->name, s, n) && !row->name[n]}
        {!strncmp (s, row->name, (int) n) && row->name[(int) n] == 0 && row->value > 20}
        {!strncmp (s, row->name, n) && strlen (row->name) == n}
        {*s == *row->name && !strcmp (s, row->name)}
        {!strcmp (s, row->name) && row->value > 50}
    }]
}

# The accesses around the switch reach the same memory by paths of their own.
proc field_arms {} {
    set object [pick {r-> r-> shared. r->self-> current->}]
    set fields [pick {
        {a b c d e in.a in.b array[0] array[3] either.one.tag either.two.tag}
        {a b c d e small[0] small[1] wide bits}
    }]
    set work [pick {
        {v = @;} {@ = v;} {@++;} {@ += #;} {v = @, @ = #;} {w += @;} {v = note (@);}
    }]
    if {"bits" ni $fields && [below 4] == 0} {
        set work {p = &@;}
    }
    set cases [times [expr {4 + [below 8]}] {
        string cat "case [incr label [pick {1 1 1 3}]]: " \
            [string map [list @ $object[pick $fields] # [below 50]] $work] " break;\n  "
    }]
    return "unsigned *p = &r->e; $object[pick $fields] = w;
  switch (k) { [join $cases {}] }\n  *p += 3; w += $object[pick $fields];"
}

# A switch or a ladder on KEY for a few small values, with SCRIPT for each arm.
proc choice_by {key first script otherwise} {
    set label $first
    set arms [times [expr {2 + [below 4]}] {
        list [incr label [pick {1 1 1 1 2}]] [uplevel 1 $script]
    }]
    if {[below 3] == 0} {
        return "[join [lmap arm $arms {
            format "if (%s == %d) { %s } else " $key {*}$arm
        }]] { $otherwise }"
    }
    return "switch ($key) { [join [lmap arm $arms {
        format "case %d: { %s } break;\n  " {*}$arm
    }]] default: { $otherwise } }"
}

# Some rows first change the second key, or test another, or none.
proc two_keys {} {
    variable types
    set seconds {j j r->second r->tiny r->self->second {(r->second & 7)} {(r->second >> 1)}}
    set second [pick $seconds]
    set first [pick {-4 -1 -1 0 2}]
    set style [pick {constant constant constant pair sum mixed}]
    set otherwise [pick [list {} [arm $style] {v = j;} {v = note (k);}]]
    set row {
        set tested [expr {[below 8] ? $second : [pick $seconds]}]
        string cat [pick [concat [lrepeat 14 {}] {{r->second++, r->tiny++, j++;} {w += 3;}}]] \
            [expr {[below 10] == 0 ? [arm $style] : [choice_by $tested $first [list arm $style] \
                [expr {[below 4] ? $otherwise : [arm $style]}]]}]
    }
    return "[pick $types] j = n - 4;
  [choice_by k [pick {-4 -1 -1 0 3}] $row $otherwise]\n  w += [pick {0 j r->second}];"
}

# Most arms give their own key, at one distance.
proc own_key {} {
    set distance [pick {0 0 0 1 -7 300}]
    set extra [pick {{} {} {w = 5;} {w++;}}]
    set labels [lsort -unique -integer [times [expr {4 + [below 20]}] number]]
    set cases [lmap label $labels {
        if {$label < -128 || $label > 5000} {
            continue
        }
        string cat "case $label: given = [expr {[below 12] ? $label + $distance : [below 99]}]; " \
            "$extra break;\n  "
    }]
    return "[pick {int unsigned short {long long} {unsigned char}}] given = [pick {0 -1 v}];
  switch (([pick {int {long long}}]) k) { [join $cases {}] [pick {{} {} {default: note (1);}}] }
  v = given ^ (unsigned long long) given >> 32;"
}

# Members of one union, whose types matter for some of the work.
proc agreeing_arms {} {
    set members [pick {{l u p s} {l u p s} {i n} {l u p i}}]
    set work [pick {
        {v = r->left.@ == r->right.@;} {v = r->left.@ != r->right.@;}
        {r->left.@ = r->right.@;} {v = r->left.@ < r->right.@;}
        {v = r->left.@ == r->right.@, r->right.@ = r->left.@;}
    }]
    if {[string first < $work] >= 0} {
        set members [pick {{l u} {i n}}]
    }
    set cases [times [expr {3 + [below 5]}] {
        string cat "case [incr label]: [string map [list @ [pick $members]] $work] break;\n  "
    }]
    return "r->right.i += w & 2;\n  switch (k) { [join $cases {}] }\n  w += r->left.n;"
}

# Members of several sizes, stored in any order and some of them twice.
proc member_arms {} {
    set types [times 5 { pick {char char short short int float _Bool {long long}} }]
    set order [pick {{0 1 2 3 4} {0 1 2 3 4} {4 3 2 1 0} {1 0 3 2} {0 1 3 4} {2 0 1 2 3}}]
    set object [pick {out-> out-> kept.}]
    set between [pick {{} {} {} {alias->m1 = 9;} {w += alias->m0;}}]
    set cases [times [expr {4 + [below 6]}] {
        set stores [lmap member $order { string cat "${object}m$member = [below 120];" }]
        string cat "case [incr label]: [join [linsert $stores 2 $between]] break;\n  "
    }]
    set number -1
    set members [lmap type $types { string cat "$type m[incr number];" }]
    return "static struct [pick {{} {} {__attribute__ ((packed))}}] five { [join $members] }
    kept, *volatile place = &kept;
  struct five *out = place, *alias = place; *out = (struct five) { 0 }; alias->m2 = w & 63;
  switch (k) { [join $cases {}] }
  v = alias->m0 + 3 * out->m1 + 5 * kept.m2 + 7 * alias->m3 + 11 * out->m4;"
}

proc struct_arms {} {
    set cases [times [expr {4 + [below 8]}] {
        string cat "case [incr label]: *out = (struct four) { " \
            [join [times 4 { below 120 }] ,] " }; break;\n  "
    }]
    set type [pick {char short int}]
    return "static struct four { $type a, b, c, d; } kept, *volatile place = &kept;
  struct four *out = place; out->b = w;
  switch (k) { [join $cases {}] }\n  v = out->a + 3u * out->b + 5u * out->c + 7u * out->d;"
}

proc site {number} {
    variable types
    variable spread [pick {12 40 120 5000}]
    set body "{ [[pick {if_tree if_tree if_tree integer_search integer_search string_search
        string_search field_arms struct_arms member_arms agreeing_arms own_key two_keys two_keys}]] }"
    switch [below 5] {
        0 { set body "for (int round = 0; round < 3; round++, k = (unsigned long long) x + (v & 3)) { $body w += v; }" }
        1 { set body "if (n & 1) v = note (w); else $body" }
        2 { set body "w = note (v); $body w += note (v); { [if_tree] }" }
    }
    return "unsigned\nNAME (site$number) (long long x, const char *s, size_t n, struct record *r)
{\n  typedef [pick $types] key;\n  key k = x;\n  unsigned v = n, w = r->a;\n  $body
  w += 11;\ndone:\n  return v * 31 + w;\n}\n"
}

proc program {seed count} {
    variable numbers {}
    variable words {a 1}
    expr {srand ($seed * 7919 + 104729)}
    set text "#include \"sites.h\"\n"
    set names {}
    for {set i 0} {$i < $count} {incr i} {
        append text [site $i]
        lappend names "NAME (site$i),"
    }
    append text "site *const NAME (sites)\[\] = { [join $names] 0 };
#ifdef ORACLE
const long long numbers\[\] = { [join [dict keys $numbers] LL,]LL };
const size_t number_count = sizeof numbers / sizeof *numbers;
const char *const words\[\] = { \"[join [dict keys $words] {", "}]\", 0 };
#endif"
}

}
