#include "runner/base/units.hpp"

#include <fmt/core.h>

#include <cmath>

namespace gavel {

std::string to_text(double number) {
  std::string text = fmt::format("{:.4f}", number);
  if (!std::isfinite(number)) return text;
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

std::string to_text(Bytes size) {
  if (size < kib(1)) return fmt::format("{} bytes", size.count);
  const bool large = size >= mib(1);
  const double units = static_cast<double>(size.count) / static_cast<double>((large ? mib(1) : kib(1)).count);
  return to_text(std::round(units * 10) / 10) + (large ? " MiB" : " KiB");
}

std::string to_text(Seconds time) { return to_text(std::round(time.count() * 1000) / 1000) + " s"; }

}  // namespace gavel
