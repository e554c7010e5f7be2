#include "runner/classroom/intake/intake.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <random>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/testing/packing.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;
using Lines = std::vector<std::string>;

constexpr const char* kMain = "int main() {}\n";
constexpr std::time_t kNoon = 1'700'000'000;

// Lays out files, takes them in, and gives what was found as lines of text.
class Intake : public ::testing::Test {
 protected:
  // Each is a different program.
  static std::vector<Packed> programs(const Lines& names) {
    std::vector<Packed> files;
    for (const std::string& name : names) files.push_back({name, kMain + ("// " + name)});
    return files;
  }

  void write(const std::vector<Packed>& files) const {
    for (const Packed& file : files) {
      fs::create_directories((root.path() / file.name).parent_path());
      write_file(root.path() / file.name, file.content);
    }
  }

  void take_zip(const std::vector<Packed>& files, const Lines& problems = {"pusher", "linkgame"}) {
    write({{"class.zip", pack(files)}});
    take({"class.zip"}, problems);
  }

  void take(const Lines& operands, const Lines& problems = {"pusher"}) {
    std::vector<fs::path> paths;
    for (const std::string& operand : operands) paths.push_back(root.path() / operand);
    std::vector<ProblemName> names;
    for (const std::string& problem : problems) names.push_back({problem});
    collected = collect_submissions(paths, names, languages, "GB18030");
    const auto plain = [&](const std::string& text) {
      return replace_all(replace_all(text, root.path().native() + "/", ""), "class.zip/", "");
    };
    const auto who = [](const auto& item) { return item.contestant + (item.id.empty() ? "" : "#" + item.id); };
    graded = missing = unmatched = {};
    for (const Submission& one : collected.submissions)
      graded.push_back(plain(who(one) + " " + one.problem + " " + one.path));
    for (const Missing& one : collected.missing)
      missing.push_back(plain(std::string(trim(who(one) + " " + one.problem + " " + one.reason))));
    for (const Unmatched& one : collected.unmatched) unmatched.push_back(plain(one.path + ": " + one.reason));
  }

  TempFolder root;
  Languages languages{{GAVEL_SOURCE_DIR "/runner/program/languages/languages.yaml"}};
  Collected collected;
  Lines graded;
  Lines missing;
  Lines unmatched;
};

TEST_F(Intake, ReadsMoodleAndKeepsNamesakesApart) {
  take_zip(programs({"Li Wei_1_assignsubmission_file/PUSHER.CPP", "Li Wei_2_assignsubmission_file_/LinkGame.cpp",
                     "a_b_3_assignsubmission_file_pusher.c", "a_b_3_assignsubmission_file_my_link_game.c",
                     "\xD5\xC5\xC8\xFD_4_assignsubmission_onlinetext/onlinetext.html", "__MACOSX/x/._pusher.cpp",
                     ".DS_Store"}));
  EXPECT_THAT(graded, UnorderedElementsAre("Li Wei#1 pusher Li Wei_1_assignsubmission_file/PUSHER.CPP",
                                           "Li Wei#2 linkgame Li Wei_2_assignsubmission_file_/LinkGame.cpp",
                                           "a_b#3 pusher a_b_3_assignsubmission_file_pusher.c",
                                           "a_b#3 linkgame a_b_3_assignsubmission_file_my_link_game.c"));
  EXPECT_THAT(missing, ElementsAre("Li Wei#1 linkgame", "Li Wei#2 pusher", HasSubstr("张三#4 pusher onlinetext.html"),
                                   HasSubstr("张三#4 linkgame")));
  EXPECT_EQ(unmatched.size(), 1);
  EXPECT_EQ(collected.junk, 2);
}

TEST_F(Intake, ReadsCanvasAndTakesTheLastUpload) {
  take_zip({{"doejane_7_99_pusher.cpp", kMain},
            {"doejane_LATE_7_100_pusher-1.cpp", "#include \"u.h\"\nint main() {}"},
            {"doejane_7_98_u.h", "old"},
            {"doejane_LATE_7_101_u-1.h", "new"}},
           {"pusher"});
  ASSERT_THAT(graded, ElementsAre("doejane#7 pusher doejane_LATE_7_100_pusher-1.cpp"));
  EXPECT_THAT(collected.submissions[0].notes,
              ElementsAre(HasSubstr("latest of 2"), "handed in late", HasSubstr("pusher-1.cpp is taken as pusher.cpp"),
                          HasSubstr("u-1.h is taken as u.h"), "built with u.h"));
  EXPECT_EQ(collected.submissions[0].snapshot->files.at(1).content, "new");
  EXPECT_THAT(unmatched, ElementsAre(HasSubstr("99_pusher.cpp: an earlier attempt"), HasSubstr("98_u.h")));
}

TEST_F(Intake, ReadsClassroomAndNoip) {
  take_zip(programs({"hw-1-submissions/hw-1-ann-b/src/pusher.c", "hw-1-submissions/hw-1-ann-b/.git/x.c"}));
  EXPECT_THAT(graded, ElementsAre("ann-b#ann-b pusher hw-1-submissions/hw-1-ann-b/src/pusher.c"));
  take_zip(
      programs({"day/source/ZJ-01/a/a.cpp", "day/source/ZJ-01/b.cpp", "day/source/A/b/main.c", "day/data/a/chk.cpp"}),
      {"a", "b"});
  EXPECT_THAT(graded, ElementsAre("A b day/source/A/b/main.c", "ZJ-01 a day/source/ZJ-01/a/a.cpp",
                                  "ZJ-01 b day/source/ZJ-01/b.cpp"));
  EXPECT_THAT(unmatched, ElementsAre("day/data: a folder outside source/"));
}

TEST_F(Intake, ReadsFoldersByContestantByProblemAndBySection) {
  take_zip(programs({"all/ann/pusher.c", "all/bob/linkgame/main.c"}));
  EXPECT_THAT(graded, ElementsAre("ann pusher all/ann/pusher.c", "bob linkgame all/bob/linkgame/main.c"));
  take_zip(programs({"ann/pusher.c", "ann/gen.c"}));
  EXPECT_THAT(graded, ElementsAre("ann pusher ann/pusher.c"));
  take_zip(programs({"pusher/ann.c", "linkgame/ann/main.c", "ann2_pusher.c", "ann2-linkgame.c"}));
  EXPECT_THAT(missing, IsEmpty());
  EXPECT_EQ(graded.size(), 4);
  take_zip(programs({"x/s1/pusher.c", "x/s2/pusher.c", "y/1001/pusher.c", "y/1002/main.c"}), {"pusher"});
  EXPECT_THAT(graded, ElementsAre("x/s1 pusher x/s1/pusher.c", "x/s2 pusher x/s2/pusher.c",
                                  "y/1001 pusher y/1001/pusher.c", "y/1002 pusher y/1002/main.c"));
}

TEST_F(Intake, GradesEveryNamedOrLooseFile) {
  write(programs({"ann/pusher.c", "bob/pusher/main.c", "a/sol.c", "b/sol.c", "loose/v1.c", "loose/v2.c"}));
  write({{"loose/broken.c", "int f() {}"}, {"loose/random.py", ""}, {"loose/x.py", "import random"}, {"loose/y.docx"}});
  take({"ann/pusher.c", "bob/pusher/main.c", "a/sol.c", "b/sol.c"});
  EXPECT_THAT(graded, ElementsAre("ann pusher ann/pusher.c", "bob pusher bob/pusher/main.c",
                                  "sol#a/sol.c pusher a/sol.c", "sol#b/sol.c pusher b/sol.c"));
  take({"loose"});
  EXPECT_EQ(graded.size(), 5);
  EXPECT_THAT(missing, ElementsAre(HasSubstr("y pusher y.docx: a Word file")));
}

TEST_F(Intake, GradesEveryProgramOfACollection) {
  write(programs({"s/accepted/pusher.c", "s/accepted/v2.c", "s/wrong_answer/two/main.c", "s/mine/wa1.c", "s/mine/wa2.c",
                  "s/others/1.c", "s/others/2.c"}));
  take({"s"});
  EXPECT_EQ(graded.size(), 7);
  EXPECT_THAT(graded, Contains("mine/wa1 pusher s/mine/wa1.c"));
  EXPECT_THAT(unmatched, IsEmpty());
}

TEST_F(Intake, TakesTheLatestAttemptAndNamesAnAmbiguity) {
  std::vector<Packed> files = programs({"a/pusher_v2.c", "a/pusher_v10.c", "b/attempt1/pusher.c", "b/attempt2/pusher.c",
                                        "c/pusher.c", "c/pusher (1).c", "d/pusher.c", "d/pusher.cpp", "e/pusher_bfs.c",
                                        "e/pusher_dfs.c", "f/pusher_linkgame.c", "f/pushr.c", "g/pusher_v1.c"});
  files.push_back({"g/pusher.c", kMain, kNoon + 3600});
  take_zip(files);
  EXPECT_THAT(graded, ElementsAre("a pusher a/pusher_v10.c", "b pusher b/attempt2/pusher.c", "c pusher c/pusher (1).c",
                                  "e pusher e/pusher_bfs.c", "g pusher g/pusher.c"));
  EXPECT_THAT(missing,
              AllOf(Contains(HasSubstr("d pusher ambiguous: nothing tells which of pusher.c, pusher.cpp")),
                    Contains(AllOf(HasSubstr("matches pusher and linkgame"), HasSubstr("meant for pusher?")))));
  EXPECT_EQ(graded.size() + unmatched.size(), files.size());
  EXPECT_TRUE(collected.submissions.at(3).rivals.at(0).is_as_likely);
}

TEST_F(Intake, DoesNotTakeNumberedPeopleOrQuestionsForAttempts) {
  take_zip(programs({"all/001/pusher.c", "all/002/pusher.c"}));
  EXPECT_THAT(graded, ElementsAre("001 pusher all/001/pusher.c", "002 pusher all/002/pusher.c"));
  take_zip(programs({"all/101_pusher.c", "all/102_pusher.c"}));
  EXPECT_THAT(graded, ElementsAre("101 pusher all/101_pusher.c", "102 pusher all/102_pusher.c"));
  take_zip(programs({"a/pusher.c", "b/pusher.c", "bb/pusher.c", "c/q1.c", "c/q2.c", "d/linkgame.c"}), {"pusher"});
  EXPECT_EQ(collected.submissions.at(3).rivals.size(), 1);
  EXPECT_THAT(collected.submissions.back().notes, ElementsAre(HasSubstr("not named after pusher")));
}

TEST_F(Intake, DoesNotTakeThePeopleOfAGroupForAttempts) {
  std::vector<Packed> files = programs({"ann/pusher.c", "bob/pusher.c", "cy/HW/pusher.c", "cy/HW final/pusher.c",
                                        "late/di/pusher.c", "room/001/pusher.c", "room/002/pusher.c"});
  files.push_back({"late/ed/main.c", kMain, kNoon + 3600});
  files.push_back({"flo/pusher.c", kMain});
  take_zip(files, {"pusher"});
  EXPECT_THAT(graded,
              ElementsAre("ann pusher ann/pusher.c", "bob pusher bob/pusher.c", "cy pusher cy/HW final/pusher.c",
                          "flo pusher flo/pusher.c", "late/di pusher late/di/pusher.c", "late/ed pusher late/ed/main.c",
                          "room/001 pusher room/001/pusher.c", "room/002 pusher room/002/pusher.c"));
  EXPECT_THAT(unmatched, ElementsAre("cy/HW/pusher.c: an earlier attempt; the latest counts: HW final/pusher.c"));
}

TEST_F(Intake, KeepsPeopleApartWhateverTheirFilesAreCalledOrInclude) {
  std::vector<Packed> files = programs({"ann/pusher.c", "bob/pusher.c", "cy/pusher.c", "di/main.c", "di/tests/check.c",
                                        "late/solo.c", "x/bob/sol.c", "x/eve/main.c", "y/bob/pusher.c"});
  files.push_back({"y/eve/pusher.c", "#include \"../bob/pusher.c\"\n"});
  take_zip(files, {"pusher"});
  EXPECT_THAT(graded,
              ElementsAre("ann pusher ann/pusher.c", "bob pusher bob/pusher.c", "cy pusher cy/pusher.c",
                          "di pusher di/main.c", "late/solo pusher late/solo.c", "x/bob pusher x/bob/sol.c",
                          "x/eve pusher x/eve/main.c", "y/bob pusher y/bob/pusher.c", "y/eve pusher y/eve/pusher.c"));
  EXPECT_EQ(collected.submissions.back().snapshot->files.size(), 1);
}

TEST_F(Intake, TellsPeopleFromProjectsAcrossProblems) {
  take_zip(programs({"ann/Project1/pusher.c", "ann/ConsoleApp/linkgame.c", "bob/pusher.c", "sec/1001/pusher.c",
                     "sec/1002/linkgame.c"}));
  EXPECT_THAT(graded, ElementsAre(HasSubstr("ann linkgame"), HasSubstr("ann pusher"), HasSubstr("bob pusher"),
                                  HasSubstr("sec/1001 pusher"), HasSubstr("sec/1002 linkgame")));
}

std::vector<Packed> random_class(std::mt19937& random, std::map<std::string, std::string>& authors) {
  const auto any_of = [&](const Lines& choices) { return choices[random() % choices.size()]; };
  const Lines people{"ann", "bob", "cy", "eve", "s01", "s02", "张三"};
  std::vector<Packed> files;
  for (const std::string& who : people) {
    const std::string home = any_of({"", "", "late/", "extra/", "room 2/late/"}) + who + "/";
    for (std::size_t count = 1 + random() % 3; count > 0; --count) {
      const bool is_first = files.empty() || authors[files.back().name] != who;
      const std::string name = home + any_of({"", "", "src/", "v2/"}) +
                               (is_first ? any_of({"pusher.c", "main.c", "sol.c", "main.py"})
                                         : any_of({"util.h", "gen.c", "notes.txt", "util.py"}));
      const std::string theft = "#include \"" + any_of({"util.h", "../" + any_of(people) + "/pusher.c"}) + "\"\n";
      const std::string code = name.ends_with(".py") ? "import util\n" : theft + (name.ends_with(".c") ? kMain : "");
      if (authors.emplace(name, who).second) files.push_back({name, code + "// <" + name + ">"});
    }
  }
  return files;
}

// Each file says whose it is. Wherever the people's folders lie, no owner has two people's files, and no file is lost.
TEST_F(Intake, EveryFileIsGradedOrListedUnderOneOwner) {
  std::mt19937 random(16);  // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed)
  for (int round = 0; round < 150; ++round) {
    std::map<std::string, std::string> authors;
    const std::vector<Packed> files = random_class(random, authors);
    take_zip(files, {"pusher"});
    std::map<std::string, std::set<std::string>> owners;
    std::map<std::string, std::set<std::string>> authors_of_owner;
    const auto claim = [&](const std::string& name, const std::string& owner) {
      owners[name].insert(owner);
      if (!owner.empty()) authors_of_owner[owner].insert(authors.at(name));
    };
    for (const Submission& one : collected.submissions) {
      for (const auto& given : {one.snapshot, one.hand_in}) {
        for (const SourceFile& file : given->files)
          claim(split(split(file.content, '<').back(), '>')[0], one.contestant + one.id);
      }
    }
    for (const Unmatched& file : collected.unmatched)
      claim(file.path.substr(file.path.find(".zip/") + 5), file.contestant + file.id);
    const std::string listing = ::testing::PrintToString(std::tuple(round, graded, unmatched));
    for (const auto& [name, who] : authors) ASSERT_EQ(owners[name].size(), 1) << name << " in " << listing;
    for (const auto& [owner, found] : authors_of_owner) ASSERT_EQ(found.size(), 1) << owner << " in " << listing;
  }
}

TEST_F(Intake, ReadsGradescopeAndCanvasWithoutNamesOrFromAQuiz) {
  take_zip({{"x/submission_7/a.c", kMain},
            {"x/submission_metadata.yml",
             "---\nsubmission_7:\n  :submitters:\n  - :name: Ann\n    :sid: '1'\n  - :name: Bo\n    :email: b@x\n"
             "  :created_at: 2023-11-14 22:13:20.123000000 Z\n  :results: *lost\n"}},
           {"pusher"});
  EXPECT_THAT(graded, ElementsAre("Ann#1 pusher x/submission_7/a.c", "Bo#b@x pusher x/submission_7/a.c"));
  EXPECT_EQ(collected.submissions.at(0).handed_in, kNoon);
  take_zip(programs({"LATE_anon_Qr7Zk_503_a.c", "leeann12_question_34_56_a.c", "raybo13_question_34_57_a.c"}),
           {"pusher"});
  EXPECT_THAT(graded,
              UnorderedElementsAre(HasSubstr("anon_Qr7Zk#Qr7Zk "), HasSubstr("leeann#12 "), HasSubstr("raybo#13 ")));
}

TEST_F(Intake, ReadsMoodlesDefaultGroupAndTheUsualPatterns) {
  take_zip(programs({"Default group_assignsubmission_file_a.c", "1-2 - Ann - Lee - Mar 1, 2026 905 AM - a.c",
                     "1-2 - Ann - Lee - Mar 1, 2026 1140 PM - b - c.c", "3-2 - Bo - Mar 1, 2026 905 AM/a.c",
                     "c_d@x.org_9_a.c", "c_d@x.org_10_b.c"}),
           {"pusher"});
  EXPECT_THAT(graded, UnorderedElementsAre(HasSubstr("Default group#Default group "),
                                           AllOf(HasSubstr("Ann - Lee#1-2 "), HasSubstr("1140 PM")),
                                           HasSubstr("Bo#3-2 "), "c_d@x.org#c_d@x.org pusher c_d@x.org_10_b.c"));
}

TEST_F(Intake, RefusesATarThatIsCutBetweenEntries) {
  write({{"class.tar", pack(programs({"ann/main.c", "bob/main.c"}), ".tar").substr(0, 1024)}});
  EXPECT_THAT([&] { take({"class.tar"}); }, ::testing::ThrowsMessage<InputError>(HasSubstr("is cut short")));
}

TEST_F(Intake, ANamedFileOrFolderKeepsItsHeaders) {
  write({{"al/main.c", "#include \"op.h\"\n#include <lib2/all>\n#include \"../above.h\"\nint main() {}"},
         {"al/op.h", "int op();"},
         {"al/op.c", "int op() {}"},
         {"al/lib2/all", "#include \"lib2/more.hpp\""},
         {"al/lib2/more.hpp", ""},
         {"above.h", ""}});
  for (const Lines& operands : {Lines{"al/main.c"}, Lines{"al"}, Lines{"al/op.c", "al/main.c", "al/op.h"}}) {
    take(operands);
    ASSERT_THAT(graded, ElementsAre("al pusher al/main.c"));
    EXPECT_EQ(collected.submissions[0].snapshot->files.size(), 5);
    EXPECT_THAT(unmatched, IsEmpty());
  }
}

TEST_F(Intake, FollowsALongChainOfModules) {
  std::vector<Packed> files{{"ann/main.py", "import m0"}};
  for (int index = 0; index < 400; ++index)
    files.push_back({"ann/m" + std::to_string(index) + ".py", "import m" + std::to_string(index + 1)});
  take_zip(files, {"pusher"});
  ASSERT_THAT(graded, ElementsAre("ann pusher ann/main.py"));
  EXPECT_EQ(collected.submissions[0].snapshot->files.size(), 401);
}

TEST_F(Intake, FindsWhereEachProgramStarts) {
  take_zip({{"a/pusher.py", "print(1)"},
            {"a/test_pusher.py", "import pusher"},
            {"b/main.cpp", "void solve();\nint main() { solve(); }"},
            {"b/pusher.cpp", "void solve() {}"},
            {"c/pusher.cpp", "int main() { auto bfs = [] {}; bfs(); }"},
            {"c/linkgame.cpp", "void bfs() {}"},
            {"d/Pusher.java", "class Pusher { Board b; class Linkgame {} void main() {} }"},
            {"d/Board.java", "class Board { void main() {} }"},
            {"d/Linkgame.java", "class Linkgame { void main() {} }"}});
  EXPECT_THAT(graded, ElementsAre("a pusher a/pusher.py", "b pusher b/main.cpp", "c linkgame c/linkgame.cpp",
                                  "c pusher c/pusher.cpp", "d linkgame d/Linkgame.java", "d pusher d/Pusher.java"));
  EXPECT_THAT(collected.submissions.back().notes, ElementsAre("built with Board.java"));
}

TEST_F(Intake, MatchesWholeNames) {
  take_zip(programs({"x/P10.c", "x/my_p1.c", "x/pusher-hard.c", "x/main.c", "y/mypusher.c"}),
           {"p1", "p10", "a", "pusher", "pusherhard"});
  EXPECT_THAT(graded,
              ElementsAre("x p1 x/my_p1.c", "x p10 x/P10.c", "x pusherhard x/pusher-hard.c", "y pusher y/mypusher.c"));
}

TEST_F(Intake, ANumberInBracketsMayBelongToTheProblemsName) {
  take_zip(programs({"x/sum.c", "x/Sum (2).c", "y/sum (3).c", "y/my sum (2).c"}), {"sum", "sum (2)"});
  EXPECT_THAT(graded, UnorderedElementsAre("x sum x/sum.c", "x sum (2) x/Sum (2).c", "y sum y/sum (3).c",
                                           "y sum (2) y/my sum (2).c"));
}

TEST_F(Intake, OneStudentsFaultStopsNobodyElse) {
  const std::string good = pack(programs({"work/pusher.c"}));
  write({{"class/ann.zip", good},
         {"class/bob.zip", good.substr(0, 60)},
         {"class/cy/a.zip", pack({{"pusher.c", kMain}}, ".zip", "zip:encryption=zipcrypt")},
         {"class/di/a.zip", pack({{"b.zip", pack({{"c.zip", pack({{"d.zip", good}})}})}})},
         {"class/ed/main.cpp.txt", kMain},
         {"class/flo/pusher.exe"},
         {"class/gil/a.zip", pack({{.name = "pusher.c", .content = "../../answer.c", .is_link = true}})},
         {"answer.c", kMain}});
  for (const char* name : {"hal", "ivy", "jo"}) fs::create_directory(root.path() / "class" / name);
  fs::create_symlink("../../answer.c", root.path() / "class/hal/pusher.c");
  ASSERT_EQ(mkfifo((root.path() / "class/ivy/pusher.c").c_str(), 0600), 0);
  take({"class"});
  EXPECT_THAT(graded, ElementsAre("ann pusher class/ann.zip/work/pusher.c"));
  EXPECT_THAT(missing, UnorderedElementsAre(
                           HasSubstr("bob pusher bob.zip: is damaged"), HasSubstr("is encrypted"),
                           HasSubstr("too many archives"), HasSubstr("rename it to main.cpp"),
                           HasSubstr("a compiled program"), HasSubstr("gil pusher a/pusher.c: is a link"),
                           HasSubstr("hal pusher pusher.c: is a link"), HasSubstr("not a regular file"), "jo pusher"));
}

TEST_F(Intake, FindsTheFilesOfAProgramInPascalKotlinOrCSharp) {
  take_zip({{"ann/pusher.pas", "program Pusher;\nUses SysUtils,\n  Board;\nbegin end.\n"},
            {"ann/board.pas", "unit Board;\ninterface\nimplementation\nend.\n"},
            {"bob/pusher.kt", "fun main() = println(solve())\n"},
            {"bob/Solver.kt", "fun solve() = 1\n"},
            {"cy/pusher.cs", "namespace App { class Program { static void Main() { Board.Solve(); } } }\n"},
            {"cy/Board.cs", "namespace App { class Board { public static void Solve() {} } }\n"}},
           {"pusher"});
  EXPECT_THAT(unmatched, IsEmpty());
  ASSERT_EQ(collected.submissions.size(), 3);
  for (const Submission& one : collected.submissions) EXPECT_EQ(one.snapshot->files.size(), 2) << one.path;
}

TEST(Snapshots, KeepOnlyTheStartOfASourceThatIsTooLarge) {
  const TempFolder folder;
  write_file(folder.path() / "a.c", std::string(mib(1).count, ' '));
  EXPECT_EQ(take_snapshot(folder.path(), mib(1))->files.at(0).content.size(), mib(1).count);
  const auto cut = take_snapshot(folder.path(), kib(1023));
  EXPECT_EQ(cut->size, mib(1));
  EXPECT_EQ(cut->files.at(0).left_out, kib(768));
}

}  // namespace
}  // namespace gavel::testing
