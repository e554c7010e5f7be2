#pragma once

#include <functional>
#include <iosfwd>

#include "runner/base/files.hpp"

// Where reports go. The path "-" is stdout.
namespace gavel {

// Tells whether a file is an earlier report of one kind.
using IsEarlier = std::function<bool(const fs::path& file)>;

// Throws an InputError unless there is no file at the path, an empty one, or an earlier report.
void require_replaceable(const fs::path& path, const std::string& option, const IsEarlier& is_earlier);

// Throws an InputError if a report could not be written there, so that this is known before the work starts.
void require_writable(const fs::path& path);

// The same for a folder of reports, which need not exist yet.
void require_writable_folder(const fs::path& folder);

// Throws a JudgeError.
void make_report_folder(const fs::path& folder);

// Equal for two paths that lead to one place. "-" for stdout, under any of its names.
fs::path destination_of(const fs::path& path);

// The file is replaced in one step, so a failure or a kill leaves the old one whole. Throws a JudgeError.
void write_report(const fs::path& path, const std::function<void(std::ostream&)>& write);

// The same for each of the named files of a folder, which it makes if need be. If one of them is not replaceable, it
// writes none.
void write_reports_into(const fs::path& folder, const std::vector<std::string>& names, const std::string& option,
                        const IsEarlier& is_earlier, const std::function<void(std::ostream&, std::size_t)>& write);

}  // namespace gavel
