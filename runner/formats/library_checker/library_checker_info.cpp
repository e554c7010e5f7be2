#include "runner/formats/library_checker/library_checker_info.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

std::string toml_place(const toml::source_region& region) {
  return fmt::format("{}:{}", region.path ? *region.path : "info.toml", region.begin.line);
}

[[noreturn]] void refuse_toml(const toml::node& node, std::string_view key, std::string_view cause) {
  throw InputError(fmt::format("{}: {}: {}", toml_place(node.source()), key, cause));
}

// Without a fallback, the key must be there.
template <typename Value>
Value toml_value(const toml::table& table, std::string_view key, const char* kind,
                 const std::optional<Value>& fallback = {}) {
  const toml::node* node = table.get(key);
  if (node == nullptr && !fallback) refuse_toml(table, key, "Library Checker needs this key");
  const std::optional<Value> value = node == nullptr ? fallback : node->value<Value>();
  if (!value) refuse_toml(*node, key, std::string("expected ") + kind);
  return *value;
}

LibraryCheckerInfo::Name toml_name(const toml::table& table, const char* key,
                                   const std::optional<std::string>& fallback = {}) {
  return {toml_value(table, key, "a file's name", fallback),
          toml_place(table.contains(key) ? table.get(key)->source() : table.source())};
}

std::vector<const toml::table*> toml_tables(const toml::table& top, const std::string& key) {
  const toml::node* node = top.get(key);
  std::vector<const toml::table*> tables;
  if (node == nullptr) return tables;
  if (!node->is_array()) refuse_toml(*node, key, "expected [[" + key + "]]");
  for (const toml::node& item : *node->as_array()) {
    if (!item.is_table()) refuse_toml(item, key, "expected [[" + key + "]]");
    tables.push_back(item.as_table());
  }
  return tables;
}

LibraryCheckerInfo::Solution read_listed_solution(const toml::table& table) {
  const auto flag = [&](const char* key) { return toml_value<bool>(table, key, "true or false", false); };
  std::string expected = toml_value<std::string>(table, "expect", "a verdict", "");
  if (expected == "RE") {
    expected = "RTE";
  } else if (!expected.empty() && expected != "AC" && expected != "WA" && expected != "TLE") {
    refuse_toml(*table.get("expect"), "expect", "expected AC, WA, TLE or RE");
  }
  const std::string permitted = "AC " + expected + (flag("allow_wa") ? " WA" : "") + (flag("allow_tle") ? " TLE" : "") +
                                (flag("allow_re") ? " RTE" : "");
  return {toml_name(table, "name"), expected, permitted, flag("function")};
}

std::string params_header(const toml::node& params) {
  if (!params.is_table()) refuse_toml(params, "params", "expected [params]");
  std::string header;
  for (const auto& [key, value] : *params.as_table()) {
    std::string text;
    if (value.is_integer()) {
      text = fmt::format("(long long){}", value.as_integer()->get());
    } else if (value.is_floating_point()) {
      text = fmt::format("{:#}", value.as_floating_point()->get());
    } else if (value.is_string()) {
      text = '"' + value.as_string()->get() + '"';
    } else {
      refuse_toml(value, key.str(), "expected a number or a string");
    }
    header += fmt::format("#define {} {}\n", key.str(), text);
  }
  return header;
}

}  // namespace

LibraryCheckerInfo read_library_checker_info(const fs::path& file) {
  toml::table top;
  try {
    top = toml::parse(decode_marked(read_file(file, mib(1))), file.string());
  } catch (const toml::parse_error& error) {
    throw InputError(
        fmt::format("{}:{}: {}", file.string(), error.source().begin.line, printable(error.description())));
  }

  LibraryCheckerInfo info{.title = toml_value<std::string>(top, "title", "a string", ""),
                          .time_limit = Seconds(toml_value<double>(top, "timelimit", "a number of seconds")),
                          .checker = toml_name(top, "checker", "checker.cpp"),
                          .verifier = toml_name(top, "verifier", "verifier.cpp")};
  if (!(info.time_limit >= Seconds(0.001) && info.time_limit <= Seconds(86400)))
    refuse_toml(*top.get("timelimit"), "timelimit", "expected from 0.001 to 86400 seconds");
  for (const toml::table* table : toml_tables(top, "tests")) {
    const auto number = toml_value<long>(*table, "number", "a whole number");
    if (number < 0 || number > 10'000) refuse_toml(*table->get("number"), "number", "expected from 0 to 10000");
    info.tests.push_back({toml_name(*table, "name"), number});
  }
  for (const toml::table* table : toml_tables(top, "solutions")) info.solutions.push_back(read_listed_solution(*table));
  if (const toml::node* params = top.get("params")) info.params_header = params_header(*params);
  return info;
}

}  // namespace gavel
