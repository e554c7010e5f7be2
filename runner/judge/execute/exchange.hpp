#pragma once

#include <array>
#include <deque>
#include <mutex>
#include <string>

namespace gavel {

// The first and last lines that a program and an interactor write to each other. Any thread may add to it.
class Exchange {
 public:
  enum Speaker { judge, program };

  void add(Speaker speaker, std::string_view bytes);
  // Printable lines, such as "program: 50".
  std::string text();

 private:
  void end_line(Speaker speaker, std::string_view remark);

  std::mutex mutex_;
  std::array<std::string, 2> unfinished_;
  std::deque<std::string> lines_;
  std::size_t left_out_ = 0;
};

}  // namespace gavel
