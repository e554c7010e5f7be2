#pragma once

#include <string>
#include <string_view>

#include "runner/judge/results.hpp"

// Results as the bytes that the store keeps. Every key holds gavel's own hash, so a record is only ever read by the
// program that wrote it, and the layout is free to change.
namespace gavel {

// What became of building a submission.
struct BuildRecord {
  std::string error;  // empty if it was built
  std::string log;
};

// Of a test, these leave out what the problem says (its name, and whether it is shared), and its evidence.
std::string encode(const TestResult& result);
std::string encode(const BuildRecord& build);
std::string encode(const Evidence& evidence);

// These throw a JudgeError for bytes that encode() did not make.
void decode(std::string_view record, TestResult& result);
void decode(std::string_view record, BuildRecord& build);
void decode(std::string_view record, Evidence& evidence);

}  // namespace gavel
