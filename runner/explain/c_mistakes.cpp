#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "runner/base/text.hpp"
#include "runner/explain/mend.hpp"
#include "runner/explain/source_parts.hpp"
#include "runner/explain/steps.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostFunctions = 2;

// Each int becomes a long long, and each %d a %lld.
Mend with_wide_ints(const Inquiry& inquiry) {
  static const RE2 conversion(R"((%[-+ 0-9]*)([diu]))");
  Mend mend;
  for (std::size_t file = 0; file < inquiry.code.size(); ++file) {
    const std::vector<Token> tokens = inquiry.code[file].tokens();
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
      std::string text(tokens[at].text);
      if (tokens[at].kind == Token::Kind::literal && RE2::GlobalReplace(&text, conversion, R"(\1ll\2)") > 0)
        mend.push_back(replacing(file, tokens[at], text));
      if (text == "int" && !is_one_of(tokens[at + 1].text, "main argc long") &&
          (at == 0 || !is_one_of(tokens[at - 1].text, "long short define")))
        mend.push_back(replacing(file, tokens[at], "long long"));
    }
  }
  return mend;
}

std::optional<Edit> return_before_end(const Inquiry& inquiry, SourcePlace place, const char* value) {
  std::optional<Edit> edit;
  const std::vector<Block> blocks = blocks_in(inquiry.code.at(place.file), false);
  const auto function = std::ranges::find_if(blocks, [&](const Block& block) {
    return !block.function.empty() && block.first_line <= place.line && place.line <= block.last_line;
  });
  if (function == blocks.end()) return edit;
  for (const Token& token : inquiry.code[place.file].tokens()) {
    if (token.line == function->last_line && token.text == "}")
      edit = {place.file, token.offset, 0, fmt::format("return {};", value)};
  }
  return edit;
}

}  // namespace

std::optional<Finding> find_small_array(Inquiry& inquiry) {
  const std::optional<Screening::Fault>& fault = screening_of(inquiry).fault;
  if (!fault || !fault->place || fault->kind != "out-of-bounds" || contains(fault->text, "index -"))
    return std::nullopt;
  const std::string_view named = text_between(fault->text, "the array '", "'");
  Mend mend;
  std::set<std::string> names;
  for (std::size_t file = 0; file < inquiry.code.size(); ++file) {
    for (const Variable& array : variables_in(inquiry.code[file])) {
      if (array.sizes.empty() || (named.empty() ? !inquiry.mentions(*fault->place, array.name) : array.name != named))
        continue;
      names.insert(array.name);
      const std::string more = array.sizes.size() > 1
                                   ? ") * 2 + 100"
                                   : fmt::format(") * 10 + {}", 1000 + size_of(inquiry.test.input.get()).count);
      for (const auto& [open, close] : array.sizes) {
        mend.push_back({file, open + 1, 0, "("});
        mend.push_back({file, close, 0, more});
      }
    }
  }
  const Effect effect = try_mend(inquiry, mend);
  if (!cures(effect)) return std::nullopt;
  const std::string array = names.size() == 1 ? "the array '" + *names.begin() + "'" : "an array";
  return Finding{"out-of-bounds",
                 "it reaches outside " + array + "; with a larger array " + cure_in_words(inquiry, effect),
                 fault->place};
}

std::optional<Finding> find_small_int(Inquiry& inquiry) {
  const std::vector<Screening::Fault>& overflows = screening_of(inquiry).overflows;
  const bool reads_wide = has_wide_number(inquiry.test.input);
  if (overflows.empty() && !reads_wide && !has_wide_number(inquiry.test.answer)) return std::nullopt;
  const Effect effect = try_mend(inquiry, with_wide_ints(inquiry));
  if (cures(effect)) {
    const std::string proof = "; with long long for every int " + cure_in_words(inquiry, effect);
    const std::string text = "a value does not fit in an int" + proof;
    // Of several overflows, any one may be harmless.
    const auto is_elsewhere = [&](const Screening::Fault& one) { return one.place != overflows[0].place; };
    if (overflows.empty() || reads_wide || std::ranges::any_of(overflows, is_elsewhere))
      return Finding{"overflow", text};
    return Finding{"overflow", overflows[0].text + proof, overflows[0].place, text};
  }
  const auto may_matter = [&](const Screening::Fault& one) {
    return effect != Effect::none || !one.text.starts_with("signed integer overflow") || !one.text.ends_with("'int'");
  };
  const auto overflow = std::ranges::find_if(overflows, may_matter);
  if (overflow == overflows.end() || screening_of(inquiry).fault) return std::nullopt;
  return observed({"overflow", overflow->text, overflow->place, "a value does not fit its type"});
}

std::optional<Finding> find_missing_return(Inquiry& inquiry) {
  const Screening& screening = screening_of(inquiry);
  const bool is_cpp = inquiry.variants.source().language->counts_as("cpp");
  // In C++ the sanitizers stop at such an end. In C it does harm only if the value is used.
  std::vector<SourcePlace> ends;
  if (screening.fault && screening.fault->kind == "missing-return" && screening.fault->place)
    ends.push_back(*screening.fault->place);
  for (const CompilerWarning& warning : screening.warnings) {
    if (!is_cpp && warning.option == "-Wreturn-type" && contains(warning.text, "non-void") &&
        ends.size() < kMostFunctions)
      ends.push_back(warning.place);
  }
  for (const SourcePlace end : ends) {
    for (const char* value : {is_cpp ? "{}" : "0", "1"}) {
      const std::optional<Edit> edit = return_before_end(inquiry, end, value);
      const Effect effect = edit ? try_mend(inquiry, {*edit}) : Effect::unknown;
      if (!edit || !cures(effect)) continue;
      return Finding{"missing-return",
                     "a function ends here without returning a value; with a return " + cure_in_words(inquiry, effect),
                     place_at(edit->file, inquiry.sources[edit->file], edit->offset)};
    }
  }
  return std::nullopt;
}

}  // namespace gavel
