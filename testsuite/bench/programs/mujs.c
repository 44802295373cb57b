/* Has MuJS sort, group and print a JSON table with the Underscore library.  */

#include "harness.h"

#include "mujs.h"
#include <string.h>

static const char script[]
    = "var rows = _.values (JSON.parse (text))[0];\n"
      "function line (row) {\n"
      "  return '<li id=' + row.alpha_3 + '>' + _.escape (row.name);\n"
      "}\n"
      "var groups = _.groupBy (_.sortBy (rows, 'name'), function (row) {\n"
      "  return row.name.charAt (0).toLowerCase ();\n"
      "});\n"
      "JSON.stringify (_.mapObject (groups, function (group) {\n"
      "  return _.map (_.uniq (group, false, 'name'), line).join ('');\n"
      "}));\n";

void
process (const char *text, size_t size)
{
  js_State *js = js_newstate (NULL, NULL, 0);
  js_dostring (js, "var self = this");
  require (!js_dofile (js, "underscore.js"), "cannot load underscore.js");
  js_pushlstring (js, text, size);
  js_setglobal (js, "text");
  js_loadstring (js, "script", script);
  js_pushundefined (js);
  int failed = js_pcall (js, 0);
  const char *result = js_tostring (js, -1);
  require (!failed, result);
  mix_bytes (result, strlen (result));
  js_freestate (js);
}
