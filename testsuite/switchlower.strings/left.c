/* Chains that stay, and the reason that is given for each.  */
/* { dg-do compile } */
/* { dg-additional-options "-fopt-info-optimized-missed=scratch/info" } */

#include "trees.h"

void observe (void);

#define AFTER_CALL(text, value) observe (); BY_STRCMP (text, value)
#define AFTER_STORE(text, value) *last = value; BY_STRCMP (text, value)
#define ANY_CASE(text, value) if (!strcasecmp (s, text)) return value;

int calls (const char *s) { TREES (AFTER_CALL) return 0; }
int stores (const char *s, char *last) { TREES (AFTER_STORE) return 0; }
int any_case (const char *s) { TREES (ANY_CASE) return 0; }
int two (const char *s, size_t n) { BY_LENGTH ("alder", 7) BY_LENGTH ("chestnut", 3) return 0; }

__attribute__ ((switchlower ("branches-only"))) int
no_tables (const char *s) { TREES (BY_STRCMP) return 0; }

__attribute__ ((switchlower ("disable=strings"))) int
disabled (const char *s) { SECTIONS (BY_STRCMP) return 0; }

#define WITH_CODE(text, value)                                                 \
  if (n == sizeof text - 1 && !memcmp (s, text, n)) return note (value) + value;
int note (int);
int inline_tests (const char *s, size_t n) { TREES (WITH_CODE) return 0; }

/* { dg-final { scan-file "left.c:27:\[^\n\]*a chain of 12 is as quick" info { target x86_64 } } } */
/* { dg-final { scan-file-not "left.c:(1\[0-9\]|2\[0-6\]):.*literals lowered" info } } */
/* { dg-final { scan-file "left.c:13:\[^\n\]*a side effect" info } } */
/* { dg-final { scan-file "left.c:14:\[^\n\]*a possible write" info } } */
/* { dg-final { scan-file "left.c:15:\[^\n\]*the locale" info } } */
/* { dg-final { scan-file "left.c:16:\[^\n\]*a chain of 2 is as quick" info } } */
/* { dg-final { scan-file "left.c:19:\[^\n\]*data tables are not allowed" info } } */
