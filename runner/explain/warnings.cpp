#include <algorithm>
#include <csignal>

#include "runner/base/unicode.hpp"
#include "runner/explain/inquiry.hpp"
#include "runner/program/source/lexer.hpp"

namespace gavel {
namespace {

// Types that printf and scanf cannot tell apart get the same word.
std::string as_passed(std::string_view type) {
  const std::string pointer = contains(type, "*") ? "*" : "";
  for (const char* base : {"long double", "double", "float", "char", "short", "long"}) {
    if (contains(type, base)) return base + pointer;
  }
  return (contains(type, "size_t") || contains(type, "64_t") ? "long" : "int") + pointer;
}

// "format '%d' expects argument of type 'int', but argument 2 has type 'll' {aka 'long long int'}"
bool is_harmful_format(std::string_view text) {
  if (contains(text, "expects a matching")) return true;
  const std::string_view expected = text_between(text, "expects argument of type '", "'");
  const std::size_t has = text.find("has type '");
  if (expected.empty() || has == text.npos) return false;
  const std::string_view given = text.substr(has);
  // A length that is printed with %d is small.
  if (as_passed(expected) == "int" && contains(given, "long unsigned int") && !contains(given, "long long"))
    return false;
  return as_passed(expected) != as_passed(given);
}

// Most functions that the compiler doubts do return in every case, so a trap is put before the closing brace.
bool reaches_end(const Inquiry& inquiry, SourcePlace brace) {
  std::string source = inquiry.sources().at(brace.file);
  std::optional<std::size_t> end;
  for (const Token& token : tokenize(source, kCSyntax)) {
    if (token.line == brace.line && token.text == "}") end = token.offset;
  }
  if (!end) return false;
  SolutionSource trapped = inquiry.variants.source();
  trapped.source.files[brace.file].content = source.insert(*end, "__builtin_trap();");
  const std::optional<TestRun> run = Variants(trapped).run(inquiry.with_time(1), inquiry.test, {}, 1);
  return run && (run->outcome.signal == SIGILL || run->outcome.signal == SIGTRAP);
}

}  // namespace

std::optional<Finding> find_windows_format(const Inquiry& inquiry) {
  if (!inquiry.variants.has("zero")) return std::nullopt;
  SolutionSource mended = inquiry.variants.source();
  const std::vector<std::string> sources = inquiry.sources();
  std::optional<SourcePlace> place;
  for (std::size_t file = 0; file < sources.size(); ++file) {
    const std::string code = without_comments(sources[file], kCSyntax).text;
    const std::size_t at = code.find("%I64");
    if (at == code.npos) continue;
    if (!place) place = place_at(file, code, at);
    mended.source.files[file].content = replace_all(sources[file], "%I64", "%ll");
  }
  if (!place) return std::nullopt;
  const std::optional<TestRun> run = Variants(mended).run(inquiry.with_time(1), inquiry.test, {}, 1);
  if (!run || run->result.verdict != Verdict::AC) return std::nullopt;
  return Finding{"format", "%I64d and its kin work only on Windows; with %lld the program passes this test", place};
}

std::optional<Finding> find_harmful_warning(const Inquiry& inquiry, std::optional<SourcePlace> only_at) {
  if (!inquiry.variants.has("zero")) return std::nullopt;
  for (const CompilerWarning& warning : inquiry.variants.warnings(inquiry.with_time(1), {"zero"})) {
    if (only_at && warning.place != only_at) continue;
    if (warning.option.starts_with("-Wformat") && is_harmful_format(warning.text))
      return Finding{"format", excerpt(warning.text, 200) + "; that may be why it fails", warning.place};
    if (only_at || warning.option != "-Wreturn-type") continue;
    // In C that does harm only if the value is used, which the warning does not say.
    if (contains(warning.text, "no return statement") ||
        (contains(warning.text, "control reaches end") && reaches_end(inquiry, warning.place))) {
      return Finding{"missing-return", "this function ends without returning a value, which may be why it fails",
                     warning.place};
    }
  }
  return std::nullopt;
}

}  // namespace gavel
