/* Reads settings with libconfig's Flex scanner and Bison parser, and writes
   them again.  */

#include "harness.h"

#include "libconfig.h"
#include <stdlib.h>

void
process (const char *text, size_t size)
{
  config_t settings;
  config_init (&settings);
  require (config_read_string (&settings, text),
           "libconfig rejected the input");
  char *written;
  FILE *stream = open_memstream (&written, &size);
  config_write (&settings, stream);
  fclose (stream);
  mix_bytes (written, size);
  free (written);
  config_destroy (&settings);
}
