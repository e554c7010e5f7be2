#include "runner/report/filters.hpp"

#include <fmt/core.h>

#include <set>

#include "runner/base/text.hpp"
#include "runner/report/entry_view.hpp"

namespace gavel {

std::optional<View> filter_view(std::string_view key, std::string_view label, const std::vector<Standing>& standings,
                                const CellTest& keeps) {
  std::vector<std::string> cells;
  std::size_t cell = 0;
  for (const Standing& standing : standings) {
    for (std::size_t problem = 0; problem < standing.entries.size(); ++problem, ++cell) {
      if (keeps(standing.entries[problem].counted(), problem)) cells.push_back(std::to_string(cell));
    }
  }
  if (cells.empty()) return std::nullopt;
  return View().set("key", key).set("label", label).set("kept", join(cells, " ")).count("people", cells.size());
}

void add_filters(View& view, const std::vector<Standing>& standings) {
  const auto offer = [&](std::string_view list, std::string_view key, std::string_view label, const auto& keeps) {
    const CellTest test = [&](const SubmissionResult* result, std::size_t) { return keeps(result); };
    if (std::optional<View> filter = filter_view(key, label, standings, test)) view.add(list, std::move(*filter));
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
