#include "runner/judge/cluster/layout.hpp"

#include <charconv>

#include "runner/base/text.hpp"

namespace gavel::cluster {

std::string subject_in(const Stream& stream, const std::vector<std::string>& parts) {
  return stream.prefix + ("." + join(parts, "."));
}

std::optional<Ticket> read_ticket(const std::string& subject) {
  const std::vector<std::string> parts = split(subject, '.');
  if (parts.size() != 5 && parts.size() != 6) return std::nullopt;
  Ticket ticket{parts[2], parts.size() == 6 ? parts[3] : "", parts[parts.size() - 2]};
  std::from_chars(parts.back().data(), parts.back().data() + parts.back().size(), ticket.attempt);
  return subject == ticket.job_subject() || subject == ticket.reply_subject() ? std::optional(ticket) : std::nullopt;
}

}  // namespace gavel::cluster
