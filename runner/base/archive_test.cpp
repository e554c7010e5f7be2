#include "runner/base/archive.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "runner/base/error.hpp"
#include "runner/base/temp_folder.hpp"
#include "runner/testing/packing.hpp"

namespace gavel::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;

class Archive : public ::testing::Test {
 protected:
  Extracted extract(const std::string& bytes, const ArchiveOptions& options = {}) {
    fs::remove_all(out);
    write_file(root.path() / "a", bytes);
    return extract_archive(root.path() / "a", out, options);
  }

  std::string refusal(const std::string& bytes, const ArchiveOptions& options = {}) {
    try {
      extract(bytes, options);
    } catch (const InputError& error) {
      return error.what();
    }
    return "not refused";
  }

  std::vector<std::string> names() const {
    std::vector<std::string> found;
    for (const fs::path& file : list_files(out)) found.push_back(file.lexically_relative(out));
    return found;
  }

  TempFolder root;
  fs::path out = root.path() / "out";
};

TEST_F(Archive, KeepsContentsModesAndTimesInEveryFormat) {
  for (const char* extension : {".zip", ".tar", ".tar.gz", ".tar.bz2", ".tar.xz", ".7z"}) {
    extract(pack({{"a/run", "x", 1'600'000'000, 0755}, {"./empty", ""}}, extension));
    ASSERT_THAT(names(), ElementsAre("a/run", "empty")) << extension;
    EXPECT_EQ(read_file(out / "a/run", kib(1)), "x");
    struct stat status{};
    ASSERT_EQ(stat((out / "a/run").c_str(), &status), 0);
    EXPECT_EQ(status.st_mtime, 1'600'000'000) << extension;
    EXPECT_TRUE(is_executable(out / "a/run"));
    EXPECT_FALSE(is_executable(out / "empty"));
  }
}

TEST_F(Archive, DecodesNames) {
  extract(pack({{"张三/é.c"}, {"a\\b.c"}}));
  EXPECT_THAT(names(), UnorderedElementsAre("张三/é.c", "a/b.c"));
  // The second is valid UTF-8 by chance, and the third ends in the byte of a backslash.
  extract(pack({{"\xD5\xC5\xC8\xFD/a.c"}, {"\xD0\xBB\xCE\xB0/a.c"}, {"\x95\x5C/a.c"}, {"José/a.c"}}));
  EXPECT_THAT(names(), UnorderedElementsAre("张三/a.c", "谢伟/a.c", "昞/a.c", "José/a.c"));
  extract(pack({{"\xB3\xC2\xBE\xB2.c"}}));
  EXPECT_THAT(names(), ElementsAre("陈静.c"));
  extract(pack({{"M\xFCller.c"}}));
  EXPECT_THAT(names(), ElementsAre("Müller.c"));
  extract(pack({{"\xC8\xE2\xE0\xED.c"}}), {.encoding = "WINDOWS-1251"});
  EXPECT_THAT(names(), ElementsAre("Иван.c"));
  EXPECT_EQ(decode_name("a\\..\\\xFF", "none"), "a%5C..%5C%FF");
}

TEST_F(Archive, KeepsEntriesOfOneName) {
  extract(pack({{"a.c", "1"}, {"a.c", "2"}, {"a.c", "3"}}));
  EXPECT_THAT(names(), UnorderedElementsAre("a.c", "a (2).c", "a (3).c"));
  EXPECT_EQ(read_file(out / "a.c", kib(1)) + read_file(out / "a (3).c", kib(1)), "13");
}

TEST_F(Archive, WritesNothingOutsideItsFolder) {
  const std::string bytes = pack({{"../x"},
                                  {"a\\..\\..\\y"},
                                  {root.path() / "z"},
                                  {.name = "up", .content = "..", .is_link = true},
                                  {"up/through"},
                                  {.name = "out", .content = "../a", .is_link = true},
                                  {.name = "in", .content = "good", .is_link = true},
                                  {"good"}},
                                 ".tar");
  EXPECT_THAT(refusal(bytes), HasSubstr("../x: has '..' in its path"));
  EXPECT_EQ(extract(bytes, {.keep_going = true}).skipped.size(), 6);
  EXPECT_THAT(names(), ElementsAre("good", "up/through"));
  EXPECT_EQ(extract(bytes, {.keep_links = true, .keep_going = true}).skipped.size(), 5);
  EXPECT_THAT(names(), ElementsAre("good", "in", "up/through"));
  EXPECT_THAT(list_folder(root.path()), ElementsAre(root.path() / "a", out));
}

TEST_F(Archive, RefusesWhatIsPastALimitBeforeWriting) {
  const std::string bytes = pack({{"a/b/small", "1"}, {"large", std::string(mib(2).count, 'x')}});
  EXPECT_THAT(refusal(bytes, {.total_size = mib(1)}), HasSubstr("more than the limit of 1 MiB"));
  EXPECT_TRUE(fs::is_empty(out));
  EXPECT_THAT(refusal(bytes, {.entries = 1}), HasSubstr("limit of 1 entries"));
  EXPECT_THAT(refusal(bytes, {.depth = 2}), HasSubstr("deeper than the limit of 2"));
  EXPECT_THAT(extract(bytes, {.total_size = mib(1), .file_size = kib(1), .keep_going = true}).skipped,
              ElementsAre(Field(&SkippedEntry::name, "large")));
}

TEST_F(Archive, ExplainsDamageAndEncryption) {
  std::string bytes = pack({{"bad", "some content"}, {"good", "more"}}, ".zip", "zip:compression=store");
  EXPECT_THAT(refusal(bytes.substr(0, bytes.size() / 2)), HasSubstr("cut short"));
  EXPECT_THAT(refusal(""), HasSubstr("cut short"));
  EXPECT_THAT(refusal(pack({{"a", "text"}}, ".zip", "zip:encryption=zipcrypt")), HasSubstr("is encrypted"));
  bytes[bytes.find("some content")] = 'S';
  EXPECT_THAT(refusal(bytes), HasSubstr("bad: is damaged"));
  EXPECT_EQ(extract(bytes, {.keep_going = true}).skipped.size(), 1);
  EXPECT_THAT(names(), ElementsAre("good"));
}

}  // namespace
}  // namespace gavel::testing
