// Places in a file, as a judge is told of them.
#pragma once

#include <cstddef>
#include <string>

namespace pusher {

// Both count from 1, and columns are bytes.
struct Spot {
  std::size_t line = 1;
  std::size_t column = 1;
};

// Both ends belong to it.
struct Stretch {
  Spot first;
  Spot last;
};

struct Lines {
  std::size_t first = 1;
  std::size_t last = 1;
};

inline std::string place_text(Spot spot) { return std::to_string(spot.line) + ':' + std::to_string(spot.column); }
inline std::string place_text(Stretch stretch) { return place_text(stretch.first) + '-' + place_text(stretch.last); }
inline std::string place_text(Lines lines) { return std::to_string(lines.first) + '-' + std::to_string(lines.last); }

}  // namespace pusher
