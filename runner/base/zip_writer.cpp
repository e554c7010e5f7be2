#include "runner/base/zip_writer.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <ctime>
#include <memory>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"

namespace gavel {

void write_zip(const fs::path& folder, const fs::path& zip) {
  const Fd target = create_file(zip);
  const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(), archive_write_free);
  const auto require = [&](bool done) {
    if (done) return;
    const char* cause = archive_error_string(writer.get());
    throw JudgeError("cannot write " + zip.string() + ": " + (cause != nullptr ? cause : "unknown error"));
  };
  require(archive_write_set_format_zip(writer.get()) == ARCHIVE_OK);
  require(archive_write_open_fd(writer.get(), target.get()) == ARCHIVE_OK);

  std::vector<fs::path> files(fs::recursive_directory_iterator(folder), {});
  std::erase_if(files, is_folder);
  std::ranges::sort(files);
  std::string buffer(kib(64).count, '\0');
  for (const fs::path& path : files) {
    const Fd file = open_file(path);
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), path.lexically_relative(folder).c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (is_executable(path) ? 0755 : 0644));
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(size_of(file.get()).count));
    archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    require(archive_write_header(writer.get(), entry.get()) >= ARCHIVE_WARN);
    while (const std::size_t count = read_some(file.get(), buffer.data(), buffer.size())) {
      require(archive_write_data(writer.get(), buffer.data(), count) >= 0);
    }
  }
  require(archive_write_close(writer.get()) == ARCHIVE_OK);
}

}  // namespace gavel
