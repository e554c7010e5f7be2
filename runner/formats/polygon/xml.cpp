#include "runner/formats/polygon/xml.hpp"

#include <algorithm>
#include <pugixml.hpp>

#include "runner/base/error.hpp"
#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"

namespace gavel {
namespace {

constexpr int kDeepestElement = 50;

// Gives "file:line" for offsets that never decrease.
struct Locator {
  const fs::path& file;
  std::string_view text;
  std::ptrdiff_t offset = 0;
  std::ptrdiff_t line = 1;

  std::string at(std::ptrdiff_t wanted) {
    wanted = std::clamp(wanted, offset, std::ssize(text));
    line += std::count(text.begin() + offset, text.begin() + wanted, '\n');
    offset = wanted;
    return file.string() + ":" + std::to_string(line);
  }
};

Xml convert(const pugi::xml_node& node, Locator& locator, int depth) {
  Xml element{
      .name = node.name(), .where = locator.at(node.offset_debug()), .text = std::string(trim(node.child_value()))};
  if (depth > kDeepestElement) element.fail("nested too deeply");
  for (const pugi::xml_attribute& attribute : node.attributes())
    element.attributes[attribute.name()] = attribute.value();
  for (const pugi::xml_node& child : node.children()) {
    if (child.type() == pugi::node_element) element.children.push_back(convert(child, locator, depth + 1));
  }
  return element;
}

}  // namespace

Xml Xml::load(const fs::path& file) {
  const std::string content = decode_marked(read_file(file, mib(4)));
  Locator locator{file, content};
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(content.data(), content.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) throw InputError(locator.at(result.offset) + ": bad XML: " + result.description());
  return convert(document.document_element(), locator, 0);
}

const Xml& Xml::operator[](std::string_view child) const {
  static const Xml absent;
  const auto found = std::ranges::find(children, child, &Xml::name);
  return found == children.end() ? absent : *found;
}

std::string Xml::attribute(const std::string& key) const { return attributes.contains(key) ? attributes.at(key) : ""; }

std::optional<double> Xml::number(const std::string& key, double low, double high) const {
  const std::string given = key.empty() ? text : attribute(key);
  if (given.empty()) return std::nullopt;
  const std::optional<double> value = parse_number(given);
  if (!value || *value < low || *value > high) {
    fail("expected a number from " + to_text(low) + " to " + to_text(high) + ", found '" + excerpt(given, 40) + "'");
  }
  return value;
}

void Xml::fail(const std::string& cause) const { throw InputError(where + ": <" + name + ">: " + cause); }

}  // namespace gavel
