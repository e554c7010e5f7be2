#include "runner/intake/programs.hpp"

#include <algorithm>
#include <climits>
#include <map>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/language/source.hpp"

namespace gavel {
namespace {

// Linking compares every file with every other, and no exercise has this many.
constexpr std::size_t kMostLinkedFiles = 300;

using Files = std::vector<const HandedFile*>;

bool is_source(const HandedFile& file) { return file.node->kind == Node::Kind::source; }

fs::path beside(const HandedFile& file, const std::string& name) {
  return (file.path.parent_path() / name).lexically_normal();
}

// Whether `a` is a better stand-in for a name that `user` mentions: nearer in the tree, or else uploaded later.
bool is_nearer(const HandedFile& user, const HandedFile& a, const HandedFile& b) {
  const auto closeness = [&](const HandedFile& file) {
    const auto ends = std::mismatch(file.path.begin(), file.path.end(), user.path.begin(), user.path.end());
    return std::tuple(std::distance(file.path.begin(), ends.first), -std::distance(ends.first, file.path.end()),
                      file.upload);
  };
  return closeness(a) > closeness(b);
}

std::string folded_name(const fs::path& path) { return to_lower(path.filename().native()); }

// A unit test uses the program that it tests, and is not therefore the program.
bool is_unit_test(const HandedProgram& program) {
  const std::string stem = to_lower(program.start->path.stem().native());
  const std::set<std::string>& imports = program.start->node->outline.imports;
  const auto can_start = [](const HandedFile* file) { return is_source(*file) && file->node->outline.can_start; };
  return std::ranges::any_of(program.helpers, can_start) &&
         (stem.starts_with("test_") || stem.ends_with("_test") || imports.contains("unittest") ||
          imports.contains("pytest"));
}

class Linker {
 public:
  Linker(const std::vector<HandedFile>& files, bool with_sources, const Scanner& scanner) : scanner_(scanner) {
    for (const HandedFile& file : files) {
      const bool usable_source = with_sources && is_source(file);
      if (usable_source) sources_.push_back(&file);
      if (usable_source || file.node->kind == Node::Kind::header) by_name_[folded_name(file.path)].push_back(&file);
    }
  }

  Files helpers_of(const HandedFile& start) {
    Files members{&start};
    std::set<fs::path> paths{start.path};
    const auto add = [&](const HandedFile* file) {
      if (file != nullptr && paths.insert(file->path).second) members.push_back(file);
    };
    // It grows while it is walked.
    for (std::size_t next = 0; next < members.size();) {
      const HandedFile& user = *members[next++];
      for (const std::string& name : user.node->outline.includes) add(find(user, beside(user, name)));
      std::ranges::for_each(imported(start, user), add);
      if (start.node->outline.can_start) std::ranges::for_each(called(start, user), add);
    }
    return {members.begin() + 1, members.end()};
  }

 private:
  // At that path, or else the nearest of its name in any letter case, as an IDE on Windows would have found it.
  const HandedFile* find(const HandedFile& user, const fs::path& path) const {
    const auto namesakes = by_name_.find(folded_name(path));
    if (namesakes == by_name_.end()) return nullptr;
    return *std::ranges::min_element(namesakes->second, [&](const HandedFile* a, const HandedFile* b) {
      return (a->path == path) != (b->path == path) ? a->path == path : is_nearer(user, *a, *b);
    });
  }

  Files imported(const HandedFile& start, const HandedFile& user) const {
    const std::set<std::string>& imports = user.node->outline.imports;
    Files found;
    for (const HandedFile* file : sources_) {
      if (imports.empty() || !start.node->language->counts_as(file->node->language->id)) continue;
      // A module is named by its path from the program or from its user, and a folder by its own file.
      const bool stands_for_folder = file->path.stem() == "__init__" || file->path.stem() == "mod";
      const fs::path module = stands_for_folder ? file->path.parent_path() : fs::path(file->path).replace_extension();
      const auto is_named_from = [&](const HandedFile* origin) {
        const fs::path relative = module.lexically_relative(origin->path.parent_path());
        return std::all_of(relative.begin(), relative.end(), [&](const auto& part) { return imports.contains(part); });
      };
      if (!module.empty() && (is_named_from(&start) || is_named_from(&user))) found.push_back(find(user, file->path));
    }
    return found;
  }

  // The files that implement a header, or define something that `user` needs.
  Files called(const HandedFile& start, const HandedFile& user) {
    Files found;
    for (const HandedFile* file : sources_) {
      if (file == &user || file->node->language != start.node->language) continue;
      const Outline& outline = file->node->outline;
      const std::string stem = file->path.stem();
      const auto is_needed = [&](const std::string& name) { return needs(user).contains(name); };
      // A Java class may have a main function of its own. A name in lower case is more likely a variable's.
      const bool used = outline.can_start ? outline.defines.contains(stem) && to_lower(stem) != stem && is_needed(stem)
                                          : (user.node->kind == Node::Kind::header && user.path.stem() == stem) ||
                                                std::ranges::any_of(outline.defines, is_needed);
      // Each attempt's folder may have its own copy.
      if (used) found.push_back(find(user, beside(user, file->path.filename())));
    }
    return found;
  }

  const std::set<std::string>& needs(const HandedFile& file) {
    const auto [entry, is_new] = needs_.try_emplace(&file);
    if (is_new) entry->second = outside_names(scanner_.code_of(*file.node), file.node->language);
    return entry->second;
  }

  const Scanner& scanner_;
  Files sources_;
  std::map<std::string, Files> by_name_;
  std::map<const HandedFile*, std::set<std::string>> needs_;
};

fs::path common_folder(const Files& files) {
  fs::path folder = files.front()->path.parent_path();
  for (const HandedFile* file : files) {
    while (!is_within(file->path, folder)) folder = folder.parent_path();
  }
  return folder;
}

}  // namespace

void add_files(const Node& node, const HandedFile& as, std::vector<HandedFile>& files) {
  if (!node.is_folder()) files.push_back({&node, as.path, as.upload, as.late});
  for (const Node& child : node.children) add_files(child, {nullptr, as.path / child.name, as.upload, as.late}, files);
}

std::vector<HandedProgram> find_programs(const std::vector<HandedFile>& files, bool with_sources,
                                         const Scanner& scanner) {
  Linker linker(files, with_sources && std::ranges::count_if(files, is_source) <= std::ptrdiff_t{kMostLinkedFiles},
                scanner);
  std::vector<HandedProgram> programs;
  for (const HandedFile& file : files) {
    if (is_source(file)) programs.push_back({&file, linker.helpers_of(file)});
  }
  std::erase_if(programs, is_unit_test);
  // Of files that use each other, the one that uses most stays; of equals, "main" or else the first.
  const auto weight = [](const HandedProgram& program) {
    return std::tuple(program.helpers.size(), program.start->path.stem() == "main");
  };
  std::vector<const HandedProgram*> order;
  order.reserve(programs.size());
  for (const HandedProgram& program : programs) order.push_back(&program);
  std::ranges::sort(order, [&](auto* a, auto* b) { return std::pair(weight(*b), a) < std::pair(weight(*a), b); });
  std::set<fs::path> used;
  for (const HandedProgram* program : order) {
    if (used.contains(program->start->path)) continue;
    for (const HandedFile* helper : program->helpers) used.insert(helper->path);
  }
  std::erase_if(programs, [&](const HandedProgram& program) { return used.contains(program.start->path); });
  return programs;
}

std::string copy_program(const HandedProgram& program, const fs::path& folder, const std::string& encoding) {
  Files files{program.start};
  files.insert(files.end(), program.helpers.begin(), program.helpers.end());
  const fs::path root = common_folder(files);
  std::map<const HandedFile*, fs::path> names;
  for (const HandedFile* file : files) names[file] = file->path.lexically_relative(root);

  // Includes are pointed at where their files are. An included source must not be compiled a second time by itself.
  std::map<const HandedFile*, std::vector<std::pair<std::string, const HandedFile*>>> includes;
  for (const HandedFile* user : files) {
    for (const std::string& name : user->node->outline.includes) {
      auto target = std::ranges::find(files, beside(*user, name), &HandedFile::path);
      if (target == files.end()) {
        target = std::ranges::find(files, folded_name(name), [](auto* file) { return folded_name(file->path); });
      }
      if (target == files.end() || *target == program.start) continue;
      if (is_source(**target) && names[*target].extension() != ".inc") names[*target] += ".inc";
      includes[user].emplace_back(name, *target);
    }
  }

  Bytes total;
  for (const HandedFile* file : files) {
    total.count += fs::file_size(file->node->location);
    if (total > kLargestProgram) throw InputError("its files hold more than " + to_text(kLargestProgram));
    std::string content = read_file(file->node->location, kLargestProgram);
    if (includes.contains(file) || names[file].extension() == ".inc") content = decode_source(content, encoding, true);
    for (const auto& [written, target] : includes[file]) {
      const fs::path actual = names[target].lexically_relative(names[file].parent_path());
      content = replace_all(content, '"' + written + '"', '"' + actual.native() + '"');
    }
    const fs::path copy = folder / names[file];
    // These are the author's faults. A write that fails would be the judge's, and stop the whole class.
    if (copy.native().size() >= PATH_MAX || copy.filename().native().size() > NAME_MAX || fs::exists(copy))
      throw InputError("the name of " + file->node->name + " is too long, or is used twice");
    fs::create_directories(copy.parent_path());
    write_file(copy, content);
  }
  return names[program.start];
}

}  // namespace gavel
