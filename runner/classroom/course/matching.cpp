#include "runner/classroom/course/matching.hpp"

#include <algorithm>

#include "runner/base/unicode.hpp"
#include "runner/model/standings.hpp"

namespace gavel {
namespace {

constexpr std::size_t kShortestLoneId = 5;

// The "eve" of "late/eve".
std::string own_part(const std::string& name) { return name.substr(name.rfind('/') + 1); }

bool has_platforms_id(const Author& author) {
  return author.layout == "Moodle" || author.layout == "Canvas" || author.layout == "Gradescope";
}

// With blind marking, every folder is called "Participant". One that is named after a group has the group's id.
bool is_anonymous_export(const std::vector<const Author*>& authors, const Roster& roster) {
  if (roster.kind != Roster::Kind::moodle) return false;
  const std::string identifier = roster.sheet.cell(roster.students[0].row, 0);
  const std::string word = header_key(identifier.substr(0, identifier.find_first_of("0123456789")));
  return std::ranges::all_of(authors, [&](const Author* one) {
    return (authors.size() > 1 && one->name == authors[0]->name) || header_key(one->name).ends_with(word);
  });
}

Match one_of(const People& people) {
  return people.size() == 1 ? Match{people} : Match{.rivals = people, .names_rivals = true, .is_by_a_rival = true};
}

}  // namespace

Matcher::Matcher(const Register& people, const CourseFile& course, const std::vector<Team>& teams,
                 const std::vector<const Author*>& authors, const std::vector<std::string>& problems)
    : people_(people), course_(course) {
  const auto is_for_these = [&](const std::vector<std::string>& own) {
    return own.empty() || std::ranges::find_first_of(own, problems) != own.end();
  };
  for (const Team& team : teams) {
    if (!is_for_these(team.problems)) continue;
    teams_by_name_.emplace(header_key(team.name), &team);
    if (team.basis == Team::Basis::worksheet) continue;
    for (const std::size_t member : team.members) teams_by_member_.emplace(member, &team);
  }
  for (std::size_t list = 0; list < people.lists().size() && !authors.empty(); ++list)
    weigh_ids(list, authors, is_for_these(people.lists()[list].problems));
  std::map<std::string, std::size_t> uses;
  for (const Author* author : authors) {
    const std::vector<std::string> words = folded_words(own_part(author->name));
    for (const std::string& word : std::set(words.begin(), words.end())) ++uses[word];
  }
  for (const auto& [word, count] : uses) {
    if (count > 1 && 2 * count > authors.size() && people.sharing_a_word(word).empty()) usual_words_.insert(word);
  }
}

void Matcher::weigh_ids(std::size_t list, const std::vector<const Author*>& authors, bool is_for_these) {
  std::size_t agree = 0;
  std::size_t disagree = 0;
  for (const Author* author : authors) {
    People namesakes = has_platforms_id(*author) ? people_.named(author->name) : People();
    std::erase_if(namesakes, [&](std::size_t person) { return !people_.people()[person].rows.contains(list); });
    if (!namesakes.empty()) ++(common(namesakes, people_.with_id(author->id, list)).empty() ? disagree : agree);
  }
  const Roster& roster = people_.lists()[list].roster;
  const bool has_no_names =
      is_anonymous_export(authors, roster) || (roster.kind == Roster::Kind::canvas && authors[0]->layout == "Canvas");
  if (agree > disagree || (disagree == 0 && has_no_names && is_for_these)) trusted.insert(list);
  if (disagree > agree) contradicted.insert(list);
}

Match Matcher::match(const Author& author) const {
  std::optional<Match> found;
  for (const std::string& key : {with_id(author.name, author.id), author.name, author.id}) {
    const auto alias = course_.aliases.find(key);
    if (found || alias == course_.aliases.end()) continue;
    if (alias->second.id == kNobody) return {.is_stated = true, .is_outsider = true};
    found = {.people = {static_cast<std::size_t>(&people_.find(alias->second) - people_.people().data())},
             .is_stated = true};
  }
  if (!found) found = match_team(author);
  if (!found) found = has_platforms_id(author) ? match_by_platform(author) : match_by_words(author);
  if (found->team == nullptr && found->people.size() == 1 && teams_by_member_.contains(*found->people.begin())) {
    found->team = teams_by_member_.at(*found->people.begin());
    if (found->team->basis == Team::Basis::stated) found->people = found->team->members;
    found->may_be_team &= found->team->basis != Team::Basis::stated;
  }
  return *found;
}

std::optional<Match> Matcher::match_team(const Author& author) const {
  const std::string name = own_part(author.name);
  std::vector<const Team*> teams;
  for (auto [one, end] = teams_by_name_.equal_range(header_key(name)); one != end; ++one) {
    const Team& team = *one->second;
    if (team.basis == Team::Basis::stated || author.layout == "Moodle" ||
        (team.basis == Team::Basis::guessed && author.layout == "Canvas"))
      teams.push_back(&team);
  }
  if (teams.empty()) return std::nullopt;
  if (std::ranges::count(teams, name, &Team::name) > 0)
    std::erase_if(teams, [&](const Team* team) { return team->name != name; });
  // The name or the id may be that of somebody who is not in the team.
  People meant = people_.named(name);
  if (author.layout != "Moodle") meant.merge(people_.with_id(author.layout == "Canvas" ? author.id : name));
  for (const Team* team : teams) meant.insert(team->members.begin(), team->members.end());
  if (std::ranges::any_of(teams, [&](const Team* team) { return team->members != meant; }))
    return Match{.rivals = meant};
  return Match{.people = meant, .team = teams[0]};
}

Match Matcher::match_by_platform(const Author& author) const {
  const People namesakes = people_.named(author.name);
  Match found{.rivals = namesakes};
  bool is_ruled_out = false;
  for (std::size_t list = 0; list < people_.lists().size(); ++list) {
    const Roster::Kind kind = people_.lists()[list].roster.kind;
    const People holders = people_.with_id(author.id, list);
    const bool agrees = !common(holders, namesakes).empty();
    // A name that is plainly another student's outweighs the id. Moodle's names are the worksheet's own.
    const bool may_differ = namesakes.empty() && (author.layout != "Moodle" || kind == Roster::Kind::moodle);
    if (holders.size() == 1 && (agrees ? !contradicted.contains(list) : trusted.contains(list) && may_differ)) {
      found.people = holders;
      found.by_id_in.insert(list);
    }
    if (!trusted.contains(list)) continue;
    found.rivals.insert(holders.begin(), holders.end());
    is_ruled_out |= namesakes.size() == 1 && people_.people()[*namesakes.begin()].rows.contains(list);
    found.is_outsider |= author.layout == "Moodle" && kind == Roster::Kind::moodle && holders.empty();
  }
  if (found.people.empty() && namesakes.size() == 1 && !is_ruled_out) found.people = namesakes;
  found.is_outsider &= found.people.empty() && found.rivals.empty();
  found.is_outsider |= found.people.empty() && (author.name == "studenttest" || author.name == "teststudent");
  if (found.people.empty() && found.rivals.empty()) found.rivals = people_.sharing_a_word(author.name);
  found.may_be_team = author.layout == "Canvas" && namesakes.empty() && author.name != author.id;
  return found;
}

// A folder or a file may be named by a name, an id, or both.
Match Matcher::match_by_words(const Author& author) const {
  const std::string name = own_part(author.name);
  People found = people_.with_id(name);
  if (found.empty()) found = people_.named(name);
  if (author.layout == kPatternLayout && author.id != name) {
    People holders = people_.with_id(author.id);
    const People both = common(found, holders);
    if (!both.empty()) return one_of(both);
    found.merge(holders);
    if (found.size() == 1 && people_.named(name).empty() && author.id.size() < kShortestLoneId)
      return {.rivals = found};
  }
  const std::vector<std::string> words = folded_words(name);
  for (std::size_t at = 0; at < std::min(words.size(), kMostNameWords) && found.empty(); ++at) {
    std::vector<std::string> rest = words;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(at));
    found = common(people_.with_id(words[at]), people_.named(join(rest, " ")));
  }
  Match match = found.empty() ? find_within(words) : one_of(found);
  if (match.people.empty() && match.rivals.empty()) match = {.rivals = people_.sharing_a_word(author.name)};
  return match;
}

// Looks for names, addresses and long ids among other words. "Ann Lee Smith" need not be Ann Lee, so without an address
// or an id, the other words must be plainly no part of a name.
Match Matcher::find_within(const std::vector<std::string>& words) const {
  std::optional<People> all_agree;
  People any;
  bool has_proof = false;
  bool has_odd_word = false;
  for (std::size_t at = 0; at < words.size();) {
    People longest;
    std::size_t next = at + 1;
    std::string run;
    for (std::size_t end = at; end < std::min(words.size(), at + kMostNameWords); ++end) {
      run += words[end];
      const bool has_digit = std::ranges::any_of(run, is_digit);
      People found = has_digit && run.size() < kShortestLoneId ? People() : people_.with_bare_id(run);
      has_proof |= !found.empty() && (has_digit || end >= at + 2);
      found.merge(people_.named(run));
      if (!found.empty() && !(end == at && usual_words_.contains(run)))
        std::tie(longest, next) = std::pair(found, end + 1);
    }
    if (longest.empty()) {
      has_odd_word |=
          !is_digit(words[at][0]) && !usual_words_.contains(words[at]) && !parse_name(words[at], {}).rest.empty();
    } else {
      all_agree = all_agree ? common(*all_agree, longest) : longest;
      any.merge(longest);
    }
    at = next;
  }
  if (all_agree && all_agree->size() == 1 && (has_proof || !has_odd_word)) return {*all_agree};
  return {.rivals = any, .names_rivals = true};
}

}  // namespace gavel
