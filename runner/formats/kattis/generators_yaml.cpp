// BAPCtools' generators/generators.yaml, with the names and seeds that BAPCtools gives its tests.

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "runner/base/hash.hpp"
#include "runner/base/yaml.hpp"
#include "runner/formats/common/package_files.hpp"
#include "runner/formats/common/settings.hpp"
#include "runner/formats/plan.hpp"

namespace gavel {
namespace {

constexpr long kMostRepeats = 100;
constexpr std::uint64_t kSeedRange = std::uint64_t{1} << 31;

// The keys that give a test's file as text. The others that BAPCtools has only bear on the statement.
const Arguments kFileKeys{"in", "ans", "out", "yaml"};

bool is_test(const Yaml& entry) {
  static const Arguments kKeys =
      split_words("copy generate input count match in ans out yaml interaction in.statement ans.statement hint desc");
  return !entry.is_map() || entry["type"].text() == "testcase" ||
         std::ranges::any_of(kKeys, [&](const std::string& key) { return bool(entry[key]); });
}

// The values of {count}.
std::vector<long> counts_of(const Yaml& test) {
  if (!test.is_map() || !test["count"]) return {1};
  const Yaml& count = test["count"];
  std::vector<long> values;
  if (count.is_list()) {
    for (const Yaml& item : count.items()) values.push_back(item.integer(-INT32_MAX, INT32_MAX).value_or(0));
    return values;
  }
  const std::string text = count.text();
  const std::size_t dots = text.find("..=");
  const std::optional<double> first = dots == text.npos ? 1 : parse_number(text.substr(0, dots));
  const std::optional<double> last = parse_number(dots == text.npos ? text : text.substr(dots + 3));
  if (!first || !last || *last < *first || *last - *first >= kMostRepeats || std::abs(*first) > INT32_MAX) {
    count.fail("expected a count up to 100, a list, or a range such as 1..=5");
  }
  for (auto value = static_cast<long>(*first); value <= static_cast<long>(*last); ++value) values.push_back(value);
  return values;
}

// A list of maps is numbered, and one map is not.
std::vector<const Yaml*> children_of(const Yaml& folder) {
  std::vector<const Yaml*> children;
  const Yaml& data = folder["data"];
  for (const Yaml& map : data.is_list() ? std::span(data.items()) : std::span(&data, 1)) {
    const auto first = static_cast<std::ptrdiff_t>(children.size());
    for (const Yaml& entry : map.entries()) children.push_back(&entry);
    std::ranges::sort(children.begin() + first, children.end(), {}, &Yaml::key);
  }
  return children;
}

std::size_t count_numbered(const Yaml& folder) {
  std::size_t count = 0;
  for (const Yaml* child : children_of(folder)) {
    count += !is_test(*child) ? count_numbered(*child) : folder["data"].is_list() ? counts_of(*child).size() : 0;
  }
  return count;
}

std::string numbered(std::size_t number, std::size_t total, const std::string& key) {
  return fmt::format("{:0{}}{}{}", number, std::to_string(total).size(), key.empty() ? "" : "-", key);
}

// Each {seed} or {seed:12} becomes this text.
Arguments with_seed(Arguments words, const std::string& seed) {
  for (std::string& word : words) {
    const std::size_t start = word.find("{seed");
    const std::size_t end = word.find_first_not_of(":0123456789", start == word.npos ? start : start + 5);
    if (end != word.npos && word[end] == '}') word.replace(start, end + 1 - start, seed);
  }
  return words;
}

class GeneratorsYaml {
 public:
  GeneratorsYaml(Problem& problem, Plan& plan)
      : problem_(problem), plan_(plan), root_(Yaml::load(problem.info.folder / "generators/generators.yaml")) {}

  void read() {
    total_ = count_numbered(root_);
    const Inherited top = inherit({}, root_);
    if (top.solution && !problem_.task.is<OutputOnly>()) problem_.authoring.reference = top.solution;
    add_settings(root_, "");
    std::vector<const Yaml*> folders = children_of(root_);
    std::ranges::stable_partition(
        folders, [](const Yaml* folder) { return folder->key() == "sample" || folder->key() == "secret"; });
    for (const Yaml* folder : folders) {
      if (folder->is_map()) add_folder(*folder, checked(*folder, folder->key()), top);
    }
    // The validators' own cases are taken only where they are given whole.
    std::erase_if(plan_.tests, [&](const PlannedTest& test) {
      if (test.name.starts_with("sample/") || test.name.starts_with("secret/")) return false;
      const bool is_whole =
          !test.how.makes_input() && (!test.how.needs_answer || test.name.starts_with("invalid_input/"));
      for (const std::string& key : is_whole ? Arguments() : kFileKeys) plan_.files.erase(test.name + "." + key);
      return true;
    });
  }

 private:
  struct Inherited {
    std::optional<ProgramSpec> solution;
    std::string salt;
    long tries = 1;
  };

  Inherited inherit(Inherited settings, const Yaml& entry) const {
    if (!entry.is_map()) return settings;
    if (const std::string path = entry["solution"].text(); !path.empty())
      settings.solution = {existing(path.substr(path[0] == '/' ? 1 : 0), entry["solution"])};
    settings.salt = entry["random_salt"].text(settings.salt);
    settings.tries = entry["retries"].integer(1, kMostRepeats).value_or(settings.tries);
    return settings;
  }

  fs::path existing(const std::string& relative, const Yaml& place) const {
    fs::path path = path_in_package(problem_, relative, place.where());
    if (!fs::exists(path)) place.fail(path.string() + " does not exist");
    return path;
  }

  static std::string checked(const Yaml& place, const std::string& name) {
    if (name.empty() || name[0] == '.' || name.find_first_of({"/\0", 2}) != name.npos)
      place.fail("'" + name + "' is no name for a test or a group");
    return name;
  }

  void add_settings(const Yaml& folder, const fs::path& path) {
    for (const char* name : {"test_group.yaml", "testdata.yaml"}) {
      if (folder[name]) plan_.files[path / name] = {.text = folder[name].source_text()};
    }
  }

  void add_folder(const Yaml& folder, const fs::path& path, Inherited settings) {
    warn_of_unknown_keys(
        problem_, folder,
        split_words("data include test_group.yaml testdata.yaml solution random_salt retries type visualizer"));
    settings = inherit(settings, folder);
    add_settings(folder, path);
    std::vector<std::size_t> included;
    for (const std::string& key : folder["include"].texts()) {
      if (keys_.count(key) != 1 && *path.begin() != "secret" && *path.begin() != "sample") continue;
      if (keys_.count(key) != 1) folder["include"].fail("'" + key + "' must name exactly one earlier test or group");
      std::ranges::copy(keys_.find(key)->second, std::back_inserter(included));
    }
    const std::size_t first = plan_.tests.size();
    const std::vector<const Yaml*> children = children_of(folder);
    const bool is_numbered = folder["data"].is_list();
    const auto groups =
        static_cast<std::size_t>(std::ranges::count_if(children, [](const Yaml* child) { return !is_test(*child); }));
    std::size_t group = 0;
    for (const Yaml* child : children) {
      if (is_test(*child)) {
        add_tests(*child, path, is_numbered, inherit(settings, *child));
      } else {
        add_folder(*child, path / checked(*child, is_numbered ? numbered(++group, groups, child->key()) : child->key()),
                   settings);
      }
    }
    for (const std::size_t test : included) include(test, path);
    name_tests(folder.key(), first);
  }

  void name_tests(const std::string& key, std::size_t first) {
    std::vector<std::size_t>& tests = keys_.emplace(key, std::vector<std::size_t>())->second;
    for (std::size_t test = first; test < plan_.tests.size(); ++test) tests.push_back(test);
  }

  void include(std::size_t index, const fs::path& folder) {
    PlannedTest test = plan_.tests[index];
    const std::string original = std::exchange(test.name, folder / fs::path(test.name).filename());
    if (!names_.insert(test.name).second) return;
    for (const std::string& key : kFileKeys) {
      if (const auto file = plan_.files.find(original + "." + key); file != plan_.files.end())
        plan_.files[test.name + "." + key] = file->second;
    }
    plan_.tests.push_back(std::move(test));
  }

  void add_tests(const Yaml& entry, const fs::path& folder, bool is_numbered, const Inherited& settings) {
    const std::size_t first = plan_.tests.size();
    const std::vector<long> counts = counts_of(entry);
    std::size_t width = 0;
    if (!counts.empty() && std::ranges::max(counts) - std::ranges::min(counts) + 1 == std::ssize(counts)) {
      for (const long count : counts) width = std::max(width, std::to_string(count).size());
    }
    for (const long count : counts) {
      std::string name = is_numbered ? numbered(++number_, total_, entry.key()) : entry.key();
      if (entry.is_map() && entry["count"]) name += fmt::format("-{:0{}}", count, std::max<std::size_t>(width, 1));
      PlannedTest test{.name = folder / checked(entry, name), .where = entry.where()};
      if (!names_.insert(test.name).second) entry.fail("there is already a test named " + test.name);
      add_sources(entry, count, settings, test);
      test.how.solution = settings.solution;
      test.how.needs_answer = !plan_.files.contains(test.name + ".ans");
      if (plan_.files.contains(test.name + ".in")) test.how.forget_generator();
      if (test.how.makes_input() || plan_.files.contains(test.name + ".in")) {
        plan_.tests.push_back(std::move(test));
      } else {
        // It is kept by hand in data/, or is only for the statement.
        for (const std::string& key : kFileKeys) plan_.files.erase(test.name + "." + key);
      }
    }
    name_tests(entry.key(), first);
  }

  void add_sources(const Yaml& entry, long count, const Inherited& settings, PlannedTest& test) {
    const Yaml& call = !entry.is_map() ? entry : entry["generate"] ? entry["generate"] : entry["input"];
    std::string command = call.text();
    std::string copied = entry.is_map() ? entry["copy"].text() : "";
    if (command.ends_with(".in") && !contains(command, " ")) copied = std::exchange(command, "");
    if (copied.ends_with(".in")) copied.resize(copied.size() - 3);
    if (!command.empty())
      add_call(call, command, entry.is_map() && entry["count"] ? std::optional(count) : std::nullopt, settings,
               test.how);
    for (const std::string& key : kFileKeys) {
      const std::string name = test.name + "." + key;
      if (const fs::path file = path_in_package(problem_, "generators/" + copied + "." + key, entry.where());
          !copied.empty() && is_file(file))
        plan_.files[name] = {file};
      if (!entry.is_map() || !entry[key]) continue;
      std::string text = entry[key].is_scalar() ? entry[key].text() : entry[key].source_text();
      plan_.files[name] = {.text = text.empty() || text.ends_with('\n') ? text : text + "\n"};
    }
    if (!copied.empty() && command.empty() && test.name.starts_with("secret/") &&
        !plan_.files.contains(test.name + ".in"))
      existing("generators/" + copied + ".in", entry);
  }

  void add_call(const Yaml& place, std::string command, std::optional<long> count, const Inherited& settings,
                PendingTest& how) {
    command = substitute(command, problem_.task.build.constants, "{{", "}}");
    if (count) command = replace_all(command, "{count}", std::to_string(*count));
    std::optional<Arguments> words = split_quoted(replace_all(command, "{name}", kWrittenTest), false);
    if (!words || words->empty()) place.fail("expected a generator and its arguments");
    how.generator = program_named(words->front(), place);
    how.may_write_test = true;
    words->erase(words->begin());
    const std::string salt = settings.salt + (count.value_or(1) == 1 ? "" : ":" + std::to_string(*count - 1));
    const std::string hash = sha512(salt + std::string(trim(command)));
    const std::uint64_t seed = std::stoull(hash.substr(hash.size() - 8), nullptr, 16);
    how.arguments = with_seed(*words, std::to_string(seed % kSeedRange));
    const Arguments open = with_seed(*words, "{seed}");
    if (open == how.arguments) return;
    for (long retry = 1; retry < settings.tries; ++retry)
      how.retries.push_back(with_seed(*words, std::to_string((seed + retry) % kSeedRange)));
    const auto is_known = [&](const Generator& known) {
      return known.program.path == how.generator->path && known.arguments == open;
    };
    if (contains(command, "{name}") || settings.tries > 1 || std::ranges::any_of(plan_.generators, is_known)) return;
    const std::string profile = fmt::format("{}-{}", how.generator->path.stem().string(), plan_.generators.size() + 1);
    plan_.generators.push_back(
        {.program = *how.generator, .arguments = open, .profiles = {{profile, join(open, " ")}}});
  }

  ProgramSpec program_named(const std::string& name, const Yaml& place) const {
    const std::vector<std::string> files = root_["generators"][name].texts();
    if (files.empty()) return {existing("generators/" + name, place)};
    ProgramSpec program{.path = existing("generators/" + files.front(), place),
                        .entry = fs::path(files.front()).filename()};
    for (const std::string& file : std::span(files).subspan(1))
      program.extra_files.push_back(existing("generators/" + file, place));
    return program;
  }

  Problem& problem_;
  Plan& plan_;
  const Yaml root_;
  std::size_t total_ = 0;
  std::size_t number_ = 0;
  std::set<std::string> names_;
  std::multimap<std::string, std::vector<std::size_t>> keys_;  // the tests that each stands for
};

}  // namespace

void read_generators_yaml(Problem& problem, Plan& plan) { GeneratorsYaml(problem, plan).read(); }

}  // namespace gavel
