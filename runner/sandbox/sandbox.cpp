#include "runner/sandbox/sandbox.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <latch>
#include <thread>

#include "runner/base/error.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/log.hpp"
#include "runner/base/text.hpp"
#include "runner/sandbox/cgroup_home.hpp"
#include "runner/sandbox/helper_link.hpp"
#include "runner/sandbox/kernel_files.hpp"
#include "runner/sandbox/no_landlock.hpp"
#include "runner/sandbox/task_room.hpp"
#include "runner/sandbox/ulimits.hpp"

namespace gavel {
namespace {

HiddenPaths hidden_paths(std::vector<fs::path> paths) {
  paths.insert(paths.end(), {data_folder(), cache_folder(), config_folder(), work_folder()});
  HiddenPaths hidden;
  for (const fs::path& path : paths) {
    if (path.empty()) continue;
    std::error_code error;
    fs::path real = fs::weakly_canonical(fs::absolute(path), error);
    if (!error) hidden.insert(real.has_filename() ? real : real.parent_path());
  }
  return hidden;
}

// What gavel has inherited, and no run can get back. Empty if nothing. Throws if even the boxes would not fit.
std::string check_inherited_limits(std::size_t boxes, std::size_t helpers) {
  std::vector<std::string> low = low_ulimits();
  const TaskRoom room = task_room();
  // A helper is two processes, and a box is a thread and its run.
  if (static_cast<std::size_t>(room.free) < std::min<std::size_t>(2 * (helpers + boxes), kMostTasks)) {
    throw JudgeError(room.limit + ", which leaves no room for " + plural(boxes, "job") +
                     "; raise that limit, or lower --jobs");
  }
  if (room.free < kMostTasks) low.push_back(room.limit);
  if (!low.empty()) {
    log_warning(join(low, ", and ") +
                ", so a program that may have needed more gets a JE; run gavel without that limit");
  }
  return join(low, ", and ");
}

Layer make_layer(std::string name, const std::string& why_not, const std::string& version, std::string cost) {
  return {std::move(name), why_not.empty(), why_not.empty() ? version : why_not, std::move(cost)};
}

// `why_not` holds the helpers' word on each protocol::Layer.
std::vector<Layer> describe_layers(const std::vector<std::string>& why_not, const std::string& why_no_landlock,
                                   int landlock_abi, int cgroup_version, const std::string& low_limits) {
  return {
      make_layer("landlock", why_no_landlock, "ABI " + std::to_string(landlock_abi),
                 "programs could read the answers and change your files"),
      make_layer("seccomp", why_not[protocol::kSeccomp], "",
                 "programs could use the network and signal your processes"),
      make_layer("rlimits", "", low_limits, ""),
      make_layer("supervision", why_not[protocol::kSupervision], "",
                 "a C program that crashes on a refused allocation is RTE, not MLE, and a build script cannot run "
                 "what it has just compiled"),
      make_layer(
          "namespaces", why_not[protocol::kNamespaces], "user, mount, pid, network, IPC",
          "a backstop only: if the helper is killed too, a compiler's children can run on until their CPU limit"),
      make_layer("cgroup", why_not[protocol::kCgroup], "v" + std::to_string(cgroup_version),
                 "a backstop only: a program can pass its memory limit for some 10 ms before it is stopped"),
  };
}

}  // namespace

Sandbox::Sandbox(const SandboxOptions& options) : hidden_(hidden_paths(options.hidden)) {
  const std::string turned_off = options.confine ? "turned off by --no-added-layers" : "turned off by --no-sandbox";
  const bool added = options.confine && options.added_layers;
  const int abi = options.confine ? std::min(kernel_landlock_abi(), options.landlock_abi.value_or(INT32_MAX)) : 0;
  const std::size_t helpers = options.boxes * options.group_size;
  const std::string low_limits = check_inherited_limits(options.boxes, helpers);
  if (added) cgroup_ = std::make_unique<CgroupHome>();
  const CgroupLocation cgroup = added && cgroup_->why_not().empty() ? cgroup_->location() : CgroupLocation{};

  std::error_code missing;  // starting it says so
  helper_settings_ = std::make_unique<HelperSettings>(HelperSettings{{options.confine, abi > 0, added, cgroup.version},
                                                                     protocol::pack({work_folder(), cgroup.folder}),
                                                                     fs::last_write_time(helper_program(), missing)});
  // Waiting interpreters and servers would take the room that runs need.
  const bool has_room = low_limits.empty() || task_room().free == kMostTasks;
  std::vector<HelperLink*> started;
  while (started.size() < helpers) {
    if (started.size() % options.group_size == 0)
      boxes_.push_back(std::make_unique<Box>(abi, hidden_, gate_, options.shortcuts, has_room));
    started.push_back(boxes_.back()->helpers_.emplace_back(std::make_unique<HelperLink>(*helper_settings_)).get());
    started.back()->launch();
  }

  // A layer counts only if every helper has it.
  std::vector<std::string> why_not(protocol::kLayerCount);
  for (HelperLink* helper : started) {
    const std::vector<std::string> reasons = helper->await_ready();
    for (std::size_t layer = 0; layer < reasons.size(); ++layer) {
      if (!reasons[layer].empty()) why_not[layer] = reasons[layer];
    }
  }
  helper_settings_->why_not = why_not;
  if (!options.confine) why_not[protocol::kSeccomp] = why_not[protocol::kSupervision] = turned_off;
  if (!added) why_not[protocol::kNamespaces] = why_not[protocol::kCgroup] = turned_off;
  if (added && cgroup.version == 0) why_not[protocol::kCgroup] = cgroup_->why_not();

  std::string why_no_landlock;
  if (abi == 0) why_no_landlock = options.confine ? explain_no_landlock().cause : turned_off;
  layers_ = describe_layers(why_not, why_no_landlock, abi, cgroup.version, low_limits);
  fixed_addresses_ = make_layer("fixed addresses", why_not[protocol::kFixedAddresses], "no address randomisation",
                                "a program that reads an unset variable may print something else on each run");
}

Sandbox::~Sandbox() {
  // Let the helpers shut down side by side.
  for (const auto& box : boxes_) {
    for (const auto& helper : box->helpers_) helper->hang_up();
  }
}

std::vector<std::string> Sandbox::names_in_force() const {
  std::vector<std::string> names;
  for (const Layer& layer : layers_) {
    if (layer.in_force) names.push_back(layer.name);
  }
  return names;
}

void Sandbox::require_confinement() const {
  for (const Layer& layer : layers_) {
    if (layer.in_force || (layer.name != "landlock" && layer.name != "seccomp")) continue;
    const std::string remedy =
        layer.name == "landlock" ? explain_no_landlock().remedy : "Have the kernel and any container allow seccomp.";
    throw JudgeError("no sandbox: " + layer.name + " is not available (" + layer.detail + "), so " + layer.cost +
                     ". You have three choices.\n  1. " + remedy +
                     "\n  2. Use another machine, or a virtual one, such as Debian 12 or later."
                     "\n  3. To run programs that you trust all the same, add --no-sandbox.");
  }
}

void Sandbox::on_each_box(const std::function<void(Box&)>& work) {
  std::vector<std::exception_ptr> failures(size());
  // The boxes may wait for each other, so none begins until all exist.
  std::latch all_exist(1);
  std::string refusal;
  const auto guarded = [&](std::size_t index) {
    all_exist.wait();
    try {
      if (refusal.empty()) work(box(index));
    } catch (...) {
      failures[index] = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> threads;
    try {
      for (std::size_t index = 1; index < size(); ++index) threads.emplace_back(guarded, index);
    } catch (const std::exception& error) {
      refusal = error.what();
    }
    all_exist.count_down();
    guarded(0);
  }
  if (!refusal.empty()) throw JudgeError("cannot start a thread: " + refusal + "; " + task_room().limit);
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

void Sandbox::for_each(std::size_t count, const std::function<void(Box&, std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  on_each_box([&](Box& box) {
    try {
      for (std::size_t index = 0; (index = next++) < count;) work(box, index);
    } catch (...) {
      next = count;
      throw;
    }
  });
}

std::size_t usable_cores() {
  cpu_set_t allowed;
  double cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : static_cast<int>(std::thread::hardware_concurrency());
  // A container shows its own cgroup at the top of the hierarchy: "quota period" in version 2, two files in version 1.
  const std::vector<std::string> quota =
      split_words(read_kernel_file("/sys/fs/cgroup/cpu.max") + read_kernel_file("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") +
                  read_kernel_file("/sys/fs/cgroup/cpu/cpu.cfs_period_us"));
  if (quota.size() == 2) {
    const double share = parse_number(quota[0]).value_or(0) / parse_number(quota[1]).value_or(1);
    if (share > 0) cores = std::min(cores, std::floor(share));
  }
  return static_cast<std::size_t>(std::max(cores, 1.0));
}

std::string processor_model() {
  const std::string text = read_kernel_file("/proc/cpuinfo");
  std::vector<std::string> parts;
  // Virtual machines give several generations one name, and Arm gives none, so the numbers are needed too.
  for (const std::string field : {"model name", "cpu family", "model", "CPU implementer", "CPU part"}) {
    for (const std::string_view line : split_lines(std::string_view(text).substr(0, text.find("\n\n")))) {
      const std::size_t colon = line.find(':');
      if (colon == line.npos || trim(line.substr(0, colon)) != field) continue;
      parts.push_back((field == "model name" ? "" : field + " ") + std::string(trim(line.substr(colon + 1))));
    }
  }
  return join(parts, ", ");
}

}  // namespace gavel
