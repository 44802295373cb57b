/* Parses, normalises and prints addresses with uriparser.  */

#include "harness.h"

#include "uriparser/Uri.h"
#include <string.h>

void
process (const char *text, size_t size)
{
  for (const char *end = text + size; text < end; text += strlen (text) + 1)
    {
      UriUriA uri;
      if (uriParseSingleUriA (&uri, text, NULL) != URI_SUCCESS)
        continue;
      char printed[1024];
      int length = 0;
      uriNormalizeSyntaxA (&uri);
      uriToStringA (printed, &uri, sizeof printed, &length);
      mix_bytes (printed, length);
      uriFreeUriMembersA (&uri);
    }
  require (checksum != 0, "uriparser rejected the input");
}
