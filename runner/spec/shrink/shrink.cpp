// As in Hypothesis, each step edits the choices that made the input, and writes it again from those. So it stays valid
// without a rule for each kind of input.

#include "runner/spec/shrink/shrink.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_set>

#include "runner/spec/shrink/removals.hpp"

namespace gavel::spec {
namespace {

// Steps that take time for each pair of values wait until there are this few.
constexpr std::size_t kFewValues = 16;
constexpr std::size_t kLongInput = 20'000;
// The tries that may go to inputs that are lower but no shorter. Numbers can creep down for ever, and tell no more.
constexpr std::size_t kMostPolishing = 64;

std::size_t token_count(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < text.size(); ++i) count += text[i] > ' ' && (i == 0 || text[i - 1] <= ' ') ? 1 : 0;
  return count;
}

using Group = std::vector<std::size_t>;  // of parts

class Shrinker {
 public:
  Shrinker(const Description& description, std::string input, const ShrinkTest& test)
      : description_(description), test_(test), now_{std::move(input), {}} {
    if (validate(description, now_.text, {Spacing::loose, &now_.parts})) now_.parts.clear();
  }

  // Once something is removed, the cheap kinds of step come first again.
  std::string run() {
    const std::vector<std::function<void()>> kinds{[&] { remove_items(2); },
                                                   [&] { remove_items(16); },
                                                   [&] { for_each_step_group(&Shrinker::scale_down); },
                                                   [&] { remove_items(64); },
                                                   [&] { for_each_step_group(&Shrinker::rank); },
                                                   [&] { for_each_step_group(&Shrinker::lower_together); },
                                                   [&] { lower_equal_values(); },
                                                   [&] { simplify_each(); },
                                                   [&] { remove_items(SIZE_MAX); },
                                                   [&] { lower_pairs(); }};
    // An input that the first kinds leave large must be large to fail, and the others would take long for little.
    const auto worth = [&] { return test_.only_halves ? 1 : now_.text.size() > kLongInput ? 3 : kinds.size(); };
    for (bool again = true; again && !test_.is_out_of_time();) {
      const std::size_t kept = kept_;
      const std::size_t size = now_.text.size();
      const std::size_t parts = now_.parts.size();
      for (std::size_t kind = 0; kind < worth() && now_.parts.size() >= parts; ++kind) kinds[kind]();
      again = now_.text.size() < size || (kept_ > kept && polishing_ < kMostPolishing);
    }
    return std::move(now_.text);
  }

 private:
  bool attempt(const Edit& edit) {
    if (test_.is_out_of_time()) return false;
    std::optional<std::string> text = replay(description_, now_, edit);
    if (!text || !is_smaller(*text, now_.text) || !seen_.insert(std::hash<std::string>()(*text)).second) return false;
    const bool is_shorter = text->size() < now_.text.size();
    if (!is_shorter && polishing_ >= kMostPolishing) return false;
    Anatomy next{std::move(*text), {}};
    if (validate(description_, next.text, {Spacing::exact, &next.parts})) return false;
    polishing_ += is_shorter ? 0 : 1;
    if (!test_.keeps(next.text)) return false;
    now_ = std::move(next);
    ++kept_;
    return true;
  }

  bool is_left(std::size_t part) const { return part < now_.parts.size() && !test_.is_out_of_time(); }
  const Step& step_of(std::size_t part) const { return *now_.parts[part].step; }
  bool is_number(std::size_t part) const {
    return part < now_.parts.size() &&
           (step_of(part).kind == Step::Kind::integer || step_of(part).kind == Step::Kind::real);
  }
  Value number_at(std::size_t part) const { return parse_decimal(now_.token(part)); }

  // Runs of items, from all of them down to one, but in no more than this many pieces.
  void remove_items(std::size_t most_pieces) {
    for (std::size_t part = 0; is_left(part); ++part) {
      std::optional<Items> items(std::in_place, now_, part);
      for (std::size_t run = items->size(); run > 0 && items->size() / run <= most_pieces;
           run = run == 1 ? 0 : (run + 1) / 2) {
        for (std::size_t to = items->size(); to > 0 && is_left(part);) {
          const std::size_t from = to - std::min(run, to);
          if (remove_run(*items, from, to) && is_left(part)) items.emplace(now_, part);
          to = std::min(from, items->size());
        }
      }
    }
  }

  bool remove_run(const Items& items, std::size_t from, std::size_t to) {
    using Way = Items::Way;
    for (const Way way : {Way::contract, Way::drop, Way::renumber, Way::keep, Way::add_up}) {
      const std::optional<Edit> edit = items.without(from, to, way);
      if (edit && attempt(*edit)) return true;
    }
    return false;
  }

  // The numbers with the same key, where there are several, in the order of their first.
  template <typename Key>
  std::vector<Group> numbers_by(const std::function<Key(std::size_t)>& key_of) const {
    std::map<Key, Group> by_key;
    for (std::size_t part = 0; part < now_.parts.size(); ++part) {
      if (is_number(part) && step_of(part).hints.use < Hints::Use::count) by_key[key_of(part)].push_back(part);
    }
    std::vector<Group> groups;
    for (auto& [key, group] : by_key) {
      if (group.size() > 1) groups.push_back(std::move(group));
    }
    std::sort(groups.begin(), groups.end());
    return groups;
  }

  // A change of the parts' number makes any Group of before useless, so this starts again after one.
  template <typename Key>
  void for_each_group(const std::function<Key(std::size_t)>& key_of, const std::function<void(const Group&)>& work) {
    const std::size_t count = now_.parts.size();
    for (const Group& group : numbers_by(key_of)) {
      if (now_.parts.size() != count || test_.is_out_of_time()) return;
      work(group);
    }
  }

  bool change_all(const Group& group, const std::function<Integer(const Integer&)>& change) {
    Edit edit;
    for (const std::size_t part : group) {
      if (!is_number(part)) return false;
      Value value = number_at(part);
      value.number = change(value.number);
      edit.tokens[part] = to_text(value);
    }
    return attempt(edit);
  }

  // All the input's values, and then those of each step. Values that point at things are apart from the others.
  void for_each_step_group(void (Shrinker::*work)(const Group&)) {
    const auto work_on = [&](const Group& group) { (this->*work)(group); };
    for_each_group<bool>([&](std::size_t part) { return now_.parts[part].owner == Part::kNone; }, work_on);
    for_each_group<std::size_t>([&](std::size_t part) { return step_of(part).number; }, work_on);
  }

  void scale_down(const Group& group) {
    if (change_all(group, [](const Integer&) { return 0; })) return;
    change_all(group, magnitude);
    for (const int divisor : {1'000'000, 1000, 10, 2}) {
      while (change_all(group, [&](const Integer& value) { return value / divisor; })) {
      }
    }
  }

  // The smallest values that are in the same order, and have the same signs.
  void rank(const Group& group) {
    std::vector<Integer> sizes{0};
    for (const std::size_t part : group) sizes.push_back(is_number(part) ? magnitude(number_at(part).number) : 0);
    std::sort(sizes.begin(), sizes.end());
    sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
    change_all(group, [&](const Integer& value) {
      return value.sign() * (std::lower_bound(sizes.begin(), sizes.end(), magnitude(value)) - sizes.begin());
    });
  }

  void lower_equal_values() {
    for_each_group<std::string_view>([&](std::size_t part) { return now_.token(part); },
                                     [&](const Group& group) { lower_together(group); });
  }

  // Finds the greatest amount, up to `most`, for which the edit is kept. The edit is of the input as it is now.
  void greatest_amount(const Integer& most, const std::function<Edit(const Integer&)>& edit_by) {
    const std::size_t count = now_.parts.size();
    const auto works = [&](const Integer& amount) {
      return amount > 0 && now_.parts.size() == count && attempt(edit_by(amount));
    };
    // What is left is often tiny.
    for (const int left : {0, 1, 2}) {
      if (works(most - left)) return;
    }
    // First the number of digits, and then the digits from the highest, so that what is left is round.
    std::size_t short_of = 0;
    Integer left = most;
    for (std::size_t digits = most.digits(); short_of < digits && is_left(0);) {
      const std::size_t middle = (short_of + digits) / 2;
      const Integer round = Integer::power_of_ten(middle);
      if (works(most - round)) left = round;
      left <= round ? digits = middle : short_of = middle + 1;
    }
    // Most values that cannot be halved, or go down by one or two, cannot go down at all.
    for (const Integer& less : {left / 2, left - 1, left - 2}) {
      if (less <= 0 || !works(most - less)) continue;
      Integer bad = 0;
      for (left = less; left - bad > 1 && is_left(0);) {
        const Integer middle = (left + bad) / 2;
        (works(most - middle) ? left : bad) = middle;
      }
      return;
    }
  }

  // Towards zero, each by the same amount.
  void lower_together(const Group& group) {
    std::vector<Value> values;
    for (const std::size_t part : group) {
      if (!is_number(part)) return;
      values.push_back(number_at(part));
    }
    Integer least = magnitude(values[0].number);
    for (const Value& value : values) least = std::min(least, magnitude(value.number));
    greatest_amount(least, [&](const Integer& amount) {
      Edit edit;
      for (std::size_t i = 0; i < group.size(); ++i) {
        Value value = values[i];
        value.number = value.number - amount * value.number.sign();
        edit.tokens[group[i]] = to_text(value);
      }
      return edit;
    });
  }

  bool set_token(std::size_t part, std::string token) { return attempt({{{part, std::move(token)}}, {}, {}}); }

  void simplify_each() {
    for (std::size_t part = 0; is_left(part); ++part) {
      if (now_.parts[part].kind == Part::Kind::choice) {
        const std::size_t choices = step_of(part).kind == Step::Kind::either ? step_of(part).body.size() : 2;
        for (std::size_t choice = 0; choice < choices && !attempt({{}, {{part, choice}}, {}});) ++choice;
      } else if (is_number(part)) {
        simplify_number(part);
      } else if (now_.parts[part].kind == Part::Kind::value) {
        simplify_text(part);
      }
    }
  }

  void simplify_number(std::size_t part) {
    const Value value = number_at(part);
    for (int digits = 0; digits < value.scale && !set_token(part, to_text(Value::real(value.floor(digits), digits)));)
      ++digits;
    lower_together({part});
    change_all({part}, magnitude);
  }

  void simplify_text(std::size_t part) {
    if (step_of(part).kind == Step::Kind::pattern && set_token(part, "")) return;
    const std::string letters = step_of(part).kind == Step::Kind::text ? usable(step_of(part).characters) : "01Aab";
    const std::string once = step_of(part).once;
    // Each letter of these that passes the test becomes the first or second of the alphabet.
    const auto lower_where = [&](const std::function<bool(std::size_t, char)>& chosen) {
      for (const char low : letters.substr(0, step_of(part).pattern ? letters.size() : 3)) {
        std::string token(now_.token(part));
        for (std::size_t i = 0; i < token.size(); ++i) {
          if (chosen(i, token[i]) && once.find(token[i]) == std::string::npos) token[i] = low;
        }
        if (set_token(part, std::move(token))) return;
      }
    };
    const auto is_same_part = [&, step = &step_of(part)] { return is_left(part) && now_.parts[part].step == step; };
    const std::string_view token = now_.token(part);
    for (const char letter : std::set<char>(token.begin(), token.end())) {
      if (is_same_part()) lower_where([&](std::size_t, char c) { return c == letter; });
    }
    for (std::size_t at = 0; is_same_part() && at < now_.parts[part].length; ++at) {
      lower_where([&](std::size_t i, char) { return i == at; });
    }
  }

  // One value may hang on another: by their difference, their sum or their order.
  void lower_pairs() {
    Group numbers;
    for (std::size_t part = 0; part < now_.parts.size(); ++part) {
      if (is_number(part) && step_of(part).hints.use < Hints::Use::count) numbers.push_back(part);
    }
    const std::size_t before = kept_;
    for (std::size_t i = 0; i < numbers.size() && numbers.size() <= kFewValues; ++i) {
      for (std::size_t j = i + 1; j < numbers.size() && kept_ == before; ++j) lower_pair(numbers[i], numbers[j]);
    }
  }

  void lower_pair(std::size_t first, std::size_t second) {
    const std::size_t before = kept_;
    lower_together({first, second});
    if (kept_ != before || &step_of(first) != &step_of(second)) return;
    const Value a = number_at(first);
    const Value b = number_at(second);
    if (a.scale != b.scale) return;
    greatest_amount(magnitude(a.number), [&](const Integer& amount) {
      const Value moved = Value::real(amount * a.number.sign(), a.scale);
      return Edit{{{first, to_text(calculate('-', a, moved))}, {second, to_text(calculate('+', b, moved))}}, {}, {}};
    });
  }

  const Description& description_;
  const ShrinkTest& test_;
  Anatomy now_;
  std::size_t kept_ = 0;
  std::size_t polishing_ = 0;
  std::unordered_set<std::size_t> seen_;
};

}  // namespace

bool is_smaller(std::string_view a, std::string_view b) {
  return std::tuple(token_count(a), a.size(), a) < std::tuple(token_count(b), b.size(), b);
}

std::string shrink(const Description& description, std::string input, const ShrinkTest& test) {
  return Shrinker(description, std::move(input), test).run();
}

}  // namespace gavel::spec
