#pragma once

#include "runner/spec/draft/draft_writer.hpp"

namespace gavel::spec {

// All that some inputs show of their form.
class Drafting {
 public:
  Drafting(std::vector<std::string_view> inputs, std::uint64_t most_work);
  Drafting(const Drafting&) = delete;
  Drafting& operator=(const Drafting&) = delete;

  std::optional<DraftWriter> writer;  // nothing if no description accepts them
  std::set<std::string> claims;       // that they bear out

 private:
  std::optional<Layout> layout_;
  Survey survey_;
};

}  // namespace gavel::spec
