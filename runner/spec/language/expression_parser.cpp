#include "runner/spec/language/expression_parser.hpp"

#include <algorithm>
#include <array>

namespace gavel::spec {
namespace {

constexpr int kDeepestNesting = 200;
// In the order of Op.
constexpr std::array<std::string_view, 6> kComparisons{"<", "<=", "==", "!=", ">=", ">"};

Expression workable(Expression expression, Place place) {
  if (expression.op == Op::constant && !expression.constant.exists())
    throw Mistake(place, to_text(expression.constant));
  return expression;
}

}  // namespace

void ExpressionParser::Deeper::again() {
  if (++parser_.depth_ > kDeepestNesting) throw Mistake(parser_.tokens_.peek().place, "this is nested too deeply");
}

int ExpressionParser::add_variable(std::string name, Variable::Kind kind) {
  description_.variables.push_back({std::move(name), kind});
  return static_cast<int>(description_.variables.size()) - 1;
}

Expression ExpressionParser::worded(std::size_t first, Expression parsed) const {
  constexpr std::size_t kLongestWords = 80;
  parsed.words = tokens_.source_from(first);
  if (parsed.words.size() > kLongestWords) parsed.words = parsed.words.substr(0, kLongestWords) + "...";
  return parsed;
}

Expression ExpressionParser::as_condition(Expression parsed, Place place) const {
  if (parsed.is_condition()) return parsed;
  if (tokens_.is("=")) throw Mistake(tokens_.peek().place, "to compare, write ==");
  throw Mistake(place, "expected a condition, such as a < b");
}

Expression ExpressionParser::condition() {
  const Place place = tokens_.peek().place;
  return as_condition(expression(), place);
}

std::vector<Expression> ExpressionParser::list(std::string_view close) {
  std::vector<Expression> items;
  do {
    items.push_back(expression());
  } while (tokens_.accept(","));
  tokens_.expect(close);
  return items;
}

// In checktestdata, && and || bind alike.
Expression ExpressionParser::disjunction() {
  const Place place = tokens_.peek().place;
  const bool is_ours = language_ == Language::spec;
  Deeper deeper(*this);
  Expression left = conjunction();
  while (tokens_.is("||") || tokens_.is(is_ours ? "or" : "&&")) {
    deeper.again();
    const Op op = tokens_.next().text == "&&" ? Op::both : Op::either;
    const Place right_place = tokens_.peek().place;
    left = combine(op, {as_condition(std::move(left), place), as_condition(conjunction(), right_place)});
  }
  return left;
}

Expression ExpressionParser::conjunction() {
  const Place place = tokens_.peek().place;
  Deeper deeper(*this);
  Expression left = negation();
  while (language_ == Language::spec && (tokens_.accept("and") || tokens_.accept("&&"))) {
    deeper.again();
    const Place right_place = tokens_.peek().place;
    left = combine(Op::both, {as_condition(std::move(left), place), as_condition(negation(), right_place)});
  }
  return left;
}

// checktestdata's grammar gives ! no precedence, so there it takes in all that follows.
Expression ExpressionParser::negation() {
  if (!tokens_.accept("!") && !(language_ == Language::spec && tokens_.accept("not"))) return comparison();
  const Deeper deeper(*this);
  const Place place = tokens_.peek().place;
  return combine(Op::negation, {as_condition(language_ == Language::spec ? negation() : disjunction(), place)});
}

Expression ExpressionParser::comparison() {
  Deeper deeper(*this);
  const auto side = [&] {
    const std::size_t first = tokens_.at;
    return worded(first, amount());
  };
  Expression left = side();
  Expression all;
  while (true) {
    const auto* sign = std::find_if(kComparisons.begin(), kComparisons.end(),
                                    [&](std::string_view text) { return tokens_.accept(text); });
    if (sign == kComparisons.end()) return all ? all : left;
    deeper.again();
    Expression right = side();
    const auto op = static_cast<Op>(static_cast<int>(Op::less) + (sign - kComparisons.begin()));
    Expression link = combine(op, {std::move(left), right});
    all = all ? combine(Op::both, {std::move(all), std::move(link)}) : std::move(link);
    left = std::move(right);
  }
}

Expression ExpressionParser::amount() { return chain("+-", &ExpressionParser::product); }

Expression ExpressionParser::chain(std::string_view signs, Expression (ExpressionParser::*operand)()) {
  Deeper deeper(*this);
  Expression left = (this->*operand)();
  while (tokens_.peek().kind == Token::Kind::symbol && signs.find(tokens_.peek().text) != std::string_view::npos) {
    deeper.again();
    const Token& sign = tokens_.next();
    Expression right = (this->*operand)();
    left = workable(arithmetic(sign.text[0], std::move(left), std::move(right)), sign.place);
  }
  return left;
}

// a^b^c is a^(b^c), but (a^b)^c in checktestdata.
Expression ExpressionParser::factor() {
  Deeper deeper(*this);
  const Place place = tokens_.peek().place;
  if (tokens_.accept("-")) return workable(arithmetic('-', whole(0), factor()), place);
  Expression left = primary();
  while (tokens_.accept("^")) {
    deeper.again();
    Expression right = language_ == Language::spec || tokens_.is("-") ? factor() : primary();
    left = workable(arithmetic('^', std::move(left), std::move(right)), place);
  }
  return left;
}

Expression ExpressionParser::primary() {
  const Token& token = tokens_.peek();
  if (token.kind == Token::Kind::name) return named();
  if (token.kind == Token::Kind::string) return constant(Value::of_text(tokens_.next().text));
  if (token.kind == Token::Kind::number) {
    Value value = parse_decimal(tokens_.next().text);
    const Token& after = tokens_.peek();
    if (language_ == Language::spec && after.kind == Token::Kind::name && after.start == token.end) {
      throw Mistake(after.place, "a number runs into a name; to multiply, write " + token.text + "*" + after.text);
    }
    const bool has_exponent = token.text.find_first_of("eE") != std::string::npos;
    if (language_ == Language::spec && has_exponent && value.exists() && value.floor() == value.ceiling()) {
      value = value.floor();
    }
    return workable(constant(std::move(value)), token.place);
  }
  if (!tokens_.accept("(")) tokens_.expected("a number or a name");
  Expression inner = expression();
  tokens_.expect(")");
  return inner;
}

Step ExpressionParser::pattern_step() {
  const Token& token = tokens_.expect(Token::Kind::string, "a regular expression in quotes");
  Step step(Step::Kind::pattern, token.place);
  try {
    step.pattern = std::make_shared<const Pattern>(parse_pattern(token.text));
  } catch (const std::invalid_argument& error) {
    throw Mistake(token.place, std::string("this is no regular expression: ") + error.what());
  }
  step.value = constant(Value::of_text(token.text));
  const Pattern& pattern = *step.pattern;
  const Pattern& letter = pattern.kind == Pattern::Kind::repeat ? pattern.parts[0] : pattern;
  if (letter.kind != Pattern::Kind::character) return step;
  step.kind = Step::Kind::text;
  step.characters = letter.characters;
  step.low = whole(pattern.fewest);
  step.high = whole(pattern.most);
  return step;
}

}  // namespace gavel::spec
