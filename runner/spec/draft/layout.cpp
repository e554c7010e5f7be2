#include "runner/spec/draft/layout.hpp"

#include <algorithm>
#include <charconv>
#include <functional>
#include <set>

namespace gavel::spec {
namespace {

using Length = Item::Length;
using Bookmarks = std::vector<Bookmark>;

constexpr std::size_t kMostLineKinds = 8;
constexpr std::size_t kMostFields = 10;
constexpr std::size_t kMostCountingFields = 8;
constexpr int kDeepestRepeat = 3;
// The price of leaving a length unexplained. A line costs 2, and 1 for each field.
constexpr int kOpenPrice = 40;

std::string joined(Row row) {
  std::string text;
  for (const std::string_view token : row) text.append(text.empty() ? "" : " ").append(token);
  return text;
}

class Follower {
 public:
  explicit Follower(LayoutVisitor* visitor = nullptr) : visitor_(visitor) {}

  bool follow(Layout& layout, Bookmark& at) {
    return std::ranges::all_of(layout, [&](Item& item) { return follow(item, at); });
  }

  bool follow(Item& item, Bookmark& at) {
    ++work;
    if (item.kind == Item::Kind::repeat) return repeat(item, at);
    return item.kind == Item::Kind::choice ? choice(item, at) : line(item, at);
  }

  std::uint64_t work = 0;

 private:
  bool line(const Item& item, Bookmark& at) {
    const Row row = (*at.rows)[at.line];
    if (row.size() < item.fields || at.line > at.rows->size() + kMostFields) return false;
    for (const std::string_view token : row.first(item.fields)) at.fields.push_back(small_number_in(token));
    const auto more = static_cast<std::int64_t>(row.size() - item.fields);
    if (item.length != Length::open && more != (item.length == Length::none ? 0 : item.count.value(at.fields)))
      return false;
    if (visitor_ != nullptr) visitor_->line(item, row, at.fields);
    ++at.line;
    return true;
  }

  bool choice(Item& item, Bookmark& at) {
    const Row row = (*at.rows)[at.line];
    if (row.empty() || row.size() > kMostFields) return false;
    auto kind = std::ranges::find(item.body, row[0], &Item::key);
    if (kind == item.body.end()) {
      if (item.body.size() == kMostLineKinds) return false;
      kind = item.body.insert(kind, {.fields = row.size(), .key = std::string(row[0])});
    }
    const std::size_t in_scope = at.fields.size();
    const bool ok = line(*kind, at);
    at.fields.resize(in_scope);
    return ok;
  }

  bool repeat(Item& item, Bookmark& at) {
    const std::size_t in_scope = at.fields.size();
    const std::int64_t due = item.length == Length::counted ? item.count.value(at.fields) : 0;
    const auto goes_on = [&](std::int64_t done) {
      if (item.length == Length::counted) return done < due;
      return at.line < at.rows->size() && (item.key.empty() || joined((*at.rows)[at.line]) != item.key);
    };
    std::int64_t passes = 0;
    for (; goes_on(passes); ++passes) {
      const std::size_t start = at.line;
      if (!follow(item.body, at) || at.line == start) return false;
      at.fields.resize(in_scope);
    }
    if (visitor_ != nullptr) visitor_->repeat(item, passes);
    return due >= 0 && (item.key.empty() || at.line++ < at.rows->size());
  }

  LayoutVisitor* visitor_;
};

struct Priced {
  Formula formula;
  int price = 0;
};

// The cheapest first, and among those the earliest fields.
std::vector<Priced> formulas_of(std::size_t fields) {
  const int end = static_cast<int>(fields);
  const int first = end - static_cast<int>(std::min(fields, kMostCountingFields));
  std::vector<Priced> all;
  for (int a = first; a < end; ++a) {
    all.insert(all.end(), {{{a}, 0},
                           {{a, '-', -1, 1}, 1},
                           {{a, '+', -1, 1}, 2},
                           {{a, '*', -1, 2}, 2},
                           {{-1, '^', a, 2}, 3},
                           {{a, '*', a}, 3},
                           {{a, '-', -1, 2}, 4}});
    for (int b = a + 1; b < end; ++b) all.insert(all.end(), {{{a, '+', b}, 3}, {{a, '*', b}, 3}, {{a, '-', b}, 5}});
  }
  std::ranges::stable_sort(all, {}, &Priced::price);
  return all;
}

// Depth first, under a price that rises until something fits.
class LayoutSearch {
 public:
  LayoutSearch(std::span<const Rows> inputs, std::uint64_t most_work) : most_work_(most_work) {
    for (const Rows& rows : inputs) start_.push_back({&rows});
  }

  std::optional<Layout> run() {
    std::optional<Layout> best;
    for (int limit = 12; !best && limit < 4 * kOpenPrice && has_work_left(); limit += limit / 4) {
      limit_ = limit;
      Layout layout;
      extend(layout, start_, 0, 0, [&](const Bookmarks& now, int price) {
        if (!std::ranges::all_of(now, [](const Bookmark& at) { return at.line >= at.rows->size(); })) return;
        best = layout;
        limit_ = price - 1;
      });
    }
    return best;
  }

 private:
  using Reached = std::function<void(const Bookmarks&, int price)>;
  // Goes on with one more item, at this price in all.
  using Add = std::function<void(Item, int price)>;

  bool has_work_left() const { return follower_.work < most_work_; }

  // Calls `reached` for each way to go on that fits, while `layout` holds it.
  void extend(Layout& layout, const Bookmarks& now, int price, int depth, const Reached& reached) {
    const Add add = [&](Item item, int total) {
      if (total > limit_ || !has_work_left()) return;
      Bookmarks next;
      for (const Bookmark& at : now) {
        if (!follower_.follow(item, next.emplace_back(at))) return;
      }
      layout.push_back(std::move(item));
      reached(next, total);
      extend(layout, next, total, depth, reached);
      layout.pop_back();
    };
    if (std::ranges::all_of(now, [](const Bookmark& at) { return at.line >= at.rows->size(); })) return;
    add_lines(now, price, add);
    if (depth > 0 && layout.empty()) add({.kind = Item::Kind::choice}, price + choice_price(now));
    if (depth < kDeepestRepeat) add_repeats(now, price, depth, add);
  }

  static void add_lines(const Bookmarks& now, int price, const Add& add) {
    std::size_t fewest = SIZE_MAX;
    std::size_t most = 0;
    for (const Bookmark& at : now) {
      fewest = std::min(fewest, (*at.rows)[at.line].size());
      most = std::max(most, (*at.rows)[at.line].size());
    }
    if (fewest == most && most <= kMostFields) add({.fields = most}, price + 2 + static_cast<int>(most));
    if (fewest == most && most > 4) {
      add({.length = Length::counted, .count = {.constant = static_cast<std::int64_t>(most)}}, price + 8);
    }
    for (std::size_t fields = 0; fields <= std::min<std::size_t>(fewest, 3) && fields < most; ++fields) {
      for (const auto& [formula, extra] : formulas_of(now[0].fields.size() + fields)) {
        // With a single length to go by, only the plainest count is believable.
        const int doubt = fewest == most ? 2 * extra + (most - fields < 3 ? 3 : 0) : extra;
        add({.fields = fields, .length = Length::counted, .count = formula},
            price + 3 + static_cast<int>(fields) + doubt);
      }
    }
    add({.length = Length::open}, price + kOpenPrice);
  }

  // Lines of one length may still be of several kinds, if the first token is one of a few and the others are not.
  static int choice_price(const Bookmarks& now) {
    constexpr std::size_t kLooked = 40;
    std::set<std::string_view> firsts;
    std::set<std::string_view> seconds;
    for (const Bookmark& at : now) {
      if (at.line + kLooked > at.rows->size()) continue;
      for (std::size_t line = at.line; line < at.line + kLooked; ++line) {
        const Row row = (*at.rows)[line];
        if (row.size() < 2) continue;
        firsts.insert(row[0]);
        seconds.insert(row[1]);
      }
    }
    return firsts.size() >= 2 && firsts.size() <= 4 && seconds.size() > 4 * firsts.size() ? 3 : 12;
  }

  void add_repeats(const Bookmarks& now, int price, int depth, const Add& add) {
    const auto with_bodies = [&](Item repeat, const Bookmarks& entering, int header) {
      if (entering.empty() || price + header + 3 > limit_) return;
      extend(repeat.body, entering, price + header, depth + 1,
             [&](const Bookmarks&, int total) { add(repeat, total); });
    };
    std::vector<Priced> counts = formulas_of(now[0].fields.size());
    if (const std::int64_t run = like_lines(now[0]); run > 2) counts.push_back({{.constant = run}, 7});
    std::set<std::vector<std::int64_t>> seen;
    for (const auto& [formula, extra] : counts) {
      // Two lists say more than one that is as long as both.
      if (formula.sign == '+' && formula.right >= 0) continue;
      std::vector<std::int64_t> values;
      Bookmarks entering;
      for (const Bookmark& at : now) {
        const std::int64_t value = formula.value(at.fields);
        if (value < 0 || (value > 0 && at.line + value > at.rows->size())) break;
        values.push_back(value);
        if (value > 0) entering.push_back(at);
      }
      follower_.work += values.size();
      if (values.size() < now.size() || std::ranges::max(values) < 2 || !seen.insert(values).second) continue;
      with_bodies({.kind = Item::Kind::repeat, .length = Length::counted, .count = formula}, entering, 2 + extra);
    }
    if (depth > 0) return;
    Bookmarks entering = now;
    std::erase_if(entering, [](const Bookmark& at) { return at.line >= at.rows->size(); });
    with_bodies({.kind = Item::Kind::repeat, .length = Length::open}, entering, kOpenPrice / 2 + 10);
    const auto last_of = [](const Bookmark& at) { return joined((*at.rows)[at.rows->size() - 1]); };
    const std::string last = last_of(now[0]);
    const bool closes =
        last.size() < 12 && std::ranges::all_of(now, [&](const Bookmark& at) { return last_of(at) == last; });
    if (!closes || last.empty() || (now.size() == 1 && last.find_first_not_of("0 -1") != std::string::npos)) return;
    std::erase_if(entering, [](const Bookmark& at) { return at.line + 1 == at.rows->size(); });
    with_bodies({.kind = Item::Kind::repeat, .length = Length::open, .key = last}, entering, kOpenPrice / 2);
  }

  // How many lines from here on have as many tokens as the first.
  std::int64_t like_lines(const Bookmark& at) {
    std::size_t end = at.line;
    while (end < at.rows->size() && (*at.rows)[end].size() == (*at.rows)[at.line].size()) ++end;
    follower_.work += (end - at.line) / 8;
    return static_cast<std::int64_t>(end - at.line);
  }

  std::uint64_t most_work_;
  Bookmarks start_;
  Follower follower_;
  int limit_ = 0;
};

}  // namespace

Rows::Rows(std::string_view text) {
  std::size_t lines = 0;  // up to the last that is not blank
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t start = at;
    while (at < text.size() && text[at] != ' ' && text[at] != '\n' && text[at] != '\t' && text[at] != '\r') ++at;
    if (at > start) {
      tokens_.push_back(text.substr(start, at - start));
      lines = starts_.size();
    }
    if (at + 1 >= text.size() || text[at] == '\n') starts_.push_back(tokens_.size());
  }
  starts_.resize(lines + 1);
}

Row Rows::operator[](std::size_t line) const {
  return line < size() ? Row(tokens_).subspan(starts_[line], starts_[line + 1] - starts_[line]) : Row();
}

std::int64_t small_number_in(std::string_view token) {
  constexpr std::int64_t kLargest = 2'000'000'000;
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(token.begin(), token.end(), value);
  return error == std::errc() && end == token.end() && value <= kLargest && value >= -kLargest ? value : kNoNumber;
}

std::int64_t Formula::value(const std::vector<std::int64_t>& fields) const {
  const std::int64_t a = left < 0 ? constant : fields[left];
  const std::int64_t b = right >= 0 ? fields[right] : left < 0 ? 0 : constant;
  if (a < 0 || b < 0) return -1;
  if (sign == '^') return b < 40 ? std::int64_t{1} << b : -1;
  return sign == '+' ? a + b : sign == '-' ? a - b : a * b;
}

bool fits(Layout& layout, const Rows& rows, LayoutVisitor* visitor) {
  Bookmark at{&rows};
  return Follower(visitor).follow(layout, at) && at.line >= rows.size();
}

Layout find_layout(std::span<const Rows> inputs, std::uint64_t most_work) {
  const Item any_lines{.kind = Item::Kind::repeat, .length = Length::open, .body = {{.length = Length::open}}};
  return (inputs.empty() ? std::nullopt : LayoutSearch(inputs, most_work).run()).value_or(Layout{any_lines});
}

}  // namespace gavel::spec
