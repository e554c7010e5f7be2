#pragma once

#include <optional>
#include "runner/spec/draft/relations.hpp"
#include "runner/spec/draft/survey.hpp"

namespace gavel::spec {

enum class Bounds { seen, from_one, beyond };  // see Draft

// Puts a Layout and its Survey into our own language. What a survey cannot show, such as that a graph is connected, is
// a claim: it has a key, and is written only if that is among those given.
class DraftWriter {
 public:
  // A constant that the inputs do not pass.
  struct Limit {
    std::string key;
    std::string name;  // as Ranges has it
    Integer value;
    int outwards = 1;  // 1 for an upper limit, and -1 for a lower one
    bool counts = false;
  };
  struct Options {
    std::set<std::string> claims;
    Bounds bounds = Bounds::seen;
    std::optional<Limit> moved{};  // it has this value, and a field that stands alone has no other
  };

  DraftWriter(const Layout& layout, Survey& survey);

  std::string write(const Options& options);
  // The keys of those that the last text could have made.
  const std::vector<std::string>& claims() const { return offered_; }
  // Those of the last text.
  const std::vector<Limit>& limits() const { return limits_; }

 private:
  struct Field {
    std::string name;
    const Column* column = nullptr;
    bool counts = false;
  };
  // The ends of a range, and the conditions that go with it.
  struct Range {
    std::string low;
    std::string high;
    std::vector<std::string> conditions;
  };

  void find_counts(std::span<const Item> layout, std::vector<const Column*> scope);
  bool claim(const Column& column, const std::string& what, bool is_sure = true);
  std::string key_of(const Column& column, const std::string& what);
  void emit(const std::string& text) { text_ += std::string(2 * depth_, ' ') + text + "\n"; }
  void block(const Layout& layout);
  void repeat(const Item& item);
  bool graph(const Item& item);
  bool grid(const Item& item);
  std::string fields(const Item& line, std::size_t from);
  std::string array(const Item& line);
  void require_total(const Column& column);
  std::string values(const Field& field, bool in_series);
  std::string words(const Field& field, bool in_series);
  std::string order_of(const Column& column);
  std::string counted_length(const Column& column) const;
  std::string extent_text(Extent extent) const;
  std::pair<Integer, Integer> limits_of(const Field& field, Measure measure, bool in_series);
  Range range_of(const Field& field, Measure measure, bool in_series);
  const std::vector<Relation>& relations_of(const std::vector<Sample>& samples, Measure measure);
  std::string term_text(const Term& term);
  std::string formula_text(const Formula& formula) const;
  std::string new_name(const Column& column);
  void limit_total(const Column& column, const std::string& total, std::int64_t most);
  void limit_totals(const Field& field);

  const Layout& layout_;
  Survey& survey_;
  std::map<const Column*, bool> counts_;  // and whether it counts cases
  std::map<const Column*, std::size_t> numbers_;
  std::map<std::pair<const void*, Measure>, std::vector<Relation>> relations_;  // by their samples

  Options options_;
  std::vector<Limit> limits_;
  std::vector<std::string> offered_;
  std::vector<Field> scope_;
  std::set<std::string> names_;
  std::map<const Column*, std::pair<std::string, std::string>> lists_;  // the name and the length of each
  std::string index_;  // the name for that of the array or repeat that is being written; empty if it can have none
  bool uses_index_ = false;
  std::size_t depth_ = 0;
  std::string passes_;  // the count of the outermost repeat
  std::int64_t most_passes_ = 0;
  std::string text_;
  std::string totals_;
};

}  // namespace gavel::spec
