// gavel-warm.so. Preloaded into CPython or a JVM, it stops the interpreter at the moment when that opens its script or
// main class, and lets each run go on from there in a new process. So all that a program can see of its start is the
// interpreter's own doing. It stops javac when that is about to write its first class.
//
// It uses nothing of the C++ library, which would otherwise be loaded into every run.

#include <fcntl.h>

#include <array>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "runner/sandbox/warm/messages.hpp"
#include "runner/sandbox/warm/require.hpp"
#include "runner/sandbox/warm/runtimes.hpp"

namespace gavel::warm {
namespace {

std::array<char, PATH_MAX> script;
std::array<char, PATH_MAX> practice;
std::array<char, 2> runtime;
enum class Stage { starting, serving, running } stage = Stage::starting;

template <std::size_t Size>
void take_variable(const char* name, std::array<char, Size>& value) {
  const char* text = std::getenv(name);
  require(text != nullptr && std::strlen(text) < Size);
  std::memcpy(value.data(), text, std::strlen(text));
  unsetenv(name);
}

[[gnu::constructor]] void read_settings() {
  take_variable(kScriptVariable, script);
  take_variable(kPracticeVariable, practice);
  take_variable(kRuntimeVariable, runtime);
  unsetenv("LD_PRELOAD");
}

bool expects(Runtime kind) { return runtime[0] == static_cast<char>(kind); }

// True once. The function is one that only the expected interpreter has.
bool opens_script(const char* path, const char* function) {
  if (stage == Stage::running || script[0] == '\0') return false;
  // A JVM may spell the path in its own way, and no class of the program's may run before the fork.
  if (!std::string_view(path).ends_with(".class") && std::strcmp(path, script.data()) != 0) return false;
  require(stage == Stage::starting && dlsym(RTLD_DEFAULT, function) != nullptr);
  stage = Stage::serving;
  return true;
}

}  // namespace

// These stand in for the C library's. They are named by labels, since its headers declare them in several ways.
#pragma GCC visibility push(default)
FILE* open_stream(const char* path, const char* mode) asm("fopen");
FILE* open_stream64(const char* path, const char* mode) asm("fopen64");
int open_file(const char* path, int flags, mode_t mode) asm("open");
int open_file64(const char* path, int flags, mode_t mode) asm("open64");
#pragma GCC visibility pop

FILE* open_stream(const char* path, const char* mode) {
  if (expects(Runtime::cpython) && opens_script(path, "Py_IsInitialized")) {
    stage = Stage::running;
    serve_cpython(script.data(), practice.data());
  }
  return reinterpret_cast<FILE* (*)(const char*, const char*)>(dlsym(RTLD_NEXT, "fopen64"))(path, mode);
}

int open_file(const char* path, int flags, mode_t mode) {
  // CPython calls this on its script too, earlier, to see whether it is a zip.
  if (!expects(Runtime::cpython) && opens_script(path, "JNI_GetCreatedJavaVMs")) {
    if (expects(Runtime::javac)) {
      stage = Stage::running;
      serve_javac(practice.data());
    }
    serve_jvm(practice.data());
    stage = Stage::running;
  }
  return openat64(AT_FDCWD, path, flags, mode);
}

FILE* open_stream64(const char* path, const char* mode) { return open_stream(path, mode); }
int open_file64(const char* path, int flags, mode_t mode) { return open_file(path, flags, mode); }

}  // namespace gavel::warm
