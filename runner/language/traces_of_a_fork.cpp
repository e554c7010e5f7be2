#include "runner/language/traces_of_a_fork.hpp"

#include <algorithm>
#include <array>

#include "runner/base/code_text.hpp"
#include "runner/base/text.hpp"

namespace gavel {
namespace {

bool has_any_word(std::string_view code, std::string_view words) {
  return std::ranges::any_of(split_words(words),
                             [&](const std::string& word) { return !find_word(code, word).empty(); });
}

// Braces that hold something, and no colon before their end or the next opening bracket.
bool may_write_a_set(std::string_view code) {
  for (std::size_t at = code.find('{'); at != code.npos; at = code.find('{', at + 1)) {
    const std::size_t end = code.find_first_of(":{}([", at + 1);
    if (end == code.npos) return true;
    const std::string_view inside = trim(code.substr(at + 1, end - at - 1));
    if (code[end] == ':' ? contains(inside, "lambda") : code[end] != '}' || !inside.empty()) return true;
  }
  return false;
}

// Whether the `new` before this place is all that a Map or Set is set to, where that is declared with its type of key.
bool takes_declared_key(std::string_view code, std::size_t at) {
  const std::string_view before = code.substr(at - std::min<std::size_t>(at, 200), std::min<std::size_t>(at, 200));
  const std::string_view statement = before.substr(before.find_last_of(";{}()") + 1);
  const std::string_view type = statement.substr(0, statement.find('<'));
  return std::ranges::count(statement, '=') == 1 && type != statement &&
         (type.ends_with("Map") || type.ends_with("Set"));
}

// Each has a type of key with a hash code of its own.
bool has_only_plain_keys(std::string_view code, std::string_view container) {
  for (std::size_t at = code.find(container); at != code.npos; at = code.find(container, at + 1)) {
    const std::string_view rest = trim(code.substr(at + container.size(), 200));
    const bool is_hashed = container == "Hashtable" || code.substr(0, at).ends_with("Hash");
    if (is_hashed && !rest.starts_with('<') && !rest.starts_with(';')) return false;
    if (!rest.starts_with('<')) continue;
    const std::string key(trim(rest.substr(1, rest.find_first_of(",>") - 1)));
    if (key.empty() ? is_hashed && !takes_declared_key(code, at)
                    : !contains(" Integer Long String Character Double Boolean ", " " + key + " "))
      return false;
  }
  return true;
}

}  // namespace

bool python_may_see_its_start(std::string_view source) {
  const std::string code = without_comments(source, true).bare;
  if (has_call(code, "id") || contains(code, "=id)") || contains(code, "= id)")) return true;
  if (has_any_word(code, "__del__ weakref process_time process_time_ns thread_time getrusage")) return true;
  return has_any_word(code, "class object") && (has_any_word(code, "set frozenset hash") || may_write_a_set(code));
}

bool java_may_see_its_start(std::string_view source) {
  const std::string code = without_comments(source, false).bare;
  return has_any_word(code, "ManagementFactory ProcessHandle toUnmodifiableSet toUnmodifiableMap") ||
         std::ranges::any_of(
             std::array{"Set.of", "Map.of", "Set.copyOf", "Map.copyOf", "Set::copyOf", "Map::copyOf", "Set.<", "Map.<"},
             [&](const char* call) { return contains(code, call); });
}

bool java_may_see_practice(std::string_view source) {
  const std::string code = without_comments(source, false).bare;
  if (has_any_word(code,
                   "hashCode identityHashCode IdentityHashMap hash toSet toMap toConcurrentMap groupingBy "
                   "groupingByConcurrent ConcurrentHashMap "
                   "WeakHashMap setProperty getProperties"))
    return true;
  return contains(code, "Hash") && !std::ranges::all_of(std::array{"Map", "Set", "Hashtable"}, [&](const char* kind) {
           return has_only_plain_keys(code, kind);
         });
}

}  // namespace gavel
