#include "runner/judge/records.hpp"

#include <cstring>
#include <type_traits>

#include "runner/base/error.hpp"
#include "runner/store/fields.hpp"

namespace gavel {
namespace {

// One list of members serves for both directions.
template <typename Value, typename Visit>
void for_members(Value& value, Visit visit) {
  using Type = std::remove_const_t<Value>;
  if constexpr (std::is_same_v<Type, TestResult>) {
    visit(value.verdict, value.message, value.brief, value.score, value.cpu, value.wall, value.memory);
  } else if constexpr (std::is_same_v<Type, BuildRecord>) {
    visit(value.error, value.log);
  } else if constexpr (std::is_same_v<Type, Evidence>) {
    auto& [input, output, answer, errors, detail, pictures, picture_fault] = value;
    visit(input, output, answer, errors, detail, pictures, picture_fault);
  } else if constexpr (std::is_same_v<Type, Excerpt>) {
    auto& [file_size, first_line, before, mark, after, marked, continues] = value;
    visit(file_size, first_line, before, mark, after, marked, continues);
  } else {
    auto& [name, media_type, bytes] = value;
    visit(name, media_type, bytes);
  }
}

template <typename Value>
std::string pack(const Value& value) {
  std::string packed;
  if constexpr (std::is_same_v<Value, std::string>) {
    packed = value;
  } else if constexpr (std::is_trivially_copyable_v<Value>) {
    packed.assign(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (requires { value.has_value(); }) {
    if (value) add_field(packed, pack(*value));
  } else if constexpr (requires { value.begin(); }) {
    for (const auto& item : value) add_field(packed, pack(item));
  } else {
    for_members(value, [&](const auto&... members) { (add_field(packed, pack(members)), ...); });
  }
  return packed;
}

void require(bool well_formed) {
  if (!well_formed) throw JudgeError("a stored result is malformed: run gavel cache --clear");
}

template <typename Value>
void unpack(std::string_view packed, Value& value) {
  if constexpr (std::is_same_v<Value, std::string>) {
    value = packed;
  } else if constexpr (std::is_trivially_copyable_v<Value>) {
    require(packed.size() == sizeof value);
    std::memcpy(static_cast<void*>(&value), packed.data(), sizeof value);
  } else if constexpr (requires { value.has_value(); }) {
    for (const std::string_view field : split_fields(packed)) unpack(field, value.emplace());
  } else if constexpr (requires { value.begin(); }) {
    for (const std::string_view field : split_fields(packed)) unpack(field, value.emplace_back());
  } else {
    const std::vector<std::string_view> fields = split_fields(packed);
    for_members(value, [&](auto&... members) {
      require(fields.size() == sizeof...(members));
      std::size_t next = 0;
      (unpack(fields[next++], members), ...);
    });
  }
}

}  // namespace

std::string encode(const TestResult& result) { return pack(result); }
std::string encode(const BuildRecord& build) { return pack(build); }
std::string encode(const Evidence& evidence) { return pack(evidence); }

void decode(std::string_view record, TestResult& result) { unpack(record, result); }
void decode(std::string_view record, BuildRecord& build) { unpack(record, build); }
void decode(std::string_view record, Evidence& evidence) { unpack(record, evidence); }

}  // namespace gavel
