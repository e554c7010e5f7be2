#include "runner/base/yaml_writer.hpp"

#include <gtest/gtest.h>

#include "runner/base/yaml.hpp"

namespace gavel {
namespace {

TEST(YamlWriter, AnyTextIsReadBackAsItWas) {
  const std::vector<std::string> texts{"",  "it's",   "two\nlines", "a: b # c", " 李伟 ", "null",
                                       "~", "[x], y", "tab\t\"\\",  "bell\a",   "cr\r"};
  for (const std::string& text : texts) {
    YamlWriter writer;
    writer.map("outer").text("one", text).texts("all", texts).end().number("tenth", 0.1);
    const Yaml read = Yaml::parse(writer.finish(), "written");
    EXPECT_EQ(read["outer"]["one"].text("absent"), text);
    EXPECT_EQ(read["outer"]["all"].texts(), texts);
    EXPECT_EQ(read["tenth"].text(), "0.1");
  }
  EXPECT_EQ(YamlWriter().finish(), "");
}

}  // namespace
}  // namespace gavel
