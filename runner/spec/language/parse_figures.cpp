// The lines of our own language that stand for many: graphs and grids.

#include "runner/spec/language/spec_parser.hpp"

namespace gavel::spec {

// In "g: tree n", `tree` may also be a value's name.
bool SpecParser::figure() {
  const std::size_t ahead = tokens_.is(":", 1) && after_target() > 0 && !is_visible(tokens_.peek(2).text) ? 2 : 0;
  if (!tokens_.is("graph", ahead) && !tokens_.is("tree", ahead) && !tokens_.is("grid", ahead)) return false;
  if (ahead == 0 && after_target() > 0) return false;
  const Token* name = ahead > 0 ? &tokens_.peek() : nullptr;
  tokens_.at += ahead;
  const Token& header = tokens_.next();
  header.text == "grid" ? grid(header, name) : graph(header, name);
  return true;
}

void SpecParser::graph(const Token& header, const Token* name) {
  const bool is_tree = header.text == "tree";
  GraphRules rules{number(), whole(1), false, false, is_tree, is_tree};
  const Expression edges = is_tree ? arithmetic('-', rules.vertices, whole(1)) : number();
  const std::map<std::string, bool*> options{{"directed", &rules.directed},
                                             {"simple", &rules.simple},
                                             {"connected", &rules.connected},
                                             {"acyclic", &rules.acyclic}};
  while (tokens_.peek().kind == Token::Kind::name) {
    if (tokens_.accept("from")) {
      rules.first = number();
    } else if (is_tree || options.count(tokens_.peek().text) == 0) {
      tokens_.expected(is_tree ? "'from'" : "directed, simple, connected, acyclic or from");
    } else {
      *options.at(tokens_.next().text) = true;
    }
  }
  edge_checks(rules, edges, header);
  Step loop(Kind::repeat, header.place);
  loop.graph = rules;
  const int table = name != nullptr ? declare(name, 2, false, Variable::Kind::lookup) : -1;
  if (name != nullptr) {
    names_[name->text].graph = rules;
    steps().emplace_back(Kind::forget, header.place).variable = table;
  }
  add_loop(std::move(loop), {nullptr, whole(1), edges, {}}, [&] {
    std::vector<Expression> ends;
    for (const int end : {1, 2}) {
      Step step = field_step(Kind::integer, header.place);
      step.words = end == 1 ? "u" : "v";
      const Token own{Token::Kind::name, step.words, header.place};
      step.variable = declare(is_visible(step.words) ? nullptr : &own);
      ends.push_back(variable(step.variable));
      step.low = rules.first;
      step.high = arithmetic('+', rules.vertices, arithmetic('-', rules.first, whole(1)));
      step.end = end;
      steps().push_back(std::move(step));
    }
    for (int ways = rules.directed ? 1 : 2; name != nullptr && ways > 0; --ways) {
      steps().push_back(setting(table, edge_number(rules, scopes_.back()->index), header.place));
      steps().back().index = ends;
      std::swap(ends[0], ends[1]);
    }
    while (tokens_.accept(",")) field();
    steps().emplace_back(Kind::line_end, header.place);
  });
}

// Edges count from where the vertices do.
Expression SpecParser::edge_number(const GraphRules& rules, int pass) {
  if (same(rules.first, whole(1))) return variable(pass);
  return arithmetic('+', variable(pass), arithmetic('-', rules.first, whole(1)));
}

void SpecParser::edge_checks(const GraphRules& rules, const Expression& edges, const Token& header) {
  if (header.text == "tree") return;
  const Expression fewer = arithmetic('-', rules.vertices, whole(1));
  const Expression pairs = arithmetic('*', rules.vertices, fewer);
  const auto add = [&](Op op, Expression bound, const char* words) {
    steps().push_back(derived_check(op, edges, std::move(bound), header.place, words));
  };
  if (rules.connected) add(Op::greater_or_equal, fewer, "the graph has too few edges to be connected");
  if (rules.acyclic && !rules.directed) {
    add(Op::less_or_equal, combine(Op::greatest, {fewer, whole(0)}), "the graph has too many edges to be acyclic");
  } else if (rules.simple) {
    add(Op::less_or_equal, arithmetic('/', pairs, whole(rules.directed && !rules.acyclic ? 1 : 2)),
        "the graph has too many edges to be simple");
  }
}

void SpecParser::grid(const Token& header, const Token* name) {
  const Expression rows = number();
  Step row = field_step(Kind::text, header.place);
  row.low = row.high = number();
  row.words = name != nullptr ? name->text : "a row";
  row.variable = declare(name, 1, true);
  if (!tokens_.accept("of")) tokens_.expected("the letters, as in: of \".#\"");
  row.characters = alphabet();
  Step loop(Kind::repeat, header.place);
  if (tokens_.accept("once")) {
    const Characters once = alphabet();
    row.once = loop.once = usable(once);
    row.characters &= ~once;
    if (row.characters.none()) throw Mistake(header.place, "the grid needs a letter that may stand more than once");
    steps().push_back(derived_check(Op::greater_or_equal, arithmetic('*', rows, row.low),
                                    whole(static_cast<std::int64_t>(once.count())), header.place,
                                    "the grid has no room for all of \"" + row.once + "\""));
  }
  if (name != nullptr) steps().emplace_back(Kind::forget, header.place).variable = row.variable;
  add_loop(std::move(loop), {nullptr, whole(1), rows, {}}, [&] {
    if (name != nullptr) row.index = {variable(scopes_.back()->index)};
    steps().push_back(row);
    steps().emplace_back(Kind::line_end, header.place);
  });
}

}  // namespace gavel::spec
