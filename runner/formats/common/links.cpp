#include "runner/formats/common/links.hpp"

#include <algorithm>

#include <cstdlib>
#include "runner/base/error.hpp"
#include "runner/model/description.hpp"

namespace gavel {
namespace {

std::vector<fs::path> links_beneath(const fs::path& folder) {
  std::vector<fs::path> links;
  for (auto entry = fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied);
       entry != fs::end(entry); ++entry) {
    if (entry->path().filename() == ".git") entry.disable_recursion_pending();
    if (entry->is_symlink()) links.push_back(entry->path());
  }
  return links;
}

// Empty for a broken link, or a file that is not there.
fs::path real_path(const fs::path& path) {
  std::error_code ignored;
  return fs::canonical(path, ignored);
}

// The nearest folder above the problem that is a repository or a contest; or empty. A home folder may be a repository
// of its owner's, and no part of what they downloaded.
fs::path repository_of(const fs::path& real_root) {
  if (fs::exists(real_root / ".git")) return {};
  const char* home = std::getenv("HOME");
  for (fs::path above = real_root.parent_path(); above.has_relative_path(); above = above.parent_path()) {
    if (home != nullptr && is_within(real_path(home), above)) return {};
    if (fs::exists(above / ".git") || is_file(above / "contest.yaml") || is_file(above / "problems.yaml")) return above;
  }
  return {};
}

// The problems of a contest share headers such as validation.h. Any other file of the repository may be a secret of its
// owner's.
bool is_shared_header(const fs::path& link, const fs::path& target, const fs::path& real_root) {
  const auto is_header = [](const fs::path& file) { return file.extension() == ".h" || file.extension() == ".hpp"; };
  const fs::path repository = repository_of(real_root);
  if (!is_header(link) || !is_header(target) || !is_file(target) || repository.empty()) return false;
  return std::ranges::none_of(target.lexically_relative(repository),
                              [](const fs::path& part) { return part.native().starts_with('.'); });
}

bool leads_out(const fs::path& link, const fs::path& real_root) {
  const fs::path target = real_path(link);
  return !target.empty() && !is_within(target, real_root) && !is_shared_header(link, target, real_root);
}

[[noreturn]] void refuse_link(const fs::path& link) {
  throw InputError(link.string() + ": a link to " + real_path(link).string() +
                   ", which is outside the problem; if you trust it, a copy made with cp -rL has no links");
}

bool is_only_for_readers(const fs::path& link, const fs::path& folder) {
  static const Arguments kFolders = split_words(
      "statement statements statement-sections problem_statement testo attachments att additional_file solution");
  const fs::path inner = link.lexically_relative(folder);
  // These two are looked for beside any test or program.
  const bool is_sought = link.filename() == kSpecName || link.filename() == "testlib.h";
  return is_file(link) && !is_sought && inner.has_parent_path() &&
         std::ranges::count(kFolders, inner.begin()->native()) > 0;
}

// Refuses the links that reading this file or folder would follow.
void refuse_links_behind(const fs::path& path, const std::vector<fs::path>& links) {
  const fs::path real = real_path(path);
  if (real.empty()) return;
  for (const fs::path& link : links) {
    if (real == real_path(link) || is_within(real_path(link.parent_path()), real)) refuse_link(link);
  }
}

}  // namespace

void refuse_escaping_link(const fs::path& path, const fs::path& root) {
  if (leads_out(path, fs::canonical(root))) refuse_link(path);
}

void refuse_escaping_links(const fs::path& folder, const fs::path& root) {
  for (const fs::path& link : links_beneath(folder)) refuse_escaping_link(link, root);
}

std::vector<fs::path> screen_links(const fs::path& folder) {
  const fs::path root = fs::canonical(folder);
  const std::vector<fs::path> links = links_beneath(folder);
  std::vector<fs::path> passed;
  for (const fs::path& link : links) {
    if (!leads_out(link, root)) continue;
    if (!is_only_for_readers(link, folder)) refuse_link(link);
    passed.push_back(link);
  }
  // A link to a folder gives all that is in it a second name, which a loader may look for.
  for (const fs::path& link : links) {
    if (!is_folder(link)) continue;
    refuse_links_behind(link, passed);
    const fs::path inner = real_path(link).lexically_relative(root);
    if (std::ranges::find(inner, ".git") != inner.end())
      throw InputError(link.string() + ": a link into .git, which is no part of the problem");
  }
  return passed;
}

void refuse_used_links(const Problem& problem, const std::vector<fs::path>& links) {
  if (links.empty()) return;
  const auto check = [&](const fs::path& path) { refuse_links_behind(path, links); };
  const auto check_program = [&](const ProgramSpec& program) {
    check(program.path);
    check(program.binary);
    std::ranges::for_each(program.extra_files, check);
  };
  for (const TestCase& test : problem.task.tests) {
    for (const fs::path* path : {&test.input, &test.answer, &test.files, &test.expected_files}) check(*path);
  }
  for_each_program(problem, [&](Role, const ProgramSpec& program) { check_program(program); });
  for (const PendingTest& pending : problem.authoring.pending) {
    if (pending.generator) check_program(*pending.generator);
  }
  for (const auto& [language, driver] : problem.task.build.drivers) check(driver.folder);
}

}  // namespace gavel
