#pragma once

#include <array>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "runner/base/fd.hpp"
#include "runner/sandbox/run.hpp"

// The messages between gavel and a helper, over a sequenced-packet socket. Each is a fixed header, then text, and may
// carry descriptors. Both ends come from one build, so headers travel as raw bytes.
namespace gavel::protocol {

// The helper's end of the socket.
inline constexpr int kSocket = 3;

// gavel to helper, once. Text: the work folder, and the cgroup to make a child of (or nothing).
struct Setup {
  bool confine = true;
  bool landlock = true;
  bool namespaces = true;
  int cgroup_version = 0;
};

// Helper to gavel, once. Text: for each of these layers, why it is not in force (nothing if it is).
enum Layer { kSeccomp, kSupervision, kNamespaces, kCgroup, kFixedAddresses, kLayerCount };
struct Ready {};

// gavel to helper. Text: the folder, the writable folder, the readable files in /proc/self/ (between blanks), two
// texts for a warm start (its library, and what the run may read), the arguments, then the environment.
// Descriptors: the input, then the output if there is one, an empty file for a warm start or the ends of a terminal,
// then the Landlock ruleset if runs are confined.
struct Request {
  bool cancel = false;  // stops the current run; ignored if that has ended
  Profile profile = Profile::submission;
  RunLimits limits;
  std::size_t argument_count = 0;
  std::size_t warm_script = 0;
  bool has_output = false;
  bool piped = false;
  bool has_terminal = false;
};

// Helper to a terminal's log, when the program waits for a line, and when it first waits after the last one. Text: what
// it has written to stderr since its previous wait.
struct Wait {
  Bytes printed;  // so far
  std::size_t text_size = 0;
  bool shows_typing = false;  // the program has set the terminal so that it will print the line itself
};

// Helper to gavel. Text: the program's stderr or, if the sandbox failed, why.
struct Reply {
  bool failed = false;
  bool cgroup_lost = false;  // during this run; the helper goes on without it
  Measurement measurement;
};

struct Packet {
  std::string bytes;
  std::vector<Fd> descriptors;
};

// Returns false if the other end is gone.
bool send_packet(int socket, std::string_view bytes, const std::vector<int>& descriptors);
// Returns nothing if the other end is gone.
std::optional<Packet> receive_packet(int socket);

// Strings without NUL bytes, as one text.
std::string pack(const std::vector<std::string>& strings);
std::vector<std::string> unpack(std::string_view text);

template <typename Header>
struct Message {
  Header header;
  std::string text;
  std::vector<Fd> descriptors;
};

template <typename Header>
bool send(int socket, const Header& header, std::string_view text, const std::vector<int>& descriptors = {}) {
  static_assert(std::is_trivially_copyable_v<Header>);
  return send_packet(socket, std::string(reinterpret_cast<const char*>(&header), sizeof header).append(text),
                     descriptors);
}

template <typename Header>
std::optional<Message<Header>> receive(int socket) {
  std::optional<Packet> packet = receive_packet(socket);
  if (!packet || packet->bytes.size() < sizeof(Header)) return std::nullopt;
  Message<Header> message{{}, packet->bytes.substr(sizeof(Header)), std::move(packet->descriptors)};
  std::memcpy(static_cast<void*>(&message.header), packet->bytes.data(), sizeof(Header));
  return message;
}

}  // namespace gavel::protocol
