#pragma once

// What each kind of interpreter does before serve() and after it. See WarmStart::practice for the lists of words.
namespace gavel::warm {

// Runs the script in each run, and ends that.
[[noreturn]] void serve_cpython(const char* script, char* modules);

// Returns in each run, where the JVM goes on to load the main class.
void serve_jvm(const char* practice);

// Compiles in each run, and ends that. The compile that was under way is never finished.
[[noreturn]] void serve_javac(char* practice);

}  // namespace gavel::warm
