#include "runner/base/unicode.hpp"

#include <fmt/core.h>
#include <iconv.h>
#include <utf8proc.h>

#include <cstdint>
#include <cstdlib>
#include <memory>

#include "runner/base/text.hpp"

namespace gavel {
namespace {

struct Character {
  std::string_view bytes;
  std::int32_t code = -1;  // -1 for a byte that is not valid UTF-8
};

Character take_character(std::string_view& text) {
  Character character;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &character.code);
  if (length <= 0) character.code = -1;
  character.bytes = text.substr(0, length > 0 ? length : 1);
  text.remove_prefix(character.bytes.size());
  return character;
}

bool is_unprintable(std::int32_t code) {
  // Joiners are part of ordinary words in several scripts.
  if (code == 0x200C || code == 0x200D) return false;
  const utf8proc_category_t category = utf8proc_category(code);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP || code == 0xFFFE || code == 0xFFFF;
}

std::string escape(const Character& character) {
  if (character.code == '\n') return "\\n";
  if (character.code == '\r') return "\\r";
  if (character.code == '\t') return "\\t";
  if (character.code >= 0x80) return fmt::format("\\u{:04X}", character.code);
  return fmt::format("\\x{:02X}", static_cast<unsigned char>(character.bytes.front()));
}

template <typename Predicate>
std::string escape_if(std::string_view bytes, Predicate must_escape) {
  std::string result;
  result.reserve(bytes.size());
  while (!bytes.empty()) {
    const Character character = take_character(bytes);
    if (character.code < 0 || must_escape(character.code)) {
      result += escape(character);
    } else {
      result += character.bytes;
    }
  }
  return result;
}

std::size_t width_of(const Character& character) { return character.code < 0 ? 1 : utf8proc_charwidth(character.code); }

}  // namespace

bool is_utf8(std::string_view bytes) {
  while (!bytes.empty()) {
    if (take_character(bytes).code < 0) return false;
  }
  return true;
}

std::string valid_utf8(std::string_view bytes) {
  return escape_if(bytes, [](std::int32_t) { return false; });
}

std::string printable(std::string_view bytes) { return escape_if(bytes, is_unprintable); }

std::string printable_lines(std::string_view bytes) {
  return escape_if(replace_all(bytes, "\r\n", "\n"),
                   [](std::int32_t code) { return code != '\n' && code != '\t' && is_unprintable(code); });
}

std::string excerpt(std::string_view bytes, std::size_t columns) {
  // Marks of no width could fill any number of bytes, so those are bounded too.
  const std::string_view start = bytes.substr(0, 8 * columns);
  std::string text = printable(start);
  if (start.size() == bytes.size() && display_width(text) <= columns) return text;
  return std::string(fitting_start(text, columns > 0 ? columns - 1 : 0)) + "…";
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += width_of(take_character(text));
  return width;
}

std::string_view fitting_start(std::string_view text, std::size_t columns) {
  std::size_t length = 0;
  std::size_t width = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const Character character = take_character(rest);
    width += width_of(character);
    if (width > columns) break;
    length += character.bytes.size();
  }
  return text.substr(0, length);
}

std::string fold_text(std::string_view bytes) {
  const std::string text = valid_utf8(bytes);
  utf8proc_uint8_t* mapped = nullptr;
  const int options = UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE | UTF8PROC_STRIPMARK;
  const utf8proc_ssize_t size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                                             &mapped, static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  return size < 0 ? text : std::string(reinterpret_cast<const char*>(mapped), size);
}

std::vector<std::string> folded_words(std::string_view bytes) {
  const std::string text = fold_text(bytes);
  std::vector<std::string> words;
  char before = ' ';
  for (std::size_t at = 0; at < text.size();) {
    utf8proc_int32_t point = 0;
    const auto* start = reinterpret_cast<const utf8proc_uint8_t*>(text.data() + at);
    const auto size = static_cast<std::size_t>(std::max<utf8proc_ssize_t>(
        utf8proc_iterate(start, static_cast<utf8proc_ssize_t>(text.size() - at), &point), 1));
    const char kind = utf8proc_category_string(point)[0];
    if (kind == 'L' || kind == 'N') {
      if (kind != before) words.emplace_back();
      words.back().append(text, at, size);
    }
    before = kind;
    at += size;
  }
  return words;
}

std::optional<std::string> convert_to_utf8(std::string_view bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string input(bytes);
  std::string output(4 * bytes.size(), '\0');
  char* from = input.data();
  char* to = output.data();
  std::size_t unread = input.size();
  std::size_t room = output.size();
  const bool converted = iconv(converter, &from, &unread, &to, &room) != static_cast<std::size_t>(-1);
  iconv_close(converter);
  if (!converted) return std::nullopt;
  output.resize(output.size() - room);
  return output;
}

std::string decode_marked(std::string_view bytes) {
  if (bytes.starts_with(kByteOrderMark)) return std::string(bytes.substr(kByteOrderMark.size()));
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    if (auto text = convert_to_utf8(bytes, "UTF-16")) return std::move(*text);
  }
  return std::string(bytes);
}

}  // namespace gavel
