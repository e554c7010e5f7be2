#include "runner/judge/cluster/bundle.hpp"

#include <algorithm>
#include <set>

#include "runner/base/descriptors.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/judge/cluster/cluster.hpp"
#include "runner/judge/cluster/file_store.hpp"
#include "runner/model/serialise.hpp"

namespace gavel::cluster {
namespace {

constexpr const char* kPackage = "package";

bool stays_inside(const fs::path& name) {
  return name.is_relative() && std::ranges::find(name, "..") == name.end() && !contains(name.native(), {"\0", 1});
}

// The names owe nothing to where a temporary folder happens to be, so the same content gives the same parcel.
class Packer {
 public:
  Packer(Parcel& parcel, std::vector<Original>& originals, fs::path package)
      : parcel_(parcel), originals_(originals), package_(std::move(package)) {}

  // Returns its name in the parcel.
  fs::path add(const fs::path& path) {
    const fs::path inner = path.lexically_relative(package_);
    if (!inner.empty() && stays_inside(inner)) return add_as(path, kPackage / inner);
    return add_as(path, fs::path(std::to_string(outside_++)) / own_name(path));
  }

 private:
  fs::path add_as(const fs::path& path, const fs::path& name) {
    if (!is_folder(path)) {
      add_file(path, name);
      return name;
    }
    parcel_.folders.push_back(name);
    for (const fs::path& file : list_files(path)) add_file(file, name / file.lexically_relative(path));
    return name;
  }

  void add_file(const fs::path& path, const fs::path& name) {
    throw_if_interrupted();
    if (!is_file(path) || !names_.insert(name).second) return;  // if it is needed, the worker finds it missing
    parcel_.files.push_back({name, blob_of(open_file(path).get()), is_executable(path)});
    originals_.push_back({parcel_.files.back().blob, path});
  }

  Parcel& parcel_;
  std::vector<Original>& originals_;
  fs::path package_;
  std::set<fs::path> names_;
  std::size_t outside_ = 0;
};

// Whoever can write to the server must not be able to make a worker touch its other files.
fs::path inside(const fs::path& folder, const fs::path& name) {
  if (!stays_inside(name)) throw JudgeError("the name '" + name.string() + "' leads out of its folder");
  return folder / name;
}

void write_parcel(const Parcel& parcel, const fs::path& folder, const Fetch& fetch) {
  for (const fs::path& name : parcel.folders) fs::create_directories(inside(folder, name));
  for (const Parcel::File& file : parcel.files) {
    const fs::path path = inside(folder, file.name);
    fs::create_directories(path.parent_path());
    try {
      copy_contents(fetch(file.blob).get(), create_file(path, file.executable).get());
    } catch (const BadCopy& error) {
      throw BadCopy(file.name.filename().string() + ": " + error.what());
    }
  }
}

}  // namespace

Bundle make_bundle(const Problem& problem, const GradeOptions& options, const std::string& epoch,
                   std::vector<Original>& originals) {
  Task task = problem.task;
  if (!options.evidence) task.input_form.reset();
  for (const TestCase& test : task.tests) {
    // Unlike a missing input or answer, one of these would go unnoticed.
    for (const fs::path& folder : {test.files, test.expected_files}) {
      for (const fs::path& file : folder.empty() ? std::vector<fs::path>() : list_files(folder)) open_file(file);
    }
  }
  Parcel parcel;
  Packer packer(parcel, originals, problem.info.folder);
  for_each_path(task, [&](fs::path& path) { path = packer.add(path); });
  return {serialise(task), std::move(parcel), options, epoch};
}

Task lay_out(const Bundle& bundle, const fs::path& folder, const Fetch& fetch) {
  Task task = deserialise_task(bundle.task);
  for (const std::string& name : {task.io.input_file, task.io.output_file}) inside(folder, name);
  if (task.is<OutputOnly>() || processes_of(task) < 1 || processes_of(task) >= kLargestGroup)
    throw JudgeError("workers do not judge this kind of problem");
  for_each_path(task, [&](fs::path& path) { path = inside(folder, path); });
  write_parcel(bundle.parcel, folder, fetch);
  return task;
}

void require_safe_names(const Submission& submission) {
  inside({}, submission.working_folder.value_or(""));
  for (const SourceFile& file : submission.snapshot->files) inside({}, file.name);
  for (const SourceFile& file : submission.hand_in->files) inside({}, file.name);
}

std::string without_folder(std::string_view message, const fs::path& folder) {
  std::string text(message);
  const std::string prefix = folder / "";
  // The next part is the package, or the number of a file from elsewhere.
  for (std::size_t at = text.find(prefix); at != text.npos; at = text.find(prefix, at)) {
    text.erase(at, std::min(text.find('/', at + prefix.size()), text.size()) + 1 - at);
  }
  return text;
}

}  // namespace gavel::cluster
