#include "checker/common/strict_reader.hpp"

#include <algorithm>

namespace gavel {

std::int64_t StrictReader::integer(std::string_view what, std::int64_t min, std::int64_t max) {
  expect_token(what);
  const std::int64_t value = tokens_.integer(what, min, max);
  const std::size_t first_digit = position_ + (text_[position_] == '-' ? 1 : 0);
  const std::size_t start = position_;
  position_ = first_digit;
  while (!at_end() && text_[position_] >= '0' && text_[position_] <= '9') ++position_;
  if (text_[first_digit] == '0' && position_ - start > 1) {
    fail(std::string(what) + " must be written " + std::to_string(value) + ", not " +
         quote(text_.substr(start, position_ - start)));
  }
  return value;
}

std::string_view StrictReader::word(std::string_view what, std::size_t length, std::string_view alphabet) {
  expect_token(what);
  const std::string_view found = tokens_.word(what, length, alphabet);
  position_ += found.size();
  return found;
}

void StrictReader::space() {
  if (at_end() || text_[position_] != ' ') unexpected("a space");
  ++position_;
}

void StrictReader::end_line() {
  if (at_end() || text_[position_] != '\n') unexpected("the end of the line");
  ++position_;
}

void StrictReader::expect_end() const {
  if (!at_end()) unexpected("the end of the input");
}

void StrictReader::expect_token(std::string_view what) const {
  if (at_end() || text_[position_] <= ' ' || text_[position_] > '~') unexpected(what);
}

void StrictReader::unexpected(std::string_view expected) const {
  std::string found = quote(text_.substr(position_, 1));
  if (at_end()) {
    found = "the end of the input";
  } else if (text_[position_] == '\n') {
    found = "the end of the line";
  } else if (text_[position_] == '\r') {
    found = "a carriage return";
  } else if (text_[position_] == ' ') {
    found = "a space";
  }
  const std::string_view before = text_.substr(0, position_);
  throw InputError(1 + std::count(before.begin(), before.end(), '\n'),
                   "expected " + std::string(expected) + ", not " + found);
}

}  // namespace gavel
