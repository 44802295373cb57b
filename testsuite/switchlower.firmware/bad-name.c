/* A name is never passed on to the assembler unless it is a plain one.  */
/* { dg-do compile } */

__attribute__ ((switchlower ("table-section=a b"))) void blank (void); /* { dg-error "not made of letters" } */
__attribute__ ((switchlower ("table-section="))) void empty (void); /* { dg-error "not made of letters" } */
__attribute__ ((switchlower ("table-section=.bss"))) void zeroed (void); /* { dg-error "is writable" } */
