#pragma once

#include "runner/model/task.hpp"

// The one list of a Task's members, and all that is made from it. So a new member reaches the cluster's workers and the
// cache's keys by itself, and so do the files behind a new path.
namespace gavel {

// Equal tasks give equal bytes. Paths stay paths.
std::string serialise(const Task& task);
// Throws a JudgeError for bytes that serialise() did not make.
Task deserialise_task(std::string_view bytes);

// Every path in the task that is not empty.
void for_each_path(Task& task, const std::function<void(fs::path&)>& visit);

// The result of a run depends on the task through these two hashes, and through the Source that its BuildRules make.
// They take the content of each file in place of its path, and throw an InputError if one cannot be read.
std::string hash_of_rules(Task task);
std::string hash_of_test(const Task& task, std::size_t index);

}  // namespace gavel
