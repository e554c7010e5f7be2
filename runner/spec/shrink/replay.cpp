#include "runner/spec/shrink/replay.hpp"

#include <algorithm>

#include "runner/spec/generate/writer.hpp"

namespace gavel::spec {
namespace {

class Replayer final : public Writer {
 public:
  Replayer(const Description& description, const Anatomy& anatomy, const Edit& edit)
      : Writer(description, 1'000'000 + 100 * anatomy.text.size(), 1000 + 2 * anatomy.text.size()),
        anatomy_(anatomy),
        edit_(edit),
        dropped_(anatomy.parts.size()),
        spans_{{0, anatomy.parts.size()}} {
    for (const std::size_t part : edit.dropped) dropped_[part] = true;
  }

 private:
  // The parts that are left within one part.
  struct Span {
    std::size_t next = 0;
    std::size_t end = 0;
  };

  std::optional<std::size_t> peek_part(const Step& step) const {
    for (std::size_t part = spans_.back().next; part < spans_.back().end; part = anatomy_.parts[part].end) {
      if (anatomy_.parts[part].step == &step && !dropped_[part]) return part;
    }
    return std::nullopt;
  }

  std::optional<std::size_t> take_part(const Step& step) {
    const std::optional<std::size_t> part = peek_part(step);
    if (part) spans_.back().next = anatomy_.parts[*part].end;
    return part;
  }

  Span within(std::optional<std::size_t> part) const {
    return part ? Span{*part + 1, anatomy_.parts[*part].end} : Span{};
  }

  std::optional<std::string_view> token_of(std::optional<std::size_t> part) const {
    if (!part) return std::nullopt;
    const auto changed = edit_.tokens.find(*part);
    return changed == edit_.tokens.end() ? anatomy_.token(*part) : changed->second;
  }

  std::size_t choice_of(std::optional<std::size_t> part) const {
    if (!part) return 0;
    const auto changed = edit_.choices.find(*part);
    return changed == edit_.choices.end() ? anatomy_.parts[*part].length : changed->second;
  }

  int propose_digits(const Step& step, int /*fewest*/, int /*most*/) override {
    return parse_decimal(token_of(peek_part(step)).value_or("0")).scale;
  }

  Integer propose_number(const Step& step, const Range& /*declared*/, const Range& allowed) override {
    return parse_decimal(token_of(take_part(step)).value_or("0")).floor(allowed.digits);
  }

  std::string propose_text(const Step& step, std::int64_t shortest, std::int64_t longest) override {
    std::string text(token_of(take_part(step)).value_or(""));
    text.resize(std::clamp(static_cast<std::int64_t>(text.size()), shortest, longest), usable(step.characters)[0]);
    return text;
  }

  std::string propose_match(const Step& step) override {
    const std::optional<std::string_view> token = token_of(take_part(step));
    if (token && longest_match(*step.pattern, *token) == token->size()) return std::string(*token);
    return sample(*step.pattern, [](std::int64_t low, std::int64_t, bool) { return low; }, 0);
  }

  std::size_t propose_choice(const Step& step, std::size_t /*choices*/) override { return choice_of(take_part(step)); }

  bool either(const Step& step) override {
    const std::optional<std::size_t> part = take_part(step);
    spans_.push_back(within(part));
    const bool ok = run(step.body[choice_of(part)]);
    spans_.pop_back();
    return ok;
  }

  bool goes_on(const Step& loop) override { return peek_part(loop).has_value(); }

  bool begin_loop(const Step& step) override {
    spans_.push_back(within(take_part(step)));
    return true;
  }

  bool pass(const Step& step) override {
    const std::optional<std::size_t> part = take_part(step);
    if (!part) spans_.back() = {};
    spans_.push_back(within(part));
    const bool ok = Writer::pass(step);
    spans_.pop_back();
    return ok;
  }

  bool end_loop(const Step& /*step*/) override {
    spans_.pop_back();
    return true;
  }

  const Anatomy& anatomy_;
  const Edit& edit_;
  std::vector<bool> dropped_;
  std::vector<Span> spans_;
};

}  // namespace

std::optional<std::string> replay(const Description& description, const Anatomy& anatomy, const Edit& edit) {
  return Replayer(description, anatomy, edit).write();
}

}  // namespace gavel::spec
