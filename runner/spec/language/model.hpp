#pragma once

#include <stdexcept>

#include "runner/spec/language/pattern.hpp"
#include "runner/spec/language/value.hpp"

// The one model of an input's form, into which both languages are read: a small program, whose steps each stand for a
// piece of the input. This folder, but for the draft, is C++17 on the standard library alone, because `gavel export`
// writes it out as a stand-alone validator and generator.
namespace gavel::spec {

struct Place {
  int line = 0;
  int column = 0;
};

// The description is at fault.
struct Mistake : std::runtime_error {
  Mistake(Place where, const std::string& cause) : std::runtime_error(cause), place(where) {}
  Place place;
};

enum class Op {
  absent,
  constant,
  variable,
  element,     // of the array `variable`, at the index `operands`
  arithmetic,  // by `sign`
  // From here to `prime` they give 0 or 1.
  less,
  less_or_equal,
  equal,
  unequal,
  greater_or_equal,
  greater,
  both,
  either,
  negation,
  at_end,      // of the input
  next_is_in,  // the next character is one of these
  line_is,     // the rest of the line is this
  unique,      // the rows of the arrays in `operands` differ
  array_has,   // the array `variable` holds this
  has_edge,    // the graph `variable` has one from the first operand to the second
  // These four and the last three are folds: their operands are spans, and then terms.
  all,
  exists,
  all_differ,
  acyclic,  // the two terms are the ends of an edge
  prime,
  length,
  absolute,
  gcd,
  least,  // of the operands, or else of the array `variable`
  greatest,
  root,
  power,   // modulo the third operand
  letter,  // of the first operand, at the second
  span,    // in a fold, `variable` runs from the first operand to the second
  total,
  least_term,
  greatest_term,
};

struct Expression {
  Op op = Op::absent;
  std::vector<Expression> operands;
  int variable = -1;
  char sign = 0;
  Value constant;
  std::string words{};  // as it was written, if a message may name it

  explicit operator bool() const { return op != Op::absent; }
  bool is_comparison() const { return op >= Op::less && op <= Op::greater; }
  bool is_condition() const { return op >= Op::less && op <= Op::prime; }
  bool is_fold() const { return !operands.empty() && operands[0].op == Op::span; }
};

Expression constant(Value value);
inline Expression whole(std::int64_t value) { return constant(Integer(value)); }
Expression variable(int index);
Expression combine(Op op, std::vector<Expression> operands);
// Worked out at once if both are constants.
Expression arithmetic(char sign, Expression a, Expression b);
bool same(const Expression& a, const Expression& b);
// Whether it, or any part of it, passes the test.
bool any_part(const Expression& expression, const std::function<bool(const Expression&)>& test);
Expression replaced(Expression expression, const Expression& part, const Expression& by);
std::vector<int> variables_in(const Expression& expression);
bool looks_ahead(const Expression& expression);

// A later check, brought forward to the value that decides it.
struct Condition {
  Expression unless;  // then it holds anyway
  Expression test;
  bool is_bound = false;  // the test compares the value, on its left, to something that is known before
};

// What writers and the shrinker know of a step. No hint changes which inputs are valid.
struct Hints {
  enum class Use {
    value,
    range,  // it bounds values in a loop, and is small enough to be a count of things
    count,  // it decides the input's length
    cases,  // it counts passes that have counts of their own
  };

  Use use = Use::value;
  std::vector<Condition> conditions;
  bool distinct = false;
  bool acyclic = false;  // each element points at its parent
  bool spends = false;   // a value adds to a budget; a loop has such a value, or a count
  unsigned budgets = 0;  // one bit for each that a `set` adds to, or that a loop shares among its passes
  int owner = -1;        // the variable that counts a loop's passes, a text's letters, or what a value points at
  int first = 0;         // the value that points at the first of those things
};

struct GraphRules {
  Expression vertices;
  Expression first;  // the number of the first vertex
  bool directed = false;
  bool simple = false;
  bool connected = false;  // if directions are ignored
  bool acyclic = false;
};

struct Step;
using Block = std::vector<Step>;

struct Step {
  enum class Kind {
    // These four stand for a value, which goes into `variable`.
    integer,  // from `low` to `high`
    real,     // the same
    text,     // of `characters`, and from `low` to `high` long
    pattern,
    literal,  // `value`
    line_end,
    input_end,
    check,   // that `value` holds
    unique,  // that `index` differs from what it was in the loop's earlier passes
    goal,    // that `value` equals the jury's, within `high`; or with an `order`, that it is as high or as low
    set,     // `variable` to `value`
    forget,  // `variable` and its elements, which are `value` from now on if that is given
    repeat,  // `body`, `value` times, while `variable` counts up from `low`
    loop,    // `body` while `value` holds; from `low` to `high` times, if those are given
    branch,  // `body` if `value` holds, and else `other`
    either,  // one of the steps of `body`
    group,   // `body`
    output,  // `body` stands for what a program prints at this point
  };
  enum class Notation { any, fixed, scientific };

  Kind kind = Kind::group;
  Place place;
  std::string words;  // for messages: a value's name, or a check as it was written
  int variable = -1;
  std::vector<Expression> index;  // of the element of `variable` that is set too
  Expression value;
  Expression low;
  Expression high;
  Block body;
  Block other;  // of a loop: what stands between two passes

  bool is_field = false;     // it is a whole token, with a space before it unless it starts the line
  int order = 0;             // 1 if it never falls from one pass to the next, and -1 if it never rises
  int end = 0;               // 1 or 2, if it is that end of a graph's edge
  Expression fewest_digits;  // after the point
  Expression most_digits;
  bool pads = false;  // it is written with the most digits
  Notation notation = Notation::any;
  Characters characters;
  std::string once;      // further characters of a text, or of a loop's texts, where each stands exactly once
  std::string brackets;  // the pairs, such as "()[]", that are balanced in a text
  std::vector<Expression> element;  // the index of the element that is unique, for messages
  std::shared_ptr<const Pattern> pattern;
  std::optional<GraphRules> graph;  // whose edges a `repeat` lists
  bool is_implied = false;          // a check that nobody wrote, whose words are the complaint
  bool only_for_writing = false;
  bool in_any_order = false;  // of a goal's values

  std::size_t number = 0;  // among all the steps
  Hints hints;

  Step(Kind what, Place where) : kind(what), place(where) {}
  bool is_value() const { return kind <= Kind::pattern; }
  bool is_loop() const { return kind == Kind::repeat || kind == Kind::loop; }
};

// A total that a later check bounds, such as the sum of n over all cases.
struct Budget {
  int variable = -1;
  Expression limit;
  bool exact = false;
};
inline constexpr std::size_t kMostBudgets = 4;

struct Variable {
  enum class Kind {
    plain,
    total,   // of a sum()
    lookup,  // a fold's index, a graph's edges, or a name's values by their pass
    list,    // a name's values, in the order in which they came
  };

  std::string name;
  Kind kind = Kind::plain;
  bool keeps_elements = false;  // something looks at them
};

struct Description {
  Block steps;
  std::vector<Variable> variables;
  std::vector<Budget> budgets;
  std::vector<std::string> subtasks;
  std::vector<Value> points;  // of each subtask; empty if they have none
  std::size_t step_count = 0;
  bool has_fields = false;  // so it can be read with loose spacing
  bool has_output = false;
  bool has_goals = false;  // so an output cannot be judged without the jury's answer
};

// Calls `visit` for every step, outer ones first. `Steps` is Block or const Block.
template <typename Steps, typename Visit>
void for_each_step(Steps& steps, const Visit& visit) {
  for (auto& step : steps) {
    visit(step);
    for_each_step(step.other, visit);
    for_each_step(step.body, visit);
  }
}

}  // namespace gavel::spec
