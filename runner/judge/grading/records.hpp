#pragma once

#include <string>
#include <string_view>

#include "runner/model/results.hpp"

// Results as bytes, for the store and for other machines. Every key of the store holds gavel's own hash, so there a
// record is only ever read by the program that wrote it. For other machines, a new layout needs a new cluster::kFormat.
namespace gavel {

// What became of building a submission.
struct BuildRecord {
  std::string error;  // empty if it was built
  std::string log;
  std::string note;
};

// Of a test, these leave out what the problem says (its name, and whether it is shared), and its evidence.
std::string encode(const TestResult& result);
std::string encode(const BuildRecord& build);
std::string encode(const Evidence& evidence);
std::string encode(const std::optional<Cause>& cause);
// All that judging finds out: not the submission itself, its hint or its worker.
std::string encode(const SubmissionResult& result);

// These throw a JudgeError for bytes that encode() did not make.
void decode(std::string_view record, TestResult& result);
void decode(std::string_view record, BuildRecord& build);
void decode(std::string_view record, Evidence& evidence);
void decode(std::string_view record, std::optional<Cause>& cause);
void decode(std::string_view record, SubmissionResult& result);

}  // namespace gavel
