#include "runner/base/yaml.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {

// Copies yaml-cpp's graph into a tree. An alias can repeat a value, or contain itself, so the copy is bounded.
class YamlConverter {
 public:
  explicit YamlConverter(std::string file) : file_(std::move(file)) {}

  Yaml convert(const YAML::Node& node, const std::string& key, int line, int depth) {
    Yaml value;
    value.file_ = file_;
    value.key_ = key;
    value.line_ = line;
    if (++count_ > kMostValues || depth > kDeepest) value.fail("too many values, or nested too deeply");
    if (node.IsScalar()) {
      value.kind_ = Yaml::Kind::scalar;
      value.scalar_ = node.Scalar();
      value.is_quoted_ = node.Tag() == "!" || node.Tag() == "tag:yaml.org,2002:str";
      bytes_ += value.scalar_.size();
      if (bytes_ > mib(16).count) value.fail("too much text");
    } else if (node.IsSequence()) {
      value.kind_ = Yaml::Kind::list;
      for (const auto& item : node) value.children_.push_back(convert(item, key, item.Mark().line + 1, depth + 1));
    } else if (node.IsMap()) {
      value.kind_ = Yaml::Kind::map;
      value.children_ = convert_entries(node, depth);
    }
    return value;
  }

 private:
  static constexpr int kMostValues = 100'000;
  static constexpr int kDeepest = 50;

  std::vector<Yaml> convert_entries(const YAML::Node& map, int depth) {
    std::vector<Yaml> entries;
    std::vector<Yaml> merged;
    std::set<std::string> keys;
    for (const auto& entry : map) {
      Yaml child = convert(entry.second, entry.first.Scalar(), entry.first.Mark().line + 1, depth + 1);
      if (child.key_ == "<<") {
        for (const Yaml& source : child.is_list() ? child.items() : std::vector{child}) {
          merged.insert(merged.end(), source.entries().begin(), source.entries().end());
        }
      } else if (keys.insert(child.key_).second) {
        entries.push_back(std::move(child));
      } else {
        // As other YAML readers do, let the last of two equal keys win.
        *std::ranges::find(entries, child.key_, &Yaml::key_) = child;
      }
    }
    for (Yaml& entry : merged) {
      if (keys.insert(entry.key_).second) entries.push_back(std::move(entry));
    }
    return entries;
  }

  std::string file_;
  int count_ = 0;
  std::size_t bytes_ = 0;
};

Yaml Yaml::load(const fs::path& file) {
  std::error_code ignored;
  if (fs::symlink_status(file, ignored).type() == fs::file_type::not_found) return parse("", file);
  return parse(decode_marked(read_file(file, mib(1))), file);
}

std::string Yaml::source_text() const {
  YAML::Emitter out;
  // The scalars in lists are mostly arguments, which must stay strings.
  const std::function<void(const Yaml&, bool)> emit = [&](const Yaml& value, bool in_list) {
    if (value.is_scalar() && in_list) out << YAML::DoubleQuoted;
    if (value.is_scalar()) out << value.scalar_;
    if (!value) out << YAML::Null;
    if (!value.is_list() && !value.is_map()) return;
    out << (value.is_map() ? YAML::BeginMap : YAML::BeginSeq);
    for (const Yaml& child : value.children_) {
      if (value.is_map()) out << child.key_;
      emit(child, value.is_list());
    }
    out << (value.is_map() ? YAML::EndMap : YAML::EndSeq);
  };
  emit(*this, false);
  return std::string(out.c_str()) + "\n";
}

Yaml Yaml::parse(const std::string& text, const std::string& file_name) {
  const std::string plain = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
  try {
    return YamlConverter(file_name).convert(YAML::Load(plain), "", 1, 0);
  } catch (const YAML::Exception& error) {
    std::string cause = error.msg;
    if (contains(plain, "\n\t")) cause += "; indent with spaces, not tabs";
    if (contains(plain, "\u00A0")) cause += "; the file holds a no-break space, which YAML does not take for a space";
    throw InputError(file_name + ":" + std::to_string(std::max(error.mark.line, 0) + 1) + ": bad YAML: " + cause);
  }
}

const Yaml& Yaml::operator[](std::string_view key) const {
  static const Yaml absent;
  const auto found = std::ranges::find(entries(), key, &Yaml::key_);
  return found == children_.end() ? absent : *found;
}

const std::vector<Yaml>& Yaml::entries() const {
  if (*this && !is_map()) fail("expected lines of the form 'key: value'");
  return children_;
}

const std::vector<Yaml>& Yaml::items() const {
  if (*this && !is_list()) fail("expected a list");
  return children_;
}

std::string Yaml::text(const std::string& fallback) const {
  if (*this && !is_scalar()) fail("expected a single value");
  return *this ? scalar_ : fallback;
}

std::vector<std::string> Yaml::texts() const {
  if (is_scalar()) return {scalar_};
  std::vector<std::string> values;
  for (const Yaml& item : items()) values.push_back(item.text());
  return values;
}

bool Yaml::flag(bool fallback) const {
  if (!*this) return fallback;
  const std::string word = to_lower(text());
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  fail("expected true or false, found '" + excerpt(scalar_, 40) + "'");
}

std::optional<double> Yaml::number(double low, double high) const {
  if (!*this) return std::nullopt;
  const auto value = parse_number(text());
  if (!value || *value < low || *value > high) {
    fail("expected a number from " + to_text(low) + " to " + to_text(high) + ", found '" + excerpt(scalar_, 40) + "'");
  }
  return value;
}

std::optional<long> Yaml::integer(long low, long high) const {
  const auto value = number(static_cast<double>(low), static_cast<double>(high));
  if (!value) return std::nullopt;
  if (*value != std::floor(*value)) fail("expected a whole number, found '" + excerpt(scalar_, 40) + "'");
  return static_cast<long>(*value);
}

std::string Yaml::where() const { return file_ + ":" + std::to_string(line_); }

void Yaml::fail(const std::string& cause) const {
  throw InputError(where() + ": " + (key_.empty() ? "" : key_ + ": ") + cause);
}

std::vector<std::string> Yaml::unknown_keys(const std::vector<std::string>& known) const {
  std::vector<std::string> messages;
  for (const Yaml& entry : entries()) {
    if (std::ranges::find(known, entry.key_) != known.end()) continue;
    messages.push_back(entry.where() + ": unknown key '" + entry.key_ + "'." + suggestion(entry.key_, known));
  }
  return messages;
}

void Yaml::refuse_unknown_keys(const std::vector<std::string>& known) const {
  const std::vector<std::string> messages = unknown_keys(known);
  if (!messages.empty()) throw InputError(messages.front());
}

}  // namespace gavel
