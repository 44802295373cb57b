//   ld   [keys + slot], key           ld   [keys + slot], key
//   cmp  x, key                       ld   [targets + slot], target
//   bne  default                      cmp  x, key
//   ld   [targets + slot], target     bne  default
//   jmp  target                       jmp  target
//
// Each load is then done by the time that it is needed.  The second one now
// runs for a miss too.  That is safe, since its table is no shorter than that
// of the keys, and is read at the same offset.

#include "gcc/switch/early_load.h"

#include "gcc/support/marks.h"
#include "gcc/support/options.h"
#include "gcc/target/target.h"

namespace switchlower
{
namespace
{

// The one instruction that sets REG, if that is all that it does.
rtx_insn *
only_definition (rtx reg)
{
  if (!REG_P (reg) || HARD_REGISTER_P (reg)
      || DF_REG_DEF_COUNT (REGNO (reg)) != 1)
    return nullptr;
  df_ref definition = DF_REG_DEF_CHAIN (REGNO (reg));
  if (DF_REF_IS_ARTIFICIAL (definition))
    return nullptr;
  rtx_insn *insn = DF_REF_INSN (definition);
  return GET_CODE (PATTERN (insn)) == SET && SET_DEST (PATTERN (insn)) == reg
             ? insn
             : nullptr;
}

// The size of the compiler's own table at ADDRESS; 0 if there is none.
HOST_WIDE_INT
table_bytes (rtx address)
{
  if (GET_CODE (address) == LABEL_REF)
    {
      auto *jumps = safe_dyn_cast<rtx_jump_table_data *> (
          NEXT_INSN (label_ref_label (address)));
      return jumps != nullptr ? GET_NUM_ELEM (jumps->get_labels ())
                                    * GET_MODE_SIZE (jumps->get_data_mode ())
                              : 0;
    }
  tree decl = SYMBOL_REF_P (address) ? SYMBOL_REF_DECL (address) : NULL_TREE;
  return decl != NULL_TREE && VAR_P (decl) && DECL_ARTIFICIAL (decl)
                 && TREE_READONLY (decl)
             ? int_size_in_bytes (TREE_TYPE (decl))
             : 0;
}

struct table_read
{
  rtx_insn *insn;
  machine_mode entry;
  rtx start;
  // Two registers.
  rtx table;
  rtx offset;
};

std::optional<table_read>
as_table_read (rtx_insn *insn)
{
  if (!NONJUMP_INSN_P (insn) || GET_CODE (PATTERN (insn)) != SET
      || !REG_P (SET_DEST (PATTERN (insn)))
      || find_reg_note (insn, REG_EH_REGION, NULL_RTX) != NULL_RTX)
    return {};
  rtx entry = SET_SRC (PATTERN (insn));
  if (GET_CODE (entry) == ZERO_EXTEND || GET_CODE (entry) == SIGN_EXTEND)
    entry = XEXP (entry, 0);
  if (!MEM_P (entry) || MEM_VOLATILE_P (entry)
      || GET_CODE (XEXP (entry, 0)) != PLUS)
    return {};
  for (const int side : { 0, 1 })
    {
      rtx table = XEXP (XEXP (entry, 0), side);
      rtx offset = XEXP (XEXP (entry, 0), 1 - side);
      rtx_insn *made = only_definition (table);
      if (made == nullptr || !REG_P (offset))
        continue;
      rtx note = find_reg_note (made, REG_EQUAL, NULL_RTX);
      rtx address
          = note != NULL_RTX ? XEXP (note, 0) : SET_SRC (PATTERN (made));
      rtx start = GET_CODE (address) == LO_SUM ? XEXP (address, 1) : address;
      if (table_bytes (start) > 0)
        return table_read{ insn, GET_MODE (entry), start, table, offset };
    }
  return {};
}

struct key_check
{
  table_read key;
  rtx_insn *comparison;
  edge hit;
};

std::optional<key_check>
key_check_of (basic_block block)
{
  rtx_insn *jump = BB_END (block);
  if (!is_planned_test (jump) || EDGE_COUNT (block->succs) != 2
      || !optimize_bb_for_speed_p (block))
    return {};
  rtx condition = XEXP (SET_SRC (pc_set (jump)), 0);
  rtx_insn *comparison = prev_nonnote_nondebug_insn_bb (jump);
  rtx set = comparison != nullptr ? single_set (comparison) : NULL_RTX;
  if ((GET_CODE (condition) != EQ && GET_CODE (condition) != NE)
      || set == NULL_RTX || GET_CODE (SET_SRC (set)) != COMPARE)
    return {};
  edge hit = GET_CODE (condition) == EQ ? BRANCH_EDGE (block)
                                        : FALLTHRU_EDGE (block);
  if (!single_pred_p (hit->dest)
      || !(hit->probability >= profile_probability::even ()))
    return {};
  for (const int side : { 0, 1 })
    if (rtx_insn *load = only_definition (XEXP (SET_SRC (set), side));
        load != nullptr && BLOCK_FOR_INSN (load) == block)
      if (const auto key = as_table_read (load);
          key && !reg_set_between_p (key->offset, load, jump))
        return key_check{ *key, comparison, hit };
  return {};
}

// The first read after a hit that would be within its table after a miss too.
std::optional<table_read>
safe_read (const key_check &check)
{
  rtx_insn *insn = nullptr;
  FOR_BB_INSNS (check.hit->dest, insn)
  {
    if (const auto read = as_table_read (insn);
        read && read->offset == check.key.offset
        && read->entry == check.key.entry
        && table_bytes (read->start) >= table_bytes (check.key.start))
      return read;
    if (CALL_P (insn)
        || (NONDEBUG_INSN_P (insn) && reg_set_p (check.key.offset, insn)))
      break;
  }
  return {};
}

// Adds to STEPS, in their order, the instructions of BLOCK that build the
// address in REG.  Returns false unless they are all free of any effect.
bool
gather_address (rtx reg, basic_block block, std::vector<rtx_insn *> &steps)
{
  rtx_insn *insn = only_definition (reg);
  if (insn == nullptr || BLOCK_FOR_INSN (insn) != block)
    return insn != nullptr;
  rtx source = SET_SRC (PATTERN (insn));
  if (GET_CODE (source) != HIGH
      && !(GET_CODE (source) == LO_SUM
           && gather_address (XEXP (source, 0), block, steps)))
    return false;
  steps.push_back (insn);
  return true;
}

// Does READ just before PLACE, into a new register, since its own may hold
// something for a miss.
void
read_before (const table_read &read, rtx_insn *place)
{
  rtx set = PATTERN (read.insn);
  rtx early = gen_reg_rtx (GET_MODE (SET_DEST (set)));
  rtx load = gen_rtx_SET (early, SET_SRC (set));
  if (validate_change (read.insn, &SET_SRC (set), early, false))
    emit_insn_before (load, place);
}

void
load_early (const key_check &check, const table_read &read, const machine &cpu)
{
  basic_block hit = check.hit->dest;
  std::vector<rtx_insn *> address;
  if (!gather_address (read.table, hit, address))
    return;
  // Then there is other work for the wait, and nothing else for the delay slot.
  const bool has_time
      = !address.empty () && !tablejump_p (BB_END (hit), nullptr, nullptr);
  // One instruction at a time, any more would only hold a miss up.
  if (has_time && cpu.expects_taken)
    address.resize (1);
  for (rtx_insn *step : address)
    reorder_insns (step, step, PREV_INSN (check.comparison));
  if (!has_time)
    read_before (read, check.comparison);
  // Or the scheduler would put the comparison first.
  if (!has_time || cpu.expects_taken)
    emit_insn_before (gen_blockage (), check.comparison);
  else
    read_before (read, BB_END (check.hit->src));
}

// Whether REG is loaded from a table whose entries have no bits outside MASK.
bool
is_entry_within (rtx reg, rtx mask)
{
  rtx_insn *load = only_definition (reg);
  const auto read = load != nullptr ? as_table_read (load) : std::nullopt;
  if (!read || !SYMBOL_REF_P (read->start)
      || GET_CODE (SET_SRC (PATTERN (load))) != ZERO_EXTEND)
    return false;
  tree entries = ctor_for_folding (SYMBOL_REF_DECL (read->start));
  if (entries == NULL_TREE || TREE_CODE (entries) != CONSTRUCTOR
      || TYPE_MODE (TREE_TYPE (TREE_TYPE (entries))) != read->entry)
    return false;
  return std::all_of (
      begin (CONSTRUCTOR_ELTS (entries)), end (CONSTRUCTOR_ELTS (entries)),
      [mask] (const constructor_elt &entry) {
        return tree_fits_uhwi_p (entry.value)
               && (tree_to_uhwi (entry.value) & ~UINTVAL (mask)) == 0;
      });
}

//   (bits ^ displacement) & mask      (bits & mask) ^ displacement
//
// The mask is then applied while the displacement is on the way.
void
mask_early (rtx offset)
{
  rtx_insn *masking = only_definition (offset);
  rtx masked = masking != nullptr ? SET_SRC (PATTERN (masking)) : NULL_RTX;
  if (masked == NULL_RTX || GET_CODE (masked) != AND)
    return;
  rtx mask = XEXP (masked, 1);
  rtx_insn *mixing = only_definition (XEXP (masked, 0));
  rtx mixed = mixing != nullptr ? SET_SRC (PATTERN (mixing)) : NULL_RTX;
  if (!CONST_INT_P (mask) || mixed == NULL_RTX || GET_CODE (mixed) != XOR
      || BLOCK_FOR_INSN (mixing) != BLOCK_FOR_INSN (masking)
      || modified_between_p (mixed, mixing, masking))
    return;
  const machine_mode mode = GET_MODE (offset);
  for (const int side : { 0, 1 })
    if (rtx bits = XEXP (mixed, 1 - side);
        REG_P (bits) && is_entry_within (XEXP (mixed, side), mask))
      {
        rtx early = gen_reg_rtx (mode);
        if (validate_change (masking, &SET_SRC (PATTERN (masking)),
                             gen_rtx_XOR (mode, early, XEXP (mixed, side)),
                             false))
          emit_insn_before (gen_rtx_SET (early, gen_rtx_AND (mode, bits, mask)),
                            masking);
        return;
      }
}

} // namespace

bool
wants_early_loads (function *fn)
{
  return has_planned_tests () && !settings_for (fn->decl).off
         && current_architecture ().cpu.worst;
}

void
load_before_key_checks (function *fn)
{
  const machine cpu = current_architecture ().cpu;
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, fn)
    if (const auto check = key_check_of (block))
      {
        mask_early (check->key.offset);
        if (const auto read = safe_read (*check))
          load_early (*check, *read, cpu);
      }
}

} // namespace switchlower
