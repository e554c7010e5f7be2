#include "runner/base/archive_reader.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/text.hpp"

namespace gavel {
namespace {

constexpr std::size_t kBlock = kib(64).count;

std::string text_of(const char* text) { return text == nullptr ? "" : text; }

ArchiveEntry::Kind kind_of(archive_entry* entry) {
  using enum ArchiveEntry::Kind;
  if (archive_entry_hardlink(entry) != nullptr) return hard_link;
  const auto type = archive_entry_filetype(entry);
  return type == AE_IFREG ? file : type == AE_IFDIR ? folder : type == AE_IFLNK ? symbolic_link : other;
}

locale_t utf8_locale() {
  static const locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  return locale;
}

}  // namespace

ArchiveReader::Utf8Locale::Utf8Locale() : previous_(uselocale(utf8_locale())) {}
ArchiveReader::Utf8Locale::~Utf8Locale() { uselocale(previous_); }

ArchiveReader::ArchiveReader(const fs::path& path)
    : path_(path), file_(open_file(path)), archive_(archive_read_new(), archive_read_free), buffer_(kBlock) {
  // Not the streaming zip reader, which would take a download that was cut short for a smaller archive.
  for (const auto support :
       {archive_read_support_format_zip_seekable, archive_read_support_format_tar, archive_read_support_format_7zip,
        archive_read_support_format_rar, archive_read_support_format_rar5, archive_read_support_filter_gzip,
        archive_read_support_filter_bzip2, archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
    support(archive_.get());
  }
  if (archive_read_open_fd(archive_.get(), file_.get(), kBlock) != ARCHIVE_OK) fail();
}

std::optional<ArchiveEntry> ArchiveReader::next() {
  throw_if_interrupted();
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(archive_.get(), &entry);
  if (status == ARCHIVE_EOF) {
    // A whole tar ends in empty blocks. Without them, nothing tells how many entries were to follow.
    const bool is_tar = (archive_format(archive_.get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
    if (is_tar && archive_filter_bytes(archive_.get(), 0) == archive_read_header_position(archive_.get()))
      throw InputError(path_.string() + ": is cut short, as its end marker is missing; download or pack it again");
    return std::nullopt;
  }
  if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail();
  const ArchiveEntry::Kind kind = kind_of(entry);
  return ArchiveEntry{.name = text_of(archive_entry_pathname(entry)),
                      .kind = kind,
                      .target = text_of(kind == ArchiveEntry::Kind::hard_link ? archive_entry_hardlink(entry)
                                                                              : archive_entry_symlink(entry)),
                      .size = {static_cast<std::uint64_t>(std::max<la_int64_t>(archive_entry_size(entry), 0))},
                      .modified = archive_entry_mtime(entry),
                      .executable = (archive_entry_perm(entry) & 0100) != 0,
                      .encrypted = archive_entry_is_encrypted(entry) != 0};
}

std::string_view ArchiveReader::read() {
  const la_ssize_t count = archive_read_data(archive_.get(), buffer_.data(), buffer_.size());
  if (count >= 0) return {buffer_.data(), static_cast<std::size_t>(count)};
  if (skips_cheaply()) throw BadEntry(cause());
  fail();
}

bool ArchiveReader::skips_cheaply() const {
  return (archive_format(archive_.get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
}

std::string ArchiveReader::cause() const {
  const std::string detail(trim(text_of(archive_error_string(archive_.get()))));
  if (contains(to_lower(detail), "encrypt")) return "is encrypted; pack it again without a password";
  if (detail.starts_with("Unrecognized")) return "is damaged, cut short, or not a zip, tar, 7z or rar archive";
  return "is damaged or cannot be read" + (detail.empty() ? "" : " (" + detail + ")");
}

void ArchiveReader::fail() const { throw InputError(path_.string() + ": " + cause()); }

}  // namespace gavel
