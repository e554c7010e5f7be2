#include "runner/sandbox/protocol.hpp"

#include <sys/socket.h>

#include <cerrno>

#include "runner/base/error.hpp"

namespace gavel::protocol {
namespace {

constexpr std::size_t kMostDescriptors = 6;
constexpr std::size_t kLargestPacket = 128 << 10;

struct alignas(cmsghdr) ControlBuffer {
  std::array<char, CMSG_SPACE(kMostDescriptors * sizeof(int))> bytes{};
};

}  // namespace

bool send_packet(int socket, std::string_view bytes, const std::vector<int>& descriptors) {
  if (bytes.size() > kLargestPacket) throw JudgeError("a command is longer than 128 KiB");
  iovec data{const_cast<char*>(bytes.data()), bytes.size()};
  ControlBuffer control;
  msghdr message{.msg_iov = &data, .msg_iovlen = 1};
  if (!descriptors.empty()) {
    const std::size_t size = descriptors.size() * sizeof(int);
    message.msg_control = control.bytes.data();
    message.msg_controllen = CMSG_SPACE(size);
    cmsghdr* header = CMSG_FIRSTHDR(&message);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(size);
    std::memcpy(CMSG_DATA(header), descriptors.data(), size);
  }
  return TEMP_FAILURE_RETRY(sendmsg(socket, &message, MSG_NOSIGNAL)) >= 0;
}

std::optional<Packet> receive_packet(int socket) {
  std::array<char, kLargestPacket> buffer;
  iovec data{buffer.data(), buffer.size()};
  ControlBuffer control;
  msghdr message{
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = control.bytes.data(), .msg_controllen = control.bytes.size()};
  const ssize_t size = TEMP_FAILURE_RETRY(recvmsg(socket, &message, MSG_CMSG_CLOEXEC));
  if (size <= 0) return std::nullopt;
  Packet packet{std::string(buffer.data(), size), {}};
  if (const cmsghdr* header = CMSG_FIRSTHDR(&message)) {
    std::vector<int> descriptors((header->cmsg_len - CMSG_LEN(0)) / sizeof(int));
    std::memcpy(descriptors.data(), CMSG_DATA(header), descriptors.size() * sizeof(int));
    for (const int descriptor : descriptors) packet.descriptors.emplace_back(descriptor);
  }
  return packet;
}

std::string pack(const std::vector<std::string>& strings) {
  std::string text;
  for (const std::string& string : strings) {
    if (string.find('\0') != string.npos) throw JudgeError("an argument holds a NUL byte");
    text.append(string).push_back('\0');
  }
  return text;
}

std::vector<std::string> unpack(std::string_view text) {
  std::vector<std::string> strings;
  for (std::size_t end = 0; (end = text.find('\0')) != text.npos; text.remove_prefix(end + 1)) {
    strings.emplace_back(text.substr(0, end));
  }
  return strings;
}

}  // namespace gavel::protocol
