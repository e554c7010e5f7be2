#pragma once

#include <memory>

#include "runner/base/files.hpp"

namespace gavel {

// A running helper, and the socket to it. Closing the socket makes the helper end its run, clean up and exit.
class HelperProcess {
 public:
  explicit HelperProcess(const fs::path& program);
  // Waits for the helper to exit.
  ~HelperProcess();

  int socket() const { return socket_.get(); }
  void hang_up() { socket_.close(); }

 private:
  struct Child;
  std::unique_ptr<Child> child_;
  Fd socket_;
};

}  // namespace gavel
