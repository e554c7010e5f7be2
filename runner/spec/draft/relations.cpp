#include "runner/spec/draft/relations.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gavel::spec {
namespace {

// It holds every 64-bit integer exactly, and no product overflows it.
using Number = long double;

struct TermShape {
  std::string_view formula;
  Number (*value)(Number y, Number z);
};
constexpr TermShape kPlain{"y", [](Number y, Number) { return y; }};
constexpr std::array kOfOneField{
    TermShape{"2*y", [](Number y, Number) { return 2 * y; }},
    TermShape{"y/2", [](Number y, Number) { return std::trunc(y / 2); }},
    TermShape{"2^y", [](Number y, Number) { return y < 0 || y > 200 ? Number{NAN} : std::exp2(y); }},
    TermShape{"y*(y-1)/2", [](Number y, Number) { return y * (y - 1) / 2; }},
    TermShape{"y*(y+1)/2", [](Number y, Number) { return y * (y + 1) / 2; }},
    TermShape{"y*y", [](Number y, Number) { return y * y; }}};
constexpr std::array kOfTwoFields{TermShape{"y*z", [](Number y, Number z) { return y * z; }},
                                  TermShape{"y+z", [](Number y, Number z) { return y + z; }},
                                  TermShape{"y-z", [](Number y, Number z) { return y - z; }}};

// The chance that unrelated values keep a rule, below which it is likely or sure.
constexpr double kLikely = 0.1;
constexpr double kSure = 0.02;

Number measured(const Sample::Token& token, Measure measure) {
  if (measure == Measure::length) return static_cast<Number>(token.length);
  return token.number == kNoNumber ? Number{NAN} : static_cast<Number>(token.number);
}

bool keeps(Relation::Kind kind, Number value, Number term) {
  return kind == Relation::Kind::at_most    ? value <= term
         : kind == Relation::Kind::at_least ? value >= term
                                            : value != term;
}

// What chance would do shows in pairs of one sample's value and another's fields.
class RelationSearch {
 public:
  RelationSearch(const std::vector<Sample>& samples, Measure own, const std::vector<Measure>& scope)
      : samples_(samples), scope_(scope) {
    constexpr std::size_t kPartners = 12;
    for (const Sample& sample : samples) values_.push_back(measured(sample.own, own));
    const std::size_t partners = std::min(kPartners, samples.size() - 1);
    for (std::size_t one = 0; one < samples.size(); ++one) {
      for (std::size_t step = 1; step <= partners; ++step)
        pairs_.emplace_back(one, (one + step * samples.size() / (partners + 1)) % samples.size());
    }
    all_pairs_ = pairs_.size();
  }

  // Each adds what those before it leave open, and the plainest come first.
  std::vector<Relation> run() {
    constexpr int kNearestFields = 8;
    std::vector<int> fields;
    const int end = static_cast<int>(std::min(scope_.size(), samples_.front().scope.size()));
    for (int field = std::max(end - kNearestFields, 0); field < end; ++field) {
      if (scope_[field] != Measure::nothing) fields.push_back(field);
    }
    for (const int y : fields) offer(kPlain, y, y);
    if (samples_.front().index > 0) offer(kPlain, Term::kIndex, Term::kIndex);
    take_best();
    for (const int y : fields) {
      for (const TermShape& shape : kOfOneField) offer(shape, y, y);
      for (const int z : fields) {
        for (const TermShape& shape : kOfTwoFields) {
          if (y < z) offer(shape, y, z);
        }
      }
    }
    take_best();
    return found_;
  }

 private:
  struct Candidate {
    Relation relation;
    std::vector<Number> terms;  // by sample
    std::size_t trials = 0;     // that chance has had to break it
    std::size_t touches = 0;    // distinct values at which the bound is met
    std::size_t broken = 0;     // pairs
  };

  Number field_of(const Sample& sample, int field) const {
    return field == Term::kIndex ? static_cast<Number>(sample.index) : measured(sample.scope[field], scope_[field]);
  }

  void offer(const TermShape& shape, int y, int z) {
    std::vector<Number> terms;
    Number least = INFINITY;
    Number most = -INFINITY;
    bool differs = true;
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      const Number excess =
          values_[i] - terms.emplace_back(shape.value(field_of(samples_[i], y), field_of(samples_[i], z)));
      if (std::isnan(excess)) return;
      least = std::min(least, excess);
      most = std::max(most, excess);
      differs = differs && excess != 0;
    }
    const bool is_plain = shape.formula == kPlain.formula;
    const auto add = [&](Relation::Kind kind, Number offset) {
      add_candidate({kind, {shape.formula, y, z, static_cast<std::int64_t>(offset)}}, terms);
    };
    // Any other formula is believed only if the values meet it.
    if (most == 0 || most == -1 || (is_plain && most < 0)) add(Relation::Kind::at_most, most == -1 ? -1 : 0);
    if (least == 0 || (is_plain && least >= -1)) add(Relation::Kind::at_least, least <= 1 ? least : 0);
    if (is_plain && differs && least < 0 && most > 0) add(Relation::Kind::differs, 0);
  }

  void add_candidate(Relation relation, std::vector<Number> terms) {
    std::set<Number> touched;
    // Values beside one and the same term tend to be alike, so only a few of them count.
    constexpr std::size_t kTrialsPerTerm = 3;
    std::map<std::pair<std::size_t, Number>, std::set<Number>> values_beside;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      terms[i] += static_cast<Number>(relation.term.offset);
      values_beside[{samples_[i].input, terms[i]}].insert(values_[i]);
      if (terms[i] == values_[i]) touched.insert(terms[i]);
    }
    // Any rising list keeps above its index, and any large value does.
    const bool is_index = relation.term.y == Term::kIndex;
    if (is_index && relation.kind == Relation::Kind::at_least && touched.size() < 4) return;
    std::size_t trials = 0;
    for (const auto& [term, values] : values_beside) trials += std::min(values.size(), kTrialsPerTerm);
    relation.low = std::ranges::min(terms);
    relation.high = std::ranges::max(terms);
    candidates_.push_back({relation, std::move(terms), trials, touched.size()});
  }

  bool breaks(const Candidate& candidate, const std::pair<std::size_t, std::size_t>& pair) const {
    return !keeps(candidate.relation.kind, values_[pair.first], candidate.terms[pair.second]);
  }

  void take_best() {
    while (!candidates_.empty()) {
      for (Candidate& each : candidates_)
        each.broken = std::ranges::count_if(pairs_, [&](const auto& pair) { return breaks(each, pair); });
      const auto place = std::ranges::max_element(
          candidates_, {}, [](const Candidate& each) { return each.broken * (1 + each.touches); });
      Candidate best = std::move(*place);
      candidates_.erase(place);
      const double share = static_cast<double>(best.broken) / static_cast<double>(all_pairs_);
      const double chance = std::pow(1 - share, best.trials);
      const bool is_plain = best.relation.term.formula == kPlain.formula;
      const bool is_met = best.touches >= (is_plain ? 3 : 4) && best.broken > 0;
      const bool is_other_half = !found_.empty() && best.touches > 1 && best.terms == values_;
      if (!is_other_half && !is_met && (chance > kLikely || (!is_plain && best.touches < 2))) continue;
      best.relation.is_sure = is_other_half ? found_.back().is_sure : chance < kSure || (is_met && chance < kLikely);
      found_.push_back(best.relation);
      std::erase_if(pairs_, [&](const auto& pair) { return breaks(best, pair); });
    }
  }

  const std::vector<Sample>& samples_;
  const std::vector<Measure>& scope_;
  std::vector<Number> values_;
  std::vector<std::pair<std::size_t, std::size_t>> pairs_;  // that keep all that was found
  std::size_t all_pairs_ = 0;
  std::vector<Candidate> candidates_;
  std::vector<Relation> found_;
};

}  // namespace

std::vector<Relation> find_relations(const std::vector<Sample>& samples, Measure own,
                                     const std::vector<Measure>& scope) {
  return samples.size() < 2 ? std::vector<Relation>() : RelationSearch(samples, own, scope).run();
}

}  // namespace gavel::spec
