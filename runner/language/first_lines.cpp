#include "runner/language/first_lines.hpp"

#include <algorithm>
#include <optional>

#include "runner/base/code_text.hpp"
#include "runner/base/text.hpp"

namespace gavel {
namespace {

constexpr std::size_t kMostPrefixes = 6;
constexpr std::size_t kLongestPrefix = 2000;
constexpr std::string_view kWholeLibrary = "bits/stdc++.h";

// Returns false where a backslash may join lines, and so move the end of a comment.
bool skip_comments(std::string_view& code) {
  while (true) {
    while (!code.empty() && is_space(code.front())) code.remove_prefix(1);
    const bool block = code.starts_with("/*");
    if (!block && !code.starts_with("//")) return true;
    const std::size_t end = block ? code.find("*/", 2) : code.find_first_of("\r\n");
    if (end == code.npos || contains(code.substr(0, end), "\\") || contains(code.substr(0, end), "?\?/")) return false;
    code.remove_prefix(end + (block ? 2 : 1));
  }
}

bool skip_word(std::string_view& text, std::string_view expected) {
  if (!trim(text).starts_with(expected)) return false;
  text = trim(text).substr(expected.size());
  return true;
}

bool is_made_of(std::string_view text, std::string_view marks) {
  return std::ranges::all_of(text, [&](char c) { return is_word_character(c) || contains(marks, {&c, 1}); });
}

// The source includes it a second time, so it must be one that has a guard.
std::optional<std::string> system_header(std::string_view directive) {
  if (!skip_word(directive, "include") || !skip_word(directive, "<") || !directive.ends_with('>')) return std::nullopt;
  directive.remove_suffix(1);
  const std::string_view stem = directive.substr(0, directive.size() - (directive.ends_with(".h") ? 2 : 0));
  return directive == kWholeLibrary || (!stem.empty() && is_made_of(stem, "")) ? std::optional<std::string>(directive)
                                                                               : std::nullopt;
}

bool is_tuning_pragma(std::string_view directive) {
  return skip_word(directive, "pragma") && skip_word(directive, "GCC") &&
         (skip_word(directive, "optimize") || skip_word(directive, "target")) && is_made_of(directive, " \t\"(),.=-");
}

// C's headers are small, and these come with any other.
bool is_large(const std::string& header) {
  const bool is_cs = header.ends_with(".h") || (header.starts_with('c') && header != "chrono" && header != "complex");
  return header == kWholeLibrary ||
         (!is_cs && !contains(" string utility limits new exception stdexcept ", " " + header + " "));
}

}  // namespace

std::vector<std::string> header_prefixes(std::string_view code, std::string_view named) {
  std::vector<std::string> prefixes;
  std::string lines;
  while (skip_comments(code) && skip_word(code, "#") && prefixes.size() < kMostPrefixes &&
         lines.size() < kLongestPrefix) {
    const std::string_view directive = code.substr(0, std::min(code.find_first_of("\r\n"), code.find("//")));
    code.remove_prefix(directive.size());
    const std::optional<std::string> header = system_header(directive);
    if (!header && !is_tuning_pragma(directive)) break;
    lines += header ? "#include <" + *header + ">\n" : "#" + std::string(trim(directive)) + "\n";
    if (header && (is_large(*header) || header == named)) prefixes.push_back(lines);
    if (header == kWholeLibrary) break;
  }
  return prefixes;
}

}  // namespace gavel
