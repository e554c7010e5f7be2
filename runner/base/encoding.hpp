#pragma once

#include <string>
#include <string_view>

// Turning bytes into text: sources, test data, rosters and file names alike.
namespace gavel {

inline constexpr const char* kWestern = "WINDOWS-1252";
inline constexpr const char* kChinese = "GB18030";
// In place of an encoding's name: bytes that are not Unicode stay as they are.
inline constexpr const char* kNoEncoding = "none";

struct Decoded {
  std::string text;           // UTF-8 without a byte-order mark, unless the bytes are no text or were to be kept
  std::string encoding;       // that it was converted from; empty if it was not
  std::string guess;          // the detector's, of any script; empty if none was needed
  bool is_uncertain = false;  // the text rests on a guess that may well be wrong
};

// Bytes that are not Unicode are read in the encoding that is `named`. If that is empty or does not fit, uchardet tells
// whether they are Western or Chinese.
Decoded decode_text(std::string_view bytes, const std::string& named = {});

// Whether the bytes are not UTF-8, or may be so only by chance, as those of 谢伟 in GBK are.
bool may_be_legacy(std::string_view bytes);

// Whether some byte beyond ASCII stands next to an ASCII letter, as nearly every Western one does.
bool touches_a_word(std::string_view bytes);

bool is_ascii(std::string_view bytes);

// Throws an InputError unless the name is empty, kNoEncoding or one that iconv knows.
void require_known_encoding(const std::string& name);

}  // namespace gavel
