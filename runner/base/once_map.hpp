#pragma once

#include <exception>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "runner/base/error.hpp"

namespace gavel {

// Values that are costly to make, made once per key. Other threads that want the same key wait for it. If making one
// throws, everyone who asks for that key gets that exception; but after MachineTrouble, or with kForgetFailures, the
// next tries again.
template <typename Value>
class OnceMap {
 public:
  enum Failures { kKeepFailures, kForgetFailures };
  explicit OnceMap(Failures failures = kKeepFailures) : failures_(failures) {}

  template <typename Make>
  const Value& get(const std::string& key, Make make) {
    Slot& slot = find(key);
    const std::lock_guard lock(slot.mutex);
    if (!slot.value && !slot.failure) {
      try {
        slot.value.emplace(make());
      } catch (const MachineTrouble&) {
        throw;
      } catch (...) {
        if (failures_ == kForgetFailures) throw;
        slot.failure = std::current_exception();
      }
    }
    if (slot.failure) std::rethrow_exception(slot.failure);
    return *slot.value;
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::optional<Value> value;
    std::exception_ptr failure;
  };

  Slot& find(const std::string& key) {
    const std::lock_guard lock(mutex_);
    return slots_[key];
  }

  Failures failures_;
  std::mutex mutex_;
  std::map<std::string, Slot> slots_;
};

}  // namespace gavel
