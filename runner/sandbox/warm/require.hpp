#pragma once

#include <dlfcn.h>
#include <unistd.h>

namespace gavel::warm {

// Before a script has run, the helper answers an exit by starting it cold.
inline void require(bool holds) {
  if (!holds) _exit(1);
}

// A function of the interpreter's, by its name.
template <typename Result = void*, typename... Arguments>
Result call(const char* name, Arguments... arguments) {
  void* function = dlsym(RTLD_DEFAULT, name);
  require(function != nullptr);
  return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
}

}  // namespace gavel::warm
