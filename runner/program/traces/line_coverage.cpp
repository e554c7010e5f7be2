#include "runner/program/traces/line_coverage.hpp"

#include <charconv>

#include "runner/base/text.hpp"

namespace gavel {

BlockLines read_blocks(std::string_view disassembly, const std::vector<std::string>& files) {
  BlockLines blocks;
  std::vector<SourcePlace> place;  // of the instructions that follow, if it is in one of the files
  std::uint64_t block = 0;
  bool follows_tracer = false;
  for (const std::string_view line : split_lines(disassembly)) {
    if (line.ends_with(">:")) {
      // A function starts.
      block = 0;
      place.clear();
    } else if (!line.starts_with(' ')) {
      place = places_in(line, files);
    } else {
      const std::string_view instruction = trim(line);
      if (follows_tracer) std::from_chars(instruction.begin(), instruction.end(), block, 16);
      follows_tracer = instruction.ends_with("<__sanitizer_cov_trace_pc>");
      if (block != 0 && !follows_tracer && !place.empty()) blocks[block].insert(place.front());
    }
  }
  return blocks;
}

std::optional<std::set<SourcePlace>> read_unreached(std::string_view errors, const BlockLines& blocks,
                                                    const std::vector<std::string>& files) {
  const std::size_t start = errors.rfind("\ngavel-lines");
  if (start == std::string_view::npos) return std::nullopt;
  const std::string_view list = errors.substr(start + 1, errors.find('\n', start + 1) - start - 1);
  if (!list.ends_with(" end")) return std::nullopt;

  const std::vector<SourcePlace> listed = places_in(replace_all(list, "\t", "\n"), files);
  std::set<SourcePlace> unreached(listed.begin(), listed.end());
  for (const auto& [address, lines] : blocks) unreached.insert(lines.begin(), lines.end());
  for (const std::uint64_t address : addresses_in(list)) {
    const auto block = blocks.find(address);
    if (block == blocks.end()) continue;
    for (const SourcePlace& line : block->second) unreached.erase(line);
  }
  return unreached;
}

}  // namespace gavel
