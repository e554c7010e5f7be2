#pragma once

// What each kind of interpreter does before serve() and after it. `modules` are names between blanks.
namespace gavel::warm {

// Runs the script in each run, and ends that.
[[noreturn]] void serve_cpython(const char* script, char* modules);

// Returns in each run, where the JVM goes on to load the main class.
void serve_jvm(char* modules);

}  // namespace gavel::warm
