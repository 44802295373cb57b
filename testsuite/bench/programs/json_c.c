/* Parses and prints JSON documents with json-c.  */

#include "harness.h"

#include "json_object.h"
#include "json_tokener.h"
#include <string.h>

void
process (const char *text, size_t size)
{
  for (const char *end = text + size; text < end; text += strlen (text) + 1)
    {
      json_object *document = json_tokener_parse (text);
      require (document != NULL, "json-c rejected the input");
      const char *printed = json_object_to_json_string (document);
      mix_bytes (printed, strlen (printed));
      json_object_put (document);
    }
}
