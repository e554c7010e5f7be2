#pragma once

#include "runner/base/once_map.hpp"
#include "runner/base/packing.hpp"
#include "runner/store/result_store.hpp"

namespace gavel {

// Facts that take a run to find out, kept together as one record of the store. A search that asks only through these
// goes the same way with a warm cache as with a cold one. Any thread may ask. This header is heavy.
class Memo {
 public:
  // With `afresh`, it knows nothing, but still keeps what it learns.
  Memo(ResultStore& store, std::string key, bool afresh);

  // Calls `find_out` unless the fact is known.
  template <typename FindOut>
  auto get(const std::string& question, FindOut find_out) {
    decltype(find_out()) fact{};
    unpack(get_packed(question, [&] { return pack(find_out()); }), fact, kMalformed);
    return fact;
  }

  // Call it while no thread is asking.
  void save();

 private:
  static constexpr const char* kMalformed = "a stored result is malformed: run gavel cache --clear";

  std::string get_packed(const std::string& question, const std::function<std::string()>& find_out);

  ResultStore& store_;
  const std::string key_;
  std::map<std::string, std::string, std::less<>> stored_;
  OnceMap<std::string> learnt_;
  std::mutex mutex_;
  std::string record_;  // each question and its fact, as fields
  bool has_news_ = false;
};

}  // namespace gavel
