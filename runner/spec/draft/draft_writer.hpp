#pragma once

#include "runner/spec/draft/draft.hpp"
#include "runner/spec/draft/survey.hpp"

namespace gavel::spec {

// Puts a Layout and its Survey into our own language. What a survey cannot show, such as that a graph is connected, is
// a claim: it has a key, and is written only if that is among those given.
class DraftWriter {
 public:
  DraftWriter(const Layout& layout, Survey& survey, Bounds bounds);

  std::string write(const std::set<std::string>& claims);
  // The keys of those that the last text could have made.
  const std::vector<std::string>& claims() const { return offered_; }

 private:
  struct Field {
    std::string name;
    const Column* column = nullptr;
    bool counts = false;
  };
  // A field in scope, plus an offset.
  struct Bound {
    int field = -1;
    std::int64_t offset = 0;
  };

  void find_counts(std::span<const Item> layout, std::vector<const Column*> scope);
  bool claim(const Column& column, const std::string& what);
  void emit(const std::string& text) { text_ += std::string(2 * depth_, ' ') + text + "\n"; }
  void block(const Layout& layout);
  void repeat(const Item& item);
  bool graph(const Item& item);
  bool grid(const Item& item);
  std::string fields(const Item& line, std::size_t from);
  std::string array(const Item& line);
  std::string values(const std::string& name, const Column& column, bool in_series, std::size_t own_line);
  std::string whole_numbers(const Column& column, std::size_t own_line);
  std::string order_of(const Column& column);
  bool is_like(const Column& column, std::size_t field) const;
  std::string differing(const std::string& name, const Column& column, std::size_t own_line);
  std::string length_of(const Column& column);
  std::string extent_text(Extent extent) const;
  Bound upper_bound(const Column& column) const;
  std::string formula_text(const Formula& formula) const;
  std::string new_name(const Column& column);
  void limit_totals(const Field& field);

  const Layout& layout_;
  Survey& survey_;
  Bounds bounds_;
  std::map<const Column*, bool> counts_;  // and whether it counts cases
  std::map<const Column*, std::size_t> numbers_;

  std::set<std::string> claims_;
  std::vector<std::string> offered_;
  std::vector<Field> scope_;
  std::set<std::string> names_;
  std::size_t depth_ = 0;
  std::string passes_;  // the count of the outermost repeat
  std::int64_t most_passes_ = 0;
  std::string text_;
  std::string totals_;
};

}  // namespace gavel::spec
