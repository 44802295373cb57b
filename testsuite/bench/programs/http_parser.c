/* Parses a stream of requests, and their URLs, with http-parser.  */

#include "harness.h"

#include "http_parser.h"

static int
take_text (http_parser *parser, const char *text, size_t size)
{
  mix (size);
  return 0;
}

static int
take_url (http_parser *parser, const char *text, size_t size)
{
  struct http_parser_url url;
  http_parser_url_init (&url);
  int error = http_parser_parse_url (text, size, 0, &url);
  mix (parser->method + url.field_data[UF_QUERY].off);
  return error;
}

void
process (const char *text, size_t size)
{
  static const http_parser_settings callbacks = { .on_url = take_url,
                                                  .on_header_field = take_text,
                                                  .on_header_value = take_text,
                                                  .on_body = take_text };
  http_parser parser;
  http_parser_init (&parser, HTTP_REQUEST);
  require (http_parser_execute (&parser, &callbacks, text, size) == size,
           "http-parser rejected the input");
}
