/* Encodes a table with libcbor, as an array of words and numbers for each
   line, and decodes it again.  */

#include "harness.h"

#include "cbor.h"
#include <string.h>

static size_t
encode_line (const char *line, unsigned char *out, size_t room)
{
  size_t used = cbor_encode_indef_array_start (out, room);
  for (size_t length; (length = strcspn (line, ", \n")) || *line != '\n';
       line += length ? length : 1)
    {
      char *rest;
      const unsigned long number = strtoul (line, &rest, 16);
      if (length == 0)
        used += cbor_encode_bool (*line == ',', out + used, room - used);
      else if (rest == line + length)
        used += cbor_encode_uint (number, out + used, room - used);
      else
        {
          used += cbor_encode_string_start (length, out + used, room - used);
          memcpy (out + used, line, length);
          used += length;
        }
    }
  return used + cbor_encode_break (out + used, room - used);
}

void
process (const char *text, size_t size)
{
  for (const char *end; (end = strchr (text, '\n')); text = end + 1)
    {
      unsigned char bytes[4096];
      require (end - text < 1024, "a line is too long");
      struct cbor_load_result result;
      cbor_item_t *row
          = cbor_load (bytes, encode_line (text, bytes, sizeof bytes), &result);
      require (row != NULL, "libcbor rejected the input");
      mix_bytes (bytes, cbor_serialize (row, bytes, sizeof bytes));
      cbor_decref (&row);
    }
}
