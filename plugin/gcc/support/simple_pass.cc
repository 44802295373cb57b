#include "gcc/support/simple_pass.h"

namespace switchlower
{
namespace
{

pass_data
data_for (opt_pass_type type)
{
  return {
    type, "*switchlower", OPTGROUP_NONE, TV_TREE_SWITCH_LOWERING, 0, 0, 0, 0, 0
  };
}

template <typename Base>
class function_pass : public Base
{
public:
  function_pass (opt_pass_type type, const simple_pass &work)
      : Base (data_for (type), g), m_work (work)
  {
  }

  bool
  gate (function *fn) override
  {
    return m_work.wanted (fn);
  }

  unsigned
  execute (function *fn) override
  {
    m_work.run (fn);
    return 0;
  }

private:
  simple_pass m_work;
};

class unit_pass : public simple_ipa_opt_pass
{
public:
  explicit unit_pass (const simple_pass &work)
      : simple_ipa_opt_pass (data_for (SIMPLE_IPA_PASS), g), m_work (work)
  {
  }

  unsigned
  execute (function *) override
  {
    cgraph_node *node = nullptr;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
      if (function *fn = DECL_STRUCT_FUNCTION (node->decl);
          !seen_error () && m_work.wanted (fn))
        {
          push_cfun (fn);
          m_work.run (fn);
          pop_cfun ();
        }
    return 0;
  }

private:
  simple_pass m_work;
};

void
add_pass (const char *plugin_name, const simple_pass &work)
{
  const opt_pass &stock = *stock_pass (work.stock_name);
  opt_pass *pass = nullptr;
  if (stock.type == RTL_PASS)
    pass = new function_pass<rtl_opt_pass> (RTL_PASS, work);
  else if (stock.type == GIMPLE_PASS)
    pass = new function_pass<gimple_opt_pass> (GIMPLE_PASS, work);
  else
    pass = new unit_pass (work);
  register_pass_info where{ pass, stock.name, stock.static_pass_number,
                            work.position };
  register_callback (plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &where);
  // The dump flags stay bound to the numbers of the stock passes.
  pass->static_pass_number = work.dump_of != nullptr
                                 ? stock_pass (work.dump_of)->static_pass_number
                                 : -1;
}

} // namespace

opt_pass *
stock_pass (const char *name)
{
  return g->get_passes ()->get_pass_by_name (name);
}

// GCC puts each new pass right next to the stock one.
void
add_passes (const char *plugin_name, const std::vector<simple_pass> &passes)
{
  for (const simple_pass &pass : passes)
    if (pass.position == PASS_POS_INSERT_BEFORE)
      add_pass (plugin_name, pass);
  for (auto pass = passes.rbegin (); pass != passes.rend (); ++pass)
    if (pass->position == PASS_POS_INSERT_AFTER)
      add_pass (plugin_name, *pass);
}

std::vector<gswitch *>
switches_in (function *fn, unsigned fewest_labels)
{
  std::vector<gswitch *> found;
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, fn)
    if (auto *stmt = safe_dyn_cast<gswitch *> (gsi_stmt (gsi_last_bb (block))))
      if (gimple_switch_num_labels (stmt) >= fewest_labels)
        found.push_back (stmt);
  return found;
}

void
tidy_function (bool probabilities_changed)
{
  // GCC's own account of this would bury the plans in the dump.
  FILE *dump = dump_file;
  set_dump_file (nullptr);
  cleanup_tree_cfg (TODO_update_ssa);
  if (probabilities_changed && profile_status_for_fn (cfun) == PROFILE_GUESSED)
    rebuild_frequencies ();
  set_dump_file (dump);
}

} // namespace switchlower
