// The fields of a line in our own language.

#include <algorithm>

#include "runner/spec/language/spec_parser.hpp"

namespace gavel::spec {
namespace {

bool is_fraction(const Expression& bound) {
  return bound.op == Op::constant && bound.constant.kind == Value::Kind::real;
}

// "a-z" is a range, and so is " -~". The "-" of "+-*/" stands for itself.
bool is_range(std::string_view text) {
  if (text.size() < 3 || text[1] != '-') return false;
  const auto within = [&](char first, char last) { return first <= text[0] && text[0] < text[2] && text[2] <= last; };
  return within('a', 'z') || within('A', 'Z') || within('0', '9') || (text[2] == '~' && within(' ', '~'));
}

// POSIX would take \d for the letter d.
void refuse_perl_classes(const Token& pattern) {
  const std::string& text = pattern.text;
  for (std::size_t at = text.find('\\'); at < text.size(); at = text.find('\\', at + 2)) {
    if (std::string_view("dDsSwW").find(text[at + 1]) == std::string_view::npos) continue;
    throw Mistake(pattern.place, "a pattern has no " + text.substr(at, 2) + "; list the letters, as in [0-9a-z_]");
  }
}

}  // namespace

Step SpecParser::field_step(Step::Kind kind, Place place) {
  Step step(kind, place);
  step.is_field = true;
  return step;
}

Step SpecParser::derived_check(Op op, Expression left, Expression right, Place place, std::string words) {
  Step check(Step::Kind::check, place);
  check.value = combine(op, {std::move(left), std::move(right)});
  check.words = std::move(words);
  check.is_implied = true;
  return check;
}

void SpecParser::fields() {
  const Place place = tokens_.peek().place;
  const bool is_blank =
      tokens_.peek().kind == Token::Kind::string && tokens_.peek().text.empty() && !tokens_.is("|", 1);
  if (is_blank) tokens_.next();
  for (bool more = !is_blank; more; more = tokens_.accept(",")) field();
  // A matrix ends its lines itself.
  const bool is_matrix = !is_blank && steps().back().is_loop() && steps().back().body.back().kind == Kind::line_end;
  if (!is_matrix) steps().emplace_back(Kind::line_end, place);
}

// If the next tokens are a name, any brackets and a ':', how many they are; else 0.
std::size_t SpecParser::after_target() const {
  if (tokens_.peek().kind != Token::Kind::name) return 0;
  std::size_t ahead = 1;
  for (int depth = 0; depth > 0 || tokens_.is("[", ahead); ++ahead) {
    if (tokens_.peek(ahead).kind == Token::Kind::end) return 0;
    depth += static_cast<int>(tokens_.is("[", ahead)) - static_cast<int>(tokens_.is("]", ahead));
  }
  return tokens_.is(":", ahead) ? ahead + 1 : 0;
}

// In "n, m: 1..9", both have that range.
void SpecParser::field() {
  const auto is_new = [&] { return tokens_.peek().kind == Token::Kind::name && !is_visible(tokens_.peek().text); };
  if (keyword("repeat")) return repeated_fields();
  if (is_new() && tokens_.is("[", 1) && after_target() == 0) {
    throw Mistake(tokens_.peek().place,
                  "each array needs a range of its own, as in " + tokens_.peek().text + "[n]: 1..100");
  }
  std::vector<const Token*> names;
  for (; is_new() && tokens_.is(",", 1); tokens_.next()) names.push_back(&tokens_.next());
  if (!names.empty() && !tokens_.is(":", 1)) {
    throw Mistake(names[0]->place, "'" + names[0]->text + "' needs a range, as in " + names[0]->text + ": 1..100");
  }
  names.push_back(after_target() > 0 ? &tokens_.next() : nullptr);
  const std::size_t start = tokens_.at;
  for (const Token* name : names) {
    tokens_.at = start;
    named_field(name);
  }
}

// "k: 1..9, repeat k: { x: 1..5, y: 1..5 }" is one line.
void SpecParser::repeated_fields() {
  const Deeper deeper(*this);
  const Place place = tokens_.peek().place;
  const Span passes = span();
  if (passes.most) throw Mistake(place, "a repeat within a line needs a count");
  add_loop({Kind::repeat, place}, passes, [&] {
    tokens_.expect(":");
    tokens_.expect("{");
    do {
      field();
    } while (tokens_.accept(","));
    tokens_.expect("}");
  });
}

void SpecParser::named_field(const Token* name) {
  std::vector<Span> spans;
  while (name != nullptr && tokens_.accept("[")) {
    if (spans.size() == 2) throw Mistake(name->place, "an array has one or two dimensions");
    spans.push_back(span());
    tokens_.expect("]");
  }
  if (name != nullptr) tokens_.expect(":");
  if (!spans.empty()) {
    steps().emplace_back(Kind::forget, name->place).variable = declare(name, spans.size());
    return array(name, spans, 0);
  }
  if (tokens_.accept("permutation")) return permutation(name);
  const bool is_word = tokens_.peek().kind == Token::Kind::string && name == nullptr && !tokens_.is("|", 1);
  if (is_word) {
    Step step = field_step(Kind::literal, tokens_.peek().place);
    step.value = constant(Value::of_text(tokens_.next().text));
    return steps().push_back(std::move(step));
  }
  Step step = value();
  step.variable = declare(name, 0, step.kind == Kind::text || step.kind == Kind::pattern);
  add_value(std::move(step), name, {});
}

void SpecParser::array(const Token* name, const std::vector<Span>& spans, std::size_t depth) {
  const Span& length = spans[depth];
  Step loop(length.most ? Kind::loop : Kind::repeat, name->place);
  if (length.most) loop.value = combine(Op::negation, {combine(Op::line_is, {constant(Value::of_text(""))})});
  add_loop(std::move(loop), length, [&] {
    if (depth + 1 < spans.size()) {
      array(name, spans, depth + 1);
      steps().emplace_back(Kind::line_end, name->place);
      return;
    }
    std::vector<Expression> index;
    for (auto scope = scopes_.end() - static_cast<int>(spans.size()); scope != scopes_.end(); ++scope) {
      index.push_back(variable((*scope)->index));
    }
    Step step = value();
    Name& array = names_[name->text];
    array.is_text = step.kind == Kind::text || step.kind == Kind::pattern;
    array.current = true;
    step.variable = array.variable;
    add_value(std::move(step), name, std::move(index));
    array.current = false;
  });

  const Block& inner = steps().back().body;
  const auto is = [](Kind kind) { return [kind](const Step& step) { return step.kind == kind; }; };
  const auto element = std::find_if(inner.begin(), inner.end(), is(Kind::integer));
  if (element != inner.end() && element->hints.acyclic) return require_parents(*name, length);

  // Writers had better know beforehand how many distinct values there are.
  if (element == inner.end() || std::none_of(inner.begin(), inner.end(), is(Kind::unique))) return;
  const Expression choices = arithmetic('+', arithmetic('-', element->high, element->low), whole(1));
  const int own[] = {steps().back().variable, element->variable};
  if (any_part(choices, [&](const Expression& part) { return std::count(own, own + 2, part.variable) > 0; })) return;
  Step check =
      derived_check(Op::less_or_equal, length.count, choices, name->place, "there are too few distinct values");
  check.only_for_writing = true;
  steps().insert(steps().end() - 1, std::move(check));
}

void SpecParser::require_parents(const Token& name, const Span& length) {
  if (length.most) throw Mistake(name.place, "an acyclic array needs a count, as in p[i in 2..n]: 1..n acyclic");
  const Expression child = variable(add_variable("the index", Variable::Kind::lookup));
  const Expression last = arithmetic('+', length.count, arithmetic('-', length.first, whole(1)));
  Step check = derived_check(Op::acyclic, {Op::span, {length.first, last}, child.variable}, child, name.place,
                             name.text + " has a cycle");
  check.value.operands.push_back({Op::element, {child}, names_[name.text].variable});
  steps().push_back(std::move(check));
}

void SpecParser::permutation(const Token* name) {
  Step step = field_step(Kind::integer, tokens_.peek().place);
  const Expression length = number();
  step.low = tokens_.accept("from") ? number() : whole(1);
  step.high = arithmetic('+', length, arithmetic('-', step.low, whole(1)));
  step.variable = declare(name, 1);
  step.hints.distinct = true;
  steps().emplace_back(Kind::forget, step.place).variable = step.variable;
  add_loop({Kind::repeat, step.place}, {nullptr, step.low, length, {}}, [&] {
    if (name != nullptr) names_[name->text].current = true;
    add_value(step, name, {variable(scopes_.back()->index)});
    if (name != nullptr) names_[name->text].current = false;
  });
}

// Adds the step, with what follows its range.
void SpecParser::add_value(Step step, const Token* name, std::vector<Expression> index) {
  step.index = std::move(index);
  if (name != nullptr) step.words = name->text;
  while (tokens_.is("distinct") || tokens_.is("sorted") || tokens_.is("descending") || tokens_.is("acyclic")) {
    const Token& word = tokens_.next();
    const bool lists_parents = step.kind == Kind::integer && step.index.size() == 1 && !step.hints.distinct;
    if (word.text == "acyclic" && !lists_parents)
      throw Mistake(word.place, "'acyclic' is for an array of parents, as in p[i in 2..n]: 1..n acyclic");
    if (!in_loop()) throw Mistake(word.place, "'" + word.text + "' is for an array, or for a value in a repeat");
    if (word.text == "distinct") {
      step.hints.distinct = true;
    } else if (word.text == "acyclic") {
      step.hints.acyclic = true;
    } else {
      step.order = word.text == "sorted" ? 1 : -1;
    }
  }
  steps().push_back(step);
  if (step.hints.distinct) {
    Step& unique = steps().emplace_back(Kind::unique, step.place);
    unique.index = {variable(step.variable)};
    unique.words = step.words;
    unique.element = step.index;
  }
  if (!tokens_.accept("where")) return;
  const std::size_t first = tokens_.at;
  Step check(Kind::check, tokens_.peek().place);
  check.value = condition();
  check.words = tokens_.source_from(first);
  steps().push_back(std::move(check));
}

Step SpecParser::value() {
  if (tokens_.peek().kind == Token::Kind::string) return words();
  Step step = field_step(Kind::integer, tokens_.peek().place);
  if (tokens_.accept("pattern")) {
    refuse_perl_classes(tokens_.peek());
    step = pattern_step();
    step.is_field = true;
    step.characters.reset('\n').reset('\r');
    if (step.kind == Kind::text && step.characters.none()) throw Mistake(step.place, "a field cannot hold a line end");
  } else if (tokens_.accept("string")) {
    step.kind = Kind::text;
    range(step.low, step.high);
    letters(step);
  } else if (tokens_.accept("real")) {
    step.kind = Kind::real;
    range(step.low, step.high);
    if (!tokens_.accept("digits")) return step;
    step.notation = Step::Notation::fixed;
    step.pads = !range(step.fewest_digits, step.most_digits);
    if (step.pads) step.fewest_digits = whole(0);
  } else {
    range(step.low, step.high);
  }
  if (step.kind != Kind::real && (is_fraction(step.low) || is_fraction(step.high))) {
    throw Mistake(step.place, "these bounds are not whole numbers; for reals, write: real LOW..HIGH digits 2");
  }
  return step;
}

bool SpecParser::range(Expression& low, Expression& high) {
  const Place place = tokens_.peek().place;
  const std::size_t first = tokens_.at;
  low = number();
  const bool has_two = tokens_.accept("..");
  high = has_two ? number() : low;
  if (low.op == Op::constant && high.op == Op::constant && compare_values(low.constant, high.constant) > 0) {
    throw Mistake(place, "the range " + tokens_.source_from(first) + " is empty");
  }
  return has_two;
}

void SpecParser::letters(Step& text) {
  if (!tokens_.accept("of")) tokens_.expected("the letters, as in: of \"a-z\"");
  const Token& listed = tokens_.peek();
  text.characters = alphabet();
  if (!tokens_.accept("balanced")) return;
  if (listed.text.size() % 2 == 1 || text.characters.count() != listed.text.size())
    throw Mistake(listed.place, "list each opening bracket before its closing one, as in: of \"()[]\" balanced");
  text.brackets = listed.text;
  if (!same(text.low, text.high)) return;
  steps().push_back(derived_check(Op::equal, arithmetic('%', text.low, whole(2)), whole(0), text.place,
                                  "balanced brackets need an even length"));
  steps().back().only_for_writing = true;
}

// "add" | "del"
Step SpecParser::words() {
  Step step = field_step(Kind::pattern, tokens_.peek().place);
  Pattern choice{Pattern::Kind::choice};
  std::string all;
  do {
    const std::string& word = tokens_.expect(Token::Kind::string, "a word in quotes").text;
    Pattern& letters = choice.parts.emplace_back();
    for (const char c : word) {
      letters.parts.push_back({Pattern::Kind::character, Characters().set(static_cast<unsigned char>(c))});
    }
    all += (all.empty() ? "" : "|") + word;
  } while (tokens_.accept("|"));
  step.pattern = std::make_shared<const Pattern>(std::move(choice));
  step.value = constant(Value::of_text(std::move(all)));
  return step;
}

Characters SpecParser::alphabet() {
  const Token& token = tokens_.expect(Token::Kind::string, "letters in quotes, such as \"a-z\"");
  if (token.text.empty()) throw Mistake(token.place, "there must be a letter between the quotes");
  Characters characters;
  for (std::string_view rest = token.text; !rest.empty(); rest.remove_prefix(is_range(rest) ? 3 : 1)) {
    if (rest[0] < ' ' || rest[0] > '~') throw Mistake(token.place, "letters must be printable ASCII");
    for (char c = rest[0]; c <= rest[is_range(rest) ? 2 : 0] && c != '\x7f'; ++c) {
      characters.set(static_cast<unsigned char>(c));
    }
  }
  return characters;
}

SpecParser::Span SpecParser::span() {
  Span result{nullptr, whole(1)};
  if (tokens_.is("in", 1)) {
    result.index = &tokens_.expect(Token::Kind::name, "a name");
    tokens_.next();
    result.first = number();
    tokens_.expect("..");
    result.count = arithmetic('+', number(), arithmetic('-', whole(1), result.first));
    return result;
  }
  if (!range(result.count, result.most)) result.most = {};
  return result;
}

void SpecParser::add_loop(Step step, const Span& span, const std::function<void()>& read_body) {
  if (step.kind == Kind::repeat) {
    step.value = span.count;
    step.low = span.first;
  } else {
    step.low = span.count;
    step.high = span.most ? span.most : span.count;
  }
  Block after;
  {
    Scope scope(*this, step.body, true);
    step.variable = scope.index = declare(span.index);
    read_body();
    after = std::move(scope.after);
  }
  steps().push_back(std::move(step));
  steps().insert(steps().end(), after.begin(), after.end());
}

}  // namespace gavel::spec
