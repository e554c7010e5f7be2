#include "runner/store/fields.hpp"

#include <charconv>

namespace gavel {

void add_field(std::string& packed, std::string_view field) {
  packed.append(std::to_string(field.size())).append(":").append(field);
}

std::vector<std::string_view> split_fields(std::string_view packed) {
  std::vector<std::string_view> fields;
  while (!packed.empty()) {
    std::size_t length = 0;
    const std::size_t start = std::from_chars(packed.begin(), packed.end(), length).ptr - packed.begin() + 1;
    if (start > packed.size() || length > packed.size() - start) return {};
    fields.push_back(packed.substr(start, length));
    packed.remove_prefix(start + length);
  }
  return fields;
}

}  // namespace gavel
