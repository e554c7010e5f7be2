#include "runner/classroom/course/enrolment.hpp"

#include <algorithm>

#include "runner/base/encoding.hpp"
#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/model/standings.hpp"

namespace gavel {

struct Enrolment::Match {
  std::optional<std::size_t> person;
  People rivals;                   // if there is none: those whom it may mean
  std::set<std::size_t> by_id_in;  // the rosters that are of the same assignment as the export
  bool is_stated = false;
};

// An id means a roster's only if the names bear that out: Moodle numbers its students anew in each assignment.
struct Enrolment::Trust {
  std::set<std::size_t> lists;
  std::set<std::size_t> contradicted;
};

namespace {

constexpr std::size_t kShortestLoneId = 5;

// The "eve" of "late/eve".
std::string own_part(const std::string& name) { return name.substr(name.rfind('/') + 1); }

bool has_platforms_id(const Author& author) {
  return author.layout == "Moodle" || author.layout == "Canvas" || author.layout == "Gradescope";
}

template <typename Item>
NameAndId owner_of(const Item& item) {
  return {item.contestant, item.id};
}

}  // namespace

Enrolment::Trust Enrolment::trust_in(const std::vector<const Author*>& authors,
                                     const std::vector<std::string>& problems) const {
  Trust trust;
  for (std::size_t list = 0; list < lists().size(); ++list) {
    std::size_t agree = 0;
    std::size_t disagree = 0;
    for (const Author* author : authors) {
      People namesakes = has_platforms_id(*author) ? named(author->name) : People();
      std::erase_if(namesakes, [&](std::size_t person) { return !people()[person].rows.contains(list); });
      if (!namesakes.empty()) ++(common(namesakes, with_id(author->id, list)).empty() ? disagree : agree);
    }
    const Roster& roster = lists()[list].roster;
    const bool is_for_these =
        std::ranges::find_first_of(lists()[list].problems, problems) != lists()[list].problems.end();
    const bool has_no_names =
        roster.is_blind || (roster.kind == Roster::Kind::canvas && authors[0]->layout == "Canvas");
    if (agree > disagree || (disagree == 0 && has_no_names && is_for_these)) trust.lists.insert(list);
    if (disagree > agree) trust.contradicted.insert(list);
  }
  return trust;
}

Enrolment::Match Enrolment::match(const Author& author, const Trust& trust) const {
  for (const std::string& key : {gavel::with_id(author.name, author.id), author.name, author.id}) {
    if (const auto alias = course_.aliases.find(key); alias != course_.aliases.end())
      return {static_cast<std::size_t>(&find(alias->second) - people().data()), {}, {}, true};
  }
  if (!has_platforms_id(author)) return match_by_words(author);
  const People namesakes = named(author.name);
  Match found{.rivals = namesakes};
  bool is_ruled_out = false;
  for (std::size_t list = 0; list < lists().size(); ++list) {
    const People holders = with_id(author.id, list);
    const bool agrees = !common(holders, namesakes).empty();
    // A name that is plainly another student's outweighs the id. Moodle's names are the worksheet's own.
    const bool may_differ =
        namesakes.empty() && (author.layout != "Moodle" || lists()[list].roster.kind != Roster::Kind::list);
    if (holders.size() == 1 &&
        (agrees ? !trust.contradicted.contains(list) : trust.lists.contains(list) && may_differ)) {
      found.person = *holders.begin();
      found.by_id_in.insert(list);
    }
    is_ruled_out |=
        trust.lists.contains(list) && namesakes.size() == 1 && people()[*namesakes.begin()].rows.contains(list);
  }
  if (!found.person && namesakes.size() == 1 && !is_ruled_out) found.person = *namesakes.begin();
  if (!found.person && namesakes.empty()) found.rivals = sharing_a_word(author.name);
  return found;
}

// A folder or a file may be named by a name, an id, or both.
Enrolment::Match Enrolment::match_by_words(const Author& author) const {
  const std::string name = own_part(author.name);
  People found = with_id(name);
  if (found.empty()) found = named(name);
  const std::vector<std::string> words = folded_words(name);
  for (std::size_t at = 0; at < std::min(words.size(), kMostNameWords) && found.empty(); ++at) {
    std::vector<std::string> rest = words;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(at));
    const People namesakes = named(join(rest, " "));
    found = namesakes.empty() && words[at].size() >= kShortestLoneId ? with_id(words[at])
                                                                     : common(with_id(words[at]), namesakes);
  }
  if (found.size() == 1) return {*found.begin()};
  return {.rivals = found.empty() ? sharing_a_word(author.name) : found};
}

// Two hand-ins of one export and for one problem cannot both be one student's, unless the teacher says so.
void Enrolment::keep_rivals_apart(std::map<NameAndId, Match>& matches, const Collected& part) const {
  std::map<std::pair<std::size_t, std::string>, std::set<Match*>> claims;
  for (const Submission& submission : part.submissions) {
    const auto found = matches.find(owner_of(submission));
    if (found != matches.end() && found->second.person && !found->second.is_stated)
      claims[{*found->second.person, submission.problem}].insert(&found->second);
  }
  for (const auto& [claim, claimants] : claims) {
    for (Match* found : claimants) {
      if (claimants.size() > 1 && found->by_id_in.empty()) *found = {.rivals = {claim.first}};
    }
  }
}

void Enrolment::keep_apart(const NameAndId& author, const Match& found, const Collected& part) {
  if (strangers_.insert(author).second) add_unlisted(author);
  if (lists().empty()) return;
  People suspects = found.rivals;
  // A name that was misread, here or on the roster, shares no word with the true one.
  for (std::size_t person = 0; person < people().size() && !is_ascii(author.first); ++person) {
    const auto is_guess = [&](const auto& row) { return lists()[row.first].roster.sheet.encoding_is_guess; };
    if (!is_ascii(people()[person].shown.first) && std::ranges::any_of(people()[person].rows, is_guess))
      suspects.insert(person);
  }
  std::vector<std::string> rivals;
  for (const std::size_t rival : suspects) {
    if (rivals.size() < 4) rivals.push_back(shown_as(people()[rival].shown));
    for (const Submission& submission : part.submissions) {
      if (owner_of(submission) != author) continue;
      const NameAndId& person = people()[rival].shown;
      missing_[{person, submission.problem}] = {person.first, person.second, submission.problem,
                                                "one that could not be matched with the roster may be theirs", true};
    }
  }
  warnings_.push_back(shown_as(author) +
                      (rivals.empty() ? " is not on the roster" : " may be " + join(rivals, " or ")) +
                      ", and has a row of their own that no gradebook gets; 'aliases' in a course file says who it is" +
                      (suspects == found.rivals ? "" : ", and --encoding how to read the roster"));
}

// This counts only for the problems for which the student has no program.
void Enrolment::doubt_absence(const std::string& name, const std::vector<std::string>& problems) {
  const std::optional<std::size_t> found = match({name}, {}).person;
  if (!found) return;
  const NameAndId& person = people()[*found].shown;
  for (const std::string& problem : problems) {
    missing_[{person, problem}] = {
        person.first, person.second, problem,
        "a loose file of their name was taken as part of another program; give each student's files a folder", true};
  }
}

// A worksheet's times are those of its own assignment.
void Enrolment::set_time(Submission& submission, const Match& found) const {
  const CourseProblem& problem = *std::ranges::find(course_.problems, submission.problem, &CourseProblem::name);
  const auto has_same_source = [&](const CourseProblem& other) {
    return other.rosters != problem.rosters || other.submissions == problem.submissions;
  };
  const bool is_only_source = problem.submissions.size() == 1 && std::ranges::all_of(course_.problems, has_same_source);
  for (const auto& [list, student] : people()[found.person.value_or(0)].rows) {
    if (submission.handed_in || std::ranges::count(lists()[list].problems, problem.name) == 0) continue;
    const bool is_worksheet = lists()[list].roster.kind == Roster::Kind::moodle;
    const bool has_other_id = moodle_ids_.contains(owner_of(submission));
    if (is_worksheet && !found.by_id_in.contains(list) && (!is_only_source || (has_other_id && !found.is_stated)))
      continue;
    if (problem.deadline && !student->time_fault.empty()) throw InputError(student->time_fault);
    submission.handed_in = student->handed_in;
  }
}

void Enrolment::add(Collected part, const std::vector<std::string>& problems) {
  std::map<std::string, std::vector<const Author*>> by_source;
  for (const Author& author : part.authors) by_source[author.source].push_back(&author);
  std::map<NameAndId, Match> matches;
  for (const auto& [source, authors] : by_source) {
    const Trust trust = trust_in(authors, problems);
    confirmed_.insert(trust.lists.begin(), trust.lists.end());
    if (authors[0]->layout == "Moodle") contradicted_.insert(trust.contradicted.begin(), trust.contradicted.end());
    std::map<NameAndId, Match> own;
    for (const Author* author : authors) own[{author->name, author->id}] = match(*author, trust);
    keep_rivals_apart(own, part);
    matches.merge(own);
  }
  for (const Author& author : part.authors) {
    const Match& found = matches.at({author.name, author.id});
    has_matched_ |= found.person.has_value();
    if (!found.person) keep_apart({author.name, author.id}, found, part);
    if (author.layout == "Moodle")
      moodle_ids_[found.person ? people()[*found.person].shown : NameAndId(author.name, author.id)].insert(author.id);
  }
  const auto rename = [&](auto& item) -> const Match* {
    const auto found = matches.find(owner_of(item));
    if (found == matches.end() || !found->second.person) return nullptr;
    std::tie(item.contestant, item.id) = people()[*found->second.person].shown;
    return &found->second;
  };
  for (Submission& submission : part.submissions) {
    if (const Match* found = rename(submission)) set_time(submission, *found);
    all_.submissions.push_back(std::move(submission));
  }
  for (Unmatched& file : part.unmatched) {
    rename(file);
    all_.unmatched.push_back(std::move(file));
  }
  for (Missing& missing : part.missing) {
    rename(missing);
    if (!missing.reason.empty()) missing_.try_emplace({owner_of(missing), missing.problem}, missing);
  }
  for (const std::string& name : part.possible_authors) doubt_absence(name, problems);
  all_.layouts.merge(part.layouts);
  all_.junk += part.junk;
  std::ranges::move(part.storage, std::back_inserter(all_.storage));
}

Collected Enrolment::finish() {
  if (!lists().empty() && !has_matched_ && !strangers_.empty()) {
    throw InputError(lists()[0].roster.sheet.name + ": lists nobody who handed something in, such as " +
                     shown_as(*strangers_.begin()) +
                     "; is it this class's? If so, 'aliases' in a course file says who is who");
  }
  for (const std::size_t list : contradicted_) {
    const Roster& roster = lists()[list].roster;
    if (roster.kind == Roster::Kind::moodle && !confirmed_.contains(list))
      warnings_.push_back(roster.sheet.name +
                          ": has the export's names under other ids, so it is another assignment's worksheet; check "
                          "that before you upload it");
  }
  std::set<std::pair<NameAndId, std::string>> submitted;
  for (const Submission& submission : all_.submissions) submitted.emplace(owner_of(submission), submission.problem);
  for (const Enrolled& person : people()) {
    bool has_any = false;
    for (const CourseProblem& problem : course_.problems) {
      const auto known = missing_.find({person.shown, problem.name});
      const bool is_there = submitted.contains({person.shown, problem.name});
      has_any |= is_there || known != missing_.end();
      if (is_there) continue;
      all_.missing.push_back(known != missing_.end() ? known->second
                                                     : Missing{person.shown.first, person.shown.second, problem.name});
    }
    if (!has_any && std::ranges::any_of(person.rows, [](const auto& row) { return row.second->handed_in.has_value(); }))
      warnings_.push_back(shown_as(person.shown) +
                          " has a hand-in time on the roster, but no program was found; is the export older?");
  }
  return std::move(all_);
}

}  // namespace gavel
