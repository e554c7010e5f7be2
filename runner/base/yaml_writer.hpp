#pragma once

#include <memory>
#include <string>
#include <vector>

namespace gavel {

// Writes a YAML file whose top is a map. Within a list, keys are left empty.
class YamlWriter {
 public:
  YamlWriter();
  ~YamlWriter();

  // Users' text. It is always quoted, so that no reader takes it for a number or a flag.
  YamlWriter& text(const std::string& key, const std::string& value);
  YamlWriter& texts(const std::string& key, const std::vector<std::string>& values);
  // A format's own words, which are quoted only if they must be.
  YamlWriter& word(const std::string& key, const std::string& value);
  YamlWriter& words(const std::string& key, const std::vector<std::string>& values);
  YamlWriter& number(const std::string& key, double value);

  // Each lasts until its end().
  YamlWriter& map(const std::string& key = {});
  YamlWriter& map_on_one_line(const std::string& key = {});
  YamlWriter& list(const std::string& key);
  YamlWriter& end();

  // The file's content; empty if nothing was written. Ends whatever is still open.
  std::string finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gavel
