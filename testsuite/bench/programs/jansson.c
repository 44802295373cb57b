/* Parses and prints JSON documents with Jansson.  */

#include "harness.h"

#include "jansson.h"
#include <string.h>

void
process (const char *text, size_t size)
{
  json_object_seed (1); /* So that every run does the same work.  */
  while (*text)
    {
      json_error_t end;
      json_t *document = json_loads (text, JSON_DISABLE_EOF_CHECK, &end);
      require (document != NULL, "Jansson rejected the input");
      char *printed = json_dumps (document, JSON_COMPACT);
      mix_bytes (printed, strlen (printed));
      free (printed);
      json_decref (document);
      text += end.position;
      text += strspn (text, "\n");
    }
}
