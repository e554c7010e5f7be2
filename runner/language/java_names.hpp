#pragma once

#include <string>
#include <string_view>

namespace gavel {

// Each is empty if the file has none.
struct JavaNames {
  std::string public_class;  // the top-level type that the file must be named after
  std::string main_class;    // as the JVM names it: "pkg.Outer$Inner"
};

JavaNames scan_java(std::string_view code);

}  // namespace gavel
