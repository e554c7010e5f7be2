#include "runner/base/yaml_writer.hpp"

#include <fmt/core.h>
#include <yaml-cpp/emitter.h>

#include <algorithm>

#include "runner/base/error.hpp"

namespace gavel {

struct YamlWriter::State {
  // Where the value of `key` goes.
  YAML::Emitter& at(const std::string& key) {
    empty = false;
    return key.empty() ? out : out << YAML::Key << key << YAML::Value;
  }

  YAML::Emitter out;
  std::vector<YAML::EMITTER_MANIP> ends{YAML::EndMap};
  bool empty = true;
};

YamlWriter::YamlWriter() : state_(std::make_unique<State>()) { state_->out << YAML::BeginMap; }

YamlWriter::~YamlWriter() = default;

YamlWriter& YamlWriter::text(const std::string& key, const std::string& value) {
  // Only double quotes have escapes, and the emitter turns to them for a line feed alone.
  const bool has_controls = std::ranges::any_of(value, [](unsigned char c) { return c < ' ' || c == 0x7F; });
  state_->at(key) << (has_controls ? YAML::DoubleQuoted : YAML::SingleQuoted) << value;
  return *this;
}

YamlWriter& YamlWriter::texts(const std::string& key, const std::vector<std::string>& values) {
  state_->at(key) << YAML::Flow << YAML::BeginSeq;
  for (const std::string& value : values) text({}, value);
  state_->out << YAML::EndSeq;
  return *this;
}

YamlWriter& YamlWriter::word(const std::string& key, const std::string& value) {
  state_->at(key) << value;
  return *this;
}

YamlWriter& YamlWriter::words(const std::string& key, const std::vector<std::string>& values) {
  state_->at(key) << YAML::Flow << YAML::BeginSeq;
  for (const std::string& value : values) word({}, value);
  state_->out << YAML::EndSeq;
  return *this;
}

// The emitter's own way gives 0.1 seventeen digits.
YamlWriter& YamlWriter::number(const std::string& key, double value) { return word(key, fmt::format("{}", value)); }

YamlWriter& YamlWriter::map(const std::string& key) {
  state_->at(key) << YAML::BeginMap;
  state_->ends.push_back(YAML::EndMap);
  return *this;
}

YamlWriter& YamlWriter::map_on_one_line(const std::string& key) {
  state_->at(key) << YAML::Flow;
  return map();
}

YamlWriter& YamlWriter::list(const std::string& key) {
  state_->at(key) << YAML::BeginSeq;
  state_->ends.push_back(YAML::EndSeq);
  return *this;
}

YamlWriter& YamlWriter::end() {
  state_->out << state_->ends.back();
  state_->ends.pop_back();
  return *this;
}

std::string YamlWriter::finish() {
  while (!state_->ends.empty()) end();
  if (!state_->out.good()) throw JudgeError("cannot write YAML: " + state_->out.GetLastError());
  return state_->empty ? "" : std::string(state_->out.c_str()) + "\n";
}

}  // namespace gavel
