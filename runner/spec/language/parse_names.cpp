// Names and their indices in our own language.

#include <algorithm>

#include "runner/spec/language/spec_parser.hpp"

namespace gavel::spec {
namespace {

// For a word that was probably meant as one of the language's; else null.
const char* advice_on(std::string_view word) {
  const auto is_one_of = [&](std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
  };
  if (is_one_of({"same", "minimal", "maximal", "minimize", "minimise", "maximize", "maximise"}))
    return "the lines 'same x', 'minimal x' and 'maximal x' go in a block that starts with 'output:'";
  if (is_one_of({"for", "forall", "all", "each", "exists", "any"}))
    return "write all(i in 1..n: a[i] > 0) or exists(i in 1..n: a[i] > 0), and for a loop, repeat i in 1..n:";
  return nullptr;
}

}  // namespace

SpecParser::Scope::Scope(SpecParser& owner, Block& block, bool repeats)
    : parser(owner), steps(block), is_loop(repeats) {
  parser.scopes_.push_back(this);
}

SpecParser::Scope::~Scope() {
  for (const auto& [text, hidden] : names) {
    Name& name = parser.names_[text];
    name.visible = name.current = false;
    if (hidden.visible) name = hidden;
  }
  parser.scopes_.pop_back();
}

// A name keeps its variable, so a condition on it holds wherever it is read; but not while it hides one outside.
int SpecParser::declare(const Token* token, std::size_t dimensions, bool is_text, Variable::Kind kind) {
  if (token == nullptr) return add_variable("");
  Name& name = names_[token->text];
  if (!scopes_.back()->names.emplace(token->text, name).second) {
    throw Mistake(token->place, "'" + token->text + "' already names something, on line " + std::to_string(name.line));
  }
  const bool is_new = name.variable < output_variables_ || name.visible || name.graph || kind != Variable::Kind::plain;
  const int index = is_new ? add_variable(token->text, kind) : name.variable;
  name = {index, dimensions, is_text, true, dimensions == 0, token->place.line, {}};
  return index;
}

SpecParser::Name& SpecParser::known(const Token& token) {
  const auto name = names_.find(token.text);
  if (name == names_.end() || name->second.variable < 0) {
    if (const char* advice = advice_on(token.text))
      throw Mistake(token.place, "nothing before this is named '" + token.text + "'; " + advice);
    const bool starts_line = tokens_.peek().kind != Token::Kind::symbol || tokens_.is("=");
    throw Mistake(token.place,
                  "nothing before this is named '" + token.text + "'" +
                      (starts_line && !means_each_ ? "; a value is written as " + token.text + ": 1..100" : ""));
  }
  if (!name->second.visible && !means_each_) {
    const Name& ended = name->second;
    const std::string advice = ended.is_let ? "start it before that block, as in: let " + token.text +
                                                  (ended.dimensions > 0 ? "[]" : "") + " = 0"
                                            : "if that is a repeat, " + token.text + "[i] is its value in pass i";
    throw Mistake(token.place, "'" + token.text + "' belongs to a block that has ended; " + advice);
  }
  return name->second;
}

Expression SpecParser::number() {
  const Token& first = tokens_.peek();
  Expression parsed = amount();
  const auto name = names_.find(first.text);
  const bool is_bare = parsed.op == Op::variable || parsed.op == Op::element;
  if (parsed.constant.kind == Value::Kind::text || parsed.op == Op::letter ||
      (is_bare && name != names_.end() && name->second.is_text)) {
    throw Mistake(first.place, "expected a number, but this is a string; len() gives its length");
  }
  return parsed;
}

bool SpecParser::is_visible(const std::string& text) const {
  const auto name = names_.find(text);
  return name != names_.end() && name->second.visible;
}

Step SpecParser::setting(int target, Expression value, Place place) {
  Step step(Kind::set, place);
  step.variable = target;
  step.value = std::move(value);
  return step;
}

// "[i][j]", or "[i, j]".
std::vector<Expression> SpecParser::indices() {
  std::vector<Expression> all;
  while (tokens_.accept("[")) {
    for (Expression& index : list("]")) all.push_back(std::move(index));
  }
  return all;
}

Expression SpecParser::named() {
  const Token& token = tokens_.next();
  if (names_[token.text].variable < 0 && tokens_.accept("(")) return call(token);
  if (tokens_.is("[") && names_[token.text].variable >= 0 && !names_[token.text].fixed)
    return indexed(token, indices());
  const Name& name = known(token);
  if (name.fixed) return name.fixed;
  if (name.graph) throw Mistake(token.place, "'" + token.text + "' is a graph: write edge(" + token.text + ", x, y)");
  if (name.current || means_each_) return variable(name.variable);
  throw Mistake(token.place, "'" + token.text + "' is an array: give an index, or take its sum, min or max");
}

// The indices are those of any loops that have ended, then the array's own, and then a letter's.
Expression SpecParser::indexed(const Token& token, std::vector<Expression> indices) {
  Name& name = names_[token.text];
  if (!name.visible && !name.is_let && !(means_each_ && indices.size() == name.dimensions))
    keep_by_pass(token.text, name);
  const bool by_pass = name.passes > name.dimensions && !(means_each_ && indices.size() == name.dimensions);
  const std::size_t wanted = by_pass ? name.passes : known(token).dimensions;
  if (indices.size() != wanted && (!name.is_text || indices.size() != wanted + 1)) {
    throw Mistake(token.place, "'" + token.text + "' takes " + std::to_string(wanted) +
                                   (wanted == 1 ? " index" : " indices") +
                                   (name.is_text ? ", and one more for a letter" : ""));
  }
  if (name.graph && !name.graph->simple && (name.graph->directed || !name.graph->acyclic)) {
    throw Mistake(token.place, "several edges may join these vertices; make the graph simple, or write edge(" +
                                   token.text + ", x, y)");
  }
  Expression element{wanted == 0 ? Op::variable : Op::element, indices, by_pass ? name.by_pass : name.variable};
  element.operands.resize(wanted);
  return indices.size() == wanted ? element : combine(Op::letter, {element, indices.back()});
}

// Makes the last block that has read the name keep its values, by the passes of the loops around them.
void SpecParser::keep_by_pass(const std::string& text, Name& name) {
  if (name.by_pass >= 0) return;
  name.by_pass = add_variable(text, Variable::Kind::lookup);
  std::vector<Expression> passes;
  const std::function<void(Step&)> visit = [&](Step& outer) {
    if (outer.is_loop())
      passes.push_back(outer.graph ? edge_number(*outer.graph, outer.variable) : variable(outer.variable));
    for (Block* block : {&outer.body, &outer.other}) {
      for (auto step = block->begin(); step != block->end(); ++step) {
        visit(*step);
        if (!step->is_value() || step->variable != name.variable || passes.empty()) continue;
        name.passes = passes.size();
        step = block->insert(step + 1, setting(name.by_pass, variable(name.variable), step->place));
        step->index = passes;
      }
    }
    if (outer.is_loop()) passes.pop_back();
  };
  for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
    Block& block = (*scope)->steps;
    for (auto step = block.rbegin(); step != block.rend(); ++step) {
      visit(*step);
      if (name.passes == 0) continue;
      block.insert(block.begin(), Step(Kind::forget, step->place))->variable = name.by_pass;
      return;
    }
  }
}

}  // namespace gavel::spec
