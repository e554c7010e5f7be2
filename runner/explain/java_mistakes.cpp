#include <algorithm>

#include "runner/base/text.hpp"
#include "runner/explain/mend.hpp"
#include "runner/explain/source_parts.hpp"
#include "runner/explain/steps.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostEditsTried = 4;

// No reader can take more from this stream than it needs, and none can close it for the others.
constexpr const char* kByteByByte =
    "new java.io.InputStream() { public int read() throws java.io.IOException { return System.in.read(); } "
    "public int read(byte[] to, int at, int most) throws java.io.IOException { "
    "return System.in.read(to, at, most > 0 ? 1 : 0); } }";

// The edits that a file's tokens call for at the start of `rest`. `before` holds the tokens that precede it.
using Rule = std::optional<Edit> (*)(Tokens before, Tokens rest);

Mend mend_by(const Inquiry& inquiry, Rule rule) {
  Mend mend;
  for (std::size_t file = 0; file < inquiry.code.size(); ++file) {
    const std::vector<Token> tokens = inquiry.code[file].tokens();
    std::size_t edited_up_to = 0;
    for (std::size_t at = 1; at < tokens.size(); ++at) {
      if (tokens[at].offset < edited_up_to) continue;
      std::optional<Edit> edit = rule(Tokens(tokens).first(at), Tokens(tokens).subspan(at));
      if (!edit) continue;
      edit->file = file;
      edited_up_to = edit->offset + edit->length;
      mend.push_back(std::move(*edit));
    }
  }
  return mend;
}

Edit over(Tokens tokens, std::string text) {
  return {0, tokens.front().offset, tokens.back().end() - tokens.front().offset, std::move(text)};
}

std::string text_of(Tokens tokens) {
  return {tokens.front().text.data(), tokens.back().text.data() + tokens.back().text.size()};
}

std::optional<Edit> share_the_input(Tokens, Tokens rest) {
  if (!begins_with(rest, {"System", ".", "in"})) return std::nullopt;
  return over(rest.first(3), kByteByByte);
}

// Only where the reading before it, in the order of the source, is of a single number or word.
std::optional<Edit> skip_the_line_end(Tokens before, Tokens rest) {
  if (!begins_with(rest, {"nextLine", "(", ")"}) || before.back().text != ".") return std::nullopt;
  const auto last_read = std::find_if(before.rbegin(), before.rend(), [](const Token& token) {
    return is_one_of(token.text, "next nextInt nextLong nextDouble nextFloat nextBoolean nextLine");
  });
  const bool is_thrown_away = before.size() > 2 && is_one_of(before[before.size() - 3].text, "; { }");
  if (last_read == before.rend() || last_read->text == "nextLine" || is_thrown_away) return std::nullopt;
  return over(rest.first(1), R"(skip("(?:[ \\t]*\\R)?").nextLine)");
}

bool is_declared(Tokens tokens, std::string_view type, std::string_view name) {
  for (; tokens.size() > 1; tokens = tokens.subspan(1)) {
    if (tokens[0].text != type) continue;
    const Tokens rest = tokens.subspan(begins_with(tokens.subspan(1), {"[", "]"}) ? 3 : 1);
    if (!rest.empty() && rest[0].text == name) return true;
  }
  return false;
}

// The number of tokens in a literal, or in a name with all that is selected from it or called on it.
std::size_t operand_length(Tokens tokens) {
  std::size_t length = 1;
  while (length + 1 < tokens.size() && is_one_of(tokens[length].text, ". ( ["))
    length = tokens[length].text == "." ? length + 2 : closing_bracket(tokens, length) + 1;
  return length;
}

// `a == b` becomes `a .equals(b) == true`, where b looks like a string or like an element of a collection.
std::optional<Edit> compare_by_value(Tokens before, Tokens rest) {
  if (rest.size() < 4 || !is_one_of(rest[0].text, "= !") || rest[1].text != "=") return std::nullopt;
  const Tokens right = rest.subspan(2, operand_length(rest.subspan(2)));
  const bool is_whole = right.size() == 1 || right.back().text == "]";
  const bool is_string = is_whole && (right[0].text.starts_with('"') || is_declared(before, "String", right[0].text));
  const auto gets = [](Tokens tokens) { return has_token(tokens, "get") && tokens.back().text == ")"; };
  const auto left = std::find_if(before.rbegin(), before.rend(),
                                 [](const Token& token) { return is_one_of(token.text, "; { } & | if while ="); });
  const bool is_element = gets(right) && gets(before.last(static_cast<std::size_t>(left - before.rbegin())));
  if (!is_string && !is_element) return std::nullopt;
  return over(rest.first(2 + right.size()),
              ".equals(" + text_of(right) + ") == " + (rest[0].text == "=" ? "true" : "false"));
}

// Whether the name stands within square brackets, where a long may not.
bool is_an_index(Tokens tokens, std::string_view name) {
  std::ptrdiff_t depth = 0;
  return std::ranges::any_of(tokens, [&](const Token& token) {
    if (token.text == "[") ++depth;
    if (token.text == "]") --depth;
    return depth > 0 && token.text == name;
  });
}

// A statement that declares an int declares a long, and reads one.
std::optional<Edit> widen_the_int(Tokens before, Tokens rest) {
  if (rest.size() < 3 || rest[0].text != "int" || !is_one_of(before.back().text, "; { } static final") ||
      !is_one_of(rest[2].text, "= ;") || is_an_index(rest, rest[1].text))
    return std::nullopt;
  const Tokens statement(rest.begin(), std::ranges::find(rest, ";", &Token::text));
  const std::string text = text_of(statement).substr(3);
  return over(statement, "long" + replace_all(replace_all(text, ".nextInt()", ".nextLong()"), "Integer.parseInt",
                                              "Long.parseLong"));
}

// The place is that of the edit without which the others do not cure it.
std::optional<Finding> try_java_mend(Inquiry& inquiry, const Mend& mend, const char* kind, const std::string& text) {
  const Effect effect = try_mend(inquiry, mend);
  if (!cures(effect)) return std::nullopt;
  Finding found{kind, text + " " + cure_in_words(inquiry, effect)};
  for (std::size_t index = 0; index < std::min<std::size_t>(mend.size(), kMostEditsTried) && !found.place; ++index) {
    Mend others = mend;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(index));
    const Effect without = others.empty() ? Effect::none : try_mend(inquiry, others);
    if (without != effect && without != Effect::unknown)
      found.place = place_at(mend[index].file, inquiry.sources[mend[index].file], mend[index].offset);
  }
  return found;
}

std::optional<Edit> note_main(Tokens before, Tokens rest) {
  const bool is_method = rest.size() > 3 && rest[1].text == "(" && is_one_of(before.back().text, "void int");
  if (!is_method) return std::nullopt;
  const Tokens parameters = rest.subspan(2, closing_bracket(rest, 1) - 1);
  const bool takes_arguments = has_token(parameters, "String") && has_token(parameters, "args");
  if (to_lower(rest[0].text) != "main" && !takes_arguments) return std::nullopt;
  return over(rest.first(1), std::string(rest[0].text));
}

// Java itself says that it could not start the program.
std::optional<Finding> find_bad_main(const Inquiry& inquiry) {
  const std::string_view errors = inquiry.plain ? std::string_view(inquiry.plain->outcome.errors) : "";
  const bool lacks_main = errors.starts_with("Error: Main method ") ||
                          errors.starts_with("Error: Could not find or load main class Main\n");
  if (!lacks_main) return std::nullopt;
  const std::string rule = "; Java starts a program at public static void main(String[] args)";
  const Mend methods = mend_by(inquiry, note_main);
  if (methods.size() != 1) return Finding{"main", "it has no main method that Java can start" + rule};
  const Edit& method = methods[0];
  std::string fault = "this main method is not declared in the way that Java needs";
  if (method.text != "main") fault = "this method is named '" + method.text + "', not 'main'";
  if (errors.starts_with("Error: Main method is not static")) fault = "this main method is not static";
  return Finding{"main", fault + rule, place_at(method.file, inquiry.sources[method.file], method.offset)};
}

}  // namespace

std::optional<Finding> find_java_mistake(Inquiry& inquiry) {
  if (!inquiry.variants.source().language->entry_is_class) return std::nullopt;
  if (std::optional<Finding> main = find_bad_main(inquiry)) return main;

  const Mend readers = mend_by(inquiry, share_the_input);
  const std::string_view errors = inquiry.plain ? std::string_view(inquiry.plain->outcome.errors) : "";
  const bool finds_no_input = std::ranges::any_of(std::array{"NoSuchElement", "Stream closed", "null"},
                                                  [&](const char* sign) { return contains(errors, sign); });
  const Effect effect = readers.size() > 1 || finds_no_input ? try_mend(inquiry, readers) : Effect::none;
  if (cures(effect)) {
    return Finding{"second-scanner",
                   "it makes more than one Scanner or reader on System.in, and the first takes the input that the "
                   "next one needs; make only one, and use it everywhere. If they share the input, " +
                       cure_in_words(inquiry, effect),
                   place_at(readers.back().file, inquiry.sources[readers.back().file], readers.back().offset)};
  }
  if (std::optional<Finding> found = try_java_mend(
          inquiry, mend_by(inquiry, skip_the_line_end), "rest-of-line",
          "after a call such as nextInt(), nextLine() gives the empty rest of that line, and not the next "
          "line; if that rest is skipped,"))
    return found;
  if (has_wide_number(inquiry.test.input) || has_wide_number(inquiry.test.answer)) {
    if (std::optional<Finding> found = try_java_mend(inquiry, mend_by(inquiry, widen_the_int), "overflow",
                                                     "a value does not fit in an int; with long in its place"))
      return found;
  }
  return try_java_mend(inquiry, mend_by(inquiry, compare_by_value), "equals",
                       "== and != ask whether two strings or other objects are the same object, and not whether they "
                       "are equal; with equals()");
}

}  // namespace gavel
