#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <string>

namespace gavel {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

struct Bytes {
  std::uint64_t count = 0;

  constexpr std::uint64_t kib() const { return count >> 10; }
  constexpr std::uint64_t mib() const { return count >> 20; }
  constexpr auto operator<=>(const Bytes&) const = default;
  constexpr Bytes operator+(Bytes other) const { return {count + other.count}; }
  constexpr Bytes operator*(std::uint64_t factor) const { return {count * factor}; }
};

constexpr Bytes kib(std::uint64_t count) { return {count << 10}; }
constexpr Bytes mib(std::uint64_t count) { return {count << 20}; }

// "256 MiB", "1.5 KiB", "12 bytes".
std::string to_text(Bytes size);
// "1 s", "0.25 s".
std::string to_text(Seconds time);
// At most four decimals, and no trailing zeros.
std::string to_text(double number);

}  // namespace gavel
