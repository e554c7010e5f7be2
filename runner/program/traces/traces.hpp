#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Finding the places in a program's source that a runtime, a sanitizer or a compiler names.
namespace gavel {

struct SourcePlace {
  std::size_t file = 0;  // an index into the names that were looked for
  std::uint64_t line = 0;

  auto operator<=>(const SourcePlace&) const = default;
};

// The place of the byte at `offset` in a file's text.
SourcePlace place_at(std::size_t file, std::string_view text, std::size_t offset);

// Each place in one of these files, in the order of the text. An empty name is not looked for.
std::vector<SourcePlace> places_in(std::string_view text, const std::vector<std::string>& files);

// The innermost of them in the trace of the exception or panic that ended a program.
std::optional<SourcePlace> place_of_crash(std::string_view errors, const std::vector<std::string>& files);

// Each word such as 0x4011d5.
std::vector<std::uint64_t> addresses_in(std::string_view text);

struct CompilerWarning {
  // What the compiler would put in place of these bytes of the line.
  struct Fix {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string text;
  };

  SourcePlace place;
  std::string text;    // with plain quotes
  std::string option;  // "-Wreturn-type"
  std::optional<Fix> fix;
};
std::vector<CompilerWarning> warnings_in(std::string_view log, const std::vector<std::string>& files);

// What stands between the first `open` in the text and the next `close`; empty if there is no such thing.
std::string_view text_between(std::string_view text, std::string_view open, std::string_view close);

}  // namespace gavel
