#pragma once

#include "runner/classroom/intake/names.hpp"

namespace gavel {

// The layout of those whose files were named by a pattern.
inline constexpr std::string_view kPatternLayout = "names by a pattern";

// How a platform names what it exports, such as "{id} - {name} - {time} - {file}". docs/classes.md has the fields.
class NamePattern {
 public:
  // Throws an InputError.
  explicit NamePattern(std::string_view text);

  // A folder's name may end before the pattern's last {file}.
  std::optional<PlatformName> match(std::string_view name, bool is_folder) const;

 private:
  struct Piece {
    std::string field;
    std::string after;  // the text up to the next field
  };
  struct Search;

  std::string start_;
  std::vector<Piece> pieces_;
};

// Those that are tried unasked, as no other name fits them by chance.
const std::vector<NamePattern>& usual_name_patterns();

}  // namespace gavel
