#include "runner/author/harden/mutants.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace gavel {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

std::vector<std::string> mutants_of(std::string_view source, Dialect dialect, std::string_view kind) {
  std::vector<std::string> found;
  for (const Mutation& mutation : find_mutations(source, dialect)) {
    if (mutation.kind == kind) found.push_back(mutated(source, mutation));
  }
  return found;
}

TEST(Mutants, OfCAndCpp) {
  const auto of = [](std::string_view source, std::string_view kind) { return mutants_of(source, Dialect::c, kind); };
  EXPECT_THAT(of("#include <map>\nmap<int, vector<int>> m; // a < b\nf(\"<\", p->x << 1, i < n);", "comparison"),
              ElementsAre("#include <map>\nmap<int, vector<int>> m; // a < b\nf(\"<\", p->x << 1, i <= n);"));
  EXPECT_THAT(of("for (i = 0; i; ) f(n + 1, -1);", "bound"),
              UnorderedElementsAre("for (i = 1; i; ) f(n + 1, -1);", "for (i = 0; i; ) f(n, -1);"));
  EXPECT_THAT(of("long long s; long double d;", "type"), ElementsAre("int s; long double d;"));
  EXPECT_THAT(of("long long s = 1LL; printf(\"%lld\", s);", "all types"), ElementsAre("int s = 1; printf(\"%d\", s);"));
  EXPECT_THAT(of("{ int s = 0; t = 0; v.clear(); }", "reset"),
              UnorderedElementsAre("{ static int s = 0; t = 0; v.clear(); }", "{ int s = 0; ; v.clear(); }",
                                   "{ int s = 0; t = 0; ; }"));
  EXPECT_THAT(of("if (a || f(b)) g();", "branch"), ElementsAre("if (0 && (a || f(b))) g();"));
  EXPECT_THAT(of("if (a || f(b)) g();", "condition"), UnorderedElementsAre("if (a) g();", "if (f(b)) g();"));
  EXPECT_THAT(of("int a[N]; return a[i];", "array"), ElementsAre("int a[N - 1]; return a[i];"));
}

TEST(Mutants, OfPythonAndJava) {
  EXPECT_THAT(mutants_of("for i in range(1, n): pass  # range(9)", Dialect::python, "bound"),
              ElementsAre("for i in range(1, n - 1): pass  # range(9)"));
  EXPECT_THAT(mutants_of("if a[1:]:\n  s = 0\n", Dialect::python, "branch"),
              ElementsAre("if False and (a[1:]):\n  s = 0\n"));
  EXPECT_THAT(mutants_of("if a:\n  s = 0\n", Dialect::python, "reset"), ElementsAre("if a:\n  pass\n"));
  EXPECT_THAT(mutants_of("long s = in.nextLong();", Dialect::java, "all types"), ElementsAre("int s = in.nextInt();"));
  EXPECT_THAT(mutants_of("int[] a = new int[n];", Dialect::java, "array"), ElementsAre("int[] a = new int[n - 1];"));
  EXPECT_THAT(mutants_of("List<int[]> a;", Dialect::java, "comparison"), IsEmpty());
}

TEST(Mutants, NameTheirLine) {
  const std::string source = "int f(int n) {\r\n  return n > 3;\r\n}\r\n";
  const ChangedLine line = changed_line(source, find_mutations(source, Dialect::c).at(0));
  EXPECT_EQ(line.number, 2U);
  EXPECT_EQ(line.before, "return n > 3;");
  EXPECT_EQ(line.after, "return n >= 3;");
}

}  // namespace
}  // namespace gavel
