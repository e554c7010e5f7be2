#include "runner/classroom/intake/lms_exports.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/base/yaml.hpp"
#include "runner/classroom/intake/dates.hpp"

namespace gavel {
namespace {

constexpr std::string_view kClassroomSuffix = "-submissions";

// Any name could look like Canvas's by chance, so most of them must.
bool is_canvas(const Node& folder) {
  const auto fits = [](const Node& node) { return parse_canvas(node.name).has_value(); };
  return 2 * std::ranges::count_if(folder.children, fits) >= std::max<std::ptrdiff_t>(std::ssize(folder.children), 1);
}

std::optional<PlatformName> match_any(const std::vector<NamePattern>& patterns, const Node& entry) {
  for (const NamePattern& pattern : patterns) {
    if (auto name = pattern.match(entry.name, entry.is_folder())) return name;
  }
  return std::nullopt;
}

// From its eighth upload on, Canvas gives a name a UUID in place of a number.
std::string with_number_for_uuid(std::string name, std::uint64_t number) {
  static const RE2 uuid(R"(-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(\.|$))");
  RE2::Replace(&name, uuid, "-" + std::to_string(number) + "\\1");
  return name;
}

// The start that all names share, as far as an underscore.
std::optional<std::string> blackboard_title(const Node& folder) {
  std::optional<std::string> title;
  for (const Node& node : folder.children) {
    const std::optional<PlatformName> name = parse_blackboard(node.name);
    if (!name) continue;
    if (!title) title = name->contestant;
    title->erase(std::ranges::mismatch(*title, name->contestant).in1, title->end());
    title->resize(title->rfind('_') + 1);
  }
  return title;
}

// A receipt starts "Name: Ann Lee (alee)". This gives the user for each start of a file's name.
std::map<std::string, std::string> blackboard_users(const Node& folder) {
  std::map<std::string, std::string> users;
  for (const Node& node : folder.children) {
    const std::optional<PlatformName> name = parse_blackboard(node.name);
    if (!name || !name->rest.empty() || !node.fault.empty() || !is_file(node.location)) continue;
    const std::string start = read_start(open_file(node.location).get(), kib(1));
    const std::string user = split(split(start.substr(0, start.find('\n')), '(').back(), ')').front();
    if (!user.empty() && name->contestant.ends_with("_" + user)) users[name->contestant] = user;
  }
  return users;
}

// The file also holds every result of every attempt, which may be many megabytes. This gives a piece for each folder.
std::vector<std::string> gradescope_entries(std::string_view text) {
  std::vector<std::string> entries;
  bool wanted = false;
  for (const std::string_view line : split_lines(text)) {
    if (line.starts_with("submission_")) {
      entries.emplace_back();
      wanted = true;
    } else if (line.starts_with("  :")) {
      wanted = line.starts_with("  :submitters:") || line.starts_with("  :created_at:");
    }
    if (wanted && !entries.empty()) entries.back().append(line).append("\n");
  }
  return entries;
}

}  // namespace

bool is_export(const Node& folder) {
  const auto is_marked = [](const Node& node) {
    return node.name == kGradescopeList || parse_moodle(node.name) || parse_blackboard(node.name) ||
           match_any(usual_name_patterns(), node);
  };
  return is_canvas(folder) || std::ranges::any_of(folder.children, is_marked) ||
         (folder.name.ends_with(kClassroomSuffix) && std::ranges::any_of(folder.children, &Node::is_folder)) ||
         (folder.children.size() == 1 && is_export(folder.children[0]));
}

Platform::Platform(const Node& level, const Course& course)
    : level_(level),
      course_(course),
      is_canvas_(is_canvas(level)),
      blackboard_title_(blackboard_title(level).value_or("")),
      blackboard_users_(blackboard_users(level)) {
  const auto list = std::ranges::find(level.children, kGradescopeList, &Node::name);
  if (list != level.children.end() && list->fault.empty() && !list->is_folder()) read_gradescope_list(*list);
}

void Platform::read_gradescope_list(const Node& list) {
  for (const std::string& entry : gradescope_entries(decode_marked(read_file(list.location, mib(256))))) {
    try {
      const Yaml parsed = Yaml::parse(entry, list.shown);
      for (const Yaml& folder : parsed.entries()) {
        Team team;
        for (const Yaml& member : folder[":submitters"].items()) {
          std::string id = member[":sid"].text();
          if (id.empty() || to_lower(id) == "n/a") id = member[":email"].text(folder.key());
          team.members.emplace_back(member[":name"].text(id), id);
        }
        if (const auto moment = parse_moment(folder[":created_at"].text())) team.handed_in = moment->first;
        teams_[folder.key()] = std::move(team);
      }
    } catch (const InputError&) {
      log_warning(list.shown + ": cannot read whose " + entry.substr(0, entry.find(':')) + " is");
    }
  }
}

std::vector<HandIn> Platform::hand_ins_of(const Node& entry) const {
  if (std::optional<HandIn> named = named_entry(entry)) return {std::move(*named)};
  std::vector<HandIn> hand_ins;
  if (!entry.is_folder()) return hand_ins;
  if (const auto team = teams_.find(entry.name); team != teams_.end()) {
    for (const auto& [name, id] : team->second.members) {
      HandIn& hand_in = hand_ins.emplace_back(HandIn{name, id, entry.shown, "Gradescope"});
      if (team->second.members.size() > 1) hand_in.note = "by a team of " + std::to_string(team->second.members.size());
      add_files(entry, {.handed_in = team->second.handed_in}, hand_in.files);
    }
  } else if (level_.name.ends_with(kClassroomSuffix)) {
    const std::string start = level_.name.substr(0, level_.name.size() - kClassroomSuffix.size() + 1);
    if (!entry.name.starts_with(start) || entry.name == start) return hand_ins;
    const std::string login = entry.name.substr(start.size());
    add_files(entry, {}, hand_ins.emplace_back(HandIn{login, login, entry.shown, "GitHub Classroom"}).files);
  }
  return hand_ins;
}

std::optional<HandIn> Platform::named_entry(const Node& entry) const {
  HandIn hand_in{.home = entry.shown, .layout = std::string(kPatternLayout)};
  HandedFile as;
  std::optional<PlatformName> name = match_any(course_.patterns, entry);
  if (!name && parse_moodle(entry.name)) {
    name = parse_moodle(entry.name);
    hand_in.layout = "Moodle";
  } else if (!name && parse_blackboard(entry.name)) {
    name = parse_blackboard(entry.name);
    hand_in.layout = "Blackboard";
    const std::string start = name->contestant;
    name->id = name->contestant =
        blackboard_users_.contains(start) ? blackboard_users_.at(start) : start.substr(blackboard_title_.size());
    if (const NameParts title = parse_name(start.substr(0, start.size() - name->id.size()), course_.problems);
        names_problem_plainly(title))
      hand_in.problem = title.problems[0];
    if (name->rest.empty()) as.remark = "Blackboard's receipt";
    if (name->rest.empty()) name->rest = "receipt.txt";
  } else if (!name && is_canvas_ && !match_any(usual_name_patterns(), entry)) {
    name = parse_canvas(entry.name);
    hand_in.layout = "Canvas";
    if (name) name->rest = with_number_for_uuid(name->rest, name->upload);
  } else if (!name) {
    name = match_any(usual_name_patterns(), entry);
  }
  if (!name || contains(name->rest, "/") || (name->rest.empty() && !entry.is_folder())) return std::nullopt;
  as.path = name->rest.starts_with('.') ? "_" + name->rest : name->rest;
  if (hand_in.layout == "Canvas" && !entry.is_folder()) as.path = without_resubmission_number(as.path);
  as.upload = name->upload;
  as.late = name->late;
  as.is_numbered = name->attempt && !name->handed_in;
  as.handed_in = as.is_numbered ? name->attempt : name->handed_in;
  if (as.handed_in) as.upload = name->attempt.value_or(*as.handed_in);
  hand_in.contestant = name->contestant.empty() ? name->id : name->contestant;
  hand_in.id = name->id.empty() ? name->contestant : name->id;
  add_files(entry, as, hand_in.files);
  return hand_in;
}

// Canvas turns a second "util.h" into "util-1.h", which nothing includes by that name.
fs::path Platform::without_resubmission_number(const fs::path& name) const {
  const std::string stem = name.stem();
  const std::size_t dash = stem.find_last_not_of("0123456789");
  if (dash == stem.npos || dash == 0 || stem[dash] != '-' || dash + 1 == stem.size()) return name;
  if (parse_name(stem.substr(0, dash), course_.problems).problems != parse_name(stem, course_.problems).problems)
    return name;
  return stem.substr(0, dash) + name.extension().native();
}

}  // namespace gavel
