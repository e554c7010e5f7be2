#include <gmock/gmock.h>

#include "runner/base/archive.hpp"
#include "runner/base/text.hpp"
#include "runner/testing/graded.hpp"

namespace gavel::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kHalfRight =
    "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a * b); }";
constexpr const char* kWorksheetHeader =
    "Identifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\"Grade can be changed\",\"Last "
    "modified "
    "(submission)\",\"Last modified (grade)\",\"Feedback comments\"\n";

std::string worksheet_row(int id, const std::string& name, const std::string& time, const std::string& comment = "") {
  return "\"Participant " + std::to_string(id) + "\",\"" + name + "\"," + name.substr(0, name.find(' ')) +
         "@example.org,Submitted,,8.00,Yes,\"" + time + "\",-," + comment + "\n";
}

class Courses : public ::testing::Test {
 protected:
  Courses() {
    here.environment["TZ"] = "XXX-1";
    for (const auto& [name, text] :
         std::map<std::string, std::string>{{"1.in", "2 2"}, {"1.ans", "4"}, {"2.in", "1234 1"}, {"2.ans", "1235"}})
      here.write("c/sum/" + name, text);
  }

  void hand_in(const std::string& who, const std::string& source, const std::string& folder = "export") const {
    here.write("c/" + folder + "/" + who + "_assignsubmission_file/sum.c", source);
  }

  void write_moodle_class() const {
    hand_in("Ann Lee_14", kHalfRight);
    hand_in("Bob Ray_15", kSumInC);
    hand_in("Cy Wu_16", kSumInC);
    here.write("c/sheet.csv", kWorksheetHeader + worksheet_row(14, "Ann Lee", "Sunday, 1 March 2026, 11:59 PM") +
                                  worksheet_row(15, "Bob Ray", "Tuesday, 3 March 2026, 12:00 AM", "Mine.") +
                                  worksheet_row(16, "Cy Wu", "Monday, 2 March 2026, 9:00 AM") +
                                  worksheet_row(17, "Di Fox", "-"));
  }

  // "Ann Lee=4-0>5" is a raw 4, no penalty and a mark of 5.
  std::string marks(const std::string& course, const Words& more = {}) {
    Words arguments{here.write("c/course.yaml", course)};
    arguments.insert(arguments.end(), more.begin(), more.end());
    graded = grade(here, arguments);
    Words found;
    for (int index = 0; !graded.json_at("/marks/" + std::to_string(index)).empty(); ++index) {
      const auto at = [&](const char* key) { return graded.json_at("/marks/" + std::to_string(index) + "/" + key); };
      found.push_back(replace_all(at("contestant"), "\"", "") + "=" + at("raw") + "-" + at("penalty") + ">" +
                      at("mark"));
    }
    return found.empty() ? graded.err : join(found, ", ");
  }

  const std::string start = "submissions: export\nproblems: {sum: {points: 8, per_test_score: true}}\n";
  const std::string timed = start + "roster: sheet.csv\ndeadline: 2026-03-01 23:59\n";
  Playground here;
  Graded graded;
};

TEST_F(Courses, GoesFromMoodlesExportToItsWorksheetAndZip) {
  write_moodle_class();
  EXPECT_EQ(marks(timed + "late: {penalty: 10%, per: day, extensions: [{name: Cy Wu, days: 1}]}\n"
                          "overrides: [{id: 14, score: 5, comment: use <b>+</b>}]\n"
                          "reports: {gradebook: up.csv, csv: all.csv, moodle_feedback: back.zip, gradescope: scope, "
                          "scoreboard: board.html, html: report.html, junit: j.xml}\n"),
            "Ann Lee=4-0>5, Bob Ray=8-1.6>6.4, Cy Wu=8-0>8, Di Fox=0-0>0");
  const std::string upload = here.read("c/up.csv");
  EXPECT_TRUE(upload.starts_with(kWorksheetHeader));
  EXPECT_THAT(upload, AllOf(HasSubstr("Submitted,5,8.00,Yes,\"Sunday, 1 March 2026, 11:59 PM\",-,"),
                            HasSubstr("use &lt;b&gt;+"), HasSubstr("Submitted,6.4,"),
                            HasSubstr("\"Mine. Automatic grading: sum: 6.4 of 8"),
                            HasSubstr("Di@example.org,Submitted,0,"), Not(HasSubstr("123"))));
  EXPECT_THAT(here.read("c/all.csv"),
              AllOf(HasSubstr("notes,sum raw,sum penalty,sum override\r\n"), HasSubstr(",4,0,5\r\n")));
  EXPECT_THAT(here.read("c/j.xml"), HasSubstr(R"(name="penalty" value="1.6")"));
  EXPECT_THAT(here.read("c/report.html"), HasSubstr("<td>8</td><td>−1.6</td><td></td><td><b>6.4</b>"));
  EXPECT_THAT(here.read("c/scope/Ann-Lee-14/results.json"), AllOf(HasSubstr("\"score\": 5"), Not(HasSubstr("123"))));
  EXPECT_THAT(here.read("c/board.html"),
              AllOf(HasSubstr("<b>6.4</b>"), Not(HasSubstr("scanf")), Not(HasSubstr("1235"))));
  fs::create_directory(here / "back");
  extract_archive(here / "c/back.zip", here / "back");
  EXPECT_THAT(here.read("back/bob ray_15_assignsubmission_file_/feedback.html"),
              AllOf(HasSubstr("2 days late"), Not(HasSubstr("Ann"))));
  EXPECT_THAT(here.gavel({"grade", "c/course.yaml", "--gradebook", "c/sheet.csv"}).err, HasSubstr("would overwrite"));
}

TEST_F(Courses, AGradebookWithoutCommentsIsToldFromThePlatformsOwnTable) {
  hand_in("Ann Lee_14", kSumInC);
  for (const std::string& table :
       {replace_all(kWorksheetHeader, ",\"Feedback comments\"", "") +
            replace_all(worksheet_row(14, "Ann Lee", "-"), ",\n", "\n"),
        std::string(
            "Student,ID,SIS User ID,SIS Login ID,Section,sum (5)\n    Points Possible,,,,,8\nAnn Lee,14,,,A,\n")}) {
    here.write("c/course.yaml", start + "roster: sheet.csv\n");
    here.write("c/sheet.csv", table);
    fs::remove(here / "up.csv");
    const auto fill = [&](const std::string& file) {
      return here.gavel({"grade", "c/course.yaml", "--gradebook", file});
    };
    for (int again = 0; again < 2; ++again) EXPECT_EQ(fill("up.csv").code, 0) << table;
    EXPECT_THAT(fill(here.write("other.csv", table)).err, HasSubstr("no earlier report"));
    if (table.starts_with("Student")) continue;
    const std::string by_hand = replace_all(here.read("up.csv"), ",8,", ",7.00,");
    ASSERT_NE(by_hand, here.read("up.csv")) << by_hand;
    EXPECT_THAT(fill(here.write("other.csv", by_hand)).err, HasSubstr("no earlier report"));
  }
}

TEST_F(Courses, ARegradeSaysWhatChangedAndKeepsWarningOfAStaleOverride) {
  write_moodle_class();
  const std::string course = timed + "overrides: [{id: 14, score: 5}]\n";
  marks(course);
  hand_in("Ann Lee_14", kSumInC);
  here.write("c/sum/2.ans", "0");
  EXPECT_EQ(marks(course), "Ann Lee=4-0>5, Bob Ray=4-0>4, Cy Wu=4-0>4, Di Fox=0-0>0");
  EXPECT_EQ(
      graded.json_at("/changes/0"),
      R"({"contestant":"Bob Ray","from":8,"id":"15","problem":"sum","to":4,"why":"the tests changed; was AC, is WA"})");
  marks(course);
  EXPECT_EQ(graded.json_at("/changes"), "[]");
  EXPECT_THAT(graded.json_at("/marks/0/warning"), HasSubstr("changed since this override"));
  marks(timed + "overrides: [{id: 14, score: 6}]\n");
  EXPECT_EQ(graded.json_at("/marks/0/warning"), "");
  EXPECT_EQ(graded.json_at("/changes/0/why"), R"("the override changed")");
}

TEST_F(Courses, FillsCanvasColumnsAndGuessesNoPenalty) {
  here.write("c/export/leeann_LATE_5_90_sum.c", kHalfRight);
  here.write("c/export/mllerjrg_6_91_sum.c", kSumInC);
  const std::string head = "Student,ID,\"SIS User ID\",Section,\"Quiz (1)\",\"HW 2: Sum (2)\",\"Current Score\"\n";
  here.write("c/book.csv",
             head +
                 "Points Possible,,,,10.00,16.00,(read only)\n\"Lee, Ann\",5,a,S,9,,90\n\"Müller, Jörg\",6,b,S,8,,80\n"
                 "\"Ray, Bo\",7,c,S,7,EX,70\n\"Student, Test\",8,,S,,,\n");
  const std::string course =
      start + "roster: book.csv\ndeadline: 2020-01-01\nlate: {penalty: 50%}\nreports: {gradebook: up.csv}\n";
  EXPECT_EQ(marks(course), "Lee, Ann=4-0>null, Müller, Jörg=8-0>8, Ray, Bo=0-0>0");
  EXPECT_EQ(marks(course + "overrides: [{id: 5, submitted: 2020-01-02 08:00}]"),
            "Lee, Ann=4-2>2, Müller, Jörg=8-0>8, Ray, Bo=0-0>0");
  EXPECT_THAT(graded.err, AllOf(HasSubstr("Canvas gives no times"), HasSubstr("are scaled")));
  EXPECT_EQ(here.read("c/up.csv"),
            head +
                "\"Points Possible\",,,,10.00,16.00,\"(read only)\"\n\"Lee, Ann\",5,a,S,9,4,90\n"
                "\"Müller, Jörg\",6,b,S,8,16,80\n\"Ray, Bo\",7,c,S,7,EX,70\n\"Student, Test\",8,,S,,,\n");
}

TEST_F(Courses, JoinsAssignmentsByNameWhereMoodlesIdsDiffer) {
  write_moodle_class();
  hand_in("Ann Lee_15", kSumInC, "second");
  hand_in("Bob Ray_14", kHalfRight, "second");
  EXPECT_EQ(
      marks("submissions: {sum: export, again: second}\nroster: sheet.csv\ndeadline: 2026-03-01\nlate: {penalty: 1}\n"
            "problems: {sum: {points: 8}, again: {path: sum, points: 2, per_test_score: yes}}\n"),
      "Ann Lee=2-0>null, Ann Lee=0-0>0, Bob Ray=1-0>null, Bob Ray=8-1>7, Cy Wu=0-0>0, Cy Wu=8-1>7, Di Fox=0-0>0, Di "
      "Fox=0-0>0");
}

TEST_F(Courses, TwoWorksheetsNeitherMergeNamesakesNorMixUpIds) {
  write_moodle_class();
  hand_in("Bob Ray_14", kHalfRight, "second");
  hand_in("Ann Lee_24", kSumInC, "second");
  here.write("c/other.csv", kWorksheetHeader + worksheet_row(14, "Bob Ray", "-") +
                                replace_all(worksheet_row(24, "Ann Lee", "-"), "@", "2@"));
  const std::string course =
      "submissions: {sum: export, b: second}\nroster: {sum: sheet.csv, b: other.csv}\nproblems: {sum: , b: {path: "
      "sum}}\n";
  EXPECT_THAT(marks(course),
              HasSubstr("Ann Lee=0-0>0, Ann Lee=0-0>0, Ann Lee=100-0>100, Ann Lee=0-0>0, Bob Ray=0-0>0, Bob Ray=100"));
  EXPECT_THAT(
      here.gavel({"grade", here.write("c/course.yaml", course + "overrides: [{id: 14, problem: b, score: 9}]")}).err,
      HasSubstr("give both 'id' and 'name'"));
  marks("submissions: second\nroster: sheet.csv\nproblems: [sum]");
  EXPECT_THAT(graded.err, HasSubstr("another assignment's worksheet"));
}

TEST_F(Courses, KeepsOtherMarksAndReports) {
  here.write("c/export/leeann_5_90_sum.c", kSumInC);
  here.write("c/book.csv", "Student,ID,Section,Essay(1)\nLee Ann,5,S,A-\n");
  const std::string course = start + "roster: book.csv\nreports: {gradebook: up.csv}";
  marks(course);
  const std::string upload = "Student,ID,Section,Essay(1),sum\n\"Lee Ann\",5,S,A-,8\n";
  EXPECT_EQ(here.read("c/up.csv"), upload);
  here.write("c/export/leeann_5_90_sum.c", kHalfRight);
  EXPECT_EQ(marks(course, {"--test", here / "c/sum/2.in"}), "Lee Ann=0-0>0");
  EXPECT_EQ(here.read("c/up.csv"), upload);
}

TEST_F(Courses, ALaterExportIsALaterAttemptAndAMiddleNameIsNoZero) {
  hand_in("Ann Lee_14", kSumInC);
  hand_in("Ann Lee_14", kHalfRight, "again");
  hand_in("Bo Jo Ray_15", kSumInC);
  here.write("c/list.csv", "Ann Lee,s1\nBo Ray,s2\n");
  const std::string course = replace_all(start, "export", "[export, again]") + "roster: list.csv\n";
  EXPECT_EQ(marks(course), "Ann Lee=4-0>4, Bo Jo Ray=8-0>8, Bo Ray=null-0>null");
  EXPECT_THAT(marks(course + "attempt: best"), HasSubstr("Ann Lee=8-0>8"));
}

TEST_F(Courses, LeavesAMarkEmptyWhereItIsUnknown) {
  here.write("c/export/Li Wei/sum.c", kSumInC);
  here.write("c/export/3/sum.c", kSumInC);
  here.write("c/list.csv", "name;id\nLi Wei;1\nLi Wei;2\nCy;3\n");
  const std::string course = start + "roster: list.csv\nreports: {gradebook: up.csv}\n";
  EXPECT_EQ(marks(course), "Cy=8-0>8, Li Wei=8-0>8, Li Wei=null-0>null, Li Wei=null-0>null");
  EXPECT_THAT(here.read("c/up.csv"), AllOf(HasSubstr("\"Li Wei\";1;;"), HasSubstr("Cy;3;8;")));
  EXPECT_EQ(marks(course + "aliases: {Li Wei: 2}"), "Cy=8-0>8, Li Wei=0-0>0, Li Wei=8-0>8");
  marks(course, {"--checker", here.write("broken.py", "raise SystemExit(9)"), "--checker-convention", "kattis"});
  EXPECT_THAT(here.read("c/up.csv"), HasSubstr("Cy;3;;"));
}

TEST_F(Courses, TakesTheLatestOrTheBestAttemptAfterItsPenalty) {
  here.write("c/export/HW_1_a_b_attempt_2026-03-01-10-00-00_sum.c", kSumInC);
  here.write("c/export/HW_1_a_b_attempt_2026-03-02-10-00-00_other.c", kHalfRight);
  here.write("c/export/HW_1_c_b_attempt_2026-03-01-10-00-00_sum.c", kHalfRight);
  here.write("c/export/HW_1_c_b_attempt_2026-03-09-10-00-00_sum.c", kSumInC);
  const std::string course = start + "deadline: 2026-03-01 22:59 Z\nlate: {penalty: 10%, per: day}\n";
  EXPECT_EQ(marks(course + "rounding: {to: 0.5, direction: up}"), "a_b=4-0.4>4, c_b=8-6.4>2");
  EXPECT_EQ(marks(course + "attempt: best"), "a_b=8-0>8, c_b=4-0>4");
}

TEST_F(Courses, HonoursAWorksheetsOwnDeadlinesInAnyLanguageOrGivesNoMark) {
  for (const char* who : {"Ann Lee_1", "Bob Ray_2", "Cy Wu_3", "Di Fox_4"}) hand_in(who, kSumInC);
  const auto row = [](const std::string& who, const std::string& status, const std::string& due) {
    return "Teilnehmer/in" + who + ",\"Abgegeben" + status + "\",,\"" + due +
           " März 2026, 23:59\",,,\"8,00\",Ja,\"Dienstag, 3. März 2026, 10:00\",-,\n";
  };
  here.write("c/sheet.csv",
             "ID,Name,Status,Beginn,Fällig,Ende,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet,Feedback\n" +
                 row("1,Ann Lee", " – Verlängert bis: Montag, 2. März 2026, 23:59", "Sonntag, 1.") +
                 row("2,Bob Ray", "", "Freitag, 6.") + row("3,Cy Wu", " - 1 Tag 10 Stunden zu spät", "Sonntag, 1.") +
                 row("4,Di Fox", " - Verlängert bis: Tag 66 im Jahr 2026, 23:59", "Sonntag, 1."));
  const std::string late = "late: {penalty: 25%, per: day";
  EXPECT_EQ(marks(timed + late + "}"), "Ann Lee=8-2>6, Bob Ray=8-0>8, Cy Wu=8-4>4, Di Fox=8-0>null");
  EXPECT_THAT(marks(timed + late + ", extensions: {4: 1 day}}"), HasSubstr("Di Fox=8-2>6"));
  hand_in("Cy Wu_3", kSumInC, "other");
  here.write("c/mailed/Ann Lee/sum.c", kSumInC);
  EXPECT_THAT(marks(timed + late + "}\noverrides: [{id: 1, submitted: 2026-03-02 10:00}]", {"c/mailed", "c/other"}),
              HasSubstr("Ann Lee=8-0>8"));
  EXPECT_EQ(marks(replace_all(timed, "03-01", "02-28") + late + "}"),
            "Ann Lee=8-2>6, Bob Ray=8-0>null, Cy Wu=8-0>null, Di Fox=8-0>null");
}

TEST_F(Courses, ATeamSharesItsMarkButASectionDoesNot) {
  here.write("c/export/ann/sum.c", kSumInC);
  here.write("c/export/cy/sum.c", kHalfRight);
  const std::string course = start + "roster: list.csv\n";
  const auto with_column = [&](const std::string& header, const std::string& more = "") {
    here.write("c/list.csv", "name," + header + "\nAnn,Red\nBob,Red\nCy,Blue\nDi,Green\n");
    return marks(course + more);
  };
  EXPECT_EQ(with_column("team"), "Ann=8-0>8, Bob=8-0>8, Cy=4-0>4, Di=0-0>0");
  EXPECT_EQ(with_column("group"), "Ann=8-0>8, Bob=null-0>null, Cy=4-0>4, Di=0-0>0");
  EXPECT_EQ(with_column("section"), "Ann=8-0>8, Bob=0-0>0, Cy=4-0>4, Di=0-0>0");
  here.write("c/groups.csv", "name,group_name\nAnn,N/A\nBob,N/A\nCy,x\nDi,x\n");
  EXPECT_EQ(with_column("section", "teams: groups.csv"), "Ann=8-0>8, Bob=0-0>0, Cy=4-0>4, Di=4-0>4");
  EXPECT_THAT(with_column("section", "teams: {x: [Ann, Cy]}"), HasSubstr("Ann=null-0>null, Bob=0-0>0, Cy=null-0>null"));
}

TEST_F(Courses, WorkThatOneMemberOfAMoodleGroupMailsGivesTheOthersNoZero) {
  hand_in("Red_7", kSumInC);
  here.write("c/mailed/Bob Ray/sum.c", kSumInC);
  std::string sheet = replace_all(kWorksheetHeader, "Status", "Group");
  sheet += replace_all(worksheet_row(1, "Ann Lee", "-"), "Submitted", "Red");
  sheet += replace_all(worksheet_row(2, "Bob Ray", "-") + worksheet_row(3, "Cy Wu", "-"), "Submitted", "Blue");
  here.write("c/sheet.csv", sheet);
  const auto both = [&] { return marks(start + "roster: sheet.csv", {"c/export", "c/mailed"}); };
  EXPECT_EQ(both(), "Ann Lee=8-0>8, Bob Ray=8-0>8, Cy Wu=null-0>null");
  fs::rename(here / "c/mailed/Bob Ray", here / "c/mailed/Blue_1_assignsubmission_file");
  EXPECT_EQ(both(), "Ann Lee=8-0>8, Bob Ray=8-0>8, Cy Wu=8-0>8");
}

TEST_F(Courses, GivesNoZeroWhileAnythingUnmatchedMayBeTheirs) {
  here.write("c/export/ann/sum.c", kSumInC);
  here.write("c/export/bob/sum.docx", "");
  here.write("c/export/ziggy/sum.c", kSumInC);
  here.write("c/list.csv", "name,id\nAnn,1\nBob,2\nCy,3\n");
  const std::string course = start + "roster: list.csv\n";
  EXPECT_EQ(marks(course), "Ann=8-0>8, Bob=null-0>null, Cy=null-0>null, ziggy=8-0>8");
  const std::string out = here.gavel({"grade", "c/course.yaml"}).out;
  EXPECT_THAT(out, AllOf(Not(HasSubstr("Rank")), HasSubstr("Before you upload  4 marks, 2 withheld"),
                         HasSubstr("sum: Bob (2): sum.docx: a Word file"), HasSubstr("'aliases: {ziggy: ID}'"),
                         HasSubstr("- {name: Bob, id: 2, problem: sum, score: N}")));
  EXPECT_EQ(marks(course + "aliases: {ziggy: none}\noverrides:\n- {name: Bob, id: 2, problem: sum, score: 1}"),
            "Ann=8-0>8, Bob=null-0>1, Cy=0-0>0");
  EXPECT_EQ(graded.json_at("/checklist/2/subjects"), R"([{"id":"3","name":"Cy"}])");
  EXPECT_THAT(marks(course + "aliases: {ziggy: none}\ndeadline: 2020-01-01\nlate: {extensions: {Cy: 2199-01-01}}"),
              HasSubstr("Cy=null-0>null"));
}

TEST_F(Courses, ATextFileThatHoldsCodeIsNoAbsence) {
  for (const std::string name : {"ann", "bob"}) here.write("c/export/" + name + "/sum.c", kSumInC);
  here.write("c/export/ann/ex2.txt", "print(2 * int(input()))\n");
  here.write("c/export/bob/notes.txt", "I had no time for the second.\n");
  EXPECT_EQ(marks("submissions: export\nproblems: {sum: {points: 8}, twice: {path: sum, points: 2}}\n"),
            "ann=8-0>8, ann=null-0>null, bob=8-0>8, bob=0-0>0");
}

TEST_F(Courses, FindsPeopleInNamesByTheRosterOrByAPattern) {
  here.write("c/list.csv", "name,id,email\nAnn Lee,s10001,al@x.org\nBo Ray,s10002,br@x.org\nCy Wu,s10003,cw@x.org\n");
  here.write("c/export/lab s10001 first.c", kSumInC);
  here.write("c/export/lab br@x.org v2.c", kHalfRight);
  here.write("c/export/lab br@x.org v10.c", kSumInC);
  here.write("c/export/lab Cy Wu Smith.c", kSumInC);
  EXPECT_EQ(marks(start + "roster: list.csv"), "Ann Lee=8-0>8, Bo Ray=8-0>8, Cy Wu=null-0>null, lab Cy Wu Smith=8-0>8");
  here.write("c/other/hw+s10001+2026-03-02_0915+sum.c", kHalfRight);
  here.write("c/other/hw+s10001+2026-03-01_2300+sum.c", kSumInC);
  EXPECT_THAT(
      marks(start + "roster: list.csv\nnames: '{*}+{id}+{time}+{file}'\ndeadline: 2026-03-01\nlate: {penalty: 1}",
            {here / "c/other"}),
      HasSubstr("Ann Lee=4-1>3, Bo Ray=0-0>0"));
}

TEST_F(Courses, WritesOnlyIntoAColumnThatIsNamed) {
  here.write("c/export/leeann_5_90_sum.c", kSumInC);
  here.write("c/book.csv",
             "Student,ID,Section,Midterm (1),Quiz: sum rule (2),Lab 2: Digit sum (3)\nPoints Possible,,,8,8,8\nLee "
             "Ann,5,S,,,\n");
  const std::string course = start + "roster: book.csv\nreports: {gradebook: up.csv}\n";
  marks(course);
  EXPECT_THAT(here.read("c/up.csv"), HasSubstr("5,S,,,,8\n"));
  marks(course + "column: Midterm");
  EXPECT_THAT(here.read("c/up.csv"), HasSubstr("5,S,8,,\n"));
  EXPECT_THAT(here.gavel({"init", "c/sum", "c/export", "--roster", "c/book.csv", "--out", "-"}).out,
              HasSubstr("# column: \"Midterm (1)\"\n"));
}

TEST_F(Courses, ASignedOverrideAdjustsAndAPageSaysHowTheMarkCameAbout) {
  write_moodle_class();
  const std::string course = timed +
                             "late: {penalty: 10%, per: day}\nrounding: down\nreports: {feedback: pages, html: "
                             "report.html, gradebook: up.csv}\n";
  EXPECT_EQ(
      marks(course + "overrides: [{id: 14, score: +1, comment: 'C:\\'}, {id: 16, score: 3}, {id: 17, score: -2}]"),
      "Ann Lee=4-0>5, Bob Ray=8-1.6>6, Cy Wu=8-0>3, Di Fox=0-0>0");
  EXPECT_THAT(here.read("c/up.csv"), AllOf(HasSubstr("C:&#92;\"\n"), Not(HasSubstr("\\"))));
  EXPECT_THAT(
      here.read("c/pages/Bob-Ray-15.html"),
      HasSubstr("due 2026-03-01 23:59. The penalty is 10% of the score for each day begun. 6.4 is rounded down"));
  EXPECT_THAT(here.read("c/pages/Cy-Wu-16.html"), Not(HasSubstr("<dt>Penalty")));
  EXPECT_THAT(here.read("c/report.html"), AllOf(HasSubstr("<dt>6</dt>"), Not(HasSubstr("<dt>8</dt>"))));
}

TEST_F(Courses, APageShowsCostsAndVisibleFailuresButNoPathAndGoesWithItsStudent) {
  for (const auto& [name, text] :
       std::map<std::string, std::string>{{"3", "7001 1"}, {"4", "7002 1"}, {"5", "1 0"}, {"6", "1 0"}}) {
    here.write("c/sum/" + name + ".in", text);
    here.write("c/sum/" + name + ".ans", "-1");
  }
  here.write("c/export/ann/sum.c", kHalfRight);
  here.write("c/export/ann/notes.pdf", "");
  here.write("c/export/bob/sum.c", kSumInC);
  here.write("c/pages/mine.html", "mine");
  here.write("c/course.yaml",
             "submissions: export\nreports: {feedback: pages, html: report.html}\n"
             "problems: {sum: {points: 8, tests: {2: 3, '{3,4}': {visible: true}}}}");
  graded = grade(here, {here / "c/course.yaml"});
  EXPECT_EQ(graded["ann/sum.c"].tests.at(0).name, "3");
  EXPECT_THAT(here.read("c/pages/ann.html"), AllOf(HasSubstr("−3</b><p class=\"why\"><b>WA</b> on <code>2<"),
                                                   HasSubstr("7001 1"), HasSubstr("7002 1"), Not(HasSubstr("1234"))));
  EXPECT_THAT(here.read("c/report.html"), HasSubstr("<option value=\"test-0-4\""));
  for (const char* page : {"c/pages/ann.html", "c/report.html"})
    EXPECT_THAT(here.read(page), Not(HasSubstr((here / "c").native())));
  fs::remove_all(here / "c/export/bob");
  fs::copy_file(here / "c/pages/ann.html", here / "c/pages/copy.html");
  grade(here, {"c/course.yaml"});
  EXPECT_THAT(
      list_folder(here / "c/pages"),
      ::testing::ElementsAre(here / "c/pages/ann.html", here / "c/pages/copy.html", here / "c/pages/mine.html"));
  here.write("late/cy/sum.c", kSumInC);
  grade(here, {"c/course.yaml", "late"});
  EXPECT_TRUE(fs::exists(here / "c/pages/ann.html"));
}

TEST_F(Courses, AModelSolutionMakesAnswersAndMustGetFullMarks) {
  write_moodle_class();
  here.write("c/sum/solution.c", kSumInC);
  fs::remove(here / "c/sum/2.ans");
  ASSERT_EQ(here.gavel({"init", "c/sum", "c/export", "--out", "c/made.yaml"}).code, 0);
  const std::string course = here.read("c/made.yaml");
  EXPECT_EQ(marks(course), "Ann Lee=5-0>5, Bob Ray=10-0>10, Cy Wu=10-0>10, Di Fox=0-0>0");
  fs::remove(here / "c/upload.csv");
  here.write("c/sum/1.ans", "5");
  const Finished run = here.gavel({"grade", "c/course.yaml"});
  EXPECT_EQ(run.code, 2);
  EXPECT_THAT(run.err, HasSubstr("solution.c: the model solution does not get full marks on sum"));
  EXPECT_FALSE(fs::exists(here / "c/upload.csv"));
}

TEST_F(Courses, AProblemThatNobodyPassesGivesNoMarksWithoutAModel) {
  write_moodle_class();
  for (const char* name : {"c/sum/1.ans", "c/sum/2.ans"}) here.write(name, "-1");
  EXPECT_EQ(marks(start), "Ann Lee=0-0>null, Bob Ray=0-0>null, Cy Wu=0-0>null");
  EXPECT_EQ(graded.json_at("/checklist/1/kind"), R"("unpassed")");
  here.write("c/model.py", "print(-1)");
  EXPECT_EQ(marks(start + "solution: model.py"), "Ann Lee=0-0>0, Bob Ray=0-0>0, Cy Wu=0-0>0");
  for (const char* name : {"c/sum/1.ans", "c/sum/2.ans"}) fs::remove(here / name);
  EXPECT_EQ(marks(start + "solution: model.py"), "Ann Lee=0-0>null, Bob Ray=0-0>null, Cy Wu=0-0>null");
}

TEST_F(Courses, WeighsTestsAndLetsFlagsWin) {
  here.write("c/export/ann.c", kHalfRight);
  EXPECT_EQ(marks("submissions: export\nproblems: {sum: {points: 8, tests: {1: 3}}}"), "ann=3-0>3");
  EXPECT_EQ(
      marks("submissions: export\ntime_limit: 2\nproblems: {sum: {tests: {1: 1, '*': 4}}}", {"--time-limit", "3"}),
      "ann=1-0>1");
  EXPECT_THAT(graded.json_at("/problems/0"), AllOf(HasSubstr(R"("max_score":5)"), HasSubstr(R"("time_limit_s":3)")));
}

TEST_F(Courses, AMistakeNamesItsLine) {
  write_moodle_class();
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {start + "dedline: 1", "course.yaml:3: unknown key 'dedline'. Did you mean 'deadline'?"},
           {start + "time_limit: soon", "course.yaml:3: --time-limit takes a number"},
           {start + "names: '{id}{file}'", "course.yaml:3: names: nothing stands between {id} and {file}"},
           {start + "roster: sheet.csv\nteams: {a: [14], b: [14]}",
            "course.yaml:4: Ann Lee (14) is also in the team a"},
           {start + "late: {penalty: 10%}", "course.yaml:3: late: there is no deadline"},
           {start + "overrides: [{id: 99, score: 1}]", "course.yaml:3: nobody in the course is '99'"},
           {start + "reports: {gradebook: up.csv}", "needs a roster"},
           {"submissions: export\nproblems: {sun: {}}", "course.yaml:2: no problem"},
           {"submissions: export\nproblems: {sum: {tests: {big: 1}}}", "course.yaml:2: no test of sum matches 'big'"},
           {"submissions: export\nproblems: {sum: {points: 1, tests: {1: 2}}}", "are given 2 points"}}) {
    const Finished run = here.gavel({"grade", here.write("c/course.yaml", text)});
    EXPECT_EQ(run.code, 2);
    EXPECT_THAT(run.err, HasSubstr(message));
  }
}

TEST_F(Courses, InitWritesAFileThatGradesAsItStands) {
  write_moodle_class();
  const Words init{"init", "c/sum", "c/export", "--out", "c/made.yaml"};
  ASSERT_EQ(here.gavel(init).code, 0);
  EXPECT_THAT(here.gavel(init).err, HasSubstr("already exists"));
  std::string text = here.read("c/made.yaml");
  EXPECT_EQ(marks(text), "Ann Lee=5-0>5, Bob Ray=10-0>10, Cy Wu=10-0>10, Di Fox=0-0>0");
  for (const char* key : {"deadline:", "late:", "overrides:", "  "})
    text = replace_all(text, std::string("\n# ") + key, std::string("\n") + key);
  EXPECT_EQ(marks(text), "Ann Lee=5-0>5, Bob Ray=10-2>8, Cy Wu=10-1>9, Di Fox=0-0>0");
}

TEST_F(Courses, ListsCopiesButNotStarterCodeOrShortPrograms) {
  std::string source = "x, y = map(int, input().split())\n";
  for (int line = 0; line < 12; ++line) source += "x = max(x, x - " + std::to_string(line) + ")\n";
  here.write("c/export/a.py", source + "print(x + y)\n");
  here.write("c/export/b.py",
             "# mine\n" + replace_all(replace_all(source, "x ", "left "), "x,", "left,") + "\nprint( left+y )\n");
  here.write("c/export/c.py", replace_all(source, "max", "min") + "print(x + y)\n");
  here.write("c/export/d.py", kSumInPython);
  here.write("c/export/e.py", kSumInPython);
  marks(start + "reports: {sources: out}");
  EXPECT_THAT(graded.json_at("/copies"),
              AllOf(HasSubstr("a.py"), HasSubstr("b.py"), Not(HasSubstr("c.py")), Not(HasSubstr("d.py"))));
  EXPECT_EQ(here.read("c/out/sum/python3/d/d.py"), kSumInPython);
  here.write("c/sum/starter/sum.py", source);
  fs::remove(here / "c/export/d.py");
  marks(start + "reports: {sources: out}");
  EXPECT_EQ(graded.json_at("/copies"), "");
  EXPECT_FALSE(fs::exists(here / "c/out/sum/python3/d"));
}

}  // namespace
}  // namespace gavel::testing
