#pragma once

#include <map>

#include "runner/spec/language/expression_parser.hpp"

namespace gavel::spec {

// Reads our own language. Its parts are in the files parse_*.cpp.
class SpecParser : ExpressionParser {
 public:
  SpecParser(std::string_view source, std::string_view subtask, bool keeps_output)
      : ExpressionParser(source, Language::spec), subtask_(subtask), keeps_output_(keeps_output) {}

  Description parse();

 private:
  using Kind = Step::Kind;

  struct Name {
    int variable = -1;
    std::size_t dimensions = 0;
    bool is_text = false;
    bool visible = false;  // the block in which it is read is still open
    bool current = false;  // and, if it is an array, so is its own loop: the bare name is then the element
    int line = 0;
    Expression fixed;  // what it always is
    bool is_let = false;
    std::optional<GraphRules> graph{};
    int by_pass = -1;        // the array that keeps its values after its block has ended
    std::size_t passes = 0;  // the indices that this takes
  };

  // A block that is being read. It hides its names when it ends.
  struct Scope {
    Scope(SpecParser& owner, Block& block, bool repeats = false);
    ~Scope();

    SpecParser& parser;
    Block& steps;
    bool is_loop;
    int index = -1;                     // the loop's
    std::map<std::string, Name> names;  // those that it adds, and what they hide
    Block after;                        // steps that go behind the loop
  };

  // The passes of a loop: "n", or "i in 1..n".
  struct Span {
    const Token* index = nullptr;
    Expression first;
    Expression count;
    Expression most;  // if the count is a range
  };

  // Lines and blocks.
  void lines(int indent, const std::function<void()>& read_line);
  void block(const Token& header, const std::function<void()>& read_line);
  Block body(const Token& header);
  void line();
  bool keyword(std::string_view word);
  void repeat(const Token& header);
  void either(const Token& header);
  void branch(const Token& header);
  void let();
  bool is_set_later(const std::string& name) const;
  void require();
  void subtask(const Token& header);
  bool at_points() const;
  void subtask_points(const Token& header);
  void subtask_condition();

  // What a program prints.
  bool at_output() const;
  void output(const Token& header);
  void goals(const Token& header);
  bool in_output() const { return output_scope_ > 0; }
  bool in_loop() const;

  // The fields of a line.
  void fields();
  void field();
  void repeated_fields();
  std::size_t after_target() const;
  void named_field(const Token* name);
  void array(const Token* name, const std::vector<Span>& spans, std::size_t depth);
  void require_parents(const Token& name, const Span& length);
  void permutation(const Token* name);
  void add_value(Step step, const Token* name, std::vector<Expression> index);
  Step value();
  bool range(Expression& low, Expression& high);  // whether it has two ends
  void letters(Step& text);
  Step words();
  Span span();
  void add_loop(Step step, const Span& span, const std::function<void()>& read_body);
  Characters alphabet();
  Expression number();
  static Step field_step(Kind kind, Place place);
  static Step derived_check(Op op, Expression left, Expression right, Place place, std::string words);

  // Graphs and grids.
  bool figure();
  void graph(const Token& header, const Token* name);
  static Expression edge_number(const GraphRules& rules, int pass);
  void edge_checks(const GraphRules& rules, const Expression& edges, const Token& header);
  void grid(const Token& header, const Token* name);

  // Names.
  int declare(const Token* token, std::size_t dimensions = 0, bool is_text = false,
              Variable::Kind kind = Variable::Kind::plain);
  Expression named() override;
  std::vector<Expression> indices();
  Expression indexed(const Token& token, std::vector<Expression> indices);
  void keep_by_pass(const std::string& text, Name& name);
  Name& known(const Token& token);
  bool is_visible(const std::string& text) const;
  static Step setting(int target, Expression value, Place place);

  // Functions.
  static bool is_function(const std::string& name);
  Expression call(const Token& function);
  bool has_one_argument() const;
  Expression edge(const Token& function);
  std::vector<Expression> terms(const Token& function, Op op);
  Expression fold(const Token& function, Op op);
  Expression fold_each(const Token& function, Op op);
  Expression total(const Token& function, const Expression& term);

  // Conditions that hold for each value of a name.
  Step check_step();
  void place_check(Step check, bool wherever_read);
  [[noreturn]] void refuse_each(const Step& check, int each) const;
  std::vector<int> out_of_reach(const Expression& expression) const;
  bool can_move(const Expression& expression) const;
  Expression over_each(Op op, std::vector<Expression> terms, Place place);
  Block& steps() { return scopes_.back()->steps; }

  std::string_view subtask_;
  bool keeps_output_;
  std::size_t output_scope_ = 0;  // among `scopes_`, within an output block
  int output_variables_ = 0;      // and the first variable that is not the input's
  int goals_outside_loops_ = 0;
  int open_folds_ = 0;
  std::map<std::string, Name> names_;
  std::vector<Scope*> scopes_;
  bool means_each_ = false;            // a name may be that of an array or of an earlier block, and means each value
  std::map<int, Scope*> open_totals_;  // by variable: the loop that must end before that total is known
};

}  // namespace gavel::spec
