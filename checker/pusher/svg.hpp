// The little of SVG and SMIL that the replay needs.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "checker/pusher/timeline.hpp"

namespace pusher::svg {

struct Point {
  double x = 0;
  double y = 0;
};

// Maps the timeline's moves to seconds. Every animation spans the whole replay, so they stay in step when it repeats.
struct Clock {
  double lead_in = 0;
  double per_move = 0;
  double total = 0;
  bool loops = false;
};

struct Waypoint {
  double time;
  Point point;
};

using Attributes = std::initializer_list<std::pair<std::string_view, std::string>>;

std::string number(double value);
std::string pair(Point point);
std::string escaped(std::string_view text);
std::string element(std::string_view name, Attributes attributes, const std::string& content = "");

// Without animation, both of these look as they do at the end.
std::string shown_during(const Clock& clock, const Lifetime& life, const std::string& content);
std::string moved_along(const Clock& clock, const std::vector<Waypoint>& path, const std::string& content);

}  // namespace pusher::svg
