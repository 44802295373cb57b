# Lists what an object asks of the linker, the loader and the machine.  Each need
# is a phrase, so that the needs of two objects can be compared as sets.

namespace eval needs {
    proc readelf {args} {
        exec [binutils_tool readelf] --wide {*}$args
    }

    # Maps the number of each section that takes up memory to its name and flags.
    proc sections {listing} {
        set sections {}
        foreach {line number name size flags} [regexp -all -inline -line \
                {^ *\[ *(\d+)\] (\S+) +\S+ +\w+ \w+ (\w+) \w+ +([A-Z]*A[A-Z]*) } $listing] {
            if {"0x$size" > 0} {
                dict set sections $number [list $name $flags]
            }
        }
        return $sections
    }

    # Maps each symbol to the number of its section, or to UND.
    proc symbols {listing} {
        set symbols {}
        foreach {line section name} [regexp -all -inline -line \
                {^ *\d+: \w+ +\w+ \w+ +\w+ +\w+ +(\w+) (\S+)$} $listing] {
            dict set symbols $name $section
        }
        return $symbols
    }

    # The kind and the symbol of each relocation, in turn.
    proc relocations {listing} {
        set found {}
        foreach {line kind symbol} [regexp -all -inline -line \
                {^\w+ +\w+ (R_\w+) *(?:\w+ +([^ @]+))?} $listing] {
            lappend found $kind $symbol
        }
        return $found
    }

    proc undefined_symbols {listing} {
        dict keys [dict filter [dict remove [symbols $listing] _GLOBAL_OFFSET_TABLE_] value UND]
    }

    # Sections are named as the linker gathers them.
    proc writable_sections {listing} {
        lmap section [dict values [sections $listing]] {
            lassign $section name flags
            if {![string match W* $flags]} continue
            regexp {^\.data\.rel\.ro|^\.?[^.]*} $name family
            set family
        }
    }

    # The read-only data that code refers to, from sections whose names match CODE.
    # Under -fdata-sections and -ffunction-sections each table has its own name.
    proc data_read_by {code listing} {
        set sections [sections $listing]
        set symbols [symbols $listing]
        set code_sections [lmap section [dict values $sections] {
            lassign $section name flags
            if {![string match *X* $flags] || ![regexp $code $name]} continue
            set name
        }]
        set data {}
        foreach part [split [string map {"\nRelocation section " \0} $listing] \0] {
            if {![regexp {^'\.rela?(\S+)'} $part -> from] || $from ni $code_sections} continue
            foreach {kind symbol} [relocations $part] {
                if {![dict exists $symbols $symbol]
                    || ![dict exists $sections [dict get $symbols $symbol]]} continue
                lassign [dict get $sections [dict get $symbols $symbol]] name flags
                switch -glob -- $flags {
                    W* - *X* {}
                    *MS* { lappend data "string literals" }
                    *M* { lappend data "a constant pool" }
                    default { lappend data [regsub -all {\.\d+} $name ""] }
                }
            }
        }
        return $data
    }

    proc link {args} {
        run_command $::TARGET_GCC {*}[target_info cflags] -nostdlib \
            -fno-use-linker-plugin -w {*}$args
    }

    # A shared library that defines each of SYMBOLS as a function, so that any
    # direct reference to one shows as a PLT slot.
    proc library_of {symbols abi} {
        set library scratch/lib[zlib crc32 [list $symbols $abi]].so
        if {![file exists $library]} {
            write_file scratch/library.s [join [lmap symbol $symbols {
                string cat ".globl $symbol; .type $symbol, @function; $symbol: .long 0"
            }] \n]
            silently [link {*}$abi -shared -Wl,-shared,-z,noexecstack scratch/library.s \
                -o $library]
        }
        return $library
    }

    # What the loader must do once OBJECT, compiled with FLAGS, has been linked.
    proc of_loader {object undefined flags} {
        set abi [lsearch -inline -exact $flags -m32]
        set form [dict get {-fPIC {-shared -Wl,-shared} -fPIE {-pie -Wl,-pie} -fno-pic -no-pie} \
            [lindex [lsearch -all -inline -regexp $flags {^-f(PIC|PIE|no-pic)$}] end]]
        file delete scratch/linked
        link {*}$abi {*}$form -Wl,--entry=0 $object [library_of $undefined $abi] -o scratch/linked
        if {![file exists scratch/linked]} {
            return [list "a link that fails"]
        }
        set listing [readelf --relocs --dynamic scratch/linked]
        set needs [lmap {kind symbol} [relocations $listing] {
            expr {[string match *_SLOT $kind] ? "PLT slot $symbol" : "dynamic relocation $kind"}
        }]
        if {[string match *TEXTREL* $listing]} {
            lappend needs "dynamic relocation in read-only memory"
        }
        return $needs
    }

    # All of OBJECT's needs.  Data counts only if code that matches CODE reads it.
    proc of {object flags code} {
        set listing [readelf --sections --symbols --relocs $object]
        set undefined [lsort [undefined_symbols $listing]]
        lsort -unique [concat [of_loader $object $undefined $flags] \
            [lmap name $undefined { string cat "undefined symbol $name" }] \
            [lmap name [writable_sections $listing] { string cat "writable section $name" }] \
            [lmap name [data_read_by $code $listing] { string cat "read-only data $name" }]]
    }

    # The needs of the object OURS that STOCK does not have.
    proc added {stock ours flags code} {
        if {![catch {exec cmp --silent $stock $ours}]} {
            return {}
        }
        set granted [of $stock $flags $code]
        lmap need [of $ours $flags $code] {
            if {$need in $granted} continue
            set need
        }
    }
}
