#include "checker/pusher/svg.hpp"

#include <array>
#include <cstdio>

namespace pusher::svg {
namespace {

std::string key_time(const Clock& clock, double time) {
  return number((clock.lead_in + time * clock.per_move) / clock.total);
}

std::string repeat_count(const Clock& clock) { return clock.loops ? "indefinite" : "1"; }

}  // namespace

std::string number(double value) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.5g", value);
  return text.data();
}

std::string pair(Point point) { return number(point.x) + ' ' + number(point.y); }

std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '&' || c == '<' || c == '>') {
      result += "&#" + std::to_string(c) + ';';
    } else {
      result += c;
    }
  }
  return result;
}

std::string element(std::string_view name, Attributes attributes, const std::string& content) {
  std::string text = '<' + std::string(name);
  for (const auto& [key, value] : attributes) text += ' ' + std::string(key) + "=\"" + value + '"';
  return content.empty() ? text + "/>" : text + '>' + content + "</" + std::string(name) + '>';
}

std::string shown_during(const Clock& clock, const Lifetime& life, const std::string& content) {
  if (!life.from && !life.until) return content + '\n';
  std::string values = life.from ? "0;1" : "1";
  std::string times = life.from ? "0;" + key_time(clock, *life.from) : "0";
  if (life.until) {
    values += ";0";
    times += ';' + key_time(clock, *life.until);
  }
  const std::string animation = element("animate", {{"attributeName", "opacity"},
                                                    {"calcMode", "discrete"},
                                                    {"values", values},
                                                    {"keyTimes", times},
                                                    {"dur", number(clock.total) + 's'},
                                                    {"repeatCount", repeat_count(clock)}});
  return element("g", {{"opacity", life.until ? "0" : "1"}}, animation + content) + '\n';
}

std::string moved_along(const Clock& clock, const std::vector<Waypoint>& path, const std::string& content) {
  std::string animation;
  if (path.size() > 1) {
    std::string values = pair(path.front().point) + ';';
    std::string times = "0;";
    for (const Waypoint& waypoint : path) {
      values += pair(waypoint.point) + ';';
      times += key_time(clock, waypoint.time) + ';';
    }
    animation = element("animateTransform", {{"attributeName", "transform"},
                                             {"type", "translate"},
                                             {"values", values + pair(path.back().point)},
                                             {"keyTimes", times + '1'},
                                             {"dur", number(clock.total) + 's'},
                                             {"repeatCount", repeat_count(clock)}});
  }
  return element("g", {{"transform", "translate(" + pair(path.back().point) + ')'}}, animation + content);
}

}  // namespace pusher::svg
