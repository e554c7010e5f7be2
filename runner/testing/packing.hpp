#pragma once

#include <ctime>
#include <string>
#include <vector>

namespace gavel::testing {

struct Packed {
  std::string name;  // stored byte for byte
  std::string content;
  std::time_t modified = 1'700'000'000;
  int mode = 0644;
  bool is_link = false;  // to `content`
};

// The bytes of an archive, in the format that libarchive knows by this extension. `options` are libarchive's.
std::string pack(const std::vector<Packed>& entries, const std::string& extension = ".zip",
                 const std::string& options = "");

}  // namespace gavel::testing
