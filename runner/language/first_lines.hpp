#pragma once

#include <string>
#include <string_view>
#include <vector>

// The start of a source, as far as it can be dealt with ahead of the rest.
namespace gavel {

// The runs of first lines of C or C++ that are worth precompiling, the shortest first. Each holds only includes of the
// system's headers and "#pragma GCC" lines, without comments, and ends with a large header. `named` is one too.
std::vector<std::string> header_prefixes(std::string_view code, std::string_view named = {});

// The modules that a Python script imports before it does anything else, for as long as they are the library's and
// their import does nothing that a script could notice. Between blanks.
std::string first_imports(std::string_view code);

}  // namespace gavel
