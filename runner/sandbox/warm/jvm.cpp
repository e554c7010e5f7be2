#include <algorithm>
#include <cstring>

#include "runner/sandbox/warm/require.hpp"
#include "runner/sandbox/warm/runtimes.hpp"
#include "runner/sandbox/warm/serve.hpp"

namespace gavel::warm {
namespace {

// A JNI object starts with its table of functions. The JNI specification fixes their places, so no JDK is needed to
// build this.
enum JniFunction {
  kGetEnv = 6,  // of the machine; the others are of an environment
  kFindClass = 6,
  kNewObject = 28,
  kGetMethodId = 33,
  kCallObjectMethod = 34,
  kCallIntMethod = 49,
  kGetStaticMethodId = 113,
  kCallStaticObjectMethod = 114,
  kCallStaticIntMethod = 129,
  kNewStringUtf = 167,
  kNewObjectArray = 172,
  kSetObjectArrayElement = 174,
  kExceptionCheck = 228,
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

void* call_static(void* java, const char* type_name, const char* name, const char* signature) {
  void* type = needed(jni(java, kFindClass, type_name));
  return needed(jni(java, kCallStaticObjectMethod, type, needed(jni(java, kGetStaticMethodId, type, name, signature))));
}

// A first number takes longer than the JVM's whole start, for the locale's data and the patterns.
void practise_scanning(void* java) {
  void* type = needed(jni(java, kFindClass, "java/util/Scanner"));
  void* constructor = needed(jni(java, kGetMethodId, type, "<init>", "(Ljava/lang/String;)V"));
  void* next_int = needed(jni(java, kGetMethodId, type, "nextInt", "()I"));
  void* scanner = needed(jni(java, kNewObject, type, constructor, needed(jni(java, kNewStringUtf, "1"))));
  require(jni<int>(java, kCallIntMethod, scanner, next_int) == 1);
}

void* environment() {
  void* machine = nullptr;
  void* java = nullptr;
  int count = 0;
  require(call<int>("JNI_GetCreatedJavaVMs", &machine, 1, &count) == 0 && count == 1 &&
          jni<int>(machine, kGetEnv, &java, kJniVersion) == 0);
  return java;
}

// FindClass would ask the loader of the library's method that is opening a file, which does not know it.
void* compiler_class(void* java) {
  void* loader = call_static(java, "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;");
  void* load = needed(jni(java, kGetMethodId, needed(jni(java, kFindClass, "java/lang/ClassLoader")), "loadClass",
                          "(Ljava/lang/String;)Ljava/lang/Class;"));
  return needed(
      jni(java, kCallObjectMethod, loader, load, needed(jni(java, kNewStringUtf, "com.sun.tools.javac.Main"))));
}

// As javac's main() does. Each argument has a NUL after it.
int compile(void* java, std::span<const char> arguments) {
  void* type = compiler_class(java);
  void* method = needed(jni(java, kGetStaticMethodId, type, "compile", "([Ljava/lang/String;)I"));
  void* words = needed(jni(java, kNewObjectArray, static_cast<int>(std::ranges::count(arguments, '\0')),
                           needed(jni(java, kFindClass, "java/lang/String")), nullptr));
  int index = 0;
  for (std::size_t at = 0; at < arguments.size(); at += std::strlen(&arguments[at]) + 1)
    jni<void>(java, kSetObjectArrayElement, words, index++, needed(jni(java, kNewStringUtf, &arguments[at])));
  const int code = jni<int>(java, kCallStaticIntMethod, type, method, words);
  require(!jni<bool>(java, kExceptionCheck));
  return code;
}

}  // namespace

void serve_jvm(const char* practice) {
  void* java = environment();
  if (std::strstr(practice, "Scanner") != nullptr) practise_scanning(java);
  if (std::strstr(practice, "lambda") != nullptr)
    call_static(java, "java/util/function/Function", "identity", "()Ljava/util/function/Function;");
  serve();
}

void serve_javac(char* practice) {
  void* java = environment();
  const std::span arguments(practice, std::strlen(practice) + 1);
  std::ranges::replace(arguments, '\n', '\0');
  // The compile that is under way has stopped short of the last steps.
  require(compile(java, arguments) == 0);
  _exit(compile(java, serve()));
}

}  // namespace gavel::warm
