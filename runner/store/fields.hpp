#pragma once

#include <string>
#include <string_view>
#include <vector>

// A list of byte strings as one: each is "<length>:<bytes>".
namespace gavel {

void add_field(std::string& packed, std::string_view field);

// Empty if `packed` is not of that form.
std::vector<std::string_view> split_fields(std::string_view packed);

}  // namespace gavel
