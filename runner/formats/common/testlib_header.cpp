#include "runner/formats/common/testlib_header.hpp"

#include <algorithm>

#include "runner/base/descriptors.hpp"
#include "runner/program/source/lexer.hpp"

namespace gavel {
namespace {

constexpr const char* kTestlibHeader = "testlib.h";

// The code of its C++ files.
std::string cpp_code_of(const fs::path& program) {
  static const Arguments kExtensions = split_words(".cpp .cc .cxx .c++ .C .h .hpp");
  std::string code;
  for (const fs::path& file : is_folder(program) ? list_files(program) : std::vector{program}) {
    if (!is_file(file) || std::ranges::count(kExtensions, file.extension().native()) == 0) continue;
    code += without_comments(read_start(open_file(file).get(), mib(1)), kCSyntax).text + "\n";
  }
  return code;
}

fs::path nearest_header(const Problem& problem, const fs::path& program) {
  const fs::path root =
      problem.info.folder.empty() ? fs::path() : fs::weakly_canonical(fs::absolute(problem.info.folder));
  fs::path folder = is_folder(program) ? program : program.parent_path();
  for (bool first = true;; first = false) {
    const bool inside = !root.empty() && is_within(fs::weakly_canonical(fs::absolute(folder / ".")), root);
    if (!first && !inside) break;
    if (is_file(folder / kTestlibHeader)) return folder / kTestlibHeader;
    if (!folder.has_relative_path()) break;
    folder = folder.parent_path();
  }
  return !root.empty() && is_file(problem.info.folder / kTestlibHeader) ? problem.info.folder / kTestlibHeader
                                                                        : fs::path();
}

}  // namespace

bool includes_testlib(const fs::path& program) {
  const std::string code = cpp_code_of(program);
  return contains(code, "testlib.h\"") || contains(code, "testlib.h>");
}

void attach_testlib_header(Problem& problem) {
  std::map<fs::path, bool> includes_it;  // one generator may make thousands of tests
  const auto attach = [&](ProgramSpec& program) {
    const auto is_header = [](const fs::path& file) { return file.filename() == kTestlibHeader; };
    if (std::ranges::any_of(program.extra_files, is_header) || is_file(program.path / kTestlibHeader)) return;
    if (!program.binary.empty()) return;
    if (!includes_it.contains(program.path)) includes_it[program.path] = includes_testlib(program.path);
    if (!includes_it[program.path]) return;
    if (const fs::path header = nearest_header(problem, program.path); !header.empty())
      program.extra_files.push_back(header);
  };
  for_each_program(problem, [&](Role, ProgramSpec& program) { attach(program); });
  for (PendingTest& pending : problem.authoring.pending) {
    if (pending.generator) attach(*pending.generator);
  }
}

bool exits_as_testlib(const Problem& problem, const ProgramSpec& program) {
  if (!includes_testlib(program.path)) return false;
  std::string code = cpp_code_of(program.path) + cpp_code_of(nearest_header(problem, program.path));
  std::erase_if(code, is_space);
  return !contains(code, "EXIT_CODE42") && !contains(code, "exit(42)") && !contains(code, "return42;");
}

}  // namespace gavel
