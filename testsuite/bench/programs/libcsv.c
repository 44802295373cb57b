/* Parses a table with libcsv, and quotes each field anew.  */

#include "harness.h"

#include "csv.h"

static void
take_field (void *field, size_t size, void *unused)
{
  static char quoted[1 << 12];
  size_t length = csv_write (quoted, sizeof quoted, field, size);
  require (length <= sizeof quoted, "a field is too long");
  mix_bytes (quoted, (length + 7) & -8); /* Whole words are quicker.  */
}

static void
take_row (int terminator, void *unused)
{
  mix (terminator);
}

void
process (const char *text, size_t size)
{
  struct csv_parser parser;
  csv_init (&parser, 0);
  require (csv_parse (&parser, text, size, take_field, take_row, NULL) == size
               && csv_fini (&parser, take_field, take_row, NULL) == 0,
           "libcsv rejected the input");
  csv_free (&parser);
}
