#pragma once

#include "runner/spec/language/tokens.hpp"

namespace gavel::spec {

// The part of a parser that both languages share.
class ExpressionParser {
 public:
  ExpressionParser(std::string_view source, Language language) : tokens_(source, language), language_(language) {}
  virtual ~ExpressionParser() = default;

 protected:
  // Counts one more level of nesting while it lives, so that no description can overflow the stack.
  class Deeper {
   public:
    explicit Deeper(ExpressionParser& parser) : parser_(parser), before_(parser.depth_) { again(); }
    ~Deeper() { parser_.depth_ = before_; }
    void again();

   private:
    ExpressionParser& parser_;
    int before_;
  };

  Expression expression() { return disjunction(); }
  Expression condition();
  // An expression without comparisons.
  Expression amount();
  // Expressions with commas between them, and then `close`.
  std::vector<Expression> list(std::string_view close);
  // A pattern step, or a text step if that says the same.
  Step pattern_step();
  int add_variable(std::string name, Variable::Kind kind = Variable::Kind::plain);
  // With its words, which start at that token.
  Expression worded(std::size_t first, Expression parsed) const;

  // What the next token, a name, begins.
  virtual Expression named() = 0;

  Tokens tokens_;
  Description description_;

 private:
  Expression disjunction();
  Expression conjunction();
  Expression negation();
  Expression comparison();
  Expression chain(std::string_view signs, Expression (ExpressionParser::*operand)());
  Expression product() { return chain("*/%", &ExpressionParser::factor); }
  Expression factor();
  Expression primary();
  Expression as_condition(Expression parsed, Place place) const;

  Language language_;
  int depth_ = 0;
};

}  // namespace gavel::spec
