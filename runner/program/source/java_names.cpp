#include "runner/program/source/java_names.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "runner/base/text.hpp"
#include "runner/program/source/lexer.hpp"

namespace gavel {
namespace {

// The longest that still makes a file name.
constexpr std::size_t kLongestName = 240;

class JavaScanner {
 public:
  explicit JavaScanner(std::string_view code) : tokens_(tokenize(code, kCSyntax)) {}

  JavaNames scan() {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (at(i) == "package" && scopes_.empty()) read_package(i + 1);
      if (at(i) == "public") is_public_ = true;
      if (at(i) == "static") is_static_ = true;
      if (declares_type(i)) declare(at(i + 1));
      if (at(i) == "void" && at(i + 1) == "main" && at(i + 2) == "(") note_main(i + 3);
      if (at(i) == "{") scopes_.push_back(std::exchange(declared_, {}));
      if (at(i) == "}" && !scopes_.empty()) scopes_.pop_back();
      if (at(i) == "(") ++parentheses_;
      if (at(i) == ")") --parentheses_;
      // Braces inside an annotation's arguments do not end the modifiers.
      if (parentheses_ == 0 && (at(i) == "{" || at(i) == "}" || at(i) == ";")) is_public_ = is_static_ = false;
    }
    return names_;
  }

 private:
  std::string_view at(std::size_t index) const { return index < tokens_.size() ? tokens_[index].text : ";"; }
  bool is_word(std::size_t index) const { return index < tokens_.size() && tokens_[index].is_word(); }

  bool declares_type(std::size_t i) const {
    const bool keyword = at(i) == "class" || at(i) == "interface" || at(i) == "enum" ||
                         (at(i) == "record" && (at(i + 2) == "(" || at(i + 2) == "<"));
    return keyword && at(i - 1) != "." && is_word(i + 1) && at(i + 1).size() <= kLongestName;
  }

  void read_package(std::size_t i) {
    if (!package_.empty()) return;
    for (; (at(i) == "." || is_word(i)) && package_.size() < kLongestName; ++i) package_ += at(i);
    package_ += '.';
  }

  void declare(std::string_view name) {
    declared_ = name;
    if (scopes_.empty() && is_public_) names_.public_class = name;
  }

  // Several classes may have a main. A real entry point beats an overload, and the public class or Main beats others.
  void note_main(std::size_t parameters) {
    if (scopes_.empty()) names_.is_compact = true;
    if (scopes_.empty() || scopes_.size() > 8 || std::ranges::find(scopes_, "") != scopes_.end()) return;
    const bool takes_strings = at(parameters) == "String" || at(parameters + 1) == "String" || at(parameters) == "java";
    const std::string name = join({scopes_.begin(), scopes_.end()}, "$");
    const int rank =
        1 + (is_static_ && takes_strings ? 2 : 0) + (name == names_.public_class || name == "Main" ? 1 : 0);
    if (rank <= best_rank_) return;
    best_rank_ = rank;
    names_.main_class = package_ + name;
  }

  std::vector<Token> tokens_;
  std::vector<std::string_view> scopes_;  // for each open brace, the type that it belongs to, or nothing
  std::string_view declared_;
  std::string package_;
  int parentheses_ = 0;
  bool is_public_ = false;
  bool is_static_ = false;
  int best_rank_ = 0;
  JavaNames names_;
};

}  // namespace

JavaNames scan_java(std::string_view code) { return JavaScanner(code).scan(); }

}  // namespace gavel
