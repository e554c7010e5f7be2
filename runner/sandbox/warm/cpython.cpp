#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>

#include "runner/sandbox/warm/require.hpp"
#include "runner/sandbox/warm/runtimes.hpp"
#include "runner/sandbox/warm/serve.hpp"
#include "runner/sandbox/warm/threads.hpp"

namespace gavel::warm {
namespace {

// A longer run may have much to free, which takes time in a cold start too.
constexpr long kLongestQuickEndMicroseconds = 50'000;

// From CPython's stable ABI. Nothing here gives its references back: the process is about to fork or to end.
struct Object {
  ssize_t references;
  void* type;
};
constexpr int kDelSlot = 53;
constexpr int kFinalizeSlot = 80;

Object* method(void* object, const char* name) { return call<Object*>("PyObject_CallMethod", object, name, nullptr); }
Object* of_sys(const char* name) { return call<Object*>("PySys_GetObject", name); }
Object* modules_by_name() { return call<Object*>("PyImport_GetModuleDict"); }
Object* imported(const char* name) { return call<Object*>("PyDict_GetItemString", modules_by_name(), name); }
ssize_t count_modules() { return call<ssize_t>("PyDict_Size", modules_by_name()); }

void add_argument(const char* text) {
  void* word = call("PyUnicode_DecodeFSDefault", text);
  require(word != nullptr);
  for (const char* name : {"argv", "orig_argv"}) {
    if (void* list = of_sys(name)) require(call<int>("PyList_Append", list, word) == 0);
  }
  call<void>("Py_DecRef", word);
}

// Taking the interpreter apart costs a short run more than all the rest, since it writes to every page that the fork
// shares. This leaves that out where it can tell that no code would run and nothing would be written.
class QuickEnd {
 public:
  // Before the fork. It moves every object to the collector's oldest generation, so that the script's stand out.
  QuickEnd() : out_(of_sys("stdout")), err_(of_sys("stderr")) {
    const bool had_collector = imported("gc") != nullptr;
    collector_ = call<Object*>("PyImport_ImportModule", "gc");
    require(collector_ != nullptr && method(collector_, "freeze") != nullptr &&
            method(collector_, "unfreeze") != nullptr);
    if (!had_collector) require(call<int>("PyDict_DelItemString", modules_by_name(), "gc") == 0);
    modules_ = count_modules();
    promotions_ = count_promotions();
    can_tell_ = !had_collector;
  }

  // After a script that has returned. Returns if the interpreter must end in its usual way.
  void attempt() const {
    if (is_safe() && method(out_, "flush") != nullptr && method(err_, "flush") != nullptr) _exit(0);
    call<void>("PyErr_Clear");
  }

 private:
  // The collections that have moved objects to the oldest generation. -1 if it cannot be told.
  long count_promotions() const {
    Object* generations = method(collector_, "get_stats");
    if (generations == nullptr || call<ssize_t>("PyList_Size", generations) != 3) return -1;
    const auto of = [&](ssize_t generation) {
      return call<long>("PyLong_AsLong",
                        call("PyDict_GetItemString", call("PyList_GetItem", generations, generation), "collections"));
    };
    return of(1) + of(2);
  }

  static bool has_exit_handlers() {
    Object* module = imported("atexit");
    Object* count = module == nullptr ? nullptr : method(module, "_ncallbacks");
    return module != nullptr && (count == nullptr || call<long>("PyLong_AsLong", count) != 0);
  }

  // Such as a file, a generator, a class with __del__, or a weak reference with a callback.
  bool holds_one_that_acts(int generation) const {
    static const auto slot = reinterpret_cast<void* (*)(void*, int)>(dlsym(RTLD_DEFAULT, "PyType_GetSlot"));
    static const auto is_a = reinterpret_cast<int (*)(void*, void*)>(dlsym(RTLD_DEFAULT, "PyType_IsSubtype"));
    static const auto item = reinterpret_cast<Object* (*)(void*, ssize_t)>(dlsym(RTLD_DEFAULT, "PyList_GetItem"));
    static void* const any_type = dlsym(RTLD_DEFAULT, "PyType_Type");
    static void* const weak_reference = dlsym(RTLD_DEFAULT, "_PyWeakref_RefType");
    static void* const none = dlsym(RTLD_DEFAULT, "_Py_NoneStruct");
    void* objects = call("PyObject_CallMethod", collector_, "get_objects", "i", generation);
    if (objects == nullptr || weak_reference == nullptr) return true;
    for (auto at = call<ssize_t>("PyList_Size", objects); at-- > 0;) {
      Object* object = item(objects, at);
      void* type = is_a(object->type, any_type) != 0 ? object : object->type;
      if (slot(type, kFinalizeSlot) != nullptr || slot(type, kDelSlot) != nullptr) return true;
      if (is_a(object->type, weak_reference) != 0 && call("PyObject_GetAttrString", object, "__callback__") != none)
        return true;
    }
    return call("PyErr_Occurred") != nullptr;
  }

  bool is_safe() const {
    return can_tell_ && cpu_microseconds() < kLongestQuickEndMicroseconds && count_threads() == 1 &&
           count_modules() == modules_ && of_sys("stdout") == out_ && of_sys("stderr") == err_ &&
           !has_exit_handlers() && !holds_one_that_acts(0) && !holds_one_that_acts(1) && promotions_ >= 0 &&
           count_promotions() == promotions_;
  }

  Object* out_;
  Object* err_;
  Object* collector_;
  ssize_t modules_;
  long promotions_;
  bool can_tell_;
};

// As the interpreter's own main() does after an exception that it has printed.
[[noreturn]] void end_after_exception() {
  void* const* interrupt = static_cast<void* const*>(dlsym(RTLD_DEFAULT, "PyExc_KeyboardInterrupt"));
  if (of_sys("last_type") != *interrupt) call<void>("Py_Exit", 1);
  call<int>("Py_FinalizeEx");
  std::signal(SIGINT, SIG_DFL);
  std::raise(SIGINT);
  _exit(128 + SIGINT);
}

}  // namespace

void serve_cpython(const char* script, char* modules) {
  call<int>("PyGILState_Ensure");
  while (const char* name = strsep(&modules, "\n")) {
    if (*name == '\0') continue;
    void* module = call("PyImport_ImportModule", name);
    require(module != nullptr);
    call<void>("Py_DecRef", module);
  }
  require(count_threads() == 1);
  const QuickEnd quick_end;
  call<void>("PyOS_BeforeFork");
  const std::span<const char> arguments = serve();
  call<void>("PyOS_AfterFork_Child");
  for (std::size_t at = 0; at < arguments.size(); at += std::strlen(&arguments[at]) + 1) add_argument(&arguments[at]);
  FILE* file = std::fopen(script, "rbe");
  require(file != nullptr);
  // This is what the interpreter was about to call. It does not return from a SystemExit.
  if (call<int>("PyRun_AnyFileExFlags", file, script, 1, nullptr) != 0) end_after_exception();
  quick_end.attempt();
  call<void>("Py_Exit", 0);
  std::abort();
}

}  // namespace gavel::warm
