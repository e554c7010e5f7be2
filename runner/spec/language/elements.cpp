#include "runner/spec/language/elements.hpp"

namespace gavel::spec {

Value Elements::value_in(Cell cell) const {
  if (cell == kEmpty) return {};
  return cell < Integer::kLarge ? Value(Integer(cell)) : others_[cell - Integer::kLarge];
}

void Elements::fill(Cell& cell, const Value& value) {
  if (cell >= Integer::kLarge) {
    others_[cell - Integer::kLarge] = value;
  } else if (value.is_small_integer() || !value.exists()) {
    cell = value.exists() ? value.number.clamped() : kEmpty;
  } else {
    cell = Integer::kLarge + static_cast<Cell>(others_.size());
    others_.push_back(value);
  }
}

Value Elements::at(const Index& index) const {
  const auto position = static_cast<std::size_t>(index.position);
  if (position < dense_.size() && dense_[position] != kEmpty) return value_in(dense_[position]);
  if (!index.key.empty()) return by_key_.count(index.key) > 0 ? by_key_.at(index.key) : Value();
  const Cell* cell = index.pair >= 0 ? pairs_.find(index.pair) : scattered_.find(index.position);
  return value_in(cell == nullptr ? kEmpty : *cell);
}

void Elements::put(const Index& index, const Value& value) {
  constexpr std::size_t kLargestGap = 16;
  const auto position = static_cast<std::size_t>(index.position);
  if (!index.key.empty()) {
    by_key_.erase(index.key);
    if (value.exists()) by_key_.emplace(index.key, value);
  } else if (index.pair >= 0) {
    fill(pairs_[index.pair], value);
  } else if (position >= dense_.size() + kLargestGap) {
    fill(scattered_[index.position], value);
  } else {
    if (scattered_.find(index.position) != nullptr) scattered_[index.position] = kEmpty;
    while (position >= dense_.size()) dense_.push_back(kEmpty);
    fill(dense_[position], value);
  }
}

std::size_t Elements::for_each(const std::function<void(const Index&, const Value&)>& visit) const {
  const auto visit_cell = [&](const Index& index, Cell cell) {
    const Value value = value_in(cell);
    if (value.exists()) visit(index, value);
    return value.exists();
  };
  std::size_t places = dense_.size() + by_key_.size();
  for (std::size_t i = 0; i < dense_.size(); ++i) visit_cell({static_cast<std::int64_t>(i)}, dense_[i]);
  pairs_.for_each([&](std::int64_t pair, Cell cell) { places += visit_cell({-1, pair}, cell) ? 1 : 0; });
  scattered_.for_each([&](std::int64_t position, Cell cell) { places += visit_cell({position}, cell) ? 1 : 0; });
  for (const auto& [key, value] : by_key_) visit({-1, -1, key}, value);
  return places;
}

}  // namespace gavel::spec
