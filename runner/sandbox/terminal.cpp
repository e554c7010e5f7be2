#include "runner/sandbox/terminal.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <termios.h>

#include <algorithm>
#include <cstdlib>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/sandbox/protocol.hpp"

namespace gavel {
namespace {

// The wall time that a run gets for each line, as it may wait that long to be noticed.
constexpr Seconds kTimeToType{0.005};

// What follows the program's own echo of the line.
std::string_view after_echo(std::string_view shown, std::string_view typed) {
  if (typed.ends_with('\n')) typed.remove_suffix(1);
  if (!shown.starts_with(typed)) return shown;
  shown.remove_prefix(typed.size());
  if (shown.starts_with('\r')) shown.remove_prefix(1);
  return shown.substr(shown.starts_with('\n') ? 1 : 0);
}

}  // namespace

Terminal::Terminal(Command& command) : keyboard_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK)) {
  if (keyboard_ && unlockpt(keyboard_.get()) == 0)
    program_ = Fd(ioctl(keyboard_.get(), TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC));
  termios settings{};
  if (!program_ || tcgetattr(program_.get(), &settings) != 0) throw_errno("cannot open a terminal");
  settings.c_iflag = settings.c_oflag = 0;
  settings.c_lflag = ICANON;
  settings.c_cc[VERASE] = settings.c_cc[VKILL] = _POSIX_VDISABLE;
  if (tcsetattr(program_.get(), TCSANOW, &settings) != 0) throw_errno("cannot set up a terminal");

  command.terminal = {keyboard_.get(), program_.get(), log_.get()};
  command.environment.emplace_back("TERM=dumb");
  command.script = 0;
  command.limits.wall += kTimeToType * std::ranges::count(read_whole(command.input), '\n');
}

Conversation Terminal::conversation(const Command& command) const {
  const std::string input = read_whole(command.input);
  const std::string output = read_whole(command.output);
  const std::string log = read_whole(log_.get());
  Conversation found;
  protocol::Wait wait;
  const auto shown_until = [&](protocol::Wait before, std::size_t end) {
    const auto shown = std::string_view(output).substr(0, end).substr(before.printed.count);
    return std::string(before.shows_typing ? after_echo(shown, found.turns.back().typed) : shown);
  };
  for (std::size_t at = 0, line = 0; at + sizeof wait <= log.size(); at += sizeof wait + wait.text_size) {
    const protocol::Wait before = wait;
    std::memcpy(static_cast<void*>(&wait), log.data() + at, sizeof wait);
    const std::size_t line_end = std::min(input.find('\n', line), input.size());
    found.turns.push_back({shown_until(before, wait.printed.count), log.substr(at + sizeof wait, wait.text_size),
                           line < input.size() ? input.substr(line, line_end - line) + "\n" : ""});
    line = line_end + 1;
  }
  found.rest = shown_until(wait, output.size());
  return found;
}

}  // namespace gavel
