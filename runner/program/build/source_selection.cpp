// Where the sources of a hand-in do not build together, the toolchain says which of them the program needs.

#include <algorithm>
#include <ranges>

#include "runner/base/error.hpp"
#include "runner/base/unicode.hpp"
#include "runner/program/build/program_folder.hpp"
#include "runner/program/source/outline.hpp"

namespace gavel {
namespace {

using FileNames = std::vector<std::string>;

constexpr int kMostRounds = 20;
constexpr const char* kParts = "gavel-parts.a";

bool has(const FileNames& names, const std::string& name) { return std::ranges::count(names, name) > 0; }

// The header that g++ or clang++ did not find, or nothing.
std::string missing_header(std::string_view log) {
  constexpr std::string_view kMark = "fatal error: ";
  const std::size_t mark = log.find(kMark);
  if (mark == log.npos) return {};
  const std::string_view line = log.substr(0, log.find('\n', mark)).substr(mark + kMark.size());
  if (const std::size_t end = line.find(": No such file"); end != line.npos) return std::string(line.substr(0, end));
  return line.ends_with("' file not found") ? std::string(line.substr(1, line.rfind('\'') - 1)) : "";
}

// An IDE finds a header in any folder of its project, and on Windows in any letter case. Returns whether a header
// that leads to the file has been added, and throws if several could be meant.
bool supply_header(Source& source, const std::string& wanted) {
  const fs::path path = fs::path(wanted).lexically_normal();
  if (wanted.empty() || path.is_absolute() || *path.begin() == "..") return false;
  FileNames meant;
  for (const SourceFile& file : source.files) {
    if (is_within(file.name, path) || is_within(path, file.name)) return false;
    const bool is_namesake = included_name(file.name) == included_name(replace_all(wanted, "\\", "/"));
    if (is_namesake && file.name.find_first_of("\"\n") == file.name.npos) meant.push_back(file.name);
  }
  const auto is_spare = [&](const std::string& name) { return source.is_spare(name); };
  if (!std::ranges::all_of(meant, is_spare)) std::erase_if(meant, is_spare);
  if (meant.empty()) return false;
  if (meant.size() > 1)
    throw JudgeError("nothing tells which of " + join(meant, ", ") + " is meant by " + wanted + "; remove one");
  source.files.push_back(
      {path, "#include \"" + fs::path(meant[0]).lexically_relative(path.parent_path()).native() + "\"\n"});
  source.spare.push_back(path);
  source.notes.push_back("#include \"" + wanted + "\" is taken to mean " + meant[0]);
  return true;
}

// Go looks for a go.mod where the compiler runs, which is the hand-in's top. A workspace there leads it further in.
void supply_workspace(Source& source) {
  if (source.has("go.work")) return;
  for (fs::path folder = fs::path(source.entry).parent_path(); !folder.empty(); folder = folder.parent_path()) {
    const auto module = std::ranges::find(source.files, (folder / "go.mod").native(), &SourceFile::name);
    if (module == source.files.end()) continue;
    // A workspace must ask for at least its module's version of Go.
    std::string text;
    for (const std::string_view line : split_lines(module->content)) {
      if (line.starts_with("go ")) text = std::string(line) + "\n";
    }
    source.files.push_back({"go.work", text + "use \"./" + folder.native() + "\"\n"});
    source.spare.emplace_back("go.work");
    return;
  }
}

// A go.mod may be written for a newer Go than this machine has. Returns whether it was in the way.
bool drop_unusable_module(Source& source, const Build& build) {
  if (build.program || (!contains(build.log, "go.mod") && !contains(build.log, "go.work"))) return false;
  const auto is_module_file = [](const fs::path& name) { return name.filename() == "go.mod" || name == "go.work"; };
  if (std::erase_if(source.files, [&](const SourceFile& file) { return is_module_file(file.name); }) == 0) return false;
  std::erase_if(source.spare, is_module_file);
  source.notes.emplace_back("built without its go.mod, which this machine's Go refuses");
  return true;
}

[[noreturn]] void throw_clash(const FileNames& names) {
  throw JudgeError("nothing tells which of " + join(names, ", ") + " to build, as two define the same; remove one");
}

// Whether a line of the log begins with its name, and is no warning.
bool is_blamed(const std::string& name, std::string_view log) {
  return std::ranges::any_of(split_lines(log), [&](std::string_view line) {
    if (line.starts_with("./")) line.remove_prefix(2);
    return (line.starts_with(name + ":") || line.starts_with(name + "(")) && !contains(line, "warning");
  });
}

// The linker takes from an archive the members that define what is still missing. Each source is compiled alone.
class Linking {
 public:
  Linking(Box& box, CompileJob job, const std::vector<SourceFile>& files) : box_(box), job_(std::move(job)) {
    job_.folder = folder_.path();
    write_files(files, job_.folder);
  }

  Outcome compile(const std::string& name) {
    CompileJob job = job_;
    job.sources = {"-c", "./" + name};
    job.output = objects_.try_emplace(name, "gavel-" + std::to_string(objects_.size()) + ".o").first->second;
    Outcome outcome = compile_once(box_, job, {});
    for (const std::string& standard : job.language.older_standards) {
      if (!outcome.exited() || outcome.exit_code == 0) break;
      job.sources.push_back("-std=" + standard);
      outcome = compile_once(box_, job, {});
    }
    return outcome;
  }

  // Of `offered`, in which an earlier one is preferred.
  std::set<std::string> taken(const FileNames& required, const FileNames& offered) {
    const auto objects_of = [&](FileNames names) {
      for (std::string& name : names) name = objects_.at(name);
      return names;
    };
    fs::remove(job_.folder / kParts);
    run({find_on_path("ar"), "rcs", kParts, "{objects}"}, objects_of(offered));
    run({"{program}", "-r", "-nostdlib", "-Wl,-z,muldefs,-Map=gavel.map", "-o", "gavel.o", "{objects}", kParts},
        objects_of(required));
    const std::string map = read_file(job_.folder / "gavel.map", job_.limits.disk);
    std::set<std::string> found;
    for (const std::string& name : offered) {
      if (contains(map, std::string(kParts) + "(" + objects_.at(name) + ")")) found.insert(name);
    }
    return found;
  }

 private:
  void run(const FileNames& command, const FileNames& objects) {
    const Outcome outcome = run_toolchain(box_, job_, command, {{"objects", objects}});
    if (!outcome.exited_with(0))
      throw JudgeError("cannot tell which of its files it needs: " + explain_build_failure(outcome, job_.limits));
  }

  Box& box_;
  CompileJob job_;
  TempFolder folder_;
  std::map<std::string, std::string> objects_;
};

// The sources that a build must have, those that it takes at first, and the others in its language.
struct Tiers {
  FileNames required;
  FileNames usual;
  FileNames spare;
};

Tiers tiers_of(const Source& source, const Language& language, const Languages& languages) {
  Tiers tiers;
  for (const SourceFile& file : source.files) {
    const Language* own = languages.of_file(file.name);
    // `language` may be an adapted copy of its row.
    if (own == nullptr || (own->id != language.id && !is_taken_by_cpp(own, language))) continue;
    const bool is_required = file.name == source.entry || has(source.from_driver, file.name);
    (is_required ? tiers.required : source.is_spare(file.name) ? tiers.spare : tiers.usual).push_back(file.name);
  }
  return tiers;
}

// The source with only `kept` of the sources that are not required.
Source with_only(Source source, const Tiers& tiers, const std::set<std::string>& kept) {
  FileNames dropped;
  FileNames added;
  std::ranges::copy_if(tiers.usual, std::back_inserter(dropped), [&](auto& name) { return !kept.contains(name); });
  std::ranges::copy_if(tiers.spare, std::back_inserter(added), [&](auto& name) { return kept.contains(name); });
  std::erase_if(source.spare, [&](const std::string& name) { return kept.contains(name); });
  source.spare.insert(source.spare.end(), dropped.begin(), dropped.end());
  if (!dropped.empty())
    source.notes.push_back(join(dropped, ", ") + " was not compiled by itself: the build fails if it is");
  if (!added.empty()) source.notes.push_back("built with " + join(added, ", ") + " too");
  return source;
}

// ops2.go beside ops.go is spare, as it may be a copy.
FileNames numbered_namesakes(const Tiers& tiers) {
  const auto without_number = [](fs::path name) {
    const std::string text = name.replace_extension();
    return text.substr(0, text.find_last_not_of("0123456789_-") + 1);
  };
  FileNames found;
  std::ranges::copy_if(tiers.spare, std::back_inserter(found), [&](const std::string& name) {
    return std::ranges::count(tiers.usual, without_number(name), without_number) > 0;
  });
  return found;
}

// Either of ops.c and ops2.c could be meant, unless they are the same, or the second is a program of its own.
void refuse_clashing_namesake(const Source& source, const std::string& name, std::string_view log) {
  const bool clashes = contains(log, "multiple definition") || contains(log, "redeclared");
  if (!clashes || !source.is_spare(name) || contains(log, "`main'") || contains(log, "main redeclared")) return;
  const std::string& content = std::ranges::find(source.files, name, &SourceFile::name)->content;
  if (std::ranges::count(source.files, content, &SourceFile::content) == 1)
    throw JudgeError("nothing tells whether " + name +
                     " or its namesake is to be built, as both define the same; remove one");
}

// A source may do its work as the program starts, with nothing that refers to it. So one that could be the program's
// own is left out only if the build fails with it. `build` is that of `kept`.
template <typename BuildOf>
Build with_all_that_fit(const Source& source, Build build, std::set<std::string> kept, const FileNames& others,
                        BuildOf build_of) {
  for (const std::string& name : others | std::views::take(kMostRounds)) {
    if (!build.program || !kept.insert(name).second) continue;
    Build wider = build_of(kept);
    if (wider.program || wider.doubtful) {
      build = std::move(wider);
    } else {
      refuse_clashing_namesake(source, name, wider.log);
      kept.erase(name);
    }
  }
  return build;
}

}  // namespace

Build Builder::build_hand_in(Box& box, Source source, const CompileLimits& limits) {
  const Language& language = *adapted_to(source, *language_of(source, languages_));
  if (is_go(&language)) supply_workspace(source);
  Build build = build_directly(box, source, limits);
  if (is_go(&language) && drop_unusable_module(source, build)) {
    Build without = build_hand_in(box, source, limits);
    if (!without.program && contains(without.log, "cannot find package"))
      throw JudgeError("this machine's Go refuses its go.mod: " + excerpt(trim(build.log), 200));
    return without;
  }
  for (int round = 0; round < kMostRounds && is_c_family(&language); ++round) {
    if (build.program || !supply_header(source, missing_header(build.log))) break;
    build = build_directly(box, source, limits);
  }
  if (build.program && (is_c_family(&language) || is_go(&language))) {
    const Tiers tiers = tiers_of(source, language, languages_);
    const auto build_of = [&](const auto& kept) { return build_directly(box, with_only(source, tiers, kept), limits); };
    return with_all_that_fit(source, build, {tiers.usual.begin(), tiers.usual.end()}, numbered_namesakes(tiers),
                             build_of);
  }
  if (build.program || build.hit_limit || language.is_script() || !has(language.compile, "{sources}")) return build;
  Build other = is_c_family(&language) ? build_what_links(box, source, language, limits)
                                       : build_what_compiles(box, source, language, build.log, limits);
  return other.program || other.doubtful ? other : build;
}

// A spare source never stands in for one of the program's own that does not compile.
Build Builder::build_what_links(Box& box, const Source& source, const Language& language, const CompileLimits& limits) {
  const Tiers tiers = tiers_of(source, language, languages_);
  if (tiers.usual.empty() && tiers.spare.empty()) return {};
  Linking linking(box, {.language = language, .toolchain = toolchain(language), .limits = limits},
                  stage(source, language, languages_).files);
  bool doubtful = false;
  const auto fails = [&](const std::string& name) {
    const Outcome outcome = linking.compile(name);
    doubtful |= failed_build(outcome, limits).doubtful;
    return !outcome.exited_with(0);
  };
  if (std::ranges::any_of(tiers.required, fails)) return {};
  FileNames usual = tiers.usual;
  FileNames spare = std::erase_if(usual, fails) == 0 ? tiers.spare : FileNames();
  std::erase_if(spare, fails);
  if (doubtful) throw MachineTrouble("the compiler was disturbed");
  const auto taken = [&] {
    FileNames offered = usual;
    offered.insert(offered.end(), spare.begin(), spare.end());
    return linking.taken(tiers.required, offered);
  };
  const std::set<std::string> needed = taken();
  if (std::ranges::equal(needed, std::set(tiers.usual.begin(), tiers.usual.end()))) return {};
  const auto build_of = [&](const auto& kept) { return build_directly(box, with_only(source, tiers, kept), limits); };
  const Build build = build_of(needed);

  std::ranges::reverse(usual);
  std::ranges::reverse(spare);
  FileNames either;
  std::ranges::set_symmetric_difference(needed, taken(), std::back_inserter(either));
  if (build.program && !either.empty()) throw_clash(either);
  std::ranges::copy(numbered_namesakes(tiers), std::back_inserter(usual));
  return with_all_that_fit(source, build, needed, usual, build_of);
}

Build Builder::build_what_compiles(Box& box, const Source& source, const Language& language, std::string log,
                                   const CompileLimits& limits) {
  const Tiers tiers = tiers_of(source, language, languages_);
  std::set<std::string> kept(tiers.usual.begin(), tiers.usual.end());
  const auto build_of = [&](const auto& some) { return build_directly(box, with_only(source, tiers, some), limits); };
  const auto drop_blamed = [&](const FileNames& among) {
    const Staged staged = stage(with_only(source, tiers, kept), language, languages_);
    std::size_t dropped = 0;
    for (std::size_t index = 0; index < source.files.size(); ++index) {
      const std::string& name = source.files[index].name;
      if (has(among, name) && is_blamed(staged.files[index].name, log)) dropped += kept.erase(name);
    }
    return dropped > 0;
  };
  const auto narrow = [&](const FileNames& among, Build build) {
    for (int round = 0; round < kMostRounds && !build.program && !build.hit_limit && drop_blamed(among); ++round) {
      build = build_of(kept);
      log = build.log;
    }
    return build;
  };
  // Of two that define the same, a compiler blames whichever it reads later.
  const auto says = [&](const char* words) { return contains(log, words); };
  const bool clashes = std::ranges::any_of(std::array{"duplicate class", "already contains a def", "redeclar"}, says);
  Build build = narrow(tiers.usual, {});
  if (build.program && clashes) throw_clash(tiers.usual);
  if (build.program && is_go(&language))
    return with_all_that_fit(source, build, kept, numbered_namesakes(tiers), build_of);
  if (build.program || tiers.spare.empty()) return build;
  // A spare source never stands in for one of the program's own that does not compile.
  kept.insert(tiers.usual.begin(), tiers.usual.end());
  kept.insert(tiers.spare.begin(), tiers.spare.end());
  build = build_of(kept);
  log = build.log;
  return narrow(tiers.spare, std::move(build));
}

}  // namespace gavel
