#include "runner/report/file_names.hpp"

#include <utf8proc.h>

#include <cstdlib>

#include "runner/base/hash.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

constexpr std::size_t kLongestStem = 120;
constexpr std::size_t kHashDigits = 12;

// Windows gives these names to devices.
bool is_reserved(const std::string& stem) {
  const std::string name = to_lower(stem);
  if (name.size() == 4 && is_digit(name[3])) return name.starts_with("com") || name.starts_with("lpt");
  return name == "con" || name == "prn" || name == "aux" || name == "nul";
}

// Letters of any script and digits stay. Whatever lies between them becomes one hyphen.
std::string stem_of(const Standing& standing) {
  std::string stem;
  for (const char c : printable(with_id(standing.name, standing.id))) {
    if (stem.size() >= kLongestStem && (c & 0xC0) != 0x80) break;
    if ((c & 0x80) != 0 || c == '_' || is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'z')) {
      stem += c;
    } else if (!stem.empty() && stem.back() != '-') {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() || is_reserved(stem) ? "_" + stem : stem;
}

// The pages get copied to systems that ignore letter case and how accents are encoded.
std::string folded(const std::string& name) {
  const std::string text = valid_utf8(name);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> result(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return result ? reinterpret_cast<const char*>(result.get()) : text;
}

}  // namespace

// Names that clash get a hash, and not a number: a later grading must never give one's file name to the other.
std::vector<std::string> file_names(const std::vector<Standing>& standings, const std::string& extension,
                                    const std::vector<std::string>& taken) {
  std::map<std::string, int> uses;
  for (const std::string& name : taken) ++uses[folded(name)];
  for (const Standing& standing : standings) ++uses[folded(stem_of(standing) + extension)];
  std::vector<std::string> names;
  for (const Standing& standing : standings) {
    std::string stem = stem_of(standing);
    if (uses[folded(stem + extension)] > 1) {
      stem += "." + Fingerprint().add(standing.name).add(standing.id).finish().substr(0, kHashDigits);
    }
    names.push_back(stem + extension);
  }
  return names;
}

}  // namespace gavel
