#include "gcc/support/records.h"

#include "gcc/support/options.h"

namespace switchlower
{
namespace
{

std::string lines;

const std::string &
folder ()
{
  return command_line_options ().report_folder;
}

std::string
hexadecimal (std::uint32_t number)
{
  std::array<char, sizeof "01234567"> digits{};
  snprintf (digits.data (), digits.size (), "%08x", number);
  return digits.data ();
}

// Units spell the path of one header in many ways.
std::string
full_path (const char *file)
{
  std::array<char, PATH_MAX> path{};
  return realpath (file, path.data ()) != nullptr ? path.data () : file;
}

site_record
describe_site (const char *kind, const source_site &site)
{
  site_record record;
  record.id = hexadecimal (site.id ());
  record.kind = kind;
  const expanded_location at = expand_location (site.location);
  record.file = at.file != nullptr ? full_path (at.file) : "";
  record.line = at.line;
  record.column = at.column;
  if (DECL_NAME (site.function) != NULL_TREE)
    record.function = lang_hooks.decl_printable_name (site.function, 1);

  basic_block block = gimple_bb (site.stmt);
  record.profiled = profile_status_for_fn (cfun) == PROFILE_READ
                    && block->count.ipa ().initialized_p ();
  if (record.profiled)
    record.hotness = static_cast<double> (block->count.ipa ().to_gcov_type ());
  else if (!probably_never_executed_bb_p (cfun, block))
    record.hotness
        = block->count.to_sreal_scale (ENTRY_BLOCK_PTR_FOR_FN (cfun)->count)
              .to_double ();
  return record;
}

// The file for the unit whose dumps are named after OUTPUT.  Building that
// again replaces it, and no other unit has the same.
std::string
report_path (const std::string &output)
{
  constexpr std::size_t longest_name = 100;
  const std::string whole = getpwd () + ("/" + output);
  const std::size_t hash = std::hash<std::string> () (whole);
  return folder () + "/"
         + std::string (lbasename (output.c_str ())).substr (0, longest_name)
         + "-" + std::to_string (hash) + ".jsonl";
}

// Other compilers may be making the same folders, so only writing can tell
// whether this has failed.
void
make_folders (const std::string &file)
{
  for (std::size_t slash = 0;
       (slash = file.find ('/', slash + 1)) != std::string::npos;)
    mkdir (file.substr (0, slash).c_str (), ACCESSPERMS);
}

// A reader sees either the whole file or none.
void
write_report (void *, void *)
{
  // The second run of -fcompare-debug repeats the first.
  if (flag_compare_debug != 0)
    return;
  const std::string path = report_path (dump_base_name);
  const std::string draft = path + "." + std::to_string (getpid ());
  make_folders (path);
  FILE *file = fopen (draft.c_str (), "w");
  const bool written = file != nullptr && fputs (lines.c_str (), file) >= 0;
  if (file == nullptr || fclose (file) != 0 || !written
      || rename (draft.c_str (), path.c_str ()) != 0)
    {
      error_at (UNKNOWN_LOCATION, "cannot write the report %qs: %m",
                path.c_str ());
      unlink (draft.c_str ());
    }
}

// An earlier link of the same program may have had more partitions than this.
void
remove_old_partitions (void *, void *)
{
  if (flag_wpa == nullptr)
    return;
  const std::string analysis = dump_base_name;
  const std::string stem
      = analysis.substr (0, analysis.rfind ("wpa")) + "ltrans";
  unsigned number = 0;
  while (
      unlink (report_path (stem + std::to_string (number) + ".ltrans").c_str ())
      == 0)
    ++number;
}

} // namespace

bool
register_records (const char *plugin_name)
{
  if (!is_recording ())
    return true;
  if (!has_json)
    {
      error ("%s: this build cannot write reports; install the package "
             "nlohmann-json3-dev and build it again",
             plugin_name);
      return false;
    }
  register_callback (plugin_name, PLUGIN_FINISH_UNIT, write_report, nullptr);
  register_callback (plugin_name, PLUGIN_FINISH, remove_old_partitions,
                     nullptr);
  return true;
}

bool
is_recording ()
{
  return !folder ().empty ();
}

void
record_lowered (const char *kind, const source_site &site, lowering_set uses,
                const std::optional<site_prices> &prices,
                std::vector<missed_chance> missed)
{
  if (!is_recording ())
    return;
  site_record record = describe_site (kind, site);
  for (std::size_t i = 0; i < lowering_names.size (); ++i)
    if (uses.has (static_cast<lowering> (i)))
      record.lowerings.emplace_back (lowering_names[i]);
  if (prices)
    {
      record.chosen = { prices->chosen.cycles, prices->chosen.bytes };
      record.plain = { prices->plain.cycles, prices->plain.bytes };
    }
  record.missed = std::move (missed);
  lines += json_line (record) + "\n";
}

void
record_left (const char *kind, const source_site &site,
             const std::string &reason, const std::string &advice)
{
  if (!is_recording ())
    return;
  site_record record = describe_site (kind, site);
  record.left = reason;
  if (!advice.empty ())
    record.missed.push_back ({ reason, advice });
  lines += json_line (record) + "\n";
}

void
report_left (const char *kind, const source_site &site, const char *heading,
             const std::string &reason, const std::string &advice)
{
  record_left (kind, site, reason, advice);
  if (dump_enabled_p ())
    dump_printf_loc (MSG_MISSED_OPTIMIZATION,
                     dump_user_location_t::from_location_t (site.location),
                     "%s: %s\n", heading, reason.c_str ());
}

} // namespace switchlower
