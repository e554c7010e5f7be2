// The lines of our own language that stand for many: graphs and grids.

#include "runner/spec/language/spec_parser.hpp"

namespace gavel::spec {

void SpecParser::graph(const Token& header) {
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
  add_loop(std::move(loop), {nullptr, whole(1), edges, {}}, [&] {
    for (const int end : {1, 2}) {
      Step step = field_step(Kind::integer, header.place);
      step.words = end == 1 ? "u" : "v";
      const Token name{Token::Kind::name, step.words, header.place};
      step.variable = declare(names_[step.words].visible ? nullptr : &name);
      step.low = rules.first;
      step.high = arithmetic('+', rules.vertices, arithmetic('-', rules.first, whole(1)));
      step.end = end;
      steps().push_back(std::move(step));
    }
    while (tokens_.accept(",")) field();
    steps().emplace_back(Kind::line_end, header.place);
  });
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

void SpecParser::grid(const Token& header) {
  const Expression rows = number();
  Step row = field_step(Kind::text, header.place);
  row.low = row.high = number();
  row.words = "a row";
  row.variable = declare(nullptr);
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
  add_loop(std::move(loop), {nullptr, whole(1), rows, {}}, [&] {
    steps().push_back(row);
    steps().emplace_back(Kind::line_end, header.place);
  });
}

}  // namespace gavel::spec
