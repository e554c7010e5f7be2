#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runner/sandbox/box.hpp"

namespace gavel {

class CgroupHome;
struct HelperSettings;

struct SandboxOptions {
  std::size_t boxes = 1;
  std::size_t group_size = 1;  // the most commands that a box will run at a time
  bool confine = true;         // false: only limits are enforced
  bool added_layers = true;
  bool shortcuts = true;
  std::optional<int> landlock_abi;  // use no more of Landlock than this version has
  std::vector<fs::path> hidden;     // besides gavel's own data, cache and work folder
};

struct Layer {
  std::string name;
  bool in_force = false;
  std::string detail;  // its version, or why it is not in force
  std::string cost;    // what is lost without it
};

// The boxes, and what confines their runs.
class Sandbox {
 public:
  // Starts the helpers, so call it before any thread exists. It does not refuse to work with layers missing: see
  // require_confinement().
  explicit Sandbox(const SandboxOptions& options);
  ~Sandbox();

  const std::vector<Layer>& layers() const { return layers_; }
  std::vector<std::string> names_in_force() const;
  // Whether runs go without address randomisation. That confines nothing, so it is none of the layers().
  const Layer& fixed_addresses() const { return fixed_addresses_; }
  // Throws a JudgeError unless Landlock and seccomp are in force.
  void require_confinement() const;

  std::size_t size() const { return boxes_.size(); }
  bool takes_shortcuts() const { return boxes_.front()->takes_shortcuts(); }
  Box& box(std::size_t index = 0) { return *boxes_[index]; }

  // Calls `work` once for each box, each on its own thread, and waits for all. Then it passes on the first
  // exception, if any: `work` must see to it that one failure makes the others return.
  void on_each_box(const std::function<void(Box&)>& work);

  // Calls `work` for each index below `count`, spread over the boxes. An exception stops the rest.
  void for_each(std::size_t count, const std::function<void(Box&, std::size_t)>& work);

 private:
  HiddenPaths hidden_;
  std::unique_ptr<CgroupHome> cgroup_;
  std::unique_ptr<HelperSettings> helper_settings_;
  Gate gate_;
  std::vector<std::unique_ptr<Box>> boxes_;
  std::vector<Layer> layers_;
  Layer fixed_addresses_;
};

// The processors that this process may use, by its affinity and its cgroup's quota.
std::size_t usable_cores();

// What kind of processor they are, in words.
std::string processor_model();

}  // namespace gavel
