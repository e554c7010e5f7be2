#include "runner/testing/packing.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <memory>
#include <stdexcept>

#include "runner/base/descriptors.hpp"

namespace gavel::testing {

std::string pack(const std::vector<Packed>& entries, const std::string& extension, const std::string& options) {
  const Fd file = memory_file();
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  const auto require = [&](la_ssize_t status) {
    if (status < ARCHIVE_WARN) throw std::runtime_error(archive_error_string(writer.get()));
  };
  require(archive_write_set_format_filter_by_ext(writer.get(), ("x" + extension).c_str()));
  require(archive_write_set_options(writer.get(), options.c_str()));
  require(archive_write_set_passphrase(writer.get(), "used only if the options ask for encryption"));
  require(archive_write_open_fd(writer.get(), file.get()));
  for (const Packed& packed : entries) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), packed.name.c_str());
    archive_entry_set_mode(entry.get(), (packed.is_link ? AE_IFLNK : AE_IFREG) | packed.mode);
    archive_entry_set_mtime(entry.get(), packed.modified, 0);
    archive_entry_set_size(entry.get(), packed.is_link ? 0 : std::ssize(packed.content));
    if (packed.is_link) archive_entry_set_symlink(entry.get(), packed.content.c_str());
    require(archive_write_header(writer.get(), entry.get()));
    if (!packed.is_link) require(archive_write_data(writer.get(), packed.content.data(), packed.content.size()));
  }
  require(archive_write_close(writer.get()));
  return read_whole(file.get());
}

}  // namespace gavel::testing
