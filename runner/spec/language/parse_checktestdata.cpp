#include <map>
#include <set>

#include "runner/spec/language/expression_parser.hpp"
#include "runner/spec/language/hints.hpp"
#include "runner/spec/language/parse.hpp"

namespace gavel::spec {
namespace {

class ChecktestdataParser : ExpressionParser {
 public:
  explicit ChecktestdataParser(std::string_view source) : ExpressionParser(source, Language::checktestdata) {}

  Description parse() {
    if (tokens_.peek().kind == Token::Kind::end) throw Mistake({1, 1}, "the description is empty");
    description_.steps = commands();
    if (tokens_.peek().kind != Token::Kind::end) tokens_.expected("a command");
    description_.steps.emplace_back(Step::Kind::input_end, tokens_.peek().place);
    add_hints(description_);
    return std::move(description_);
  }

 private:
  using Kind = Step::Kind;

  Block commands() {
    const Deeper deeper(*this);
    Block steps;
    while (tokens_.peek().kind != Token::Kind::end && !tokens_.is("END") && !tokens_.is("ELSE")) command(steps);
    return steps;
  }

  void command(Block& steps) {
    const Token& token = tokens_.expect(Token::Kind::name, "a command");
    const std::string& name = token.text;
    if (name == "SPACE") {
      steps.emplace_back(Kind::literal, token.place).value = constant(Value::of_text(" "));
    } else if (name == "NEWLINE" || name == "EOF") {
      steps.emplace_back(name == "EOF" ? Kind::input_end : Kind::line_end, token.place);
    } else if (name == "SET" || name == "UNSET") {
      tokens_.expect("(");
      do {
        name == "SET" ? assignment(steps) : forgetting(steps);
      } while (tokens_.accept(","));
      tokens_.expect(")");
    } else {
      steps.push_back(with_arguments(token));
      if (steps.back().is_loop() || steps.back().kind == Kind::branch) add_body(steps.back());
    }
  }

  Step with_arguments(const Token& command) {
    static const std::map<std::string_view, Kind> kKinds{
        {"INT", Kind::integer},   {"FLOAT", Kind::real},   {"FLOATP", Kind::real}, {"STRING", Kind::literal},
        {"REGEX", Kind::pattern}, {"ASSERT", Kind::check}, {"REP", Kind::repeat},  {"REPI", Kind::repeat},
        {"WHILE", Kind::loop},    {"WHILEI", Kind::loop},  {"IF", Kind::branch}};
    const auto kind = kKinds.find(command.text);
    if (kind == kKinds.end()) throw Mistake(command.place, "checktestdata has no command " + command.text);
    tokens_.expect("(");
    Step step = kind->second == Kind::pattern ? regex() : Step(kind->second, command.place);
    const std::size_t first = tokens_.at;
    if (step.is_value()) {
      value_arguments(step, command.text == "FLOATP");
    } else if (step.is_loop()) {
      loop_arguments(step, command.text.back() == 'I');
    } else {
      step.value = step.kind == Kind::literal ? amount() : condition();
      step.words = tokens_.source_from(first);
    }
    tokens_.expect(")");
    return step;
  }

  // A pattern in a variable is read if that was only ever set to one string.
  Step regex() {
    const auto known = strings_.find(tokens_.peek().text);
    if (tokens_.peek().kind != Token::Kind::name || known == strings_.end()) return pattern_step();
    const std::size_t after = tokens_.at + 1;
    tokens_.at = known->second;
    Step step = pattern_step();
    tokens_.at = after;
    return step;
  }

  Expression next_argument() {
    tokens_.expect(",");
    return amount();
  }

  bool is_float(const Expression& expression) const {
    if (expression.op == Op::constant) return expression.constant.kind == Value::Kind::real;
    if (expression.op == Op::variable || expression.op == Op::element) return floats_.count(expression.variable) > 0;
    return expression.op == Op::arithmetic && (is_float(expression.operands[0]) || is_float(expression.operands[1]));
  }

  // checktestdata never turns a float into an integer, and so fails on every input that gets this far.
  void require_integers(Place place, const std::vector<Expression>& expressions) const {
    for (const Expression& expression : expressions) {
      if (is_float(expression))
        throw Mistake(place, "checktestdata needs an integer here, and this is a float, as 1e9 is; write that as 10^9");
    }
  }

  void note_type(int variable, bool holds_float) {
    floats_.erase(variable);
    if (holds_float) floats_.insert(variable);
  }

  void value_arguments(Step& step, bool has_digits) {
    if (!step.pattern) {
      step.low = amount();
      step.high = next_argument();
    }
    if (has_digits) {
      step.fewest_digits = next_argument();
      step.most_digits = next_argument();
    }
    if (step.kind == Kind::integer) require_integers(step.place, {step.low, step.high});
    require_integers(step.place, {step.fewest_digits, step.most_digits});
    if (!tokens_.accept(",")) {
      step.variable = add_variable("");
      return;
    }
    target(step);
    if (step.kind != Kind::real || !tokens_.accept(",")) return;
    if (!tokens_.is("FIXED") && !tokens_.is("SCIENTIFIC")) tokens_.expected("FIXED or SCIENTIFIC");
    step.notation = tokens_.next().text == "FIXED" ? Step::Notation::fixed : Step::Notation::scientific;
  }

  void loop_arguments(Step& step, bool counts) {
    if (counts) {
      target(step);
      tokens_.expect(",");
    }
    step.value = step.kind == Kind::repeat ? amount() : condition();
    require_integers(step.place, {step.value});
    if (step.kind == Kind::repeat) step.low = whole(0);
    const Deeper deeper(*this);
    if (tokens_.accept(",")) command(step.other);
  }

  void add_body(Step& step) {
    step.body = commands();
    if (step.kind == Kind::branch && tokens_.accept("ELSE")) step.other = commands();
    if (tokens_.peek().kind == Token::Kind::end) throw Mistake(step.place, "this has no END");
    tokens_.expect("END");
  }

  void assignment(Block& steps) {
    Step step(Kind::set, tokens_.peek().place);
    const bool is_new = slots_.count(tokens_.peek().text) == 0;
    target(step);
    tokens_.expect("=");
    if (is_new && tokens_.peek().kind == Token::Kind::string) strings_[step.words] = tokens_.at;
    step.value = amount();
    note_type(step.variable, is_float(step.value));
    steps.push_back(std::move(step));
  }

  void forgetting(Block& steps) {
    const Token& name = variable_name();
    for (const char* suffix : {"", "[]"})
      steps.emplace_back(Kind::forget, name.place).variable = slot(name.text + suffix);
  }

  void target(Step& step) {
    Expression place = reference();
    step.variable = place.variable;
    step.index = std::move(place.operands);
    step.words = description_.variables[step.variable].name;
    strings_.erase(step.words);
    if (step.kind != Kind::set) note_type(step.variable, step.kind == Kind::real);
  }

  const Token& variable_name() {
    const std::string& name = tokens_.peek().text;
    if (name.empty() || name[0] < 'a' || name[0] > 'z') tokens_.expected("a variable, in small letters");
    return tokens_.expect(Token::Kind::name, "a variable");
  }

  // x and x[...] are two variables.
  int slot(const std::string& key) {
    const auto [entry, is_new] = slots_.emplace(key, 0);
    if (is_new) entry->second = add_variable(key.substr(0, key.find('[')));
    return entry->second;
  }

  Expression reference() {
    const Token& name = variable_name();
    if (!tokens_.accept("[")) return variable(slot(name.text));
    Expression element{Op::element, list("]"), slot(name.text + "[]")};
    require_integers(name.place, element.operands);
    return element;
  }

  Expression named() override {
    if (tokens_.accept("ISEOF")) return {Op::at_end};
    if (!tokens_.is("(", 1)) return reference();
    const Token& function = tokens_.next();
    tokens_.expect("(");
    Expression call;
    if (function.text == "MATCH" || function.text == "STRLEN") {
      call = combine(function.text == "MATCH" ? Op::next_is_in : Op::length, {amount()});
    } else if (function.text == "INARRAY") {
      call = combine(Op::array_has, {amount()});
      tokens_.expect(",");
      call.variable = slot(variable_name().text + "[]");
    } else if (function.text == "UNIQUE") {
      call.op = Op::unique;
      do {
        call.operands.push_back(variable(slot(variable_name().text + "[]")));
      } while (tokens_.accept(","));
    } else {
      throw Mistake(function.place, "checktestdata has no function " + function.text);
    }
    tokens_.expect(")");
    return call;
  }

  std::map<std::string, int> slots_;
  std::set<int> floats_;                        // the variables that were last set to a float
  std::map<std::string, std::size_t> strings_;  // the token that each variable was set to
};

}  // namespace

Description parse_checktestdata(std::string_view source) { return ChecktestdataParser(source).parse(); }

}  // namespace gavel::spec
