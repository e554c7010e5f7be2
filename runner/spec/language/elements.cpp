#include "runner/spec/language/elements.hpp"

namespace gavel::spec {
namespace {

std::string key_of(const Elements::Index& index) {
  return index.position < 0 ? index.key : std::to_string(index.position);
}

}  // namespace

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
  if (index.pair >= 0) {
    const Cell* cell = pairs_.find(index.pair);
    return value_in(cell == nullptr ? kEmpty : *cell);
  }
  const auto position = static_cast<std::size_t>(index.position);
  if (position < dense_.size() && dense_[position] != kEmpty) return value_in(dense_[position]);
  const auto found = sparse_.empty() ? sparse_.end() : sparse_.find(key_of(index));
  return found == sparse_.end() ? Value() : found->second;
}

void Elements::put(const Index& index, const Value& value) {
  constexpr std::size_t kLargestGap = 16;
  if (index.pair >= 0) return fill(pairs_[index.pair], value);
  const auto position = static_cast<std::size_t>(index.position);
  if (!sparse_.empty()) sparse_.erase(key_of(index));
  if (position < dense_.size() + kLargestGap) {
    while (position >= dense_.size()) dense_.push_back(kEmpty);
    fill(dense_[position], value);
  } else if (value.exists()) {
    sparse_.emplace(key_of(index), value);
  }
}

std::size_t Elements::for_each(const std::function<void(const Index&, const Value&)>& visit) const {
  const auto visit_cell = [&](const Index& index, Cell cell) {
    const Value value = value_in(cell);
    if (value.exists()) visit(index, value);
    return value.exists();
  };
  std::size_t places = dense_.size() + sparse_.size();
  for (std::size_t i = 0; i < dense_.size(); ++i) visit_cell({static_cast<std::int64_t>(i)}, dense_[i]);
  pairs_.for_each([&](std::int64_t pair, Cell cell) { places += visit_cell({-1, pair}, cell) ? 1 : 0; });
  for (const auto& [key, value] : sparse_) {
    const bool is_position = key.find_first_not_of("0123456789") == std::string::npos;
    visit(is_position ? Index{std::stoll(key)} : Index{-1, -1, key}, value);
  }
  return places;
}

}  // namespace gavel::spec
