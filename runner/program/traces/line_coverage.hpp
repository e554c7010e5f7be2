#pragma once

#include <map>
#include <set>

#include "runner/program/traces/traces.hpp"

// Which lines a run did not reach. The variant `lines` ends its stderr with "gavel-lines", a list, and " end". A
// compiled program lists the address of each block of instructions that it reached. A script lists each place that it
// did not reach, after a tab.
namespace gavel {

// The lines of each block, by the address that follows its call of the tracer.
using BlockLines = std::map<std::uint64_t, std::set<SourcePlace>>;

// From what `objdump -d -l` prints.
BlockLines read_blocks(std::string_view disassembly, const std::vector<std::string>& files);

// Nothing if the list is missing or cut. A script has no blocks.
std::optional<std::set<SourcePlace>> read_unreached(std::string_view errors, const BlockLines& blocks,
                                                    const std::vector<std::string>& files);

}  // namespace gavel
