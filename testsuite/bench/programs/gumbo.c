/* Parses HTML documents with Gumbo, and walks their trees.  */

#include "harness.h"

#include "gumbo.h"
#include <string.h>

static void
walk (const GumboNode *node)
{
  mix (node->type);
  if (node->type == GUMBO_NODE_TEXT)
    mix (strlen (node->v.text.text));
  if (node->type != GUMBO_NODE_ELEMENT)
    return;
  const GumboVector *children = &node->v.element.children;
  mix (node->v.element.tag);
  for (unsigned i = 0; i < children->length; i++)
    walk (children->data[i]);
}

void
process (const char *text, size_t size)
{
  for (const char *end = text + size; text < end; text += strlen (text) + 1)
    {
      GumboOutput *document = gumbo_parse (text);
      walk (document->root);
      gumbo_destroy_output (&kGumboDefaultOptions, document);
    }
}
