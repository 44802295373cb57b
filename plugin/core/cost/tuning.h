// Every threshold and rule of thumb that the planners use, each with its
// reason. What a processor itself costs is in cpus/.

#ifndef SWITCHLOWER_CORE_COST_TUNING_H
#define SWITCHLOWER_CORE_COST_TUNING_H

#include "core/cost/machine.h"

#include <cstddef>

namespace switchlower::tuning
{

// Weights.  docs/benchmark.md says how each guess was checked against profiles.

// What keeps the weight of an arm that was never seen above zero.
constexpr double least_weight = 1e-9;
// A gap between cases counts for this much of a case, up to a share of them
// all.
constexpr double gap_prior = 0.3;
constexpr double most_default_share = 0.25;
// A switch reads text if this share of its cases are characters, and the
// frequencies of bytes in text are then trusted this far.
constexpr double characters_in_text = 0.7;
constexpr double text_share = 0.7;
// In a scanner of text, the arms that go round get at least this share.  In any
// other scanner, so does a default that goes round.
constexpr double staying_share = 0.8;
// An arm that ends the program, or is marked as cold, keeps this share.
constexpr double failing_arm_share = 0.01;
// GCC's own guesses never put one arm so far ahead of all others together.
constexpr double hinted_probability = 0.6;

// The cost model.

// How often a branch is as hard to predict as its weights allow.  Most inputs
// repeat themselves, and a cycle is a larger share of a predicted dispatch.
constexpr double unpredictable_share = 0.15;
// What scanners and interpreters read repeats itself far more.
constexpr double unpredictable_in_scanner = 0.04;
// Successive words of a text repeat themselves far less.
constexpr double unpredictable_words = 0.8;
// Without evidence, a plan's slowest path counts for this much beside its
// expected cycles, since real input often is one key over and over.
constexpr double slowest_path_share = 0.6;
// However regularly the default is taken, the keys that take it vary.  A test
// that sends them two ways is mispredicted this often, by the rarer way's
// weight and the default's.
constexpr double unpredictable_within_default = 0.4;
// Without evidence, an input that only misses may take this many times as long
// as in GCC's code. A miss that is predicted takes about two cycles either way.
constexpr double slower_misses = 1.3;
constexpr double predicted_miss_cycles = 2;
// A kilobyte crowds the caches enough to be worth a cycle, and somewhat more in
// a large switch, whose tables are touched only here and there.
constexpr double bytes_worth_a_cycle = 1024;
constexpr double more_bytes_for_each_piece = 4;
// For size, cycles only break ties.
constexpr double bytes_per_cycle_for_size = 1.0 / 64;
// Other work hides all but this share of the wait for a result.
constexpr double exposed_latency = 0.02;
// Looking up a string takes so many instructions that only a few lookups
// overlap.
constexpr double exposed_latency_of_words = 0.25;
// A loop keeps all but this share of its constants in registers.
constexpr double rebuilt_in_loop = 0.3;
// The tests that a good tree makes for each bit of entropy.  Where branches are
// predicted, such a tree is far from balanced.
constexpr double tests_per_bit = 1.1;
constexpr double tests_per_bit_if_predicted = 1.5;
// Jump threading gives up on paths of more than a few blocks, so beyond four
// states or so it removes one jump more surely than a tree.
constexpr double tests_like_a_threaded_jump = 2;
// A state that GCC cannot follow leaves a whole dispatch in every round, which
// waits for the round before it and is hard to predict.
constexpr instruction lost_threading{ 30, 0, 64 };

// A loop with fewer arms that go round is no interpreter, and a few tests serve
// it as well as a jump in each arm would.
constexpr std::size_t fewest_handlers = 6;

// A jump is moved behind its loop's latch if that saves a taken branch in one
// round of this many.  GCC's counts take a default to be as rare as any case,
// though the rounds that miss gain most.
constexpr int rounds_per_saved_branch = 16;

// A loop is copied for each arm of a switch whose index it does not change, if
// the copies add at most this many instructions: a few cache lines.
constexpr unsigned most_unswitched_growth = 120;
// Effort: each copy has the function's SSA form repaired, and is chosen by
// tests.
constexpr unsigned most_unswitched_arms = 8;
constexpr unsigned most_unswitched_labels = 24;
constexpr unsigned most_unswitched_loops = 8;
// With a profile, a loop has to go round this often to repay those tests.
constexpr unsigned fewest_unswitched_rounds = 4;

// The search.  Limits marked "effort" only bound the time that it takes.

// Effort: steps for any ordinary switch many times over, and linear beyond.
constexpr std::size_t base_steps = 2'000'000;
constexpr std::size_t steps_per_piece = 400;
// What looking at one piece for a pattern counts for.
constexpr std::size_t steps_to_look = 8;
// Whole inputs miss every case far more often than misses come mixed with hits.
// So even where a guess expects few, the default is laid out as this likely,
// and its usual path counts for this much of a plan's risk.
constexpr double least_default_share = 0.25;

// Effort: trying every tree takes 2^n steps, and every split and tail n^3.
constexpr std::size_t pieces_for_every_tree = 7;
constexpr std::size_t pieces_for_comparisons_at_root = 27;
constexpr std::size_t pieces_for_comparisons = 13;
constexpr std::size_t pieces_for_quick_comparisons = 9;
// The plain median rules get to place every split above the last few cases.
constexpr std::size_t pieces_below_a_plain_median = 5;
// Effort: a longer run of single tests loses to one split on every machine.
constexpr int longest_tail = 16;

// Up to here the search for comparisons has already tried each division.
constexpr std::size_t too_small_to_divide = 8;
// Effort: beyond this, the halves of a hashed region are not hashed again, and
// a region that nothing serves whole is divided in one way only.
constexpr std::size_t large_for_speed = 64;
constexpr std::size_t large_for_size = 512;
// Effort: a tree is not built where it would lose even if its tests took this
// share of a lone one's cycles, as when each comparison serves two branches.
constexpr double shared_test_share = 0.7;
// Effort: the share of the weight from which a piece or a cluster is tried
// first, at the root and below it.
constexpr double heavy_at_root = 0.15;
constexpr double heavy_below_root = 0.5;
// A table is about as much work as this many comparisons.
constexpr std::size_t table_work = 3;
// Effort: below the root, subtracting first is tried only if it leaves this
// share of what the constants cost.
constexpr double shortened_constants = 0.6;
// Each further select waits for the one before it, so a table wins beyond this.
constexpr std::size_t most_selected_pieces = 9;

// Unless it leads to a lookup, a select can only save a guard that is often
// guessed wrong, which takes this share of misses.
constexpr double often_missed = 0.1;
// Saving a subtraction is not worth a jump table of more than twice the slots,
// plus this many.
constexpr unsigned slots_to_save_a_subtraction = 8;
// Slots added in front of a finished jump table to save its subtraction.
constexpr unsigned most_padding = 2;
// Had a finished jump table lost more slots than this to its default, GCC would
// have been right to keep the range check.
constexpr unsigned most_restored_slots = 256;
// Effort: one mask after another is tried for this many destinations, and a
// single mask for a destination that has this share of the weight.
constexpr std::size_t most_masks = 5;
constexpr double dominant_share = 0.4;
// A class map has to leave at most this share of the slots as classes.
constexpr double classes_per_slot = 0.75;
// A second level only pays where one table would be this long, with this many
// slots to a run, and more runs than a few comparisons tell apart.
constexpr std::size_t long_table = 512;
constexpr std::size_t slots_per_run = 4;
constexpr std::size_t few_runs = 6;
// Smaller pages need more directory than they save, and larger ones are seldom
// equal.
constexpr unsigned smallest_page_bits = 2;
constexpr unsigned largest_page_bits = 10;
// Each step of a rank waits for a load, so three cost what a tree does.
constexpr std::size_t most_rank_steps = 3;

// Effort: a switch with this many labels is lowered before GCC's other passes
// labour over its blocks, if its plan has this many labels for each branch.
constexpr unsigned huge_switch = 1000;
constexpr unsigned labels_per_early_branch = 16;

// Effort: GCC's later passes take far more than twice the time for twice the
// blocks.  Among this many switches, a plan may have only so many branches.
constexpr std::size_t crowded_function = 400;
constexpr std::size_t branches_in_a_crowd = 2;

// A branch is laid out to be taken if one side is at least this likely.  With
// less, the jump that the other side then needs costs what the branch saves.
constexpr double worth_taking = 0.7;

// Hashing.

// Fewer keys are as quickly compared one by one.
constexpr std::size_t fewest_hashed_keys = 4;
// Longer ranges are cheaper to test for than to spell out.
constexpr unsigned longest_hashed_range = 8;
// Fewer keys than this find a single-level hash in a small table.
constexpr std::size_t fewest_displaced_keys = 12;
// A table has at most 2^3 times the slots that it needs, and 2^24 in all.
constexpr unsigned spare_slot_bits = 3;
constexpr unsigned most_slot_bits = 24;
// Above this load, buckets of two keys are placed far sooner than those of
// four.
constexpr double crowded_load = 0.8;
// A form's estimate counts a table that a small action may not need, so only
// this share of it is certain.
constexpr double certain_hash_share = 0.7;
// Effort: mixers tried for a single level.  Keys with a pattern hash far more
// easily than random ones, so even a hopeless size gets a few.
constexpr double fewest_hash_tries = 32;
constexpr double most_hash_tries = 6000;
// Effort: pairs of mixers tried for two levels.  Shifts alone rarely spread
// many keys, and get a quarter of the tries from this count on.
constexpr unsigned displaced_tries = 48;
constexpr std::size_t many_keys_for_shifts = 4096;
// Effort: a fuller bucket is never placed, and another is given up after this
// many displacements.
constexpr std::size_t fullest_bucket = 24;
constexpr std::size_t far_displacements = 4096;

// Strings.

// One literal is no chain, even where a matcher is forced.
constexpr std::size_t fewest_literals = 2;
// With fewer literals, a walk is one or two tests.
constexpr std::size_t fewest_for_lookup = 3;
// Effort: reading and proving a chain take time in the square of a literal's
// size.  A comparison with a longer one ends the chain.
constexpr std::size_t longest_literal = 255;
// Effort: the steps that reading a function's chains may take for each of its
// blocks, for every other name, and for this many more.  A chain is run once
// for each length that it tests, and finding where a name is used counts for
// several steps.
constexpr long reading_steps = 200;
constexpr long spare_blocks = 200;
constexpr long steps_for_a_name = 4;
// Effort: where arms lead back into a chain, following each to the end takes
// time in the square of its length.  Beyond these steps for each block, a path
// is followed for only so many blocks after its literal.
constexpr long thorough_reading_steps = 20;
constexpr int longest_way_out = 12;
// Effort: GCC's later passes take more than twice the time for twice the code.
// So all matchers together may add this many tests to a function, and one more
// for each so many of its blocks.  A lookup counts as several.
constexpr long most_added_tests = 100;
constexpr long blocks_per_added_test = 20;
constexpr long tests_like_a_lookup = 10;
// With more words to compare, a call to the library is as quick.
constexpr std::size_t most_words = 5;
// One literal in so many may be left out of a lookup for its length.  Finding
// it apart is mispredicted, which then costs less than comparing one more word.
constexpr std::size_t literals_per_outlier = 64;
// A strcmp that reads vectors has a path for the end of a page, which glibc
// takes by the `or' of both addresses, so that a lookup's call is often
// mispredicted.  Over 300 random places for 16 literals and their subjects,
// that added 12 cycles on Zen 5.  Subjects in one buffer fare better.
constexpr double page_check_cycles = 12;
// A longer literal's key is taken from this many words at its ends.
constexpr std::size_t most_key_words = 6;
// Effort: multipliers tried for the literals of one size.  Most fail at once.
constexpr unsigned most_multipliers_tried = 100'000;
// More parts than this in a key cost as much as a walk byte by byte.
constexpr std::size_t most_key_parts = 16;
// Up to this size a string is measured by single steps with no branch, each of
// which waits for the byte before it.
constexpr std::size_t stepped_size = 4;
// Up to this many bytes are compared one by one in line, and more in a loop.
constexpr std::size_t unrolled_bytes = 8;
// Testing a literal first pays from this share of the subjects on.
constexpr double hot_literal_share = 0.8;
// Without a profile, this share of the subjects is taken to match no literal.
constexpr double missed_word_share = 0.1;
// C++ comparisons are spelled out for the chain's reader from this count on.
// That alone makes them no slower, but it makes them larger.
constexpr std::size_t fewest_to_spell_out = 4;
constexpr std::size_t fewest_to_spell_out_for_size = 16;

// Scanner loops.

// Tokens and lines end, whatever the set says.
constexpr double longest_guessed_run = 32;
// Quoted strings and C strings are mostly names and the fields of records: they
// are short, and so alike that a predictor learns where half of them end.
constexpr double quoted_run = 12;
constexpr double quoted_share_missed = 0.5;
// A text that is searched for one byte after another is a list of separators or
// the like.  Jim Tcl's have one to four bytes.
constexpr double searched_run = 2;
// Letters come in words, so a run of them is longer than chance would make it.
constexpr double letter_clustering = 2;
// A predictor misses the end of half the runs of this length.  Shorter ones,
// such as the blanks between words, tend to repeat their length.
constexpr double run_with_half_missed = 2;
// A loop whose test of the byte has more arms is taken for an interpreter.
constexpr std::size_t most_scanner_arms = 6;
// A skip aligns the address, finds the lowest bit and steps the variables.
constexpr double skipping_operations = 8;
// Each bound becomes a mask of the lanes that it rules out.
constexpr double operations_per_bound = 5;
// A short run is copied in four pieces, beside the wait for the next run.
constexpr double copying_operations = 16;
// A copy needs some four more registers, which its function saves in every
// call. That counts against a loop that most calls do not reach.
constexpr double cycles_to_save_registers = 8;
// GCC makes a conditional move of a branch around this many statements.
constexpr int most_converted_statements = 3;
// Effort: each skip adds some fifty statements, and GCC's later passes take
// more than linear time in a function's size.
constexpr std::size_t most_skips = 16;
// With its default.  A switch of two ways and no more labels is one test.
constexpr unsigned most_labels_left_to_switch = 2;
// The tests of a state that a skip may repeat before each run.
constexpr std::size_t most_premises = 8;
// Effort: the runs of a smaller set are too short to look for them by state.
constexpr std::size_t fewest_bytes_in_state = 52;
// Each of those tests, and one of each bound, comes before such a run.
constexpr double operations_per_check = 3;
// Effort: a way that only steps on is short, and the widest ways round a loop
// are followed first.
constexpr int most_followed_statements = 600;
constexpr std::size_t most_edges_in_round = 32;
// Effort: beyond this many definitions, a name is an unknown of its own.
constexpr unsigned deepest_sum = 8;
// Effort: beyond this many blocks, a name is taken to be live, or untested.
constexpr std::size_t most_blocks_searched = 400;

// Other spellings.

// Fewer tests of an integer, or rows of a table, are as quick as any plan.
constexpr std::size_t fewest_tests_in_tree = 3;
constexpr std::size_t fewest_searched_rows = 4;
// Fewer arms are chosen between as quickly as their constants are read or
// computed.
constexpr std::size_t fewest_like_arms = 3;
// Each of two keys that are joined spans at most this many values, so that a
// table of their bytes takes about a kilobyte.
constexpr unsigned widest_joined_key = 32;
// Effort: the statements that may be run to read one site, and all the sites of
// a function.  A search is run once for each row, so this allows about 700
// rows.
constexpr long tracing_steps_for_site = 4'000'000;
constexpr long tracing_steps_for_function = 12'000'000;
// Effort: an operation that is neither a sum nor a comparison is worked out key
// by key, where no more keys than this are left.
constexpr unsigned most_keys_tried = 256;
// Effort: how far definitions before the start of a trace are followed.
constexpr int deepest_definition = 6;
// A loop that has gone round this often without reading a table only counts.
constexpr unsigned rounds_to_first_read = 64;

// The model cannot tell plans apart that are closer than this.  Code that GCC
// would compile as it is written is replaced only by such a plan, and reports
// name only what rules one out.
constexpr double clearly_better = 0.9;
// Traces of 200 real shapes show how far the estimate of GCC's comparisons may
// be out.  On LEON3 outside a loop, a plan that was scored at 0.78 of them was
// slower.  On either SPARC, no lookup under 0.99 was.
constexpr double surely_better = 0.75;
constexpr double better_by_lookup = 0.95;
// With more tests than this, the longest path may well lead past a jump table.
constexpr std::size_t branches_beside_a_table = 8;
// Effort: GCC's own code is estimated for switches of up to this many pieces.
constexpr std::size_t most_stock_pieces = 512;
// Reports try a density this many times as generous.
constexpr unsigned roomier_density = 4;

} // namespace switchlower::tuning

#endif
