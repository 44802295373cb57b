/* Parses and prints NUL-separated JSON documents with cJSON.  */

#include "harness.h"

#include "cJSON.h"
#include <string.h>

void
process (const char *text, size_t size)
{
  for (const char *next = text; next < text + size; next += strlen (next) + 1)
    {
      cJSON *document = cJSON_Parse (next);
      require (document != NULL, "cJSON rejected the input");
      char *printed = cJSON_Print (document);
      mix_bytes (printed, strlen (printed));
      cJSON_free (printed);
      cJSON_Delete (document);
    }
}
