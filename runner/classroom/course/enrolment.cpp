#include "runner/classroom/course/enrolment.hpp"

#include <algorithm>
#include <limits>

#include "runner/base/encoding.hpp"
#include "runner/base/error.hpp"

namespace gavel {

// An author of an export, with what was found out about them.
struct Claim {
  const Author* author = nullptr;
  Match match;
  std::vector<const Submission*> submissions;
  std::vector<std::string> problems;  // for which it holds anything
  std::vector<long> version;          // if its name makes it one of a person's attempts
};

namespace {

constexpr std::size_t kMostSuspects = 4;
constexpr const char* kMayBeTheirs = "a hand-in that could not be matched with the roster may be theirs";
constexpr const char* kMayBeTeams = "a hand-in may be their team's";

template <typename Item>
NameAndId owner_of(const Item& item) {
  return {item.contestant, item.id};
}

// "ann.py", "ann_v2.py" and "ann_final.py" are attempts. Returns whether these are, and gives each its place.
bool order_as_attempts(const std::set<Claim*>& claimants) {
  const std::vector<long> first = parse_name((*claimants.begin())->author->name, {}).version;
  // The 1 of "hw1" says nothing.
  std::ptrdiff_t shared = std::ssize(first);
  for (const Claim* found : claimants)
    shared =
        std::min(shared, std::ranges::mismatch(first, parse_name(found->author->name, {}).version).in1 - first.begin());
  std::set<std::string> names;
  std::set<std::vector<long>> versions;
  bool has_date = false;
  for (Claim* found : claimants) {
    const NameParts parts = parse_name(found->author->name, {});
    const bool is_dated = parts.version.size() >= 3 && std::ranges::max(parts.version) > 2000;
    found->version.assign(parts.version.begin() + shared, parts.version.end());
    if (!found->version.empty() && !parts.says_attempt && !is_dated) return false;
    if (found->version.empty()) found->version = {0};
    has_date |= is_dated;
    names.insert(parts.rest);
    versions.insert(found->version);
  }
  // Beside "ann_v1.py" or a date, a plain "ann.py" may be the first attempt or the last.
  const bool is_open = versions.contains({0}) && (versions.contains({1}) || has_date);
  return names.size() == 1 && versions.size() == claimants.size() && !is_open;
}

// Members may each hand in the team's program, or take turns on a platform that says when.
bool are_one_teams(const std::set<Claim*>& claimants, const std::string& problem) {
  std::set<std::string> programs;
  bool all_timed = true;
  for (const Claim* found : claimants) {
    if (found->match.people.size() < 2) return false;
    for (const Submission* submission : found->submissions) {
      if (submission->problem != problem) continue;
      std::string program;
      for (const SourceFile& file : submission->snapshot->files) program += file.content;
      programs.insert(std::move(program));
      all_timed &= submission->handed_in.has_value();
    }
  }
  return all_timed || programs.size() == 1;
}

// Two hand-ins of one export and for one problem cannot both be one student's, unless something says which counts.
void keep_rivals_apart(const std::vector<Claim*>& all) {
  std::map<std::pair<std::size_t, std::string>, std::set<Claim*>> claims;
  for (Claim* found : all) {
    if (found->match.is_stated && found->match.people.size() == 1) continue;
    for (const Submission* submission : found->submissions) {
      for (const std::size_t person : found->match.people) claims[{person, submission->problem}].insert(found);
    }
  }
  std::set<Claim*> clashing;
  for (const auto& [claim, claimants] : claims) {
    if (claimants.size() > 1 && !are_one_teams(claimants, claim.second) && !order_as_attempts(claimants))
      clashing.insert(claimants.begin(), claimants.end());
  }
  for (Claim* found : clashing) {
    if (found->match.by_id_in.empty() || found->match.people.size() > 1)
      found->match = {.rivals = found->match.people, .is_by_a_rival = true};
  }
}

// A worksheet has a due date for everyone. If they are all later than the course's, they are no exceptions, and nothing
// tells which the teacher means. An empty one is either the usual one or none at all.
void take_deadline(const Roster& roster, const Student& student, std::time_t deadline, Terms& terms) {
  const bool agrees = roster.dues.contains(deadline);
  if (student.due && *student.due != deadline && (agrees || *student.due > deadline))
    (*roster.dues.begin() <= deadline ? terms.due : terms.possible_due) = student.due;
  if (student.extension) {
    terms.due = std::max(*student.extension, terms.due.value_or(deadline));
    terms.possible_due.reset();
  }
  if (student.has_unread_deadline || (agrees && !student.due && !student.extension))
    terms.possible_due = std::numeric_limits<std::time_t>::max();
}

}  // namespace

void Enrolment::doubt_absence(const People& people, const std::vector<std::string>& problems, const Missing& doubt) {
  for (const std::size_t person : people) {
    for (const std::string& problem : problems) missing_[{this->people()[person].shown, problem}] = doubt;
  }
}

void Enrolment::keep_apart(const Claim& found) {
  const NameAndId author{found.author->name, found.author->id};
  const Match& match = found.match;
  if (strangers_.insert(author).second) add_unlisted(author);
  if (lists().empty()) return;
  std::vector<std::string> rivals;
  for (const std::size_t rival : match.rivals) {
    if (rivals.size() < kMostSuspects) rivals.push_back(shown_as(people()[rival].shown));
  }
  const auto is_guess = [](const List& list) { return list.roster.sheet.encoding_is_guess; };
  warnings_.push_back(
      shown_as(author) + (rivals.empty() ? " is not on the roster" : " may be " + join(rivals, " or ")) +
      ", and has a row of their own that no gradebook gets. Say who it is with 'aliases: {" +
      yaml_word(shown_as(author)) + ": ID}' in the course file, with 'none' for nobody" +
      (found.author->id.empty() ? "; 'names' says how files are named" : "") +
      (!is_ascii(author.first) && std::ranges::any_of(lists(), is_guess) ? "; --encoding says how to read the roster"
                                                                         : ""));
  if (match.is_outsider) return;
  const Missing doubt{.reason = kMayBeTheirs, .settle = "Say in 'aliases' or 'teams' who " + shown_as(author) + " is"};
  for (const std::string& problem : found.problems) {
    if (!match.is_by_a_rival) anyones_.try_emplace(problem, doubt);
    for (const std::size_t rival : match.names_rivals ? match.rivals : People())
      terms_[{people()[rival].shown, problem}].rival = doubt.settle;
  }
  if (match.is_by_a_rival || match.rivals.size() <= kMostSuspects) doubt_absence(match.rivals, found.problems, doubt);
}

// What an author's match means for the others.
void Enrolment::note(const Claim& found) {
  const Author& author = *found.author;
  const Match& match = found.match;
  if (match.is_stated && match.is_outsider) return;
  if (match.people.empty()) keep_apart(found);
  const bool is_team = match.team != nullptr && match.people == match.team->members;
  has_moodle_teams_ |= author.layout == "Moodle" && is_team && named(author.name).empty();
  if (author.layout == "Moodle" && !is_team)
    moodle_ids_[match.people.empty() ? NameAndId(author.name, author.id) : people()[*match.people.begin()].shown]
        .insert(author.id);
  if (match.team != nullptr && !is_team) {
    doubt_absence(match.team->members, found.problems,
                  {.reason = kMayBeTeams,
                   .settle = "Call the roster's column 'team' if groups hand in together, or else 'section'"});
  }
  for (const std::string& problem :
       match.may_be_team && !match.people.empty() ? found.problems : std::vector<std::string>()) {
    anyones_.try_emplace(problem, Missing{.reason = kMayBeTeams,
                                          .settle = "Write 'teams: {" + yaml_word(author.name) + ": [" + author.id +
                                                    ", ...]}' for each group, or 'aliases: {" + yaml_word(author.name) +
                                                    ": " + author.id + "}' if that is one student"});
  }
}

// A worksheet's deadlines are those of its own assignment, and its times those of its own export.
void Enrolment::take_terms(Submission& submission, std::size_t person, const Claim& found) {
  const CourseProblem& problem = *std::ranges::find(course_.problems, submission.problem, &CourseProblem::name);
  const auto has_same_source = [&](const CourseProblem& other) {
    return other.rosters != problem.rosters || other.submissions == problem.submissions;
  };
  const bool is_one_assignment = std::ranges::all_of(course_.problems, has_same_source);
  for (const auto& [list, student] : people()[person].rows) {
    if (std::ranges::count(lists()[list].problems, problem.name) == 0) continue;
    const Roster& roster = lists()[list].roster;
    const bool has_other_id = found.author->layout == "Moodle" && !found.match.is_stated && found.match.team == nullptr;
    const bool is_unsure = roster.kind == Roster::Kind::moodle && !found.match.by_id_in.contains(list);
    if (is_unsure && (!is_one_assignment || has_other_id)) continue;
    if (problem.deadline)
      take_deadline(roster, *student, *problem.deadline, terms_[{owner_of(submission), problem.name}]);
    if (submission.handed_in || (is_unsure && problem.submissions.size() > 1)) continue;
    submission.handed_in = student->handed_in;
    if (problem.deadline && !student->time_fault.empty()) throw InputError(student->time_fault);
  }
}

void Enrolment::take(Submission submission, const Claim& found) {
  const Match& match = found.match;
  const auto keep = [&](Submission one) {
    if (found.author->layout == "Canvas") terms_[{owner_of(one), one.problem}].has_late_flag = true;
    all_.submissions.push_back(std::move(one));
  };
  if (match.is_stated && match.is_outsider) {
    all_.unmatched.push_back({submission.path, "by nobody in the class, as 'aliases' says"});
  } else if (match.people.empty()) {
    keep(submission);
  }
  if (match.people.size() > 1) submission.notes.push_back("by the team '" + match.team->name + "'");
  for (const std::size_t person : match.people) {
    Submission own = submission;
    std::tie(own.contestant, own.id) = people()[person].shown;
    take_terms(own, person, found);
    keep(std::move(own));
  }
}

void Enrolment::take_leftovers(Collected& part, const std::map<NameAndId, Claim>& authors,
                               const std::vector<std::string>& problems) {
  const Matcher matcher(*this, course_, teams_, {}, problems);
  for (const std::string& name : part.possible_authors) {
    doubt_absence(matcher.match({name}).people, problems,
                  {.reason = "a loose file of their name was taken as part of another program",
                   .settle = "Give each student's files a folder"});
  }
  for (Unmatched& file : part.unmatched) {
    if (const auto found = authors.find(owner_of(file)); found != authors.end()) {
      const Match& match = found->second.match;
      if (!match.people.empty()) std::tie(file.contestant, file.id) = people()[*match.people.begin()].shown;
      if (match.is_stated && match.is_outsider) file = {file.path, file.reason};
    } else {
      const Missing doubt{.reason = "a file that could not be graded may be theirs",
                          .settle = "Put " + file.path + " in its author's folder, or remove it"};
      const Match match = matcher.match({fs::path(file.path).stem()});
      doubt_absence(match.names_rivals ? match.rivals : match.people, problems, doubt);
      for (const std::string& problem : file.may_be_work ? problems : std::vector<std::string>())
        anyones_.try_emplace(problem, doubt);
    }
    all_.unmatched.push_back(std::move(file));
  }
  for (Missing& missing : part.missing) {
    if (missing.reason.empty()) continue;
    missing.settle = "Rename, convert or remove the file";
    const People& owners = authors.at(owner_of(missing)).match.people;
    if (owners.empty()) missing_[{owner_of(missing), missing.problem}] = missing;
    doubt_absence(owners, {missing.problem}, missing);
  }
}

void Enrolment::add(Collected part, const std::vector<std::string>& problems) {
  std::map<std::string, std::vector<const Author*>> by_source;
  std::map<NameAndId, Claim> authors;
  for (const Author& author : part.authors) {
    by_source[author.source].push_back(&author);
    authors[{author.name, author.id}].author = &author;
  }
  for (const Submission& submission : part.submissions) {
    authors.at(owner_of(submission)).submissions.push_back(&submission);
    authors.at(owner_of(submission)).problems.push_back(submission.problem);
  }
  for (const Missing& missing : part.missing) {
    if (!missing.reason.empty()) authors.at(owner_of(missing)).problems.push_back(missing.problem);
  }
  for (const auto& [source, own] : by_source) {
    const Matcher matcher(*this, course_, teams_, own, problems);
    confirmed_.insert(matcher.trusted.begin(), matcher.trusted.end());
    if (own[0]->layout == "Moodle") contradicted_.insert(matcher.contradicted.begin(), matcher.contradicted.end());
    std::vector<Claim*> matched;
    for (const Author* author : own) {
      matched.push_back(&authors.at({author->name, author->id}));
      matched.back()->match = matcher.match(*author);
      has_matched_ |= !matched.back()->match.people.empty();
    }
    keep_rivals_apart(matched);
  }
  for (const Author& author : part.authors) note(authors.at({author.name, author.id}));
  // Within an export, attempts are in the order in which they were made.
  std::map<std::string, std::size_t> places;
  for (const Author& author : part.authors) places.try_emplace(author.source, places.size());
  std::ranges::stable_sort(part.submissions, {}, [&](const Submission& one) {
    const Claim& found = authors.at(owner_of(one));
    return std::tie(places.at(found.author->source), found.version);
  });
  for (const Submission& submission : part.submissions) take(submission, authors.at(owner_of(submission)));
  take_leftovers(part, authors, problems);
  all_.layouts.merge(part.layouts);
  all_.junk += part.junk;
  std::ranges::move(part.storage, std::back_inserter(all_.storage));
}

Missing Enrolment::absence(const Enrolled& person, const std::string& problem, const std::set<Key>& submitted) const {
  if (const auto known = missing_.find({person.shown, problem}); known != missing_.end()) return known->second;
  if (anyones_.contains(problem) && (person.is_listed() || lists().empty())) return anyones_.at(problem);
  for (const Team& team : teams_) {
    const auto has_work = [&](std::size_t member) { return submitted.contains({people()[member].shown, problem}); };
    if (has_moodle_teams_ && team.members.contains(&person - people().data()) &&
        std::ranges::count(team.problems, problem) > 0 && std::ranges::any_of(team.members, has_work))
      return {.reason = kMayBeTeams, .settle = "If it is, call its folder '" + team.name + "_1_assignsubmission_file'"};
  }
  for (const auto& [list, student] : person.rows) {
    const std::vector<std::string>& own = lists()[list].problems;
    const auto is_there = [&](const std::string& name) { return submitted.contains({person.shown, name}); };
    if (student->handed_in && std::ranges::count(own, problem) > 0 && std::ranges::none_of(own, is_there))
      return {.reason = "the roster has a hand-in time, but no program was found",
              .settle = "Download the export again"};
  }
  return {};
}

Collected Enrolment::finish() {
  if (!lists().empty() && !has_matched_ && !strangers_.empty()) {
    throw InputError(lists()[0].roster.sheet.name + ": lists nobody who handed something in, such as " +
                     shown_as(*strangers_.begin()) +
                     "; is it this class's? If so, 'aliases', 'teams' or 'names' in a course file says who is who");
  }
  for (const std::size_t list : contradicted_) {
    const Roster& roster = lists()[list].roster;
    if (roster.kind == Roster::Kind::moodle && !confirmed_.contains(list))
      warnings_.push_back(roster.sheet.name +
                          ": has the export's names under other ids, so it is another assignment's worksheet; check "
                          "that before you upload it");
  }
  std::set<Key> submitted;
  for (const Submission& submission : all_.submissions) submitted.emplace(owner_of(submission), submission.problem);
  for (const Enrolled& person : people()) {
    for (const CourseProblem& problem : course_.problems) {
      if (submitted.contains({person.shown, problem.name})) continue;
      for (const auto& [list, student] : person.rows) {
        if (std::ranges::count(lists()[list].problems, problem.name) > 0)
          take_deadline(lists()[list].roster, *student, problem.deadline.value_or(0),
                        terms_[{person.shown, problem.name}]);
      }
      const Missing why = absence(person, problem.name, submitted);
      all_.missing.push_back(
          {person.shown.first, person.shown.second, problem.name, why.reason, !why.reason.empty(), why.settle});
    }
  }
  return std::move(all_);
}

Terms Enrolment::terms(const NameAndId& person, const std::string& problem) const {
  const auto found = terms_.find({person, problem});
  return found == terms_.end() ? Terms() : found->second;
}

}  // namespace gavel
