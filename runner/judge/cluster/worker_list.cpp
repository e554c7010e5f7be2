#include "runner/judge/cluster/worker_list.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runner/base/hash.hpp"
#include "runner/judge/cluster/layout.hpp"

namespace gavel::cluster {
namespace {

constexpr std::uint64_t kCallsMissed = 4;
constexpr auto kBetweenCalls = std::chrono::seconds(1);

bool has_toolchain(const WorkerInfo& worker, const Language& language) {
  const auto toolchain = worker.toolchains.find(language.id);
  return toolchain != worker.toolchains.end() && toolchain->second.token == language_token(language);
}

bool can_take(const WorkerInfo& worker, const Needs& needs) {
  return std::ranges::all_of(needs, [&](const auto& need) { return has_toolchain(worker, *need.second); });
}

}  // namespace

std::string release() { return fmt::format("{} ({})", GAVEL_VERSION, kFormat); }

std::string language_token(const Language& language) {
  Fingerprint hash;
  hash.add(release()).add(language.id).add(language.extensions).add(language.shebang).add(language.compile);
  for (const Language::Link& way : language.link) hash.add(way.first).add(way.flags).add(way.after);
  hash.add(language.run)
      .add(language.entry)
      .add(language.environment)
      .add(language.out_of_memory)
      .add(language.dialect_of)
      .add(language.older_standards)
      .add(describe_variants(language));
  hash.add(fmt::format("{} {} {} {}", language.entry_is_class, language.extra_heap.count, language.extra_memory.count,
                       language.extra_time.count()));
  return hash.finish().substr(0, 16);
}

void WorkerList::hear(std::string_view answer) {
  WorkerInfo info;
  try {
    info = from_bytes<WorkerInfo>(answer);
  } catch (const JudgeError&) {
    info.release.clear();
  }
  if (info.release == release()) {
    workers_[info.id] = {info, calls_};
  } else {
    heard_other_release_ = true;
  }
}

std::vector<const WorkerInfo*> WorkerList::present() const {
  std::vector<const WorkerInfo*> infos;
  for (const auto& [id, worker] : workers_) {
    if (calls_ < worker.second + kCallsMissed) infos.push_back(&worker.first);
  }
  return infos;
}

std::string WorkerList::obstacle(const Needs& needs, const std::string& run) const {
  const std::vector<const WorkerInfo*> infos = present();
  if (infos.empty()) return heard_other_release_ ? "no worker runs gavel " + release() : "no worker is connected";
  std::string refusal;
  for (const WorkerInfo* info : infos) {
    if (!can_take(*info, needs)) continue;
    if (!info->declined.contains(run)) return {};
    refusal = fmt::format("no worker can go on with this grading (on {}, {})", info->name, info->declined.at(run));
  }
  if (!refusal.empty()) return refusal;
  std::vector<std::string> names;
  for (const auto& need : needs) {
    const Language& language = *need.second;
    names.push_back(language.name);
    if (std::ranges::any_of(infos, [&](const WorkerInfo* info) { return has_toolchain(*info, language); })) continue;
    if (std::ranges::any_of(infos, [&](const WorkerInfo* info) { return info->toolchains.contains(language.id); })) {
      return "no worker's language table defines " + language.name + " as this one does: give all the same --languages";
    }
    return "no worker has a working toolchain for " + language.name;
  }
  return "no one worker has the toolchains for " + join(names, " and ");
}

std::vector<std::string> WorkerList::compare(const WorkerInfo& worker, const Needs& needs) {
  std::vector<std::string> warnings;
  const auto note = [&](const std::string& aspect, const std::string& value, const char* consequence) {
    auto& values = seen_[aspect];
    if (values.contains(value)) return;
    if (!values.empty()) {
      warnings.push_back(fmt::format("workers differ in {}, so {}: {} has {}, and {} has {}", aspect, consequence,
                                     values.begin()->second, values.begin()->first, worker.name, value));
    }
    values.emplace(value, worker.name);
  };
  const char* unequal = "a time limit does not mean the same on each";
  note("CPU", worker.processor, unequal);
  for (const auto& [id, language] : needs) {
    if (worker.toolchains.contains(id))
      note("their " + language->name + " compiler", worker.toolchains.at(id).version, unequal);
  }
  const bool confines = std::ranges::count(worker.sandbox, "landlock") > 0;
  if (!confines && seen_["no sandbox"].emplace(worker.name, worker.name).second) {
    warnings.push_back("the worker " + worker.name + " has no sandbox, so programs can read the answers there");
  }
  return warnings;
}

std::vector<std::string> WorkerList::compare_all(const Needs& needs) {
  std::vector<std::string> warnings;
  for (const WorkerInfo* info : present()) {
    if (can_take(*info, needs)) std::ranges::move(compare(*info, needs), std::back_inserter(warnings));
  }
  return warnings;
}

NoWorker::NoWorker(const WorkerList& worker_list, const Link& link)
    : JudgeError(fmt::format("{0} at {1}. Start one with: gavel worker --cluster {1}", worker_list.obstacle(),
                             link.address())) {}

void Discovery::update(WorkerList& worker_list) {
  if (Clock::now() >= due_) {
    link_.send(kDiscovery, "", subject_);
    worker_list.start_call();
    due_ = Clock::now() + kBetweenCalls;
  }
  while (const std::optional<Message> answer = answers_.next({})) {
    if (!answer->is_status) worker_list.hear(answer->data);
  }
}

}  // namespace gavel::cluster
