// gavel-warm.so. Preloaded into CPython, it stops the interpreter at the moment when that opens its script, and lets
// each run go on from there in a new process. So the interpreter itself loads, runs and ends the script.
//
// It uses nothing of the C++ library, which would otherwise be loaded into every run.

#include <dlfcn.h>

#include <array>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>

#include "runner/sandbox/warm/messages.hpp"
#include "runner/sandbox/warm/serve.hpp"

namespace gavel::warm {
namespace {

std::array<char, PATH_MAX> script;  // empty once it has been opened

[[gnu::constructor]] void read_settings() {
  const char* path = std::getenv(kScriptVariable);
  require(path != nullptr && std::strlen(path) < script.size());
  std::memcpy(script.data(), path, std::strlen(path));
  unsetenv(kScriptVariable);
  unsetenv("LD_PRELOAD");
}

// A function of CPython's stable ABI, by its name.
template <typename Result = void*, typename... Arguments>
Result call(const char* name, Arguments... arguments) {
  void* function = dlsym(RTLD_DEFAULT, name);
  require(function != nullptr);
  return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
}

void add_argument(const char* text) {
  void* word = call("PyUnicode_DecodeFSDefault", text);
  require(word != nullptr);
  for (const char* name : {"argv", "orig_argv"}) {
    if (void* list = call("PySys_GetObject", name)) require(call<int>("PyList_Append", list, word) == 0);
  }
  call<void>("Py_DecRef", word);
}

// Python's own advice before a fork: its collector then leaves the shared pages alone. The script's module is put back,
// so that what the script makes is collected at its end as it always is.
void freeze_library() {
  void* collector = call("PyImport_ImportModule", "gc");
  require(collector != nullptr && call("PyObject_CallMethod", collector, "freeze", nullptr) != nullptr);
  void* module = call("PyImport_AddModule", "__main__");
  for (void* object : {module, call("PyModule_GetDict", module)}) {
    call<void>("PyObject_GC_UnTrack", object);
    call<void>("PyObject_GC_Track", object);
  }
}

// Returns in each run.
void wait_for_runs() {
  const int lock = call<int>("PyGILState_Ensure");
  freeze_library();
  call<void>("PyOS_BeforeFork");
  const std::span<const char> arguments = serve();
  call<void>("PyOS_AfterFork_Child");
  for (std::size_t at = 0; at < arguments.size(); at += std::strlen(&arguments[at]) + 1) add_argument(&arguments[at]);
  call<void>("PyGILState_Release", lock);
}

}  // namespace

// These stand in for the C library's. They are named by labels, since its headers declare them in several ways.
#pragma GCC visibility push(default)
FILE* open_stream(const char* path, const char* mode) asm("fopen");
FILE* open_stream64(const char* path, const char* mode) asm("fopen64");
#pragma GCC visibility pop

FILE* open_stream(const char* path, const char* mode) {
  if (script[0] != '\0' && std::strcmp(path, script.data()) == 0) {
    script[0] = '\0';
    wait_for_runs();
  }
  return reinterpret_cast<FILE* (*)(const char*, const char*)>(dlsym(RTLD_NEXT, "fopen64"))(path, mode);
}

FILE* open_stream64(const char* path, const char* mode) { return open_stream(path, mode); }

}  // namespace gavel::warm
