#include "runner/base/text.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "runner/base/error.hpp"
#include "runner/base/hash.hpp"
#include "runner/base/temp_folder.hpp"
#include "runner/base/unicode.hpp"
#include "runner/base/yaml.hpp"

namespace gavel {
namespace {

TEST(Text, SortsNumbersByValue) {
  const std::vector<std::string> sorted{"",  "01",   "1",     "2",   "10", "99999999999999999999",
                                        "a", "a2/9", "a2/10", "a10", "b"};
  std::vector<std::string> names(sorted.rbegin(), sorted.rend());
  std::ranges::sort(names, natural_less);
  EXPECT_EQ(names, sorted);
}

TEST(Text, SuggestsOnlyWhatIsClose) {
  const std::vector<std::string> names{"linkgame", "pusher", "pusherhard", "sokoban"};
  EXPECT_EQ(closest("pushr", names), "pusher");
  EXPECT_EQ(closest("SOKOBNA", names), "sokoban");
  EXPECT_EQ(closest("link", names), "linkgame");
  EXPECT_EQ(closest("chess", names), std::nullopt);
}

TEST(Text, DoesNotSubstituteInsideWhatItPutIn) {
  EXPECT_EQ(substitute("{a}{b}{c}{", {{"a", "{b}"}, {"b", "2"}}), "{b}2{c}{");
  EXPECT_EQ(substitute("{{{n}}}", {{"n", "5"}}, "{{", "}}"), "{5}");
}

TEST(Unicode, EscapesWhatCouldControlATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\r\n\xff\xc2\x9b张三"), R"(a\x1B[2J\r\n\xFF\u009B张三)");
  EXPECT_EQ(printable(std::string{'\xe2', '\x80', '\xae'}), R"(\u202E)");
  EXPECT_EQ(printable_lines("a\r\n\tb\r"), "a\n\tb\\r");
  EXPECT_EQ(valid_utf8("\x1b\xed\xa0\x80"), "\x1b\\xED\\xA0\\x80");
}

TEST(Unicode, MeasuresAndCutsByColumns) {
  EXPECT_EQ(display_width("张三 e\u0301"), 6U);
  EXPECT_EQ(excerpt("张三李四", 8), "张三李四");
  EXPECT_EQ(excerpt("张三李四", 6), "张三…");
}

TEST(Unicode, MakesAnyBytesValidAndBounded) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string bytes(random() % 40, '\0');
    for (char& c : bytes) c = static_cast<char>(random());
    const std::string shown = excerpt(bytes, 20);
    ASSERT_TRUE(is_utf8(shown) && is_utf8(valid_utf8(bytes)));
    ASSERT_LE(display_width(shown), 20U);
    ASSERT_TRUE(std::ranges::none_of(shown, [](char c) { return c >= 0 && c < ' '; }));
  }
}

TEST(Hash, IsSha256AndKeepsFieldsApart) {
  EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_NE(Fingerprint().add("ab").add("c").finish(), Fingerprint().add("a").add("bc").finish());
}

template <typename Action>
std::string refusal(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Yaml, NamesTheFileLineAndKey) {
  const Yaml file = Yaml::parse("a: 1\nlimits:\n  memroy: lots\n", "x.yaml");
  EXPECT_EQ(refusal([&] { file["limits"]["memroy"].integer(1, 9); }),
            "x.yaml:3: memroy: expected a number from 1 to 9, found 'lots'");
  EXPECT_EQ(refusal([&] { file["limits"].refuse_unknown_keys({"memory"}); }),
            "x.yaml:3: unknown key 'memroy'. Did you mean 'memory'?");
  EXPECT_TRUE(refusal([] { Yaml::parse("a: 1\nb: [\n", "x.yaml"); }).starts_with("x.yaml:3: bad YAML"));
}

TEST(Yaml, TakesAnyLineEnds) { EXPECT_EQ(Yaml::parse("a: 1\rb: 2\r\n", "x.yaml")["b"].text(), "2"); }

TEST(Yaml, RefusesAliasesThatExplode) {
  std::string text = "k0: &k0 [x, x]\n";
  for (int i = 1; i < 40; ++i) {
    text += replace_all(replace_all("kN: &kN [*kP, *kP]\n", "N", std::to_string(i)), "P", std::to_string(i - 1));
  }
  EXPECT_TRUE(contains(refusal([&] { Yaml::parse(text, "x.yaml"); }), "too many values"));
}

TEST(Files, RefuseLoopsDevicesAndOversizedFiles) {
  const TempFolder folder;
  write_file(folder.path() / "large", "12345");
  EXPECT_TRUE(contains(refusal([&] { read_file(folder.path() / "large", Bytes{4}); }), "larger than the limit"));
  EXPECT_EQ(refusal([] { open_file("/dev/zero"); }), "/dev/zero: not a regular file");
  fs::create_directory_symlink(".", folder.path() / "loop");
  EXPECT_TRUE(contains(refusal([&] { list_files(folder.path()); }), "a link to a folder that contains it"));
}

}  // namespace
}  // namespace gavel
