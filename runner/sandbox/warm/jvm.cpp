#include <cstring>

#include "runner/sandbox/warm/require.hpp"
#include "runner/sandbox/warm/runtimes.hpp"
#include "runner/sandbox/warm/serve.hpp"

namespace gavel::warm {
namespace {

// A JNI object starts with its table of functions. The JNI specification fixes their places, so no JDK is needed to build
// this.
enum JniFunction {
  kGetEnv = 6,  // of the machine; the others are of an environment
  kFindClass = 6,
  kNewObject = 28,
  kGetMethodId = 33,
  kCallIntMethod = 49,
  kNewStringUtf = 167,
};
constexpr int kJniVersion = 0x10008;

template <typename Result = void*, typename... Arguments>
Result jni(void* object, JniFunction function, Arguments... arguments) {
  return reinterpret_cast<Result (*)(void*, ...)>((*static_cast<void***>(object))[function])(object, arguments...);
}

void* needed(void* found) {
  require(found != nullptr);
  return found;
}

// A first number takes longer than the JVM's whole start, for the locale's data and the patterns.
void practise_scanning(void* java) {
  void* type = needed(jni(java, kFindClass, "java/util/Scanner"));
  void* constructor = needed(jni(java, kGetMethodId, type, "<init>", "(Ljava/lang/String;)V"));
  void* next_int = needed(jni(java, kGetMethodId, type, "nextInt", "()I"));
  void* scanner = needed(jni(java, kNewObject, type, constructor, needed(jni(java, kNewStringUtf, "1"))));
  require(jni<int>(java, kCallIntMethod, scanner, next_int) == 1);
}

}  // namespace

void serve_jvm(char* modules) {
  void* machine = nullptr;
  void* java = nullptr;
  int count = 0;
  require(call<int>("JNI_GetCreatedJavaVMs", &machine, 1, &count) == 0 && count == 1 &&
          jni<int>(machine, kGetEnv, &java, kJniVersion) == 0);
  if (std::strstr(modules, "Scanner") != nullptr) practise_scanning(java);
  serve();
}

}  // namespace gavel::warm
