// The functions of our own language.

#include <algorithm>
#include <utility>

#include "runner/spec/language/spec_parser.hpp"

namespace gavel::spec {
namespace {

struct Function {
  Op of_values;  // absent, if it only folds
  std::size_t fewest;
  std::size_t most;
  Op fold;
  const char* example;
};

const std::map<std::string_view, Function>& functions() {
  static const std::map<std::string_view, Function> kFunctions{
      {"abs", {Op::absolute, 1, 1, Op::absent, "abs(x)"}},
      {"acyclic", {Op::absent, 2, 2, Op::acyclic, "acyclic(i in 1..n: a[i], b[i])"}},
      {"all", {Op::absent, 1, 1, Op::all, "all(i in 1..n: a[i] > 0)"}},
      {"distinct", {Op::absent, 1, 9, Op::all_differ, "distinct(i in 1..n: a[i])"}},
      {"edge", {Op::has_edge, 2, 2, Op::absent, "edge(g, x, y), after g: graph n m"}},
      {"exists", {Op::absent, 1, 1, Op::exists, "exists(i in 1..n: a[i] == 0)"}},
      {"gcd", {Op::gcd, 2, 2, Op::absent, "gcd(x, y)"}},
      {"len", {Op::length, 1, 1, Op::absent, "len(s)"}},
      {"max", {Op::greatest, 2, 9, Op::greatest_term, "max(a), max(x, y) or max(i in 1..n: a[i] - i)"}},
      {"min", {Op::least, 2, 9, Op::least_term, "min(a), min(x, y) or min(i in 1..n: a[i] - i)"}},
      {"pow", {Op::power, 3, 3, Op::absent, "pow(x, k, modulus); x^k has no modulus"}},
      {"prime", {Op::prime, 1, 1, Op::absent, "prime(x)"}},
      {"sqrt", {Op::root, 1, 1, Op::absent, "sqrt(x)"}},
      {"sum", {Op::absent, 1, 1, Op::total, "sum(a) for an array or a repeat's values, or sum(i in 1..n: a[i] * i)"}}};
  return kFunctions;
}

[[noreturn]] void refuse_call(const Token& function) {
  throw Mistake(function.place, function.text + "() is written as in " + functions().at(function.text).example);
}

}  // namespace

bool SpecParser::is_function(const std::string& name) { return functions().count(name) > 0; }

Expression SpecParser::call(const Token& function) {
  if (!is_function(function.text)) {
    std::string all;
    for (const auto& entry : functions()) all += (all.empty() ? "" : ", ") + std::string(entry.first);
    throw Mistake(function.place, "there is no function '" + function.text + "'; there are " + all);
  }
  const Function& entry = functions().at(function.text);
  if (entry.of_values == Op::has_edge) return edge(function);
  const bool is_extreme = entry.of_values == Op::least || entry.of_values == Op::greatest;
  if (is_extreme && tokens_.peek().kind == Token::Kind::name && tokens_.is(")", 1) &&
      names_[tokens_.peek().text].dimensions > 0) {
    const int array = known(tokens_.next()).variable;
    tokens_.next();
    return {entry.of_values, {}, array};
  }
  if (entry.of_values == Op::absent || (is_extreme && (tokens_.is("in", 1) || has_one_argument()))) {
    const std::size_t first = tokens_.at - 2;
    return worded(first, tokens_.is("in", 1) ? fold(function, entry.fold) : fold_each(function, entry.fold));
  }
  Expression called = combine(entry.of_values, list(")"));
  if (called.operands.size() < entry.fewest || called.operands.size() > entry.most) refuse_call(function);
  return called;
}

bool SpecParser::has_one_argument() const {
  for (std::size_t ahead = 0, depth = 1; depth > 0 && tokens_.peek(ahead).kind != Token::Kind::end; ++ahead) {
    if (tokens_.is(",", ahead) && depth == 1) return false;
    if (tokens_.is("(", ahead) || tokens_.is("[", ahead)) ++depth;
    if (tokens_.is(")", ahead) || tokens_.is("]", ahead)) --depth;
  }
  return true;
}

Expression SpecParser::edge(const Token& function) {
  if (tokens_.peek().kind != Token::Kind::name || !tokens_.is(",", 1)) refuse_call(function);
  const Name graph = known(tokens_.next());
  tokens_.next();
  Expression called{Op::has_edge, list(")"), graph.variable};
  if (!graph.graph || called.operands.size() != 2) refuse_call(function);
  return called;
}

std::vector<Expression> SpecParser::terms(const Token& function, Op op) {
  std::vector<Expression> all = list(")");
  const std::size_t most = op == Op::all_differ ? SIZE_MAX : op == Op::acyclic ? 2 : 1;
  const bool needs_condition = op == Op::all || op == Op::exists;
  if (all.size() > most || (op == Op::acyclic && all.size() < 2) || (needs_condition && !all[0].is_condition()))
    refuse_call(function);
  return all;
}

// "sum(i in 1..n, j in 1..i: a[i] * a[j])"
Expression SpecParser::fold(const Token& function, Op op) {
  Deeper deeper(*this);
  Expression folded{op};
  std::map<std::string, Name> hidden;
  ++open_folds_;
  do {
    deeper.again();
    const Token& index = tokens_.expect(Token::Kind::name, "a name");
    tokens_.expect("in");
    Expression span{Op::span, {number()}, add_variable(index.text, Variable::Kind::lookup)};
    tokens_.expect("..");
    span.operands.push_back(number());
    hidden.emplace(index.text, std::exchange(names_[index.text], {span.variable, 0, false, true, true}));
    folded.operands.push_back(std::move(span));
  } while (tokens_.accept(","));
  tokens_.expect(":");
  for (Expression& term : terms(function, op)) folded.operands.push_back(std::move(term));
  --open_folds_;
  for (const auto& [text, name] : hidden) names_[text] = name;
  return folded;
}

// "sum(a * a)"
Expression SpecParser::fold_each(const Token& function, Op op) {
  const bool in_condition = std::exchange(means_each_, true);
  const std::size_t first = tokens_.at - 2;
  std::vector<Expression> all = terms(function, op);
  means_each_ = in_condition;
  Expression folded = op == Op::total ? total(function, worded(first, all[0])) : Expression();
  if (!folded && op != Op::all_differ) folded = over_each(op, std::move(all), function.place);
  if (!folded) refuse_call(function);
  return folded;
}

}  // namespace gavel::spec
