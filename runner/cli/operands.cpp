#include "runner/cli/operands.hpp"

#include <fcntl.h>

#include <cerrno>

#include "runner/base/descriptors.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/execute/tool_run.hpp"
#include "runner/problem/windows_text.hpp"

namespace gavel::cli {
namespace {

std::string operand_name(const std::string& operand) { return operand == "-" ? "stdin" : operand; }

}  // namespace

Fd open_operand(const std::string& operand, Bytes limit) {
  const std::string too_large = operand_name(operand) + ": larger than the limit of " + to_text(limit);
  if (operand != "-" && (is_file(operand) || is_folder(operand))) {
    Fd file = open_file(operand);
    if (size_of(file.get()) > limit) throw InputError(too_large);
    return file;
  }
  const Fd stream(operand == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                 : open(operand.c_str(), O_RDONLY | O_CLOEXEC));
  if (!stream) throw InputError(operand_name(operand) + ": " + errno_text(errno));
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

UserInput read_input_operand(const std::string& operand) {
  const std::string bytes = read_whole(open_operand(operand, kLargestData).get());
  return {operand_name(operand), from_windows_text(bytes).value_or(bytes)};
}

}  // namespace gavel::cli
