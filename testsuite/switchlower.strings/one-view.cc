// Comparisons of one view count together, whether they take it or its address.
// { dg-do compile { target hosted && cxx } }
// { dg-option-sets "-O2" "-O2 -g -fcompare-debug" }
// { dg-additional-options "-std=c++17 -fopt-info-optimized=scratch/info" }

#include <string_view>

int
kind (const char *text, unsigned size)
{
  std::string_view view (text, size);
  if (view == "birch") return 43;
  if (view == "cedar-of-lebanon") return 21;
  if (view.compare ("larch-tree") == 0) return 52;
  if (view == "rowan") return 85;
  if (view == "hornbeam") return 8;
  return 0;
}

// { dg-final { scan-file "chain of 5 string literals" info } }
