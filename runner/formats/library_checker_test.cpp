// Library Checker's problems, whose tests are generated and then proved by their hashes.

#include <fmt/format.h>

#include "runner/base/hash.hpp"
#include "runner/testing/packages_fixture.hpp"

namespace gavel::testing {
namespace {

class LibraryChecker : public Packages {
 protected:
  LibraryChecker() {
    write("all/common",
          {{"testlib.h", "#include <stdio.h>\nstatic int first_of(char* name) { return getc(fopen(name, \"r\")); }\n"},
           {"random.h", "#pragma once\n#include <stdlib.h>\nint draw(char* seed) { return atoi(seed); }\n"}});
    write(problem, {{"info.toml", R"(title = 'Same'
timelimit = 2.0
[[tests]]
  name = "example.in"
  number = 1
[[tests]]
  name = "random.cpp"
  number = 2
[[solutions]]
  name = "wa.py"
  expect = "WA"
[[solutions]]
  name = "function.cpp"
  function = true
[params]
  LEAST = 2
)"},
                    {"gen/example_00.in", "1\n"},
                    {"gen/more.h", "#include \"random.h\"\n#include \"../params.h\"\n#include <stdio.h>\n"},
                    {"gen/random.cpp",
                     "#include \"random.h\"\n#include \"more.h\" // printf\n/*\n#include \"more.h\"\n*/\nint main(int, "
                     "char** v) { printf(\"%lld\\n\", LEAST + draw(v[1])); }\n"},
                    {"checker.cpp",
                     "#include \"testlib.h\"\nint main(int, char** v) { return first_of(v[2]) != first_of(v[3]); }\n"},
                    {"verifier.cpp", "#include \"testlib.h\"\nint main() { return getchar() < '1'; }\n"},
                    {"grader/solve.hpp", "int same(int digit);\n"},
                    {"grader/grader.cpp",
                     "#include <stdio.h>\n#include \"solve.hpp\"\nint main() { putchar(same(getchar())); }\n"},
                    {"sol/function.cpp", "#include \"solve.hpp\"\nint same(int digit) { return digit; }\n"},
                    {"sol/correct.cpp", "#include <stdio.h>\nint main() { printf(\"%c\\n\", getchar()); }\n"},
                    {"sol/wa.py", fails_on(3)}});
    write_hashes("3\n", "3\n");
  }

  void write_hashes(const std::string& last_input, const std::string& last_answer) const {
    play.write(problem + "/hash.json",
               fmt::format(R"({{"example_00.in": "{0}", "example_00.out": "{0}",
"random_00.in": "{1}", "random_00.out": "{1}",
"random_01.in": "{2}",
"random_01.out": "{3}"}})",
                           sha256("1\n"), sha256("2\n"), sha256(last_input), sha256(last_answer)));
  }

  const std::string problem = "all/sample/same";
};

TEST_F(LibraryChecker, GeneratesItsTestsAndHoldsItsSolutionsToTheirWord) {
  const Graded graded = expect({problem}, {{kEcho, "AC 100"}, {fails_on(3), "WA 0"}});
  EXPECT_THAT(graded["s1.py"].message, ::testing::StartsWith("random_01: "));
  const Finished verified = play.gavel({"verify", problem});
  EXPECT_EQ(verified.code, 0) << verified;
  EXPECT_THAT(verified.out, ::testing::HasSubstr("3 of 3 example submissions"));
}

TEST_F(LibraryChecker, RefusesDataThatItsHashesDoNotProve) {
  write_hashes("3\n", "not the answer");
  expect_refusal(problem, "hash.json:4: random_01.out: the file that was made here has another hash");
  write_hashes("not the input", "3\n");
  expect_refusal(problem, "hash.json:3: random_01.in: the file that was made here has another hash");
  play.write(problem + "/hash.json", "{}");
  expect_refusal(problem, "hash of example_00.in is missing");
  fs::remove_all(play / "all/common");
  expect_refusal(problem, "checker.cpp: needs Library Checker's folder common/");
}

}  // namespace
}  // namespace gavel::testing
