#include "runner/classroom/intake/outputs.hpp"

#include <algorithm>
#include <tuple>

#include "runner/base/error.hpp"
#include "runner/base/output_names.hpp"
#include "runner/base/text.hpp"

namespace gavel {
namespace {

constexpr Bytes kMostOutput = mib(256);

// The outputs for one problem that lie in one folder, and are one person's.
struct OutputSet {
  struct File {
    std::string name;
    fs::path location;
    std::uint64_t upload = 0;
  };

  std::string prefix;  // what a platform put before the name of the latest file
  std::uint64_t upload = 0;
  std::map<std::string, std::vector<File>> by_test;
};

// Of several files for one test, only a later upload or an equal content settles which counts.
std::shared_ptr<const Snapshot> snapshot_of(const OutputSet& set) {
  Snapshot snapshot;
  try {
    for (const auto& [test, files] : set.by_test) {
      const OutputSet::File& last = *std::ranges::max_element(files, {}, &OutputSet::File::upload);
      const std::string& content =
          snapshot.files.emplace_back(SourceFile{last.name, read_file(last.location, kMostOutput)}).content;
      for (const OutputSet::File& other : files) {
        if (&other != &last && other.upload == last.upload && read_file(other.location, kMostOutput) != content)
          throw InputError("ambiguous: both " + last.name + " and " + other.name + " are outputs for the test " + test);
      }
      snapshot.size = snapshot.size + Bytes{content.size()};
      if (snapshot.size > kMostOutput) throw InputError("the outputs hold more than " + to_text(kMostOutput));
    }
  } catch (const InputError& error) {
    snapshot = {.fault = error.what()};
  }
  return std::make_shared<const Snapshot>(std::move(snapshot));
}

class Bundler {
 public:
  explicit Bundler(const std::vector<ProblemName>& problems) : problems_(problems) {
    for (const ProblemName& problem : problems) {
      if (takes_outputs(problem)) names_.try_emplace(problem.name, problem.name, problem.output_tests);
    }
  }

  // `problem` is the one that a folder around it names, or empty.
  void bundle(Node& folder, const std::string& problem) const {
    static const Language kNoLanguage;
    Sets sets;
    take_outputs(folder, {}, named_by(folder.name, problem), sets);
    for (const auto& [key, set] : sets) {
      const fs::path& first = set.by_test.begin()->second.front().location;
      Node& node = folder.children.emplace_back(Node{.kind = Node::Kind::source,
                                                     .name = set.prefix + std::get<0>(key) + ".out",
                                                     .shown = folder.shown,
                                                     .location = first,
                                                     .language = &kNoLanguage,
                                                     .outputs = snapshot_of(set)});
      node.outline.can_start = true;
    }
  }

  // Says why a file that is left over is not graded, and keeps a program from being taken for a submission.
  void explain(Node& file, const std::string& around, bool is_root) const {
    const std::string problem = named_by(fs::path(file.name).stem(), around);
    const bool is_meant = problem.empty() ? names_.size() == problems_.size() : names_.contains(problem);
    if (!is_meant || !file.fault.empty()) return;
    const ProblemName& meant =
        problem.empty() ? problems_.front() : *std::ranges::find(problems_, problem, &ProblemName::name);
    const std::string example = OutputNames::usual_name(meant.output_tests.back());
    if (is_root || file.kind == Node::Kind::source) {
      file.remark = meant.name + " takes a folder or zip of output files, such as " + example;
    } else if (problem.empty() && names_.size() > 1) {
      file.remark = "not in a folder that is named after a problem";
    } else {
      file.remark = "not named as the output of one test, such as " + example;
    }
    file.kind = Node::Kind::other;
  }

 private:
  using Sets = std::map<std::tuple<std::string, std::string, std::string>, OutputSet>;  // by problem, person and id

  std::string named_by(const std::string& name, const std::string& otherwise) const {
    const NameParts parts = parse_name(name, problems_);
    // A short name turns up by chance in a person's.
    const bool is_clear = parts.problems.size() == 1 && (parts.is_just_problem() || parts.problems[0].size() > 2);
    return is_clear ? parts.problems[0] : otherwise;
  }

  // The problem and the test, if the file fits one problem alone.
  std::optional<std::pair<std::string, std::string>> place_of(const fs::path& file, const std::string& around) const {
    std::optional<std::pair<std::string, std::string>> place;
    for (const auto& [problem, names] : names_) {
      const bool is_named = to_lower(file.filename().native()).starts_with(to_lower(problem));
      const bool may_be = is_named || (around.empty() ? names_.size() == 1 : around == problem);
      const std::optional<std::string> test = may_be ? names.test_of(file) : std::nullopt;
      if (test && std::exchange(place, {{problem, *test}})) return std::nullopt;
    }
    return place;
  }

  bool take_file(const Node& file, const fs::path& inner, const std::string& problem, Sets& sets) const {
    if (file.kind != Node::Kind::other || !file.fault.empty()) return false;
    PlatformName name{.rest = file.name};
    if (!place_of(inner / file.name, problem))
      name = parse_moodle(file.name).value_or(parse_canvas(file.name).value_or(name));
    const std::string prefix = file.name.substr(0, file.name.size() - name.rest.size());
    // Canvas turns a second "3.out" into "3-1.out".
    if (const std::size_t dash = name.rest.rfind('-');
        name.upload > 0 && dash != name.rest.npos && !place_of(inner / name.rest, problem)) {
      const std::size_t end = name.rest.find_first_not_of("0123456789", dash + 1);
      name.rest.erase(dash, end - dash);
    }
    const auto place = place_of(inner / name.rest, problem);
    if (!place) return false;
    OutputSet& set = sets[{place->first, name.contestant, name.id}];
    if (name.upload >= set.upload) set.prefix = prefix;
    set.upload = std::max(set.upload, name.upload);
    set.by_test[place->second].push_back({inner / name.rest, file.location, name.upload});
    return true;
  }

  // `inner` leads from the folder that gets the sets to this one.
  void take_outputs(Node& folder, const fs::path& inner, const std::string& problem, Sets& sets) const {
    std::vector<Node> kept;
    for (Node& child : folder.children) {
      const auto only_sorts = [&](const auto& entry) { return entry.second.is_inner_folder(child.name); };
      if (!child.is_folder()) {
        if (take_file(child, inner, problem, sets)) continue;
        explain(child, problem, false);
      } else if (std::ranges::any_of(names_, only_sorts)) {
        take_outputs(child, inner / child.name, problem, sets);
        if (child.children.empty()) continue;
      } else if (!contains(" in input inputs ", " " + to_lower(child.name) + " ")) {
        bundle(child, problem);
      }
      kept.push_back(std::move(child));
    }
    folder.children = std::move(kept);
  }

  const std::vector<ProblemName>& problems_;
  std::map<std::string, OutputNames> names_;  // of those that take outputs
};

}  // namespace

void bundle_outputs(Node& root, const std::vector<ProblemName>& problems) {
  const Bundler bundler(problems);
  root.is_folder() ? bundler.bundle(root, "") : bundler.explain(root, "", true);
}

}  // namespace gavel
