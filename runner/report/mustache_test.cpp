#include "runner/report/mustache.hpp"

#include <gtest/gtest.h>

#include "runner/base/error.hpp"

namespace gavel {
namespace {

std::string filled_in(std::string_view source, const View& view) {
  return render_mustache(parse_mustache(source, "page"), view);
}

TEST(Mustache, ValuesAreEscapedAndNeverReadAsTags) {
  const View view = View().set("a", "<'&\">{{a}}");
  EXPECT_EQ(filled_in("{{a}}|{{{a}}}|{{none}}{{! a }}", view), "&lt;&apos;&amp;&quot;&gt;{{a}}|<'&\">{{a}}|");
}

TEST(Mustache, AnItemSeesTheValuesAroundItUnlessItHasItsOwn) {
  View view;
  view.set("a", "outer").add("list", View()).add("list", View().set("a", "own")).add("list", View().set("a", ""));
  EXPECT_EQ(filled_in("{{#list}}{{#a}}{{a}}{{/a}}{{^a}}empty{{/a}},{{/list}}{{^list}}none{{/list}}", view),
            "outer,own,empty,");
}

TEST(Mustache, AMalformedTemplateIsRefused) {
  for (const char* source : {"{{a", "{{{a}}", "{{#a}}", "{{/a}}", "{{/}}", "{{#a}}{{#b}}{{/a}}{{/b}}"})
    EXPECT_THROW(parse_mustache(source, "page"), JudgeError) << source;
}

}  // namespace
}  // namespace gavel
