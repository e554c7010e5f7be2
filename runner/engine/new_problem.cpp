#include "runner/engine/new_problem.hpp"

#include "runner/base/draft.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/yaml_writer.hpp"

namespace gavel {

void new_problem(const fs::path& folder) {
  const fs::path pattern = data_folder() / "cli/new_problem";
  write_new_folder(folder, [&](const fs::path& made) {
    copy_files(pattern, made);
    write_file(made / "problem.yaml",
               YamlWriter().text("name", own_name(folder)).finish() + read_file(pattern / "problem.yaml", mib(1)));
  });
}

}  // namespace gavel
