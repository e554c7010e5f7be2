#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/report/template.hpp"

// The part of Mustache that our pages use: {{text}}, {{{html}}}, {{#section}}, {{^inverted}} and {{! comments }}.
namespace gavel {

struct MustachePart {
  enum class Kind { literal, text, html, section, inverted };

  Kind kind;
  std::string text;                // a literal itself, or else the name of a value
  std::vector<MustachePart> body;  // of a section
};

// Throws a JudgeError that starts with `name` if the source is malformed.
std::vector<MustachePart> parse_mustache(std::string_view source, const std::string& name);

// A name that a list's item lacks is looked up in the views around it.
std::string render_mustache(const std::vector<MustachePart>& parts, const View& view);

}  // namespace gavel
