#include "runner/author/small/memo.hpp"

#include "runner/store/fields.hpp"

namespace gavel {
namespace {

constexpr const char* kMemoItem = "small inputs";

}  // namespace

Memo::Memo(ResultStore& store, std::string key, bool afresh) : store_(store), key_(std::move(key)) {
  if (!afresh) record_ = store.get(key_)[kMemoItem];
  const std::vector<std::string_view> fields = split_fields(record_);
  for (std::size_t i = 0; i + 1 < fields.size(); i += 2) stored_.emplace(fields[i], fields[i + 1]);
}

std::string Memo::get_packed(const std::string& question, const std::function<std::string()>& find_out) {
  if (const auto known = stored_.find(question); known != stored_.end()) return known->second;
  return learnt_.get(question, [&] {
    std::string fact = find_out();
    const std::lock_guard lock(mutex_);
    add_field(record_, question);
    add_field(record_, fact);
    has_news_ = true;
    return fact;
  });
}

void Memo::save() {
  if (std::exchange(has_news_, false)) store_.put(key_, kMemoItem, record_);
}

}  // namespace gavel
