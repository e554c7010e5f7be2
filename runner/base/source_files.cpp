#include "runner/base/source_files.hpp"

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/base/encoding.hpp"
#include "runner/base/error.hpp"
#include "runner/base/text.hpp"

namespace gavel {
namespace {

// Python's way for a file to name its own encoding, which the interpreter then applies.
bool declares_encoding(std::string_view bytes) {
  const std::string_view two_lines = bytes.substr(0, bytes.find('\n', bytes.find('\n') + 1));
  return std::ranges::any_of(split_lines(two_lines), [](std::string_view line) {
    return trim(line).starts_with('#') && (contains(line, "coding:") || contains(line, "coding="));
  });
}

void keep_only_start(SourceFile& file) {
  std::size_t end = kib(256).count;
  if (file.content.size() <= end) return;
  // Not in the middle of a character.
  for (int back = 0; back < 3 && (static_cast<unsigned char>(file.content[end]) & 0xC0) == 0x80; ++back) --end;
  file.left_out = {file.content.size() - end};
  file.content.resize(end);
  file.content.shrink_to_fit();
}

}  // namespace

std::vector<SourceFile> read_source_files(const fs::path& path) {
  if (!is_folder(path)) return {{path.filename(), read_file(path, kLargestProgram)}};
  std::vector<SourceFile> files;
  Bytes total;
  for (const fs::path& file : list_files(path)) {
    files.push_back({file.lexically_relative(path), read_file(file, kLargestProgram), is_executable(file)});
    total = total + Bytes{files.back().content.size()} + kib(4);
    if (total > kLargestProgram) {
      throw InputError(path.string() + ": a program may hold " + to_text(kLargestProgram) + " at most");
    }
  }
  return files;
}

std::shared_ptr<const Snapshot> take_snapshot(const fs::path& path, Bytes limit) {
  Snapshot snapshot;
  try {
    for (const fs::path& file : is_folder(path) ? list_files(path) : std::vector{path}) {
      snapshot.size = snapshot.size + size_of(open_file(file).get());
    }
    snapshot.files = read_source_files(path);
    snapshot.size = {};  // they may have changed since
    for (const SourceFile& file : snapshot.files) snapshot.size = snapshot.size + Bytes{file.content.size()};
    if (snapshot.size > limit) std::ranges::for_each(snapshot.files, keep_only_start);
  } catch (const std::runtime_error& error) {
    snapshot.fault = error.what();
  }
  return std::make_shared<const Snapshot>(std::move(snapshot));
}

std::string decode_source(std::string_view bytes, const std::string& encoding) {
  return declares_encoding(bytes) && !bytes.starts_with(kByteOrderMark) ? std::string(bytes)
                                                                        : decode_text(bytes, encoding).text;
}

}  // namespace gavel
