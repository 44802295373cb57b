// std::visit over like members, and the comparison of two variants.
// { dg-do compile { target hosted && x86_64 } }
// { dg-additional-options "-std=c++17 -fopt-info-optimized=scratch/info" }

#include <variant>

template <int words>
struct node
{
  long before[words];
  int id;
};

using any_node = std::variant<node<3>, node<1>, node<7>, node<2>, node<4>>;
using word = std::variant<long, unsigned long, char *, void *, long long>;

extern "C" int
id_of (const any_node &n)
{
  return std::visit ([] (const auto &each) { return each.id; }, n);
}

extern "C" bool
equal (const word &a, const word &b)
{
  return a == b;
}

// { dg-final { scan-file "arms that differ in a field share one access" info } }
// { dg-final { scan-file "arms that do the same to the same bytes share one copy" info } }
// { dg-final { instructions id_of branch == 0 } }
// { dg-final { instructions id_of indirect-jump == 0 } }
// { dg-final { instructions equal branch <= 1 } }
// { dg-final { instructions equal indirect-jump == 0 } }
