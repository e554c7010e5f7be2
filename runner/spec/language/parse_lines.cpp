// The lines and blocks of our own language.

#include <algorithm>

#include "runner/spec/language/hints.hpp"
#include "runner/spec/language/parse.hpp"
#include "runner/spec/language/spec_parser.hpp"

namespace gavel::spec {
namespace {

constexpr int kAnyIndent = -1;   // up to a '}'
constexpr int kRestOfLine = -2;  // for as long as ';' joins the lines

}  // namespace

Description parse_spec(std::string_view source, std::string_view subtask) {
  return SpecParser(source, subtask, false).parse();
}

Description parse_checker(std::string_view source) { return SpecParser(source, {}, true).parse(); }

Description SpecParser::parse() {
  if (tokens_.peek().kind == Token::Kind::end) throw Mistake({1, 1}, "the description is empty");
  {
    const Scope scope(*this, description_.steps);
    lines(tokens_.peek().indent, [&] { line(); });
  }
  if (tokens_.is("}")) throw Mistake(tokens_.peek().place, "this '}' has no '{'");
  if (tokens_.peek().kind != Token::Kind::end) {
    throw Mistake(tokens_.peek(1).place, "this line is indented less than the first");
  }
  const std::vector<std::string>& subtasks = description_.subtasks;
  if (!subtask_.empty() && std::count(subtasks.begin(), subtasks.end(), subtask_) == 0) {
    throw Mistake({1, 1}, "there is no subtask " + std::string(subtask_));
  }
  description_.steps.emplace_back(Kind::input_end, tokens_.peek().place);
  description_.has_fields = true;
  add_hints(description_);
  return std::move(description_);
}

// Stops before the line break that ends the block.
void SpecParser::lines(int indent, const std::function<void()>& read_line) {
  while (true) {
    read_line();
    const Token& token = tokens_.peek();
    if (token.kind == Token::Kind::end || tokens_.is("}")) return;
    if (token.kind != Token::Kind::line_break) tokens_.expected("',' or the end of the line");
    const bool is_joined = token.text == ";";
    if (tokens_.is("}", 1) || (indent == kRestOfLine ? !is_joined : token.indent < indent)) return;
    tokens_.next();
    if (indent >= 0 && token.indent > indent && !is_joined) {
      throw Mistake(tokens_.peek().place, "this line is not indented as the others of its block are");
    }
  }
}

void SpecParser::block(const Token& header, const std::function<void()>& read_line) {
  const Deeper deeper(*this);
  const auto at_break = [&] { return tokens_.peek().kind == Token::Kind::line_break; };
  if (!tokens_.is("{")) tokens_.expect(":");
  if (tokens_.accept("{")) {
    if (at_break()) tokens_.next();
    lines(kAnyIndent, read_line);
    if (at_break()) tokens_.next();
    tokens_.expect("}");
  } else if (at_break() && tokens_.peek().indent > header.indent) {
    lines(tokens_.next().indent, read_line);
  } else if (tokens_.peek().kind == Token::Kind::end || (at_break() && tokens_.peek().text == "\n")) {
    throw Mistake(header.place, "indented lines must follow '" + header.text + "'");
  } else {
    if (at_break()) tokens_.next();
    lines(kRestOfLine, read_line);
  }
}

Block SpecParser::body(const Token& header) {
  Block inner;
  const Scope scope(*this, inner);
  block(header, [&] { line(); });
  return inner;
}

// A value may be called "tree" or "grid".
bool SpecParser::keyword(std::string_view word) { return after_target() == 0 && tokens_.accept(word); }

void SpecParser::line() {
  const Token& header = tokens_.peek();
  if (tokens_.is("else")) throw Mistake(header.place, "this 'else' has no 'if'");
  if (tokens_.accept("either")) return either(header);
  if (keyword("repeat")) return repeat(header);
  if (keyword("if")) return branch(header);
  if (keyword("let")) return let();
  if (keyword("require")) return require();
  if (keyword("subtask")) return subtask(header);
  if (at_output()) return output(tokens_.next());
  if (in_output() && (keyword("same") || keyword("minimal") || keyword("maximal"))) return goals(header);
  if (!figure()) fields();
}

void SpecParser::repeat(const Token& header) {
  Step step(Kind::repeat, header.place);
  const Span passes = tokens_.is("until") ? Span{nullptr, {}, whole(1), whole(Pattern::kAny)} : span();
  Expression closing;
  if (tokens_.accept("until")) {
    if (passes.index != nullptr) throw Mistake(passes.index->place, "a repeat with 'until' has no index");
    if (!tokens_.accept("end")) {
      closing = constant(Value::of_text(tokens_.expect(Token::Kind::string, "'end', or a line in quotes").text));
    }
    step.kind = Kind::loop;
    step.value = combine(Op::negation, {closing ? combine(Op::line_is, {closing}) : Expression{Op::at_end}});
  } else if (passes.most) {
    tokens_.expected("'until' after a range of counts");
  }
  add_loop(std::move(step), passes, [&] { block(header, [&] { line(); }); });
  if (!closing) return;
  Step& last = steps().emplace_back(Kind::literal, header.place);
  last.value = std::move(closing);
  last.is_field = true;
  steps().emplace_back(Kind::line_end, header.place);
}

void SpecParser::either(const Token& header) {
  Step step(Kind::either, header.place);
  block(header, [&] {
    Step choice(Kind::group, tokens_.peek().place);
    const Scope scope(*this, choice.body);
    if (tokens_.is("{")) {
      block(header, [&] { line(); });
    } else {
      line();
    }
    bool has_line = false;
    for_each_step(choice.body, [&](const Step& inner) { has_line = has_line || inner.kind == Kind::line_end; });
    if (!has_line) {
      throw Mistake(choice.place,
                    "this is a choice of the 'either', but stands for no input; use braces to end a block");
    }
    step.body.push_back(std::move(choice));
  });
  steps().push_back(std::move(step));
}

void SpecParser::branch(const Token& header) {
  const Deeper deeper(*this);
  Step step(Kind::branch, header.place);
  step.value = condition();
  step.body = body(header);
  const Token& line_break = tokens_.peek();
  if (line_break.kind == Token::Kind::line_break && line_break.indent >= header.indent && tokens_.is("else", 1)) {
    tokens_.next();
  }
  if (const Token& other = tokens_.peek(); tokens_.accept("else")) {
    const Scope scope(*this, step.other);
    tokens_.accept("if") ? branch(other) : block(other, [&] { line(); });
  }
  steps().push_back(std::move(step));
}

// A name that an earlier `let` has given, and that is still in scope, gets the new value.
void SpecParser::let() {
  do {
    const Token& name = tokens_.expect(Token::Kind::name, "a name");
    Step step(Kind::set, name.place);
    std::size_t dimensions = 0;
    for (; tokens_.is("[") && tokens_.is("]", 1); tokens_.at += 2) ++dimensions;
    if (dimensions > 0) step.kind = Kind::forget;
    if (step.kind == Kind::set) step.index = indices();
    dimensions += step.index.size();
    tokens_.expect("=");
    step.value = number();
    const Name known = names_[name.text];
    if (step.kind == Kind::set && known.visible && known.is_let && known.dimensions == dimensions) {
      if (known.variable < output_variables_)
        throw Mistake(name.place, "the output cannot change the input's '" + name.text + "'; take another name");
      step.variable = known.variable;
    } else {
      step.variable = declare(&name, dimensions);
      names_[name.text].is_let = true;
      if (step.value.op == Op::constant && dimensions == 0 && !is_set_later(name.text))
        names_[name.text].fixed = step.value;
    }
    steps().push_back(std::move(step));
  } while (tokens_.accept(","));
}

bool SpecParser::is_set_later(const std::string& name) const {
  for (std::size_t ahead = 1; tokens_.peek(ahead).kind != Token::Kind::end; ++ahead) {
    if (tokens_.is("=", ahead + 1) && tokens_.is(name, ahead) &&
        (tokens_.is("let", ahead - 1) || tokens_.is(",", ahead - 1)))
      return true;
  }
  return false;
}

void SpecParser::require() {
  do {
    place_check(check_step(), false);
  } while (tokens_.accept(","));
}

void SpecParser::subtask(const Token& header) {
  if (scopes_.size() > 1) throw Mistake(header.place, "a subtask stands outside every block, after the input's lines");
  const std::size_t first = tokens_.at;
  const auto at_line_end = [&] {
    return tokens_.peek().kind == Token::Kind::line_break || tokens_.peek().kind == Token::Kind::end;
  };
  while (!tokens_.is(":") && !tokens_.is("{") && !at_line_end() && !at_points()) tokens_.next();
  if (tokens_.at == first) tokens_.expected("the subtask's name");
  const bool is_quoted = tokens_.at == first + 1 && tokens_.source_from(first).find_first_of("\"'") == 0;
  std::string name = tokens_.source_from(first);
  if (is_quoted) name = name.substr(1, name.size() - 2);
  std::vector<std::string>& subtasks = description_.subtasks;
  if (std::count(subtasks.begin(), subtasks.end(), name) > 0)
    throw Mistake(header.place, "two subtasks are named " + name);
  subtasks.push_back(name);
  subtask_points(header);
  // The last subtask often has no further bounds.
  if (at_line_end() && !description_.points.empty()) return;

  // Each is read, so that its mistakes show.
  Block before = name == subtask_ ? Block() : steps();
  const std::map<std::string, Name> names = names_;
  const auto conditions = [&] {
    keyword("require");
    do {
      subtask_condition();
    } while (tokens_.accept(","));
  };
  // On the header's line, a ';' ends the subtask.
  if (tokens_.is(":") && tokens_.peek(1).kind != Token::Kind::line_break && !tokens_.is("{", 1)) {
    tokens_.next();
    conditions();
  } else {
    block(header, conditions);
  }
  if (name == subtask_) return;
  steps() = std::move(before);
  names_ = names;
}

// "(30 points)", ", 30 points" or "30 points". Without that word, a number is a part of the name.
bool SpecParser::at_points() const {
  const std::size_t number = tokens_.is("(") || tokens_.is(",") ? 1 : 0;
  return tokens_.peek(number).kind == Token::Kind::number &&
         (tokens_.is("points", number + 1) || tokens_.is("point", number + 1));
}

void SpecParser::subtask_points(const Token& header) {
  std::vector<Value>& points = description_.points;
  if (at_points()) {
    const bool in_brackets = tokens_.accept("(");
    tokens_.accept(",");
    points.push_back(parse_decimal(tokens_.next().text));
    tokens_.next();
    if (in_brackets) tokens_.expect(")");
  }
  if (!points.empty() && points.size() != description_.subtasks.size())
    throw Mistake(header.place, "either every subtask has points, as in 'subtask 1 (30 points):', or none has");
}

// "n <= 10", or "n: 1..10".
void SpecParser::subtask_condition() {
  if (!tokens_.is(":", 1)) return place_check(check_step(), true);
  const std::size_t first = tokens_.at;
  Step check(Kind::check, tokens_.peek().place);
  means_each_ = true;
  const Expression bounded = number();
  tokens_.expect(":");
  Expression low;
  Expression high;
  range(low, high);
  means_each_ = false;
  check.value =
      combine(Op::both, {combine(Op::less_or_equal, {low, bounded}), combine(Op::less_or_equal, {bounded, high})});
  check.words = tokens_.source_from(first);
  place_check(std::move(check), true);
}

}  // namespace gavel::spec
