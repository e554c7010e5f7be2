#pragma once

#include "runner/base/files.hpp"

// Whether a file is a report that gavel wrote, by how it starts. Only such a file is replaced by one of its kind.
namespace gavel {

// Also that of a dry run.
bool is_json_report(const fs::path& file);
bool is_csv_report(const fs::path& file);
bool is_junit_report(const fs::path& file);
bool is_html_report(const fs::path& file);
bool is_scoreboard_page(const fs::path& file);
bool is_feedback_page(const fs::path& file);
bool is_gradescope_report(const fs::path& file);
bool is_hardening_json(const fs::path& file);

// A picture bears no sign of who drew it, so this asks whether the file is of the new one's make.
bool is_drawn_like(const fs::path& file, std::string_view picture);

}  // namespace gavel
