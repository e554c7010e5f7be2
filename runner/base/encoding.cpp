#include "runner/base/encoding.hpp"

#include <uchardet.h>

#include <algorithm>
#include <functional>
#include <memory>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

bool is_high_byte(char c) { return static_cast<unsigned char>(c) >= 0x80; }
bool is_ascii_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
bool holds_nul(std::string_view bytes) { return bytes.find('\0') != bytes.npos; }

// uchardet is made for pages of prose. So it gets the words that are not ASCII, without the code and the numbers around
// them, as often as it takes to fill a page.
std::string as_page_of_words(std::string_view bytes) {
  constexpr std::size_t kPage = 2000;
  const auto is_in_word = [](char c) { return is_high_byte(c) || is_ascii_letter(c); };
  std::string words;
  for (const auto* at = bytes.begin(); at != bytes.end() && words.size() < 32 * kPage;) {
    const std::string_view word(at, std::find_if_not(at, bytes.end(), is_in_word));
    if (!is_ascii(word)) words.append(word).push_back(' ');
    at += std::max<std::size_t>(word.size(), 1);
  }
  std::string page = words;
  while (!words.empty() && page.size() < kPage) page += words;
  return page;
}

std::string detect_encoding(std::string_view bytes) {
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  const std::string page = as_page_of_words(bytes);
  uchardet_handle_data(detector.get(), page.data(), page.size());
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

// A few words do not tell one Latin alphabet from another, nor Chinese from the other scripts.
const char* usual_encoding_like(const std::string& guess) {
  static const std::vector<std::string> latin = split_words(
      "ISO-8859-1 ISO-8859-2 ISO-8859-3 ISO-8859-4 ISO-8859-9 ISO-8859-10 ISO-8859-13 ISO-8859-15 ISO-8859-16 "
      "WINDOWS-1250 WINDOWS-1252 WINDOWS-1257 WINDOWS-1258 IBM852 IBM865 MAC-CENTRALEUROPE");
  return std::ranges::count(latin, guess) > 0 ? kWestern : kChinese;
}

// Nearly any bytes are valid as UTF-16, so without a mark the text must be ASCII, or end its line as no other does.
Decoded decode_wide(std::string_view bytes) {
  for (const char* encoding : {"UTF-16LE", "UTF-16BE"}) {
    const std::optional<std::string> text = convert_to_utf8(bytes, encoding);
    const auto is_control = [](char c) { return !is_high_byte(c) && c < ' ' && !is_space(c); };
    if (!text || std::ranges::any_of(*text, is_control)) continue;
    const bool is_mostly_ascii = 4 * std::ranges::count_if(*text, std::not_fn(is_high_byte)) > std::ssize(bytes);
    if (is_mostly_ascii || (bytes.ends_with('\0') && text->ends_with('\n'))) return {*text, encoding};
  }
  return {std::string(bytes)};
}

}  // namespace

Decoded decode_text(std::string_view bytes, const std::string& named) {
  std::string text = decode_marked(bytes);
  if (holds_nul(text)) return decode_wide(text);
  if (named == kNoEncoding || (named == kChinese ? !may_be_legacy(text) : is_utf8(text))) return {std::move(text)};
  if (auto converted = named.empty() ? std::nullopt : convert_to_utf8(text, named))
    return {std::move(*converted), named};
  if (is_utf8(text)) return {std::move(text)};

  const std::string guess = detect_encoding(text);
  for (const char* encoding : {usual_encoding_like(guess), kWestern}) {
    // Only Chinese has enough characters for a wrong guess to be unlikely.
    if (auto converted = convert_to_utf8(text, encoding))
      return {std::move(*converted), encoding, guess, guess != kChinese || guess != encoding};
  }
  // This differs from the Western encoding in having a character for every byte.
  return {convert_to_utf8(text, "ISO-8859-1").value_or(text), "ISO-8859-1", guess, true};
}

bool may_be_legacy(std::string_view bytes) {
  if (is_ascii(bytes)) return false;
  // By chance they read as two-byte letters that are apart from any word.
  const auto starts_longer_character = [](char c) { return static_cast<unsigned char>(c) >= 0xE0; };
  return !is_utf8(bytes) || (std::ranges::none_of(bytes, starts_longer_character) && !touches_a_word(bytes));
}

bool touches_a_word(std::string_view bytes) {
  const auto meet = [](char a, char b) {
    return (is_ascii_letter(a) && is_high_byte(b)) || (is_high_byte(a) && is_ascii_letter(b));
  };
  return std::ranges::adjacent_find(bytes, meet) != bytes.end();
}

bool is_ascii(std::string_view bytes) { return std::ranges::none_of(bytes, is_high_byte); }

void require_known_encoding(const std::string& name) {
  if (name.empty() || name == kNoEncoding || convert_to_utf8("", name)) return;
  throw InputError("--encoding: '" + name +
                   "' is no known encoding; try GB18030, BIG5, SHIFT_JIS, EUC-KR, WINDOWS-1252 or none");
}

}  // namespace gavel
