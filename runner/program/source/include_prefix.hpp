#pragma once

#include <string>
#include <string_view>
#include <vector>

// The start of a source, as far as it can be dealt with ahead of the rest.
namespace gavel {

// The runs of first lines of C or C++ that are worth precompiling, the shortest first. Each holds only includes of the
// system's headers and "#pragma GCC" lines, without comments, and ends with a large header. `named` is one too.
std::vector<std::string> header_prefixes(std::string_view code, std::string_view named = {});

}  // namespace gavel
