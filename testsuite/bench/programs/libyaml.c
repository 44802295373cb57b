/* Parses NUL-separated YAML documents with LibYAML, and emits them again.  */

#include "harness.h"

#include "yaml.h"

static int
take_output (void *unused, unsigned char *bytes, size_t size)
{
  mix_bytes (bytes, size);
  return 1;
}

static void
copy_document (const char *text)
{
  yaml_parser_t parser;
  yaml_parser_initialize (&parser);
  yaml_parser_set_input_string (&parser, (const unsigned char *)text,
                                strlen (text));
  yaml_emitter_t emitter;
  yaml_emitter_initialize (&emitter);
  yaml_emitter_set_unicode (&emitter, 1);
  yaml_emitter_set_output (&emitter, take_output, NULL);

  yaml_event_type_t type;
  do
    {
      yaml_event_t event;
      require (yaml_parser_parse (&parser, &event),
               "LibYAML rejected the input");
      type = event.type;
      require (yaml_emitter_emit (&emitter, &event), "LibYAML cannot emit");
    }
  while (type != YAML_STREAM_END_EVENT);
  yaml_emitter_delete (&emitter);
  yaml_parser_delete (&parser);
}

void
process (const char *text, size_t size)
{
  for (const char *next = text; next < text + size; next += strlen (next) + 1)
    copy_document (next);
}
