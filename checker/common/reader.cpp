#include "checker/common/reader.hpp"

#include <algorithm>
#include <array>

#include "checker/common/number.hpp"

namespace gavel {
namespace {

bool is_white_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

}  // namespace

Reader::Reader(std::string_view text) : text_(text) {
  constexpr std::string_view kBom = "\xEF\xBB\xBF";
  if (text_.substr(0, kBom.size()) == kBom) text_.remove_prefix(kBom.size());
}

bool Reader::at_end() {
  while (position_ < text_.size() && is_white_space(text_[position_])) ++position_;
  return position_ == text_.size();
}

std::string_view Reader::token(std::string_view what) {
  if (at_end()) fail("the input ends before " + std::string(what));
  last_token_ = position_;
  while (position_ < text_.size() && !is_white_space(text_[position_])) ++position_;
  return text_.substr(last_token_, position_ - last_token_);
}

std::int64_t Reader::integer(std::string_view what, std::int64_t min, std::int64_t max) {
  const std::string_view digits = token(what);
  const auto value = parse_integer<std::int64_t>(digits);
  if (!value || *value < min || *value > max) {
    fail(std::string(what) + " must be an integer from " + std::to_string(min) + " to " + std::to_string(max) +
         ", not " + quote(digits));
  }
  return *value;
}

std::string_view Reader::word(std::string_view what, std::size_t length, std::string_view alphabet) {
  const std::string_view found = token(what);
  std::array<bool, 256> allowed{};
  for (const char c : alphabet) allowed[static_cast<unsigned char>(c)] = true;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (!allowed[static_cast<unsigned char>(found[i])]) {
      fail("character " + std::to_string(i + 1) + " of " + std::string(what) + " is " + quote(found.substr(i, 1)) +
           ", not one of '" + std::string(alphabet) + "'");
    }
  }
  if (found.size() != length) {
    fail(std::string(what) + " must have length " + std::to_string(length) + ", not " + std::to_string(found.size()));
  }
  return found;
}

void Reader::expect_end() {
  if (!at_end()) fail("expected the end of the input, not " + quote(token("its end")));
}

// Counting lines only here keeps them out of the reading loop.
std::size_t Reader::line() {
  line_ += std::count(text_.begin() + counted_, text_.begin() + last_token_, '\n');
  counted_ = last_token_;
  return line_;
}

void Reader::fail(const std::string& cause) const { throw InputError(Reader(*this).line(), cause); }

}  // namespace gavel
