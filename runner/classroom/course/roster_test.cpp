#include "runner/classroom/course/roster.hpp"

#include <gmock/gmock.h>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/classroom/course/lateness.hpp"
#include "runner/classroom/intake/dates.hpp"

namespace gavel {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::string students_of(const std::string& text) {
  std::vector<std::string> found;
  for (const Student& one : parse_roster(parse_sheet(text, "r.csv")).students)
    found.push_back(one.name + "#" + one.id + (one.handed_in ? "@" + moment_text(*one.handed_in) : ""));
  return join(found, "|");
}

TEST(Dates, AreReadInAnyLanguage) {
  for (const char* text : {"Sunday, 1 March 2026, 11:59 PM",
                           "Sunday, March 1, 2026, 11:59 p.m.",
                           "Sonntag, 1. März 2026, 23:59",
                           "dimanche 1 mars 2026, 23 h 59",
                           "domingo, 1 de marzo de 2026, 23:59",
                           "domingo, 1 mar. 2026, 23:59",
                           "воскресенье, 1 марта 2026, 23:59",
                           "sunnuntai, 1. maaliskuuta 2026, 23.59",
                           "2026年03月1日 星期日 23:59",
                           "2026年 03月 1日(日曜日) 23:59",
                           "2026년 3월 1일(일요일) 오후 11:59",
                           "الأحد، ١ مارس ٢٠٢٦، ١١:٥٩ م",
                           "Chủ Nhật, 1 tháng 3 2026, 11:59 PM",
                           "1 Mart 2026, Pazar, 23:59",
                           "2026. március 1., vasárnap, 23:59",
                           "01.03.2026 23:59",
                           "1 Mar 2026 23:59",
                           "Κυριακή, 1 Μαρτίου 2026, 11:59 μμ",
                           "1 de Março de 2026 às 23:59",
                           "2026-03-01T23:59:00",
                           "2026/3/1 23:59",
                           "2026-03-01-23-59-00",
                           "Mar 1, 2026 1159 PM",
                           "Mar 1, 2026 11_59 PM",
                           "2026-03-01_2359"}) {
    EXPECT_EQ(moment_text(parse_moment(text).value_or(Moment()).first), "2026-03-01 23:59") << text;
  }
}

TEST(Dates, AWeekdayTellsCroatianFromPolish) {
  EXPECT_EQ(moment_text(parse_moment("niedziela, 1 listopada 2026, 12:00").value_or(Moment()).first),
            "2026-11-01 12:00");
  EXPECT_EQ(moment_text(parse_moment("četvrtak, 1. listopada 2026., 12:00").value_or(Moment()).first),
            "2026-10-01 12:00");
  for (const char* text :
       {"1 listopada 2026", "03/01/2026 10:00", "2026-02-30", "2026-03-01 25:00", "100.00", "2026-03-01 11:30 PM EST"})
    EXPECT_FALSE(parse_moment(text)) << text;
}

TEST(Dates, AnOffsetCountsAndADeadlineEndsWithItsMinute) {
  for (const char* text : {"2026-03-02 00:59 +01:00", "2026-03-01T23:59Z", "2026-03-01 18:59:59.123 -0500"})
    EXPECT_EQ(read_deadline(Yaml::parse(text, "c.yaml")), 1772409599) << text;
  EXPECT_THROW(read_deadline(Yaml::parse("2026-03-01 23:59 EST", "c.yaml")), InputError);
}

TEST(Dates, AShortYearIsAtTheEndThatTheDeadlineShows) {
  const std::time_t deadline = read_deadline(Yaml::parse("2026-03-01", "c.yaml"));
  for (const char* text : {"26-03-13 00:05", "26/03/13 00:05", "13/03/26 00:05", "13.03.26 00:05"}) {
    EXPECT_EQ(moment_text(parse_moment(text, DayOrder::unknown, deadline).value_or(Moment()).first), "2026-03-13 00:05")
        << text;
    EXPECT_FALSE(parse_moment(text)) << text;
  }
}

TEST(Lateness, CountsEachDayBegunWithinAGraceAndACap) {
  LatePolicy policy;
  read_late_policy(Yaml::parse("{penalty: 10%, per: day, grace: 15 min, cap: 25%}", "c.yaml"), policy);
  for (const auto& [late, penalty] :
       std::map<std::time_t, double>{{0, 0}, {900, 0}, {901, 0.8}, {86400, 0.8}, {86401, 1.6}, {999999, 2}})
    EXPECT_DOUBLE_EQ(judge_lateness(policy, 1000, 1000 + late, 8).penalty, penalty) << late;
  read_late_policy(Yaml::parse("{penalty: 3, per: once, cap: 100%}", "c.yaml"), policy);
  EXPECT_EQ(judge_lateness(policy, 0, 999999, 8).penalty, 3);
  EXPECT_EQ(judge_lateness(policy, 0, 999999, 2).penalty, 2);
}

TEST(Rosters, AListIsReadAsSpreadsheetsSaveIt) {
  for (const char* text :
       {"name,id\nJörg Lee,007\nBo Ray,8\n", "\xEF\xBB\xBFID ; Full Name\r\n\r\n007; Jörg Lee \r\n8;Bo Ray",
        "sep=;\nClass 3;\n;\nVorname;Name;Matrikelnummer\nJ\xF6rg;Lee;007\nBo;Ray;8\n", "Jörg Lee\t007\nBo Ray\t8\n",
        "No.,First name,Last name,Student ID\r1,Jörg,Lee,007\r2,Bo,Ray,8\r", "Uczeń,Numer\nJörg Lee,007\nBo Ray,8\n"}) {
    EXPECT_EQ(students_of(text), "Jörg Lee#007|Bo Ray#8") << text;
  }
  EXPECT_EQ(students_of("\xD1\xA7\xBA\xC5,\xD0\xD5\xC3\xFB\n1,\xD5\xC5\xC8\xFD\n"), "张三#1");
  EXPECT_EQ(students_of("Ann Lee,alee\nBo Ray,bray2\nCy Fox,cfox3\n"), "Ann Lee#alee|Bo Ray#bray2|Cy Fox#cfox3");
  EXPECT_EQ(students_of("Lee, Ann;1\nRay, Bo;2\n"), "Lee, Ann#1|Ray, Bo#2");
  EXPECT_EQ(students_of("name,submitted\na,03/01/2026 10:00\nb,03/14/2026 10:00\n"),
            "a#@2026-03-01 10:00|b#@2026-03-14 10:00");
}

TEST(Rosters, AWorksheetIsKnownByItsShape) {
  const Roster roster = parse_roster(
      parse_sheet("ID,Vollständiger Name,ID-Nummer,Status,Bewertung,Bestwertung,Änderbar,Zuletzt (Abgabe),Zuletzt "
                  "(Bewertung),Feedback\n"
                  "Teilnehmer/in14,Ann Lee,5,Abgegeben,\"20,00\",\"20,00\",Ja,\"Montag, 2. März 2026, 08:00\",-,\n"
                  "Teilnehmer/in15,Bo Ray,6,Keine Abgabe,\"20,00\",\"20,00\",Ja,-,-,\n",
                  "r.csv"));
  EXPECT_EQ(roster.kind, Roster::Kind::moodle);
  EXPECT_EQ(std::tuple(roster.grade, roster.maximum, roster.time, roster.comment), std::tuple(4U, 5U, 7U, 9U));
  EXPECT_EQ(roster.students.at(1).id, "15");
}

TEST(Rosters, AFaultNamesItsLine) {
  for (const auto& [text, message] :
       std::map<std::string, std::string>{{"name,id\na,1\n\nb,01\n", "r.csv:4: '01' is also on line 2"},
                                          {"name,id\na,1\n\"b,2\n", "r.csv:3: a quote is not closed"},
                                          {"name,id\na,2.02E+11\n", "r.csv:2: a spreadsheet has rounded the id"},
                                          {"PK\3\4", "save it as CSV"},
                                          {"name,id\n", "lists no student"}}) {
    EXPECT_THAT([&file = text] { students_of(file); }, ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

}  // namespace
}  // namespace gavel
