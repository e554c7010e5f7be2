// For the fuzz targets: what must hold between a puzzle's two readers and its writer, on any text.
#pragma once

#include <algorithm>
#include <cassert>
#include <optional>
#include <string>
#include <string_view>

#include "checker/common/number.hpp"
#include "checker/common/strict_reader.hpp"

namespace gavel {

struct InputFormat {
  // Reads leniently, and writes in the exact layout.
  std::string (*rewrite)(std::string_view text);
  void (*validate)(StrictReader& reader);
  // Whether an input that can be read also keeps the rules that only test data is held to.
  bool (*is_fit_for_a_test)(std::string_view text) = [](std::string_view) { return true; };
};

// A message is one printable line, and blames a line of the text.
inline void check_message(std::string_view message, std::string_view text) {
  constexpr std::string_view kStart = "line ";
  assert(message.starts_with(kStart));
  assert(std::ranges::all_of(message, [](char c) { return c >= ' ' && c <= '~'; }));
  const auto line = parse_integer<long>(message.substr(kStart.size(), message.find(':') - kStart.size()));
  assert(line && *line >= 1 && *line <= 1 + std::ranges::count(text, '\n'));
}

inline std::optional<std::string> rewritten(const InputFormat& format, std::string_view text) {
  try {
    return format.rewrite(text);
  } catch (const InputError& error) {
    check_message(error.what(), text);
    return std::nullopt;
  }
}

inline bool is_valid(const InputFormat& format, std::string_view text) {
  try {
    StrictReader reader(text);
    format.validate(reader);
    reader.expect_end();
    return true;
  } catch (const InputError& error) {
    check_message(error.what(), text);
    return false;
  }
}

inline void check_readers(const InputFormat& format, std::string_view text) {
  const std::optional<std::string> exact = rewritten(format, text);
  // The validator passes just what the writer would write.
  assert(is_valid(format, text) == (exact == text && format.is_fit_for_a_test(text)));
  if (!exact) return;
  assert(rewritten(format, *exact) == exact);
  assert(is_valid(format, *exact) == format.is_fit_for_a_test(text));

  std::string from_windows = "\xEF\xBB\xBF";
  for (const char c : *exact) from_windows += c == '\n' ? std::string(" \r\n") : std::string(1, c);
  assert(rewritten(format, from_windows) == exact);
}

}  // namespace gavel
