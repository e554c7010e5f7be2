// The file is a Lua table of tests by their numbers, and each test is a table with an "input" and an "output". The JSON
// library reads MessagePack too, but only maps whose keys are strings.

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/formats/beside/test_file.hpp"

namespace gavel {
namespace {

// The first bytes of MessagePack's values. Those of the larger sizes follow that of the smallest.
enum PackTag : std::uint8_t {
  kFixMap = 0x80,
  kFixArray = 0x90,
  kFixString = 0xa0,
  kNil = 0xc0,
  kBinary8 = 0xc4,
  kUnsigned8 = 0xcc,
  kUnsigned32 = 0xce,
  kString8 = 0xd9,
  kString32 = 0xdb,
  kArray16 = 0xdc,
  kMap16 = 0xde,
  kMap32 = 0xdf,
};

class PackReader {
 public:
  PackReader(std::string_view bytes, const fs::path& file) : bytes_(bytes), file_(file) {}

  struct Table {
    std::uint64_t size = 0;
    bool has_keys = false;
  };

  Table table() {
    const std::uint64_t tag = whole(1);
    if (tag == kNil) return {};
    if (tag >= kFixMap && tag < kFixString) return {tag % 16, tag < kFixArray};
    if (tag >= kArray16 && tag <= kMap32) return {whole(2U << (tag % 2)), tag >= kMap16};
    fail("a table");
  }

  std::uint64_t number() {
    const std::uint64_t tag = whole(1);
    if (tag < kFixMap) return tag;
    if (tag >= kUnsigned8 && tag <= kUnsigned32) return whole(1U << (tag - kUnsigned8));
    fail("a test's number");
  }

  std::string_view text() {
    const std::uint64_t tag = whole(1);
    if (tag >= kFixString && tag < kNil) return take(tag - kFixString);
    for (const unsigned smallest : {kString8, kBinary8}) {
      if (tag >= smallest && tag <= smallest + 2) return take(whole(1U << (tag - smallest)));
    }
    fail("a text");
  }

  [[noreturn]] void fail(const std::string& wanted) const {
    throw InputError(file_.string() + ": not tests as CompetiTest saves them: expected " + wanted + " at byte " +
                     std::to_string(at_));
  }

 private:
  std::string_view take(std::uint64_t count) {
    if (count > bytes_.size() - at_) fail("more bytes");
    at_ += count;
    return bytes_.substr(at_ - count, count);
  }

  std::uint64_t whole(std::size_t size) {
    std::uint64_t value = 0;
    for (const char byte : take(size)) value = value << 8 | static_cast<unsigned char>(byte);
    return value;
  }

  std::string_view bytes_;
  const fs::path& file_;
  std::size_t at_ = 0;
};

std::string packed_number(PackTag tag, std::uint64_t value) {
  std::string bytes(1, static_cast<char>(tag));
  for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(value >> shift);
  return bytes;
}

std::string packed_text(std::string_view text) { return packed_number(kString32, text.size()).append(text); }

}  // namespace

TestFile parse_competitest(std::string_view bytes, const fs::path& file) {
  PackReader reader(bytes, file);
  TestFile found;
  const PackReader::Table tests = reader.table();
  for (std::uint64_t index = 1; index <= tests.size; ++index) {
    StoredTest test{.number = tests.has_keys ? reader.number() : index};
    for (std::uint64_t left = reader.table().size; left > 0; --left) {
      const std::string_view key = reader.text();
      if (key != "input" && key != "output") reader.fail("'input' or 'output'");
      (key == "input" ? test.input : test.answer) = reader.text();
    }
    if (!test.input.empty() || !test.answer.empty()) found.tests.push_back(std::move(test));
  }
  std::ranges::stable_sort(found.tests, {}, &StoredTest::number);
  return found;
}

std::string pack_competitest(const std::vector<StoredTest>& tests) {
  std::string bytes = packed_number(kMap32, tests.size());
  for (const StoredTest& test : tests) {
    bytes += packed_number(kUnsigned32, test.number) + packed_number(kMap32, test.answer.empty() ? 1 : 2);
    bytes += packed_text("input") + packed_text(test.input);
    if (!test.answer.empty()) bytes += packed_text("output") + packed_text(test.answer);
  }
  return bytes;
}

}  // namespace gavel
