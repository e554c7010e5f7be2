// The files that the checker and the visualizer are given by name.
#pragma once

#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>

#include "checker/common/io.hpp"
#include "checker/pusher/input.hpp"

namespace pusher {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

inline Cases load_cases(const std::string& path) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) throw std::runtime_error("cannot open the input " + path);
  return read_cases(gavel::read_input(file.get()));
}

// On failure it says so on stderr and returns false.
inline bool save_text(const std::string& path, const std::string& text) {
  const File file(std::fopen(path.c_str(), "wb"));
  if (!file) std::perror(path.c_str());
  return file && gavel::write_output(file.get(), text);
}

}  // namespace pusher
