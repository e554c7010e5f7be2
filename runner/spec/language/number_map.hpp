#pragma once

#include <chrono>
#include <cstdint>
#include <utility>
#include <vector>

namespace gavel::spec {

// A hash table from numbers to numbers, in one block of memory. With a node for each entry, as std::unordered_map has,
// a permutation takes four times as long to write.
class NumberMap {
 public:
  // Null if it has none.
  const std::int64_t* find(std::int64_t key) const {
    if (entries_.empty()) return nullptr;
    const Entry& entry = entries_[place_of(key)];
    return entry.first == kUnused ? nullptr : &entry.second;
  }

  // The key is any number but the lowest.
  std::int64_t& operator[](std::int64_t key) {
    if (2 * used_ >= entries_.size()) {
      const std::size_t size = entries_.empty() ? 8 : 4 * entries_.size();
      for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(size, {kUnused, 0}))) {
        if (entry.first != kUnused) entries_[place_of(entry.first)] = entry;
      }
    }
    Entry& entry = entries_[place_of(key)];
    used_ += std::exchange(entry.first, key) == kUnused ? 1 : 0;
    return entry.second;
  }

  template <typename Visit>
  void for_each(const Visit& visit) const {
    for (const Entry& entry : entries_) {
      if (entry.first != kUnused) visit(entry.first, entry.second);
    }
  }

 private:
  using Entry = std::pair<std::int64_t, std::int64_t>;
  static constexpr std::int64_t kUnused = INT64_MIN;

  std::size_t place_of(std::int64_t key) const {
    // So that no output can be made of numbers that all fall in one place. No result depends on it.
    static const std::uint64_t kSalt = std::chrono::steady_clock::now().time_since_epoch().count();
    const std::uint64_t bits = (static_cast<std::uint64_t>(key) + kSalt) * 0x9e3779b97f4a7c15;
    std::size_t place = (bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15 >> 32;
    for (place &= entries_.size() - 1; entries_[place].first != key && entries_[place].first != kUnused;) {
      place = (place + 1) & (entries_.size() - 1);
    }
    return place;
  }

  std::vector<Entry> entries_;
  std::size_t used_ = 0;
};

}  // namespace gavel::spec
