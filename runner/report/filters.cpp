#include "runner/report/filters.hpp"

#include <fmt/core.h>

#include <set>

#include "runner/base/text.hpp"
#include "runner/report/entry_view.hpp"

namespace gavel {

View filter_view(std::string_view key, std::string_view label, const std::vector<std::size_t>& cells) {
  std::string kept;
  for (const std::size_t cell : cells) kept += (kept.empty() ? "" : " ") + std::to_string(cell);
  return View().set("key", key).set("label", label).set("kept", kept).count("people", cells.size());
}

void add_filters(View& view, const std::vector<Standing>& standings) {
  const auto offer = [&](std::string_view list, std::string_view key, std::string_view label, const auto& keeps) {
    std::vector<std::size_t> cells;
    std::size_t cell = 0;
    for (const Standing& standing : standings) {
      for (const Entry& entry : standing.entries) {
        if (keeps(entry.counted())) cells.push_back(cell);
        ++cell;
      }
    }
    if (!cells.empty()) view.add(list, filter_view(key, label, cells));
  };
  offer("choices", "rejected", "Any rejected", [](const SubmissionResult* result) {
    return result != nullptr && result->verdict != Verdict::AC && result->verdict != Verdict::JE;
  });
  for (const Verdict verdict : kVerdicts) {
    offer("choices", to_text(verdict), fmt::format("{}: {}", to_text(verdict), in_words(verdict)),
          [&](const SubmissionResult* result) { return result != nullptr && result->verdict == verdict; });
  }
  offer("choices", "missing", "No submission", [](const SubmissionResult* result) { return result == nullptr; });

  std::set<std::string> kinds;
  for (const Standing& standing : standings) {
    for (const Entry& entry : standing.entries) {
      if (entry.counted() != nullptr && entry.counted()->cause) kinds.insert(entry.counted()->cause->kind);
    }
  }
  view.flag("has_causes", !kinds.empty());
  for (const std::string& kind : kinds) {
    offer("causes", "cause-" + kind, kind_in_words(kind), [&](const SubmissionResult* result) {
      return result != nullptr && result->cause && result->cause->kind == kind;
    });
  }
}

}  // namespace gavel
