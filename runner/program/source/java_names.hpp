#pragma once

#include <string>
#include <string_view>

namespace gavel {

// Each name is empty if the file has none.
struct JavaNames {
  std::string public_class;  // the top-level type that the file must be named after
  std::string main_class;    // as the JVM names it: "pkg.Outer$Inner"
  bool is_compact = false;   // its main method is in no class, as Java 25 allows
};

JavaNames scan_java(std::string_view code);

}  // namespace gavel
