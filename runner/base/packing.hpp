#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <tuple>
#include <variant>

#include "runner/base/error.hpp"
#include "runner/base/units.hpp"

// Plain values as MessagePack. This header is heavy: include it in source files only.
//
// A struct takes part through a function `members(value)` in its namespace, which ties its members for both directions.
namespace gavel {

template <typename Value, typename Type>
concept Like = std::same_as<std::remove_const_t<Value>, Type>;

// Defines that function for all of a struct's members. It does not compile if one is missing from the list.
#define GAVEL_MEMBERS(Type, ...)         \
  auto members(Like<Type> auto& value) { \
    auto& [__VA_ARGS__] = value;         \
    return std::tie(__VA_ARGS__);        \
  }

namespace packing {

using Tree = nlohmann::json;
struct Malformed : std::exception {};

template <typename Value>
concept Scalar = std::is_arithmetic_v<Value> || std::is_enum_v<Value> || std::same_as<Value, std::string>;
template <typename Value>
concept Optional = requires(Value value) { value.has_value(); };
template <typename Value>
concept Shared = requires { typename Value::element_type; };
template <typename Value>
concept Tuple = requires { std::tuple_size<Value>::value; };
template <typename Value>
concept Variant = requires { std::variant_size<Value>::value; };

// Makes the variant hold a fresh value of the type with this index. False if it has no such type.
template <typename... Types>
bool choose_type(std::variant<Types...>& value, std::size_t index) {
  if (index >= sizeof...(Types)) return false;
  value = std::array{std::variant<Types...>(Types())...}[index];
  return true;
}

template <typename Value>
Tree to_tree(const Value& value) {
  if constexpr (Scalar<Value>) {
    return value;
  } else if constexpr (std::same_as<Value, std::filesystem::path>) {
    return value.native();
  } else if constexpr (std::same_as<Value, Seconds>) {
    return value.count();
  } else if constexpr (std::same_as<Value, Bytes>) {
    return value.count;
  } else if constexpr (Optional<Value> || Shared<Value>) {
    return value ? to_tree(*value) : Tree();
  } else if constexpr (std::ranges::range<Value>) {
    Tree items = Tree::array();
    for (const auto& item : value) items.push_back(to_tree(item));
    return items;
  } else if constexpr (Tuple<Value>) {
    return std::apply([](const auto&... parts) { return Tree(Tree::array_t{to_tree(parts)...}); }, value);
  } else if constexpr (Variant<Value>) {
    return Tree::array_t{value.index(), std::visit([](const auto& held) { return to_tree(held); }, value)};
  } else if constexpr (std::is_empty_v<Value>) {
    return {};
  } else {
    return to_tree(members(value));
  }
}

template <typename Value>
void from_tree(const Tree& tree, Value& value) {
  if constexpr (Scalar<Value>) {
    tree.get_to(value);
  } else if constexpr (std::same_as<Value, std::filesystem::path>) {
    value = tree.get<std::string>();
  } else if constexpr (std::same_as<Value, Seconds>) {
    value = Seconds(tree.get<double>());
  } else if constexpr (std::same_as<Value, Bytes>) {
    tree.get_to(value.count);
  } else if constexpr (Optional<Value>) {
    value.reset();
    if (!tree.is_null()) from_tree(tree, value.emplace());
  } else if constexpr (Shared<Value>) {
    if (tree.is_null()) return;
    const auto made = std::make_shared<std::remove_const_t<typename Value::element_type>>();
    from_tree(tree, *made);
    value = made;
  } else if constexpr (requires { typename Value::mapped_type; }) {
    for (const Tree& pair : tree) from_tree(pair.at(1), value[pair.at(0).get<std::string>()]);
  } else if constexpr (std::ranges::range<Value>) {
    value.resize(tree.size());
    for (std::size_t index = 0; index < value.size(); ++index) from_tree(tree.at(index), value[index]);
  } else if constexpr (Tuple<Value>) {
    std::size_t next = 0;
    std::apply([&](auto&... parts) { (from_tree(tree.at(next++), parts), ...); }, value);
  } else if constexpr (Variant<Value>) {
    if (!choose_type(value, tree.at(0).get<std::size_t>())) throw Malformed();
    std::visit([&](auto& held) { from_tree(tree.at(1), held); }, value);
  } else if constexpr (!std::is_empty_v<Value>) {
    auto parts = members(value);
    from_tree(tree, parts);
  }
}

}  // namespace packing

// Equal values give equal bytes, on every platform. Strings may hold any bytes.
template <typename Value>
std::string pack(const Value& value) {
  std::string bytes;
  packing::Tree::to_msgpack(packing::to_tree(value), bytes);
  return bytes;
}

// Fills a fresh value. For bytes that pack() did not make of its type, throws a JudgeError with the `complaint`.
template <typename Value>
void unpack(std::string_view bytes, Value&& value, const char* complaint) {
  try {
    packing::from_tree(packing::Tree::from_msgpack(bytes), value);
  } catch (const packing::Tree::exception&) {
    throw JudgeError(complaint);
  } catch (const packing::Malformed&) {
    throw JudgeError(complaint);
  }
}

// Calls `visit` for every value of the `Wanted` type that pack() would come across.
template <typename Wanted, typename Value>
void for_each_packed(Value& value, const std::function<void(Wanted&)>& visit) {
  const auto descend = [&](auto&... parts) { (for_each_packed<Wanted>(parts, visit), ...); };
  if constexpr (std::same_as<Value, Wanted>) {
    visit(value);
  } else if constexpr (packing::Scalar<std::remove_const_t<Value>> || std::is_empty_v<Value> ||
                       std::same_as<Value, Seconds> || std::same_as<Value, Bytes>) {
    return;
  } else if constexpr (packing::Optional<Value>) {
    if (value) descend(*value);
  } else if constexpr (std::ranges::range<Value>) {
    std::ranges::for_each(value, descend);
  } else if constexpr (packing::Tuple<Value>) {
    std::apply(descend, value);
  } else if constexpr (packing::Variant<Value>) {
    std::visit(descend, value);
  } else {
    std::apply(descend, members(value));
  }
}

}  // namespace gavel
