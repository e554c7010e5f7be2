#pragma once

#include "runner/spec/draft/survey.hpp"

// Bounds that earlier values set on later ones, and that chance would have broken.
namespace gavel::spec {

// A formula of up to two earlier fields, `y` and `z`, by their place in the scope. The value's own index is one too.
struct Term {
  static constexpr int kIndex = -1;

  std::string_view formula;  // such as "y*z"
  int y = kIndex;
  int z = kIndex;
  std::int64_t offset = 0;  // which is added
};

struct Relation {
  enum class Kind { at_most, at_least, differs };

  Kind kind = Kind::at_most;
  Term term;
  long double low = 0;  // of the term's values
  long double high = 0;
  bool is_sure = false;  // and not only likely
};

// What a field in scope stands for in a term.
enum class Measure { nothing, number, length };

// Between the samples' numbers or lengths, as `own` says, and the fields before them.
std::vector<Relation> find_relations(const std::vector<Sample>& samples, Measure own,
                                     const std::vector<Measure>& scope);

}  // namespace gavel::spec
