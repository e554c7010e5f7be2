#include "runner/author/harden/mutants.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "generator/common/random.hpp"
#include "runner/base/text.hpp"
#include "runner/program/source/lexer.hpp"

namespace gavel {
namespace {

using Words = std::vector<std::string_view>;

bool is_one_of(std::string_view word, const Words& words) { return std::ranges::count(words, word) > 0; }

// Lines such as #include are left out.
std::vector<Token> mutable_tokens(std::string_view source, Dialect dialect) {
  static const Words kOperators{"<=>", "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "->",
                                "++",  "--",  "+=",  "-=", "*=", "%=", "&&", "||", "::"};
  Syntax syntax = dialect == Dialect::python ? kPythonSyntax : kCSyntax;
  syntax.operators = kOperators;
  const std::vector<Token> all = tokenize(source, syntax);
  std::vector<Token> tokens;
  for (const Tokens line : by_line(all)) {
    if (line[0].text != "#" || begins_with(line, {"#", "define"}))
      tokens.insert(tokens.end(), line.begin(), line.end());
  }
  return tokens;
}

class Mutator {
 public:
  Mutator(std::string_view source, Dialect dialect)
      : dialect_(dialect), source_(source), tokens_(mutable_tokens(source, dialect)) {}

  std::vector<Mutation> run() {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      comparison(i);
      off_by_one(i);
      branch(i);
      calls(i);
      if (dialect_ == Dialect::python) {
        python_statement(i);
      } else {
        narrowing(i);
        statement(i);
        array(i);
      }
    }
    narrow_all();
    return in_turns();
  }

 private:
  // An empty one stands before the first and after the last.
  Token token(std::size_t i) const { return i < tokens_.size() ? tokens_[i] : Token{.offset = source_.size()}; }
  std::string_view at(std::size_t i) const { return token(i).text; }
  std::size_t start(std::size_t i) const { return token(i).offset; }
  std::size_t end(std::size_t i) const { return token(i).end(); }
  bool is_name(std::size_t i) const { return token(i).kind == Token::Kind::name; }
  bool ends_operand(std::size_t i) const {
    return (token(i).is_word() || at(i) == ")" || at(i) == "]") && at(i) != "return";
  }
  bool starts_line(std::size_t i) const {
    return i == 0 || i >= tokens_.size() || contains(source_.substr(end(i - 1), start(i) - end(i - 1)), "\n");
  }

  Mutation::Splice replace(std::size_t first, std::size_t last, std::string text) const {
    return {start(first), end(last) - start(first), std::move(text)};
  }
  Mutation::Splice insert(std::size_t before, std::string text) const { return {start(before), 0, std::move(text)}; }
  void add(const std::string& kind, std::vector<Mutation::Splice> splices) {
    found_[kind].push_back({kind, std::move(splices)});
  }

  // The first of these from `i` on that is outside all brackets, within a statement's likely length.
  std::optional<std::size_t> find_outside(std::size_t i, const Words& words) const {
    constexpr std::size_t kLongest = 300;
    int depth = 0;
    for (std::size_t j = i; j < std::min(tokens_.size(), i + kLongest) && depth >= 0; ++j) {
      if (depth == 0 && is_one_of(at(j), words)) return j;
      depth += static_cast<int>(contains("([{", at(j))) - static_cast<int>(contains(")]}", at(j)));
    }
    return std::nullopt;
  }

  void comparison(std::size_t i) {
    if (at(i) == "<" && dialect_ != Dialect::python && !in_type_.contains(i)) mark_type_arguments(i);
    static const std::map<std::string_view, std::string> kOther{{"<", "<="}, {"<=", "<"}, {">", ">="}, {">=", ">"}};
    if (kOther.contains(at(i)) && !in_type_.contains(i) && at(i - 1) != "operator")
      add("comparison", {replace(i, i, kOther.at(at(i)))});
  }

  // As in map<int, vector<int>>.
  void mark_type_arguments(std::size_t open) {
    int depth = 1;
    std::size_t i = open + 1;
    for (; depth > 0 && is_name(open - 1) && i < std::min(tokens_.size(), open + 60); ++i) {
      depth += at(i) == "<" ? 1 : at(i) == ">" ? -1 : at(i) == ">>" ? -2 : 0;
      if (!token(i).is_word() && !is_one_of(at(i), {"<", ">", ">>", ",", "::", "*", "&", "[", "]", ".", "?"})) return;
    }
    for (std::size_t inner = open; depth <= 0 && inner < i; ++inner) in_type_.insert(inner);
  }

  void off_by_one(std::size_t i) {
    if ((at(i) == "+" || at(i) == "-") && at(i + 1) == "1" && ends_operand(i - 1) &&
        !is_one_of(at(i + 2), {"*", "/", "."})) {
      add("bound", {{end(i - 1), end(i + 1) - end(i - 1), ""}});
    }
    if (at(i) == "for" && at(i + 1) == "(") {
      const std::optional<std::size_t> semicolon = find_outside(i + 2, {";"});
      if (semicolon && at(*semicolon - 2) == "=" && is_one_of(at(*semicolon - 1), {"0", "1"})) {
        add("bound", {replace(*semicolon - 1, *semicolon - 1, at(*semicolon - 1) == "0" ? "1" : "2")});
      }
    }
    if (at(i) == "range" && at(i + 1) == "(" && dialect_ == Dialect::python) {
      std::optional<std::size_t> stop = find_outside(i + 2, {",", ")"});
      if (stop && at(*stop) == ",") stop = find_outside(*stop + 1, {",", ")"});
      if (stop && at(*stop - 1) != "1")
        add("bound", {insert(*stop, at(*stop) == "," && at(*stop + 1) == "-" ? " + 1" : " - 1")});
    }
  }

  void branch(std::size_t i) {
    if (at(i) != "if" && at(i) != "elif") return;
    if (dialect_ == Dialect::python) {
      const std::optional<std::size_t> colon = find_outside(i + 1, {":"});
      if (colon && starts_line(i) && at(i + 1) != "__name__")
        add("branch", {insert(i + 1, "False and ("), insert(*colon, ")")});
      return;
    }
    const std::optional<std::size_t> close = at(i + 1) == "(" ? find_outside(i + 2, {")"}) : std::nullopt;
    if (!close || is_one_of(at(*close + 1), {"throw", "assert"})) return;
    add("branch", {insert(i + 2, dialect_ == Dialect::java ? "false && (" : "0 && ("), insert(*close, ")")});
    // One of two conditions is forgotten.
    if (const auto second = find_outside(i + 2, {"&&", "||", ")"}); second && second != close) {
      add("condition", {{end(*second - 1), start(*close) - end(*second - 1), ""}});
      add("condition", {{start(i + 2), start(*second + 1) - start(i + 2), ""}});
    }
  }

  void calls(std::size_t i) {
    if (at(i + 1) == "(" && is_one_of(at(i), {"abs", "fabs", "llabs"}) && !is_one_of(at(i - 1), {".", "::"}) &&
        !is_name(i - 1)) {
      add("call", {replace(i, i, "")});
    }
    const bool is_modulus = is_name(i + 1) ? contains(to_lower(at(i + 1)), "mod") || at(i + 1) == "P"
                                           : token(i + 1).is_word() && at(i + 1).size() > 6;
    if (at(i) == "%" && ends_operand(i - 1) && is_modulus) add("modulus", {{end(i - 1), end(i + 1) - end(i - 1), ""}});
  }

  // The last token of a 64-bit type that starts here.
  std::optional<std::size_t> wide_type(std::size_t i) const {
    if (at(i - 1) == "long" || at(i + 1) == "double") return std::nullopt;
    if (at(i) == "long") {
      const std::size_t last = at(i + 1) == "long" ? i + 1 : i;
      return at(last + 1) == "int" && at(i - 1) != "int" ? last + 1 : last;
    }
    const bool is_declared = at(i - 1) == "using" || at(i - 1) == "define" || at(i + 1) == ";";
    return is_one_of(at(i), {"int64_t", "uint64_t", "ll", "ull", "LL", "i64", "u64", "lint"}) && !is_declared
               ? std::optional(i)
               : std::nullopt;
  }

  void narrowing(std::size_t i) {
    if (const std::optional<std::size_t> last = wide_type(i)) {
      all_narrowed_.push_back(replace(i, *last, at(i).ends_with("_t") ? "int32_t" : "int"));
      add("type", {all_narrowed_.back()});
    } else if (is_digit(at(i)[0]) && to_lower(at(i).back()) == 'l') {
      all_narrowed_.push_back(replace(i, i, std::string(at(i).substr(0, at(i).find_last_not_of("lL") + 1))));
      if (is_one_of(at(i + 1), {"*", "<<"})) add("type", {all_narrowed_.back()});
    } else if (dialect_ == Dialect::java && at(i).ends_with("Long")) {
      all_narrowed_.push_back(replace(i, i, at(i) == "Long" ? "Integer" : replace_all(at(i), "Long", "Int")));
    } else if (at(i) == "double" && at(i - 1) != "long" && dialect_ == Dialect::c) {
      add("type", {replace(i, i, "float")});
    }
  }

  // Every 64-bit type at once, with the formats that go with them.
  void narrow_all() {
    for (const Token& each : tokens_) {
      for (const std::string_view format : {"%lld", "%ld", "%llu"}) {
        for (std::size_t found = 0; (found = each.text.find(format, found)) != format.npos; ++found)
          all_narrowed_.push_back({each.offset + found, format.size(), "%d"});
      }
    }
    std::ranges::sort(all_narrowed_, {}, &Mutation::Splice::start);
    if (all_narrowed_.size() > 1) add("all types", all_narrowed_);
  }

  void statement(std::size_t i) {
    if (!is_one_of(at(i - 1), {";", "{", "}", ")", "else"}) || !is_name(i)) return;
    const std::optional<std::size_t> last = find_outside(i, {";", "{"});
    if (!last || at(*last) != ";") return;
    const auto has = [&](const Words& words) {
      return std::any_of(&tokens_[i], &tokens_[*last], [&](const Token& each) { return is_one_of(each.text, words); });
    };
    const bool sets_constant = at(*last - 2) == "=" && is_one_of(at(*last - 1), {"0", "false"});
    if (sets_constant && is_name(i + 1)) {
      // A variable that is declared once, outside the loop, and never reset.
      if (dialect_ == Dialect::c && !has({"static", "const", "for"})) add("reset", {insert(i, "static ")});
    } else if (!has({"return", "for", "if", "while"}) && !is_name(i + 1) &&
               (sets_constant || has({"clear", "memset", "fill", "assign", "reset"}))) {
      add("reset", {replace(i, *last, ";")});
    } else if (is_one_of(at(i), {"break", "continue"}) ||
               (!is_name(i + 1) && !has({"=", "return", "for", "if", "while"}) && has({"sort", "swap", "reverse"}))) {
      add("statement", {replace(i, *last, ";")});
    }
  }

  void python_statement(std::size_t i) {
    const bool is_indented = start(i) > 0 && (source_[start(i) - 1] == ' ' || source_[start(i) - 1] == '\t');
    if (is_one_of(at(i), {"break", "continue"})) add("statement", {replace(i, i, "pass")});
    if (!starts_line(i) || !is_name(i)) return;
    if (is_indented && at(i + 1) == "=" && is_one_of(at(i + 2), {"0", "False"}) && starts_line(i + 3))
      add("reset", {replace(i, i + 2, "pass")});
    if (at(i + 1) == "." && is_one_of(at(i + 2), {"clear", "sort", "reverse"}) && at(i + 3) == "(") {
      if (const auto close = find_outside(i + 4, {")"}))
        add(at(i + 2) == "clear" ? "reset" : "statement", {replace(i, *close, "pass")});
    }
  }

  void array(std::size_t i) {
    const bool is_declared = dialect_ == Dialect::java
                                 ? at(i - 2) == "new"
                                 : is_name(i - 2) && !is_one_of(at(i - 2), {"return", "else", "and", "or"});
    if (at(i) != "[" || at(i + 1) == "]" || !is_name(i - 1) || !is_declared) return;
    if (const auto close = find_outside(i + 1, {"]"})) add("array", {insert(*close, " - 1")});
  }

  std::vector<Mutation> in_turns() {
    Random random(1);
    std::size_t most = 0;
    for (auto& [kind, mutations] : found_) {
      random.shuffle(mutations);
      most = std::max(most, mutations.size());
    }
    std::vector<Mutation> all;
    for (std::size_t turn = 0; turn < most; ++turn) {
      for (auto& [kind, mutations] : found_) {
        if (turn < mutations.size()) all.push_back(std::move(mutations[turn]));
      }
    }
    return all;
  }

  Dialect dialect_;
  std::string_view source_;
  std::vector<Token> tokens_;
  std::set<std::size_t> in_type_;
  std::vector<Mutation::Splice> all_narrowed_;
  std::map<std::string, std::vector<Mutation>> found_;
};

}  // namespace

std::optional<Dialect> dialect_of(std::string_view file_name) {
  const std::string ending = to_lower(file_name.substr(std::min(file_name.rfind('.'), file_name.size())));
  if (is_one_of(ending, {".c", ".cc", ".cpp", ".cxx", ".c++"})) return Dialect::c;
  if (ending == ".java") return Dialect::java;
  return ending == ".py" || ending == ".py3" ? std::optional(Dialect::python) : std::nullopt;
}

std::vector<Mutation> find_mutations(std::string_view source, Dialect dialect) {
  return Mutator(source, dialect).run();
}

std::string mutated(std::string_view source, const Mutation& mutation) {
  std::string result;
  std::size_t done = 0;
  for (const Mutation::Splice& splice : mutation.splices) {
    if (splice.start < done) continue;
    result.append(source.substr(done, splice.start - done)).append(splice.text);
    done = splice.start + splice.length;
  }
  return result.append(source.substr(done));
}

ChangedLine changed_line(std::string_view source, const Mutation& mutation) {
  const std::string_view before = source.substr(0, mutation.splices.front().start);
  const std::size_t start = before.rfind('\n') + 1;
  const auto line_of = [&](std::string_view text) {
    return std::string(trim(text.substr(start, text.find('\n', start) - start)));
  };
  return {static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1, line_of(source),
          line_of(mutated(source, mutation))};
}

}  // namespace gavel
