#include "runner/intake/programs.hpp"

#include <algorithm>
#include <climits>
#include <map>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/intake/linker.hpp"
#include "runner/intake/names.hpp"
#include "runner/language/source.hpp"

namespace gavel {
namespace {

using Files = std::vector<const HandedFile*>;

// A unit test uses the program that it tests, and is not therefore the program.
bool is_unit_test(const HandedProgram& program) {
  const std::string stem = to_lower(program.start->path.stem().native());
  const std::set<std::string>& imports = program.start->node->outline.imports;
  const auto can_start = [](const HandedFile* file) { return file->is_source() && file->node->outline.can_start; };
  return std::ranges::any_of(program.helpers, can_start) &&
         (stem.starts_with("test_") || stem.ends_with("_test") || imports.contains("unittest") ||
          imports.contains("pytest"));
}

// The sources, each before those that it uses. Of files that use each other, "main" or else the first leads.
Files users_first(const std::vector<HandedFile>& files, Linker& linker) {
  Files starts;
  for (const HandedFile& file : files) {
    if (file.is_source()) starts.push_back(&file);
  }
  std::ranges::stable_partition(starts, [](const HandedFile* file) { return file->path.stem() == "main"; });
  Files order;
  std::set<const HandedFile*> seen;
  std::vector<std::pair<const HandedFile*, Files>> open;
  const auto enter = [&](const HandedFile* file) {
    if (file->is_source() && seen.insert(file).second) open.emplace_back(file, linker.used_by(*file));
  };
  for (const HandedFile* start : starts) {
    for (enter(start); !open.empty();) {
      if (Files& left = open.back().second; !left.empty()) {
        const HandedFile* next = left.back();
        left.pop_back();
        enter(next);
      } else {
        order.push_back(open.back().first);
        open.pop_back();
      }
    }
  }
  std::ranges::reverse(order);
  return order;
}

// Another main program might be built in this one's place, and "gcc *.c" takes all that it finds. Only a command that
// runs make needs every target's files, since it fails without them.
bool is_of_use(const HandedFile& source, const HandedProgram& program, const std::string& command) {
  const Outline& outline = source.node->outline;
  if (outline.can_start) return contains(command, "make") && is_test_name(source.path.stem().native());
  const auto clashes = [&](const HandedFile* helper) {
    const std::set<std::string>& theirs = helper->node->outline.defines;
    return std::ranges::find_first_of(outline.defines, theirs) != outline.defines.end();
  };
  return command.empty() || contains(command, "make") || std::ranges::none_of(program.helpers, clashes);
}

// The Makefile that is nearest above the program. A command may also start from CMakeLists.txt.
const HandedFile* leading_build_file(const HandedProgram& program, const std::vector<HandedFile>& files,
                                     bool has_command) {
  const HandedFile* top = nullptr;
  for (const HandedFile& file : files) {
    const bool leads =
        is_makefile(file.path) ? !file.path.has_extension() : has_command && file.path.filename() == "CMakeLists.txt";
    if (!leads || !file.node->fault.empty() || !is_within(program.start->path, file.path.parent_path())) continue;

    if (top == nullptr || is_within(file.path, top->path.parent_path())) top = &file;
  }
  return top;
}

fs::path common_folder(const Files& files) {
  fs::path folder = files.front()->path.parent_path();
  for (const HandedFile* file : files) {
    while (!is_within(file->path, folder)) folder = folder.parent_path();
  }
  return folder;
}

}  // namespace

void add_files(const Node& node, const HandedFile& as, std::vector<HandedFile>& files) {
  HandedFile file = as;
  file.node = &node;
  if (!node.is_folder()) files.push_back(file);
  for (const Node& child : node.children) {
    file.path = as.path / child.name;
    add_files(child, file, files);
  }
}

std::vector<HandedProgram> find_programs(const std::vector<HandedFile>& files, bool with_sources,
                                         const Scanner& scanner) {
  Linker linker(files, with_sources, scanner);
  std::vector<HandedProgram> programs;
  std::set<const HandedFile*> taken;
  for (const HandedFile* file : users_first(files, linker)) {
    if (taken.contains(file)) continue;
    const Language& language = *file->node->language;
    HandedProgram program{file, linker.helpers_of(*file, language, file->node->outline.can_start), &language};
    if (is_unit_test(program)) continue;
    taken.insert(program.helpers.begin(), program.helpers.end());
    programs.push_back(std::move(program));
  }
  std::ranges::sort(programs, {}, &HandedProgram::start);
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

Files build_files(const HandedProgram& program, const std::vector<HandedFile>& files, const std::string& command) {
  const bool has_command = !command.empty();
  if (!is_c_family(program.language)) return {};
  const HandedFile* top = leading_build_file(program, files, has_command);
  if (top == nullptr && !has_command) return {};
  const fs::path folder = (top != nullptr ? top : program.start)->path.parent_path();
  // Of several uploads of one name, the last counts.
  std::map<fs::path, const HandedFile*> found;
  for (const HandedFile& file : files) {
    const bool is_part = file.is_source() && is_c_family(file.node->language) && is_of_use(file, program, command);
    const bool is_wanted = is_part || file.node->kind == Node::Kind::header || is_build_file(file.path);
    if (!is_wanted || !file.node->fault.empty() || !is_within(file.path, folder)) continue;
    if (file.handed_in != program.start->handed_in) continue;
    if (const HandedFile*& kept = found[file.path]; kept == nullptr || kept->upload < file.upload) kept = &file;
  }
  found.erase(program.start->path);
  for (const HandedFile* helper : program.helpers) found.erase(helper->path);
  Files more;
  for (const auto& [path, file] : found) more.push_back(file);
  const bool is_lone = program.helpers.empty() && std::ranges::none_of(more, &HandedFile::is_source);
  return is_lone && !has_command ? Files() : more;
}

std::vector<std::string> copy_program(const HandedProgram& program, const fs::path& folder,
                                      const std::string& encoding) {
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
        target = std::ranges::find(files, included_name(name), [](auto* file) { return included_name(file->path); });
      }
      if (target == files.end() || *target == program.start) continue;
      if ((*target)->is_source() && names[*target].extension() != ".inc") names[*target] += ".inc";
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
  std::vector<std::string> copied;
  copied.reserve(files.size());
  for (const HandedFile* file : files) copied.push_back(names[file]);
  return copied;
}

}  // namespace gavel
