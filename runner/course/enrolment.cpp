#include "runner/course/enrolment.hpp"

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/report/standings.hpp"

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
constexpr std::size_t kMostNameWords = 12;

// Canvas makes "leeann" of "Ann Lee".
std::set<std::string> name_keys(const std::string& name) {
  std::vector<std::string> words = folded_words(name);
  std::set<std::string> keys;
  for (std::size_t turn = 0; turn < std::min(words.size(), kMostNameWords); ++turn) {
    keys.insert(join(words, ""));
    std::ranges::rotate(words, words.begin() + 1);
  }
  return keys;
}

template <typename Value>
Value lookup(const std::map<std::string, Value>& index, const std::string& key) {
  const auto found = index.find(key);
  return found == index.end() ? Value() : found->second;
}

std::set<std::size_t> common(const std::set<std::size_t>& a, const std::set<std::size_t>& b) {
  std::set<std::size_t> both;
  std::ranges::set_intersection(a, b, std::inserter(both, both.end()));
  return both;
}

// The "eve" of "late/eve".
std::string own_part(const std::string& name) { return name.substr(name.rfind('/') + 1); }

bool has_address(const Student& student) {
  return std::ranges::any_of(student.other_ids, [](const std::string& id) { return contains(id, "@"); });
}

bool has_platforms_id(const Author& author) {
  return author.layout == "Moodle" || author.layout == "Canvas" || author.layout == "Gradescope";
}

std::string shown_as(const NameAndId& person) { return gavel::with_id(person.first, person.second); }

template <typename Item>
NameAndId owner_of(const Item& item) {
  return {item.contestant, item.id};
}

}  // namespace

Enrolment::Enrolment(const CourseFile& course, const std::string& encoding) : course_(course) {
  for (const CourseProblem& problem : course.problems) {
    for (const fs::path& file : problem.rosters) {
      auto list = std::ranges::find(lists_, file.native(), [](const List& one) { return one.roster.sheet.name; });
      if (list == lists_.end()) list = lists_.insert(list, {read_roster(file, encoding)});
      list->problems.push_back(problem.name);
    }
  }
  by_id_.resize(lists_.size());
  for (std::size_t list = 0; list < lists_.size(); ++list) {
    for (const Student& student : lists_[list].roster.students) enrol(list, student);
  }
  for (const auto& [alias, who] : course.aliases) find(who);
}

// In two rosters, an address is the same person's. So is a name, if it has the same id or the rosters are worksheets,
// and no other address.
void Enrolment::enrol(std::size_t list, const Student& student) {
  const Roster& roster = lists_[list].roster;
  People same;
  for (const std::string& id : student.other_ids) same.merge(lookup(by_other_id_, id_key(id)));
  if (same.empty() && !roster.is_blind && list > 0) {
    same = common(named(student.name), with_id(student.id));
    const bool has_namesake = std::ranges::count(roster.students, student.name, &Student::name) > 1;
    if (same.empty() && roster.kind == Roster::Kind::moodle && !has_namesake) same = named(student.name);
    std::erase_if(same, [&](std::size_t person) {
      return has_address(student) &&
             std::ranges::any_of(people_[person].rows, [](const auto& row) { return has_address(*row.second); });
    });
  }
  std::erase_if(same, [&](std::size_t person) { return people_[person].rows.contains(list); });
  const std::size_t person = same.size() == 1 ? *same.begin() : people_.size();
  if (person == people_.size()) people_.push_back({{student.name, student.id}});
  people_[person].rows[list] = &student;
  for (const std::string& key : name_keys(student.name)) by_name_[key].insert(person);
  for (const std::string& word : folded_words(student.name)) by_word_[word].insert(person);
  if (!student.id.empty()) by_id_[list][id_key(student.id)].insert(person);
  for (const std::string& id : student.other_ids) {
    by_other_id_[id_key(id)].insert(person);
    if (contains(id, "@")) by_name_[header_key(id.substr(0, id.find('@')))].insert(person);
  }
}

Enrolment::People Enrolment::named(const std::string& name) const {
  People found = lookup(by_name_, header_key(name));
  // Moodle puts a group's name and a dash before its members'.
  for (std::size_t dash = name.find('-'); found.empty() && dash != name.npos; dash = name.find('-', dash + 1)) {
    if (contains(name.substr(dash), " ")) found = lookup(by_name_, header_key(name.substr(dash)));
  }
  return found;
}

Enrolment::People Enrolment::with_id(const std::string& id, std::optional<std::size_t> list) const {
  People found;
  for (std::size_t index = 0; index < by_id_.size(); ++index) {
    if (list ? index == *list : index == 0 || lists_[index].roster.kind != Roster::Kind::moodle)
      found.merge(lookup(by_id_[index], id_key(id)));
  }
  return found.empty() ? lookup(by_other_id_, id_key(id)) : found;
}

Enrolment::Trust Enrolment::trust_in(const std::vector<const Author*>& authors,
                                     const std::vector<std::string>& problems) const {
  Trust trust;
  for (std::size_t list = 0; list < lists_.size(); ++list) {
    std::size_t agree = 0;
    std::size_t disagree = 0;
    for (const Author* author : authors) {
      People namesakes = has_platforms_id(*author) ? named(author->name) : People();
      std::erase_if(namesakes, [&](std::size_t person) { return !people_[person].rows.contains(list); });
      if (!namesakes.empty()) ++(common(namesakes, with_id(author->id, list)).empty() ? disagree : agree);
    }
    const Roster& roster = lists_[list].roster;
    const bool is_for_these =
        std::ranges::find_first_of(lists_[list].problems, problems) != lists_[list].problems.end();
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
      return {static_cast<std::size_t>(&find(alias->second) - people_.data()), {}, {}, true};
  }
  if (!has_platforms_id(author)) return match_by_words(author);
  const People namesakes = named(author.name);
  Match found{.rivals = namesakes};
  bool is_ruled_out = false;
  for (std::size_t list = 0; list < lists_.size(); ++list) {
    const People holders = with_id(author.id, list);
    const bool agrees = !common(holders, namesakes).empty();
    // A name that is plainly another student's outweighs the id. Moodle's names are the worksheet's own.
    const bool may_differ =
        namesakes.empty() && (author.layout != "Moodle" || lists_[list].roster.kind != Roster::Kind::list);
    if (holders.size() == 1 &&
        (agrees ? !trust.contradicted.contains(list) : trust.lists.contains(list) && may_differ)) {
      found.person = *holders.begin();
      found.by_id_in.insert(list);
    }
    is_ruled_out |=
        trust.lists.contains(list) && namesakes.size() == 1 && people_[*namesakes.begin()].rows.contains(list);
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

// Part of a name proves nothing, but a 0 for its bearer would be a guess.
Enrolment::People Enrolment::sharing_a_word(const std::string& name) const {
  People found;
  for (const std::string& word : folded_words(name)) {
    if (!is_digit(word[0])) found.merge(lookup(by_word_, word));
  }
  return found;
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
  if (strangers_.insert(author).second) people_.push_back({author});
  if (lists_.empty()) return;
  std::vector<std::string> rivals;
  for (const std::size_t rival : found.rivals) {
    if (rivals.size() < 4) rivals.push_back(shown_as(people_[rival].shown));
    for (const Submission& submission : part.submissions) {
      if (owner_of(submission) != author) continue;
      const NameAndId& person = people_[rival].shown;
      missing_[{person, submission.problem}] = {person.first, person.second, submission.problem,
                                                "one that could not be matched with the roster may be theirs", true};
    }
  }
  warnings_.push_back(shown_as(author) +
                      (rivals.empty() ? " is not on the roster" : " may be " + join(rivals, " or ")) +
                      ", and has a row of their own that no gradebook gets; 'aliases' in a course file says who it is");
}

// A worksheet's times are those of its own assignment.
void Enrolment::set_time(Submission& submission, const Match& found) const {
  const CourseProblem& problem = *std::ranges::find(course_.problems, submission.problem, &CourseProblem::name);
  const auto has_same_source = [&](const CourseProblem& other) {
    return other.rosters != problem.rosters || other.submissions == problem.submissions;
  };
  const bool is_only_source = problem.submissions.size() == 1 && std::ranges::all_of(course_.problems, has_same_source);
  for (const auto& [list, student] : people_[found.person.value_or(0)].rows) {
    if (submission.handed_in || std::ranges::count(lists_[list].problems, problem.name) == 0) continue;
    const bool is_worksheet = lists_[list].roster.kind == Roster::Kind::moodle;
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
    matched_ += found.person ? 1 : 0;
    if (!found.person) keep_apart({author.name, author.id}, found, part);
    if (author.layout == "Moodle")
      moodle_ids_[found.person ? people_[*found.person].shown : NameAndId(author.name, author.id)].insert(author.id);
  }
  const auto rename = [&](auto& item) -> const Match* {
    const auto found = matches.find(owner_of(item));
    if (found == matches.end() || !found->second.person) return nullptr;
    std::tie(item.contestant, item.id) = people_[*found->second.person].shown;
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
  all_.layouts.merge(part.layouts);
  all_.junk += part.junk;
  std::ranges::move(part.storage, std::back_inserter(all_.storage));
}

Collected Enrolment::finish() {
  if (!lists_.empty() && matched_ == 0 && !strangers_.empty()) {
    throw InputError(lists_[0].roster.sheet.name + ": lists nobody who handed something in, such as " +
                     shown_as(*strangers_.begin()) +
                     "; is it this class's? If so, 'aliases' in a course file says who is who");
  }
  for (const std::size_t list : contradicted_) {
    const Roster& roster = lists_[list].roster;
    if (roster.kind == Roster::Kind::moodle && !confirmed_.contains(list))
      warnings_.push_back(roster.sheet.name +
                          ": has the export's names under other ids, so it is another assignment's worksheet; check "
                          "that before you upload it");
  }
  std::set<std::pair<NameAndId, std::string>> submitted;
  for (const Submission& submission : all_.submissions) submitted.emplace(owner_of(submission), submission.problem);
  for (const Enrolled& person : people_) {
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

const Enrolled& Enrolment::find(const PersonRef& who, const std::string& problem) const {
  // An id may be the one that reports show, or the one in the problem's own worksheet.
  People found;
  for (std::size_t list = 0; list < lists_.size() && !who.id.empty(); ++list) {
    if (problem.empty() || std::ranges::count(lists_[list].problems, problem) > 0)
      found.merge(lookup(by_id_[list], id_key(who.id)));
  }
  for (std::size_t person = 0; person < people_.size() && !who.id.empty(); ++person) {
    if (id_key(people_[person].shown.second) == id_key(who.id)) found.insert(person);
  }
  if (found.empty()) found = lookup(by_other_id_, id_key(who.id));
  // Those who have no id are known by their names.
  const std::string& name = who.name.empty() ? who.id : who.name;
  People namesakes = named(name);
  std::vector<std::string> names;
  for (std::size_t person = 0; person < people_.size(); ++person) {
    if (people_[person].shown.first == name) namesakes.insert(person);
    if (found.empty()) names.push_back(people_[person].shown.first);
  }
  if (who.id.empty() || (found.empty() && who.id == name)) found = namesakes;
  if (!who.id.empty() && who.id != name) found = common(found, namesakes);
  if (found.size() == 1) return people_[*found.begin()];
  const std::string typed = who.id.empty() ? name : gavel::with_id(name, who.id);
  if (found.empty())
    throw InputError(who.where + ": nobody in the course is '" + typed + "'." + suggestion(name, names));
  throw InputError(who.where + ": '" + typed + "' may be " + shown_as(people_[*found.begin()].shown) + " or " +
                   shown_as(people_[*found.rbegin()].shown) + "; give both 'id' and 'name'");
}

}  // namespace gavel
