// For the tests of everything that makes or reads Pusher answers.
#pragma once

#include <algorithm>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <string_view>

#include "checker/pusher/files.hpp"
#include "checker/pusher/input.hpp"
#include "checker/pusher/judge.hpp"

namespace pusher {

inline constexpr std::string_view kSample = "3\n7\n...\n...\n.b.\n...\n...\n.a.\n...\n";

inline Judgement judge_text(std::string_view input, std::string output) {
  const File file(fmemopen(output.data(), output.size(), "r"));
  if (!file) throw std::runtime_error("fmemopen failed");
  return judge(read_boards(input), file.get());
}

// One case, from rows that are separated by '/'.
inline std::string input_of(std::string rows) {
  const std::size_t columns = std::min(rows.find('/'), rows.size());
  const std::size_t count = (rows.size() + 1) / (columns + 1);
  std::replace(rows.begin(), rows.end(), '/', '\n');
  return std::to_string(columns) + '\n' + std::to_string(count) + '\n' + rows + '\n';
}

inline Board board_of(const std::string& rows) { return read_boards(input_of(rows)).front(); }

inline std::string file_text(const std::string& path) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) throw std::runtime_error("cannot open " + path);
  return gavel::read_input(file.get());
}

}  // namespace pusher
