#include "runner/spec/validate/reader.hpp"

#include <algorithm>
#include <utility>

#include "runner/spec/language/brackets.hpp"
#include "runner/spec/language/graphs.hpp"
#include "runner/spec/language/walk.hpp"

namespace gavel::spec {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

// "a-z", for a message.
std::string letters_in_words(const Step& step) {
  const std::string letters = usable(step.characters) + step.once;
  std::string words;
  for (std::size_t first = 0, last = 0; first < letters.size(); first = ++last) {
    while (last + 1 < letters.size() && letters[last + 1] == letters[last] + 1) ++last;
    words +=
        last - first > 3 ? std::string{letters[first], '-', letters[last]} : letters.substr(first, last - first + 1);
  }
  return for_message(Value::of_text(words));
}

class Reader final : public Walk {
 public:
  Reader(const Description& description, std::string_view input, const Reading& reading)
      : Walk(description, reading.most_work + 50 * input.size()),
        input_(input),
        loose_(reading.spacing == Spacing::loose && description.has_fields),
        parts_(reading.parts),
        watch_(reading.watch),
        watch_pass_(reading.watch_pass),
        printed_(reading.printed),
        compare_(reading.compare),
        sources_(description.variables.size(), Part::kNone) {
    memory_.look_ahead = [this](Op op, std::string_view text) { return comes_next(op, text); };
    if (loose_ && input.substr(0, 3) == "\xEF\xBB\xBF") at_ = line_start_ = 3;
  }

  std::optional<Fault> read() {
    if (run(description_.steps)) return std::nullopt;
    return fault();
  }

 private:
  Fault fault() const {
    return fault_at(input_, blamed_, *failure_.step, out_of_work() ? kTooManySteps : failure_.cause);
  }
  std::string end_in_words() const { return in_output_ ? "the end of the output" : "the end of the input"; }
  std::string_view rest() const { return input_.substr(at_); }
  char peek(std::size_t ahead = 0) const { return at_ + ahead < input_.size() ? input_[at_ + ahead] : '\n'; }
  bool ends_token(std::size_t length) const { return is_blank(peek(length)) || peek(length) == '\n'; }
  bool is_writing() const override { return false; }

  // A long line is searched once, and not for each of its fields.
  std::string_view rest_of_line() {
    if (at_ < unbroken_.first || at_ >= unbroken_.second)
      unbroken_ = {at_, std::min(input_.find_first_of("\r\n", at_), input_.size())};
    return rest().substr(0, unbroken_.second - at_);
  }

  // A condition is blamed on the last value that was read.
  bool fail(const Step& step, std::string cause) override {
    blamed_ = step.is_loop() && frames_.back().pass > 0 ? at_ : token_;
    return Walk::fail(step, std::move(cause));
  }

  bool expected(const Step& step, const std::string& what) {
    const std::size_t length = token_length();
    std::string found = for_message(Value::of_text(std::string(rest().substr(0, length))));
    if (length == 0) found = peek() == ' ' ? "a space" : peek() == '\t' ? "a tab" : "the end of the line";
    if (peek() == '\r') found = "a carriage return (Windows line ends)";
    if (at_ == input_.size()) found = end_in_words();
    token_ = at_;
    return fail(step, "expected " + what + ", but found " + found);
  }

  std::string name_or(const Step& step, const char* otherwise) {
    const std::string name = memory_.name_of(step);
    return name.empty() ? otherwise : name;
  }

  void skip_blanks(bool line_breaks_too) {
    while (at_ < input_.size() && (is_blank(input_[at_]) || (line_breaks_too && input_[at_] == '\n'))) ++at_;
  }

  // Goes to the start of a field.
  bool begin_field(const Step& step) {
    const bool starts_line = at_ == line_start_;
    const auto may_be_blank = [&] {
      if (step.kind == Step::Kind::pattern) return longest_match(*step.pattern, "").has_value();
      return step.kind == Step::Kind::text && memory_.evaluate(step.low).number == 0;
    };
    if (step.is_field && loose_ && !has(step.characters, ' ')) {
      skip_blanks((starts_line || in_output_) && !may_be_blank());
    } else if (step.is_field && !starts_line) {
      if (peek() != ' ') return expected(step, "a space and " + name_or(step, "another value"));
      ++at_;
    }
    token_ = at_;
    return true;
  }

  bool value(const Step& step) override {
    if (!begin_field(step)) return false;
    const bool is_number = step.kind == Step::Kind::integer || step.kind == Step::Kind::real;
    Value read;
    const std::optional<std::size_t> length = is_number ? read_number(step, read) : text_at(step);
    if (!length) return false;
    if (!is_number) read = Value::of_text(std::string(rest().substr(0, *length)));
    if (!(is_number ? is_in_range(step, read) : is_balanced(step, read.text()))) return false;
    if (parts_ != nullptr) sources_[step.variable] = add_part(step, Part::Kind::value, *length);
    if (watch_) watch_(step, read, memory_);
    at_ += *length;
    if (step.end == 1) edge_starts_.push_back(token_);
    if (step.end != 0) ends_.push_back((read.number - memory_.evaluate(step.low).floor()).clamped());
    return keep(step, std::move(read));
  }

  std::size_t token_length() const {
    std::size_t length = 0;
    while (!ends_token(length)) ++length;
    return length;
  }

  // Returns its length.
  std::optional<std::size_t> read_number(const Step& step, Value& read) {
    // Most are plain and short, and then none of the checks of their form is needed.
    const std::size_t sign = peek() == '-' ? 1 : 0;
    std::size_t end = sign;
    std::int64_t plain = 0;
    for (; end < 18 && peek(end) >= '0' && peek(end) <= '9'; ++end) plain = plain * 10 + (peek(end) - '0');
    if (step.kind == Step::Kind::integer && end > sign && (end == 1 || peek(sign) != '0') && ends_token(end)) {
      read.set(sign == 0 ? plain : -plain);
      return end;
    }
    if (in_output_ && step.kind == Step::Kind::real && !step.most_digits) {
      const std::size_t length = token_length();
      read = parse_printed_real(rest().substr(0, length));
      if (read.exists()) return length;
      expected(step, "a number for " + name_or(step, "this"));
      return std::nullopt;
    }
    const std::optional<std::size_t> length = number_at(step);
    if (length) read = parse_decimal(rest().substr(0, *length));
    // Half of the real 5 is 2.5.
    if (step.kind == Step::Kind::real && read.exists()) read.kind = Value::Kind::real;
    return length;
  }

  bool is_balanced(const Step& step, std::string_view text) {
    if (step.brackets.empty()) return true;
    const std::string nearest = balanced(text, step.brackets);
    if (nearest == text) return true;
    token_ += std::mismatch(nearest.begin(), nearest.end(), text.begin()).first - nearest.begin();
    return fail(step, "the brackets of " + name_or(step, "this") + " are not balanced");
  }

  std::optional<std::size_t> number_at(const Step& step) {
    const bool is_real = step.kind == Step::Kind::real;
    std::string_view token = rest().substr(0, number_length(rest()));
    const auto cut_at = [&](const char* marks) { token = token.substr(0, token.find_first_of(marks)); };
    if (!is_real || step.notation == Step::Notation::fixed) cut_at(is_real ? "eE" : ".eE");
    std::string fault;
    if (token.empty() || (step.is_field && !ends_token(token.size()))) {
      const std::string name = memory_.name_of(step);
      expected(step, std::string(is_real ? "a number" : "a whole number") + (name.empty() ? "" : " for " + name));
    } else if (fault = form_fault(step, token); !fault.empty()) {
      fail(step, for_message(Value::of_text(std::string(token))) + " " + fault);
    } else {
      return token.size();
    }
    return std::nullopt;
  }

  std::string form_fault(const Step& step, std::string_view token) {
    const auto has_leading_zero = [](std::string_view digits) {
      digits.remove_prefix(digits[0] == '-' || digits[0] == '+' ? 1 : 0);
      return digits.size() > 1 && digits[0] == '0' && digits[1] >= '0' && digits[1] <= '9';
    };
    if (has_leading_zero(token)) return "has a leading zero";
    if (step.kind == Step::Kind::integer) return token == "-0" ? "must be written as 0" : "";
    const std::size_t mark = std::min(token.find_first_of("eE"), token.size());
    const std::size_t point = std::min(token.find('.'), mark);
    const bool has_exponent = mark < token.size();
    if (!has_exponent && step.notation == Step::Notation::scientific) return "has no exponent";
    if (has_exponent && has_leading_zero(token.substr(mark + 1))) return "has a leading zero in its exponent";
    if (!step.most_digits) return "";
    const std::size_t first = token[0] == '-' ? 1 : 0;
    if (has_exponent && (token[first] == '0' || point != first + 1 || point == mark)) {
      return "must have one digit, and no zero, before its point";
    }
    const Integer digits = static_cast<std::int64_t>(point == mark ? 0 : mark - point - 1);
    const Integer fewest = memory_.evaluate(step.fewest_digits).floor();
    const Integer most = memory_.evaluate(step.most_digits).floor();
    if (fewest < 0) return "cannot have " + fewest.text() + " digits after the point";
    if (digits > most) return "has more than " + most.text() + " digits after the point";
    return digits < fewest ? "has fewer than " + fewest.text() + " digits after the point" : "";
  }

  bool is_in_range(const Step& step, const Value& read) {
    const Value* least = memory_.at_hand(step.low);
    const Value* most = memory_.at_hand(step.high);
    if (least != nullptr && most != nullptr && read.kind == Value::Kind::integer && least->number <= read.number &&
        read.number <= most->number)
      return true;
    const std::optional<Value> low = number(step, step.low);
    const std::optional<Value> high = number(step, step.high);
    if (!low || !high) return false;
    if (!read.exists()) return fail(step, to_text(read));
    if (compare_values(read, *low) >= 0 && compare_values(read, *high) <= 0) return true;
    const bool is_fixed = compare_values(*low, *high) == 0;
    return fail(step, name_or(step, "this") + " is " + for_message(read) + ", but must be " +
                          (is_fixed ? "" : "from " + for_message(*low) + " to ") + for_message(*high));
  }

  std::optional<std::size_t> text_at(const Step& step) {
    if (step.kind == Step::Kind::pattern) {
      const std::string_view text = step.is_field ? rest_of_line() : rest();
      const std::optional<std::size_t> length = longest_match(*step.pattern, text);
      if (length && (!step.is_field || ends_token(*length))) return length;
      expected(step, "a match of " + for_message(step.value.constant));
      return std::nullopt;
    }
    const std::optional<std::int64_t> shortest = count(step, step.low);
    const std::optional<std::int64_t> longest = count(step, step.high);
    if (!shortest || !longest) return std::nullopt;
    if (in_output_ && *longest == 0) return 0;
    const std::size_t most = step.is_field ? rest().size() : std::min<std::size_t>(*longest, rest().size());
    std::size_t length = 0;
    for (; length < most && (has(step.characters, peek(length)) || step.once.find(peek(length)) != std::string::npos);)
      ++length;
    const auto found = static_cast<std::int64_t>(length);
    if (!ends_token(length) && (step.is_field || found < *shortest)) {
      token_ = at_ + length;
      fail(step, for_message(Value::of_text({peek(length)})) + " is not one of " + letters_in_words(step));
    } else if (found < *shortest || found > *longest) {
      fail(step, name_or(step, "this") + " has " + std::to_string(found) + " characters, but must have " +
                     (shortest == longest ? "" : "from " + std::to_string(*shortest) + " to ") +
                     std::to_string(*longest));
    } else {
      return length;
    }
    return std::nullopt;
  }

  // How much of the input is this text, in which a space may stand for any blanks if spacing is loose.
  std::optional<std::size_t> length_of(std::string_view text) const {
    std::size_t length = 0;
    for (const char c : text) {
      const bool is_gap = loose_ && c == ' ' && is_blank(peek(length));
      if (at_ + length >= input_.size() || (peek(length) != c && !is_gap)) return std::nullopt;
      for (++length; is_gap && is_blank(peek(length));) ++length;
    }
    return length;
  }

  bool literal(const Step& step, std::string_view text) override {
    const std::size_t token = token_;
    if (!begin_field(step)) return false;
    const std::optional<std::size_t> length = length_of(text);
    if (!length || (step.is_field && !ends_token(*length))) {
      return expected(step, text == " " ? "a space" : for_message(Value::of_text(std::string(text))));
    }
    at_ += *length;
    token_ = token;
    return true;
  }

  bool line_end(const Step& step) override {
    const bool is_empty = at_ == line_start_;
    if (loose_) skip_blanks(false);
    if (at_ < input_.size() && peek() == '\n') {
      ++at_;
    } else if (in_output_) {
      return true;
    } else if (!loose_ || (at_ < input_.size() && !is_empty)) {
      if (peek() == ' ' && !ends_token(1)) ++at_;
      return expected(step, at_ == input_.size() ? "a line break" : "the end of the line");
    }
    line_start_ = at_;
    return true;
  }

  bool input_end(const Step& step) override {
    if (watch_) watch_(step, {}, memory_);
    if (loose_) skip_blanks(true);
    if (at_ == input_.size()) {
      if (!in_output_) read_printed([&] { return input_end(step); });
      return true;
    }
    token_ = at_;
    return peek() == '\n' ? fail(step, "expected the end of the input, but found a blank line")
                          : expected(step, end_in_words());
  }

  // Reads on in each text that was printed, in place of the input.
  void read_printed(const std::function<bool()>& read) {
    if (printed_ == nullptr) return;
    const std::size_t token = token_;
    for (Printed& printed : *printed_) {
      if (printed.fault) continue;
      const auto exchange_texts = [&] {
        std::swap(input_, printed.text);
        std::swap(at_, printed.at);
        std::swap(line_start_, printed.line_start);
        std::swap(unbroken_, printed.unbroken);
        std::swap(claims_, printed.claims);
        in_output_ = !in_output_;
      };
      exchange_texts();
      token_ = at_;
      if (!read()) printed.fault = fault();
      exchange_texts();
    }
    token_ = token;
  }

  bool output(const Step& step) override {
    read_printed([&] { return run(step.body); });
    if (printed_ == nullptr) return true;
    compare_();
    for (Printed& printed : *printed_) {
      printed.claims.clear();
      if (printed.fault && !printed.fault->case_number)
        printed.fault->case_number = frames_.size() > 1 ? frames_[1].pass + 1 : 0;
    }
    return true;
  }

  bool goal(const Step& step) override {
    Value value = memory_.evaluate(step.value);
    if (!value.exists()) return fail(step, to_text(value));
    std::uint64_t passes = 0;
    for (const Frame& frame : frames_) passes = passes * 0x100000001b3 + static_cast<std::uint64_t>(frame.pass);
    memory_.work += kWorkOfKeeping;
    if (claims_.empty())
      claims_.reserve(std::min<std::size_t>(std::max<std::int64_t>(frames_.back().count, 0), rest().size() / 2 + 1));
    claims_.push_back({&step, passes, token_, std::move(value)});
    return true;
  }

  bool comes_next(Op op, std::string_view text) {
    if (op == Op::next_is_in) return at_ < input_.size() && text.find(peek()) != std::string_view::npos;
    const std::size_t start = at_;
    if (loose_) skip_blanks(!text.empty() || op != Op::line_is);
    std::optional<std::size_t> length = length_of(text);
    while (length && is_blank(peek(*length))) ++*length;
    const bool comes = op == Op::at_end ? at_ == input_.size() : length && peek(*length) == '\n';
    at_ = start;
    return comes;
  }

  // A choice that does not fit leaves nothing behind. Nor does one that ends within a line, if it `must_end_line`.
  bool try_choice(const Step& step, std::size_t choice, bool must_end_line, bool& fits) {
    const std::size_t part_count = parts_ != nullptr ? parts_->size() : 0;
    const std::size_t claim_count = claims_.size();
    const bool may_print = printed_ != nullptr && !in_output_;
    const std::vector<Printed> printed = may_print ? *printed_ : std::vector<Printed>();
    const std::uint32_t part = add_part(step, Part::Kind::choice, choice);
    const std::size_t mark = memory_.mark();
    fits = run(step.body[choice]);
    const bool is_taken = fits && (!must_end_line || at_ == line_start_ || at_ == input_.size());
    memory_.release(mark, !is_taken);
    if (is_taken) return close_part(part);
    take_back_series(step.body[choice].body);
    if (parts_ != nullptr) parts_->resize(part_count);
    claims_.resize(claim_count);
    if (may_print) *printed_ = printed;
    return false;
  }

  // If no choice fits, the one that went furthest is blamed. In an output, where any may end within a line, one that
  // ends with a line is preferred.
  bool either(const Step& step) override {
    const std::size_t start = at_;
    std::optional<std::size_t> within_line;
    Failure furthest;
    std::size_t furthest_at = 0;
    std::size_t ties = 0;
    for (std::size_t i = 0; i < step.body.size() && !out_of_work(); ++i) {
      at_ = line_start_ = start;
      bool fits = false;
      if (try_choice(step, i, in_output_, fits)) return true;
      if (fits && !within_line) within_line = i;
      ties = i > 0 && blamed_ == furthest_at ? ties + 1 : ties;
      if (i > 0 && blamed_ <= furthest_at) continue;
      furthest = failure_;
      furthest_at = blamed_;
      ties = 0;
    }
    if (bool fits = false; within_line) {
      at_ = line_start_ = start;
      return try_choice(step, *within_line, false, fits);
    }
    at_ = blamed_ = furthest_at;
    if (furthest.step == nullptr) return fail(step, kTooManySteps);
    if (ties > 0 && ties + 1 == step.body.size())
      return expected(step, "one of the " + std::to_string(ties + 1) + " kinds of line");
    failure_ = std::move(furthest);
    return false;
  }

  std::optional<bool> decide(const Step& step) override {
    const std::optional<bool> taken = truth(step);
    if (taken && step.kind == Step::Kind::branch && parts_ != nullptr && looks_ahead(step.value)) {
      add_part(step, Part::Kind::choice, *taken ? 0 : 1);
    }
    return taken;
  }

  bool begin_loop(const Step& step) override {
    const bool needs_a_pass = step.kind == Step::Kind::loop && step.low && memory_.evaluate(step.low).number > 0;
    const bool is_open_array =
        needs_a_pass && !step.body.empty() && step.body[0].is_value() && step.body[0].kind <= Step::Kind::real;
    if (loose_ && is_open_array && at_ == line_start_) skip_blanks(true);
    loops_.resize(frames_.size());
    loops_.back() = {add_part(step, Part::Kind::loop, 0), at_};
    if (step.graph) ends_.clear();
    if (step.graph) edge_starts_.clear();
    return true;
  }

  bool pass(const Step& step) override {
    const std::uint32_t part = add_part(step, Part::Kind::pass, 0);
    const std::size_t start = at_;
    if (!Walk::pass(step)) return false;
    if (watch_pass_) watch_pass_({step, frames_.size() - 1, frames_.back().pass, start, at_});
    return close_part(part);
  }

  bool end_loop(const Step& step) override {
    const auto [part, start] = loops_[frames_.size() - 1];
    if (parts_ != nullptr) (*parts_)[part].length = static_cast<std::uint32_t>(frames_.back().pass);
    close_part(part);
    const auto blame = [&](std::size_t position, std::string cause) {
      blamed_ = position;
      return Walk::fail(step, std::move(cause));
    };
    for (const char letter : step.once) {
      const std::size_t first = input_.substr(0, at_).find(letter, start);
      if (first == std::string_view::npos) return blame(start, std::string("the grid has no '") + letter + "'");
      const std::size_t second = input_.substr(0, at_).find(letter, first + 1);
      if (second != std::string_view::npos) return blame(second, std::string("the grid has a second '") + letter + "'");
    }
    if (!step.graph) return true;
    const std::optional<std::int64_t> vertices = count(step, step.graph->vertices);
    if (!vertices) return false;
    std::vector<Edge> edges;
    for (std::size_t i = 0; i < ends_.size(); i += 2) edges.emplace_back(ends_[i], ends_[i + 1]);
    std::optional<GraphFault> fault = find_fault(*step.graph, *vertices, std::move(edges));
    return !fault ||
           blame(fault->edge < edge_starts_.size() ? edge_starts_[fault->edge] : start, std::move(fault->cause));
  }

  std::uint32_t add_part(const Step& step, Part::Kind kind, std::size_t length) {
    if (parts_ == nullptr) return 0;
    const auto index = static_cast<std::uint32_t>(parts_->size());
    std::uint32_t owner = step.hints.owner >= 0 && kind != Part::Kind::pass ? sources_[step.hints.owner] : Part::kNone;
    if (owner >= index || (*parts_)[owner].kind != Part::Kind::value) owner = Part::kNone;
    parts_->push_back(
        {&step, static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(length), index + 1, owner, kind});
    return index;
  }

  bool close_part(std::uint32_t part) {
    if (parts_ != nullptr) (*parts_)[part].end = static_cast<std::uint32_t>(parts_->size());
    return true;
  }

  std::string_view input_;
  bool loose_;
  Parts* parts_;
  std::function<void(const Step&, const Value&, Memory&)> watch_;
  std::function<void(const Pass&)> watch_pass_;
  std::vector<Printed>* printed_;
  std::function<void()> compare_;
  std::vector<Claim> claims_;
  std::size_t at_ = 0;
  std::size_t line_start_ = 0;
  std::size_t token_ = 0;  // where the last value starts
  std::size_t blamed_ = 0;
  std::pair<std::size_t, std::size_t> unbroken_;              // from some place to the end of its line
  std::vector<std::uint32_t> sources_;                        // the part that each variable was read from
  std::vector<std::pair<std::uint32_t, std::size_t>> loops_;  // each frame's part, and where it starts
  std::vector<std::int64_t> ends_;
  std::vector<std::size_t> edge_starts_;
};

}  // namespace

Fault fault_at(std::string_view text, std::size_t offset, const Step& step, std::string cause) {
  const std::string_view before = text.substr(0, offset);
  const auto line = std::count(before.begin(), before.end(), '\n') + 1;
  return {{static_cast<int>(line), static_cast<int>(before.size() - before.rfind('\n'))},
          std::move(cause),
          step.place,
          &step,
          offset};
}

std::string Fault::text() const {
  return "line " + std::to_string(place.line) + ", column " + std::to_string(place.column) + ": " + cause;
}

std::optional<Fault> validate(const Description& description, std::string_view input, const Reading& reading) {
  if (reading.parts != nullptr) reading.parts->clear();
  return Reader(description, input, reading).read();
}

}  // namespace gavel::spec
