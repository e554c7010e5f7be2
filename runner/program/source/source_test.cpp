#include "runner/program/source/source.hpp"

#include <gtest/gtest.h>

#include "runner/model/rules/diagnostics.hpp"
#include "runner/program/source/include_prefix.hpp"
#include "runner/program/source/java_names.hpp"

namespace gavel {
namespace {

TEST(Languages, AreToldByExtensionAndShebang) {
  const Languages languages({GAVEL_SOURCE_DIR "/runner/program/languages/languages.yaml"});
  EXPECT_EQ(languages.of_file("a.c")->id, "c");
  EXPECT_EQ(languages.of_file("a.C")->id, "cpp");
  EXPECT_EQ(languages.of_file("A.CPP")->id, "cpp");
  EXPECT_EQ(languages.of_file("a.py", "#!/usr/bin/env python\n# python2")->id, "python3");
  EXPECT_EQ(languages.of_file("a.py", "#!/usr/bin/env python2\n")->id, "python2");
  EXPECT_EQ(languages.of_file("a.cpp.txt"), nullptr);
}

TEST(Source, IsDecodedAsPeopleSaveIt) {
  EXPECT_EQ(decode_source("\xEF\xBB\xBFint", ""), "int");
  EXPECT_EQ(decode_source(std::string("\xFF\xFEi\0f\0", 6), ""), "if");
  EXPECT_EQ(decode_source("// \xD6\xD0\xCE\xC4\n", ""), "// 中文\n");
  EXPECT_EQ(decode_source("# caf\xE9\n", ""), "# café\n");
  EXPECT_EQ(decode_source("# coding: gbk\n'\xD6\xD0'", ""), "# coding: gbk\n'\xD6\xD0'");
}

TEST(FirstLines, EndAtAnythingThatCouldChangeAHeader) {
  using Lines = std::vector<std::string>;
  EXPECT_EQ(header_prefixes("\r\n// hi\r\n/* a\nb */ #  include<map> // why\r\n#include <cmath>\n#include <set>\nint "
                            "x;\n#include <list>"),
            (Lines{"#include <map>\n", "#include <map>\n#include <cmath>\n#include <set>\n"}));
  EXPECT_EQ(header_prefixes("#pragma GCC optimize(\"O3\")\n#include <bits/stdc++.h>\nint __gcd;"),
            Lines{"#pragma GCC optimize(\"O3\")\n#include <bits/stdc++.h>\n"});
  EXPECT_EQ(header_prefixes("#include \"bits/stdc++.h\"\n"), Lines{"#include <bits/stdc++.h>\n"});
  for (const char* code :
       {"#define NDEBUG\n#include <map>", "#pragma pack(1)\n#include <map>", "// \\\n#include <map>",
        "/* #include <map>", "#include \"map\"", "#include <a/b>", "#include <map> /*\n*/", "#include <stdio.h>", ""}) {
    EXPECT_EQ(header_prefixes(code), Lines()) << code;
  }
}

TEST(JavaNames, OfACompactSourceComeFromItsFile) {
  const Languages languages({GAVEL_SOURCE_DIR "/runner/program/languages/languages.yaml"});
  const Source source{.files = {{"my solution.java", "record Main(int a) {}\nvoid main() {}\n"}}};
  const Staged staged = stage(source, *languages.named("java"), languages);
  EXPECT_EQ(staged.files.at(0).name, staged.entry + ".java");
  EXPECT_NE(staged.entry, "Main");
}

TEST(JavaNames, AreFoundPastCommentsStringsAndNesting) {
  const auto names = [](std::string_view code) {
    const JavaNames found = scan_java(code);
    return found.public_class + " " + found.main_class;
  };
  const std::string main = " public static void main(String[] a) {} ";
  EXPECT_EQ(names("public final class A {" + main + "}"), "A A");
  EXPECT_EQ(names("/* public class X */ class B { char c = '}'; String s = \"\\\"}\"; " + main + "}"), " B");
  EXPECT_EQ(names("package p.q; public class A { public static class In {" + main + "} }"), "A p.q.A$In");
  EXPECT_EQ(names("public class A { Object o = A.class; void main(int x) {} } class Run {" + main + "}"), "A Run");
  EXPECT_EQ(names("class Try {" + main + "} public @Mark({1}) class 解 {" + main + "}"), "解 解");
  EXPECT_EQ(names("} \" /*"), " ");
}

TEST(Diagnostics, PickTheFirstRealError) {
  EXPECT_EQ(first_compile_error("a.c: In function 'f':\na.c:1:2: warning: x\n   1 | puts(\"error: \");\n"
                                "a.c:3:4: error: first\na.c:5:6: error: second\n"),
            "a.c:3:4: error: first");
  EXPECT_EQ(first_compile_error("  File \"main.py\", line 3\n    x =\n       ^\nSyntaxError: invalid syntax\n"),
            "SyntaxError: invalid syntax (line 3)");
  EXPECT_EQ(first_compile_error("# command-line-arguments\n./main.go:3:2: undefined: x\n"),
            "./main.go:3:2: undefined: x");
  EXPECT_EQ(crash_report("just some debugging\n"), "");
}

}  // namespace
}  // namespace gavel
