#include "runner/base/descriptors.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "runner/base/error.hpp"

namespace gavel {
namespace {

Fd seal(Fd file) {
  if (fcntl(file.get(), F_ADD_SEALS, F_SEAL_SEAL | F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE) != 0) {
    throw_errno("cannot seal a file in memory");
  }
  rewind(file.get());
  return file;
}

std::size_t read_at(int descriptor, char* buffer, std::size_t size, off_t offset) {
  const ssize_t count = TEMP_FAILURE_RETRY(pread(descriptor, buffer, size, offset));
  if (count < 0) throw_errno("cannot read a file");
  return count;
}

}  // namespace

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("cannot make a pipe");
  return {Fd(ends[0]), Fd(ends[1])};
}

Fd duplicate(int descriptor) {
  Fd copy(fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
  if (!copy) throw_errno("cannot duplicate a descriptor");
  return copy;
}

Fd memory_file() {
  Fd file(memfd_create("gavel", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!file) throw_errno("cannot make a file in memory");
  return file;
}

Fd sealed_file(std::string_view content) {
  Fd file = memory_file();
  write_all(file.get(), content);
  return seal(std::move(file));
}

Fd sealed_copy(int source) {
  Fd file = memory_file();
  copy_contents(source, file.get());
  return seal(std::move(file));
}

void write_all(int descriptor, std::string_view data) {
  while (!data.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(write(descriptor, data.data(), data.size()));
    if (count < 0) throw_errno("cannot write");
    data.remove_prefix(count);
  }
}

std::size_t read_some(int descriptor, char* buffer, std::size_t size) {
  const ssize_t count = TEMP_FAILURE_RETRY(read(descriptor, buffer, size));
  if (count < 0) throw_errno("cannot read a file");
  return count;
}

std::string read_start(int descriptor, Bytes limit) {
  std::string text(std::min(size_of(descriptor), limit).count, '\0');
  std::size_t done = 0;
  while (done < text.size()) {
    const std::size_t count = read_at(descriptor, text.data() + done, text.size() - done, static_cast<off_t>(done));
    if (count == 0) break;
    done += count;
  }
  text.resize(done);
  return text;
}

void copy_contents(int source, int target) {
  off_t offset = 0;
  ssize_t sent = 0;
  while ((sent = TEMP_FAILURE_RETRY(sendfile(target, source, &offset, mib(64).count))) > 0) {
  }
  if (sent == 0) return;
  // Not every pair of files supports sendfile. A real fault shows again below, with its cause.
  std::string buffer(kib(64).count, '\0');
  while (const std::size_t count = read_at(source, buffer.data(), buffer.size(), offset)) {
    write_all(target, {buffer.data(), count});
    offset += static_cast<off_t>(count);
  }
}

Bytes size_of(int descriptor) {
  struct stat status{};
  if (fstat(descriptor, &status) != 0) throw_errno("cannot find the size of a file");
  return {static_cast<std::uint64_t>(status.st_size)};
}

void rewind(int descriptor) {
  if (lseek(descriptor, 0, SEEK_SET) != 0) throw_errno("cannot rewind a file");
}

}  // namespace gavel
