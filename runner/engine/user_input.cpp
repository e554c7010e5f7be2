#include "runner/engine/user_input.hpp"

#include <fcntl.h>

#include <cerrno>

#include "runner/author/plan/validators.hpp"
#include "runner/base/descriptors.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/judge/execute/tool_run.hpp"
#include "runner/model/data_text.hpp"

namespace gavel {
namespace {

std::string shown_name(const std::string& path) { return path == "-" ? "stdin" : path; }

}  // namespace

Fd open_user_file(const std::string& path, Bytes limit) {
  const std::string too_large = shown_name(path) + ": larger than the limit of " + to_text(limit);
  if (path != "-" && (is_file(path) || is_folder(path))) {
    Fd file = open_file(path);
    if (size_of(file.get()) > limit) throw InputError(too_large);
    return file;
  }
  const Fd stream(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!stream) throw InputError(shown_name(path) + ": " + errno_text(errno));
  Fd copy = buffer_file(limit);
  std::string buffer(kib(64).count, '\0');
  for (Bytes total; wait_readable(stream.get());) {
    const std::size_t count = read_some(stream.get(), buffer.data(), buffer.size());
    if (count == 0) break;
    total = total + Bytes{count};
    if (total > limit) throw InputError(too_large);
    write_all(copy.get(), {buffer.data(), count});
  }
  return copy;
}

UserInput read_user_input(const std::string& path) {
  const std::string bytes = read_whole(open_user_file(path, kLargestData).get());
  return {shown_name(path), from_windows_text(bytes).value_or(bytes)};
}

void blame_input_if_invalid(const ProblemExecutor& executor, const UserInput& input) {
  if (const auto fault = validate(executor, stand_in_test(executor.problem), input.text)) {
    throw InputError(input.name + ": not a valid input: " + *fault);
  }
}

}  // namespace gavel
