# Writes programs of random chains of string comparisons.  Each chain's body is
# written once, in the macros of words.h, and compiled twice: with the library's
# functions, and without the plugin with the oracle's.

namespace eval chains {
    # Tcl's generator is a fixed linear congruence, the same everywhere.
    proc below {limit} {
        expr {int(rand() * $limit)}
    }

    proc chance {percent} {
        expr {[below 100] < $percent}
    }

    proc pick {choices} {
        lindex $choices [below [llength $choices]]
    }

    # A literal is a list of bytes.  Many are near copies of an earlier one.
    proc literal {earlier alphabet sizes} {
        set bytes {}
        if {[llength $earlier] > 0 && [chance 50]} {
            set bytes [pick $earlier]
        }
        set size [pick $sizes]
        if {[llength $bytes] > 0 && [chance 60]} {
            set size [llength $bytes]
            lset bytes [below $size] [pick $alphabet]
        }
        while {[llength $bytes] < $size} {
            lappend bytes [pick $alphabet]
        }
        lrange $bytes 0 $size-1
    }

    proc quote {bytes} {
        return "\"[join [lmap byte $bytes { format {\%03o} $byte }] {}]\""
    }

    # The tests of each kind of chain, where L is the literal and N its size.
    variable tests {
        exact {{!STRCMP (S, L)} {STRCMP (L, S) == 0} {!STRCMP (S, L)}
            {!STRNCMP (S, L, N + 1)} {!STRNCMP (S, L, 99)}}
        prefix {{!STRNCMP (S, L, N)} {STRNCMP (L, S, N) == 0}}
        memory {{!MEMCMP (S, L, N)}}
        terminated-memory {{!MEMCMP (S, L, N + 1)}}
        counted {{n == N && !MEMCMP (S, L, N)} {n == N && !MEMCMP (L, S, n)}}
        counted-text {{n == N && !STRNCMP (S, L, N)} {n == N && !STRNCMP (S, L, n)}}
        at-least {{n >= N && !MEMCMP (S, L, N)} {n > N && !STRNCMP (S, L, N)}}
        odd {{!MEMCMP (S, L, N + 1)} {!STRCMP (S + 1, L)} {STRCMP (S, L) > 0 && flag}
            {BYTE (S, 0) == L[0]} {BYTE (S, 0) == L[0] && !STRCMP (S + 1, L + !!N)}
            {n == N && !STRCMP (S, L)} {n == N} {n < 0} {!STRCMP (S, L) && flag}
            {flag && !STRCMP (S, L)} {(r = STRCMP (S, L)) == 0} {!STRCMP ("a", S + 2)}
            {__builtin_expect (!STRCMP (S, L), 1)} {!STRNCMP (S, L, n & 7)}
            {__builtin_expect (n == N && !MEMCMP (S, L, N), 1)}}
        string {{string == L} {L == string} {!(string != L)} {!string.compare (L)}}
        view {{view == L} {L == view} {!(view != L)} {view == View (L, N)}
            {view.compare (L) == 0}}
    }

    # Tests of an integer that has nothing to do with the subject, around a test T.
    variable unrelated {
        {mode == 3 && T} {T && mode > 2} {mode == 5 || T} {mode == 6} {mode - 2u < 3 && T}
    }

    # What an arm does, where K is its number.  These go on after the chain,
    variable open_arms {
        {{sum = K;}}
        {{sum = K * K % 11 - 3;}}
        {{sum += note (K);}}
        {{sum = K;} {sum = STRLEN (S) + K;} {PUT (S, K % 5, 0);} {STRCPY (S, "ab");}}
    }

    # and most of these do not.
    variable arms {
        {{return K;}}
        {{return K * K % 7;}}
        {{return note (K);}}
        {{sum += K * flag;} {sum = note (K);} {return K;}}
        {{return note (K) + BYTE (S, 0);} {return note (K) + n;} {sum ^= K;}
            {return (r > 0) - (r < 0) + K;}}
    }

    # The ordinary code around a chain, where L is a literal and N its size.
    variable writes {
        {PUT (S, N, 0);} {PUT (S, N / 2, 'a');} {if (flag) PUT (S, 0, 'b');}
        {if (mode == 1) STRCPY (S, L);} {if (mode < 2) MEMCPY (S, L, N);}
        {MEMCPY (S + N, "a", 2);} {MEMCPY (S, L, N / 2);} {PUT (S, 0, L[0]);} {FLIP (S);}
    }
    variable reads {
        {note (STRLEN (S));} {note (STRLEN (S));} {sum += STRLEN (S);}
        {if (STRLEN (S) > N) note (1);}
        {if (STRLEN (S + 1) == N) note (2);} {if (BYTE (S, N)) note (3);}
        {{ char copy[room]; STRCPY (copy, S); note_bytes (copy, STRLEN (copy)); }}
        {{ char copy[room]; MEMCPY (copy, S, N + 1); note_bytes (copy, N + 1); }}
        {{ char copy[room]; size_t size = STRLEN (S);
           MEMCPY (copy, S, size + 1); note_bytes (copy, size + 1); }}
    }
    variable result_uses {
        {if (sum > N) note (4);} {if (sum < 0) note (5);} {if (sum == N) note (6);}
        {note ("abcdefgh"[sum & 7]);} {note (sum >> 3);}
        {switch (sum) { case 1: note (7); case 2: note (9); break; case 5: return 3; }}
    }

    # Where the subject lies: its name and what puts it there.  OFFSET is below 16.
    variable homes {
        {s {}} {s {}} {s {}} {(in->text) {}} {(in[flag>>9].text) {}}
        {buffer {char buffer[room]; MEMCPY (buffer, s, room);}}
        {buffer {char buffer[room] = ""; STRCPY (buffer, s);}}
        {(buffer+OFFSET) {static char buffer[room + 16]; MEMCPY (buffer + OFFSET, s, room);}}
    }

    proc fill_in {template bytes} {
        regsub -all {\mN\M} $template [llength $bytes] template
        regsub -all {\mL\M} $template [string map {\\ \\\\} [quote $bytes]] template
        return $template
    }

    # As many of STATEMENTS as one of COUNTS says, about some of LITERALS.
    proc some {statements counts literals} {
        set text ""
        for {set left [pick $counts]} {$left > 0} {incr left -1} {
            append text [fill_in [pick $statements] [pick $literals]] \n
        }
        return $text
    }

    proc condition {kinds literals_name alphabet sizes} {
        variable tests
        upvar 1 $literals_name literals
        set bytes [literal $literals $alphabet $sizes]
        lappend literals $bytes
        return "([fill_in [pick [dict get $tests [pick $kinds]]] $bytes])"
    }

    proc random_kinds {with_library} {
        set kinds [pick {exact exact exact exact prefix memory counted counted
            terminated-memory counted-text {counted counted counted at-least counted-text}}]
        if {$with_library && [chance 70]} {
            return [pick {string view}]
        }
        if {[chance 40]} {
            return [concat {*}[lrepeat 5 $kinds] \
                [pick {odd odd {odd prefix} prefix memory exact}]]
        }
        return $kinds
    }

    # Returns a chain and adds to its literals.  After an open one, control goes on.
    proc chain {kinds literals_name is_open} {
        variable arms
        variable open_arms
        variable unrelated
        upvar 1 $literals_name literals
        set alphabet [pick {{97 98} {97 98 99 100 45} {97 128 255 1} {97 98 0}
            {65 66 67 68 69 70 71 72 73 74 75 76 77 78 79 80 200 0}}]
        set sizes [pick {{0 1 2 3 4} {1 2 3 5 8} {2 3 4 5 6 7 8 9} {4} {6} {8}
            {4 5 9 16 17 33} {12 13} {7 24 25 31 39} {3 10 48}}]
        set actions [pick [expr {$is_open ? $open_arms : $arms}]]
        set interrupted [chance 15]
        set unrelated_chance [pick {0 0 0 15}]
        set text ""
        set count [pick {3 4 5 5 6 6 8 8 12 12 16 40}]
        # Among so many, a long literal is left out of the lookup.
        if {[chance 2]} {
            set count 100
            set sizes [concat [lrepeat 20 6 7 9 12] 44]
        }
        for {set k 1} {$k <= $count} {incr k} {
            set test [condition $kinds literals $alphabet $sizes]
            while {[chance 15]} {
                append test " || " [condition $kinds literals $alphabet $sizes]
            }
            if {[chance $unrelated_chance]} {
                set test [string map [list T ($test)] [pick $unrelated]]
            }
            if {$interrupted && [chance 15]} {
                append text [pick {"sum += note (0);\n" "FLIP (S);\n"}]
            }
            append text "if ($test) [string map [list K $k] [pick $actions]]\n"
            append text [expr {$interrupted ? "" : "else "}]
        }
        set last [condition $kinds literals $alphabet $sizes]
        set endings [list "sum++;" "sum = STRLEN (S);" "sum = $last;"]
        if {!$is_open} {
            lappend endings "return 0;" "return note (99);" "return $last;" \
                "return $last ? 64 : 0;"
        }
        return "$text[pick $endings]\n"
    }

    # Returns the statements of a function with COUNT chains, and their literals.
    proc statements {count with_library} {
        variable reads
        variable result_uses
        variable writes
        set kinds [random_kinds $with_library]
        set literals {}
        set text ""
        # Code that reads the whole subject would excuse a chain that reads too far.
        set is_bare [expr {$count == 1 && [chance 55]}]
        for {set left $count} {$left > 0} {incr left -1} {
            set chain [chain $kinds literals [expr {$left > 1 || (!$is_bare && [chance 70])}]]
            if {$is_bare} {
                append text $chain
            } else {
                append text [some $reads {0 0 0 1} $literals] \
                    [some $writes {0 1 1 2} $literals] $chain \
                    [some $reads {0 1 1 2} $literals] [some $result_uses {0 1} $literals]
            }
        }
        if {[chance 20]} {
            set text "for (int i = 0; i <= flag; i++) {\n$text}\n"
        }
        # Only a chain that names the string makes it, since that reads every byte.
        switch -- $kinds {
            string { set text "const String string (S, in->size);\n$text" }
            view { set text "View view (S, in->size);\n$text" }
        }
        return [list $text $literals]
    }

    # Returns a function's block, and the literals of its COUNT chains.
    proc block {count with_library} {
        variable homes
        lassign [string map [list OFFSET [below 16]] [pick $homes]] subject filling
        lassign [statements $count $with_library] text literals
        set type [pick {size_t size_t int unsigned short {long long}}]
        set text "char *s = in->text;\n$type n = length;\nint r = 1, sum = 0;\n$filling\n$text"
        return [list "{\n[regsub -all {\mS\M} $text $subject]return sum;\n}\n" $literals]
    }

    proc heading {name} {
        return "int $name (struct input *in, long length, int flag, int mode)"
    }

    # Adds function ID to one of the units, or to both as a header would.
    proc define {units_name id block} {
        upvar 1 $units_name units
        if {[chance 90]} {
            append units([pick {first first other}]) [heading actual_$id] \n $block
            return
        }
        set shared "[pick {INLINE ONE_COPY}] [heading shared_$id]\n$block"
        set arguments "(in, length, flag, mode)"
        append units(other) $shared "[heading other_$id] { return shared_$id $arguments; }\n"
        append units(first) $shared "chain other_$id;\n[heading actual_$id]\n" \
            "{ return mode & 1 ? other_$id $arguments : shared_$id $arguments; }\n"
    }

    # Returns the texts of a program of COUNT chains: its two units and its oracle.
    proc program {seed count with_library} {
        expr {srand([zlib crc32 "chains $seed"] >> 1)}
        set opening [expr {$with_library ? "#define WITH_LIBRARY\n" : ""}]
        append opening "#include \"words.h\"\n"
        array set units [list first $opening other $opening]
        set oracle "#define ORACLE\n$opening"
        set checks ""
        for {set id 0} {$count > 0} {incr id} {
            set here [expr {$count > 1 && [chance 25] ? 2 : 1}]
            incr count -$here
            lassign [block $here $with_library] block literals
            define units $id $block
            set rows [lmap bytes $literals { string cat "{[quote $bytes], [llength $bytes]}" }]
            append oracle "chain actual_$id;\nstatic [heading expected_$id]\n$block" \
                "static const struct text literals_$id\[\] = {[join $rows ", "]};\n"
            append checks "  CHECK ($id);\n"
        }
        return [list $units(first) $units(other) "${oracle}void check_all (void)\n{\n$checks}"]
    }
}
