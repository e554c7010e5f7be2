#include "runner/report/mustache.hpp"

#include <span>

#include "runner/base/error.hpp"

namespace gavel {
namespace {

using PartKind = MustachePart::Kind;

// Takes the next tag from `source`, which starts with "{{", and returns what is between the outer two pairs of braces.
std::string take_tag(std::string_view& source, const std::string& name) {
  const std::string_view closing = source.starts_with("{{{") ? "}}}" : "}}";
  const std::size_t end = source.find(closing);
  if (end == source.npos) throw JudgeError(name + ": a tag is not closed");
  const std::string_view tag = source.substr(2, end - 2);
  source.remove_prefix(end + closing.size());
  return std::string(tag);
}

struct Scope {
  const View& view;
  const Scope* outer = nullptr;
};

struct Lookup {
  std::string_view text;
  std::span<const View> items;
};

Lookup look_up(const Scope& innermost, std::string_view name) {
  for (const Scope* scope = &innermost; scope != nullptr; scope = scope->outer) {
    for (const auto& [key, text] : scope->view.texts) {
      if (key == name) return {.text = text};
    }
    if (const auto list = scope->view.lists.find(name); list != scope->view.lists.end()) return {.items = list->second};
  }
  return {};
}

void append_escaped(std::string& page, std::string_view text) {
  for (const char c : text) {
    switch (c) {
      case '&':
        page += "&amp;";
        break;
      case '<':
        page += "&lt;";
        break;
      case '>':
        page += "&gt;";
        break;
      case '"':
        page += "&quot;";
        break;
      case '\'':
        page += "&apos;";
        break;
      default:
        page += c;
    }
  }
}

void append_parts(std::string& page, const std::vector<MustachePart>& parts, const Scope& scope) {
  for (const MustachePart& part : parts) {
    const Lookup value = part.kind == PartKind::literal ? Lookup{.text = part.text} : look_up(scope, part.text);
    switch (part.kind) {
      case PartKind::literal:
      case PartKind::html:
        page += value.text;
        break;
      case PartKind::text:
        append_escaped(page, value.text);
        break;
      case PartKind::section:
        if (!value.text.empty()) append_parts(page, part.body, scope);
        for (const View& item : value.items) append_parts(page, part.body, {item, &scope});
        break;
      case PartKind::inverted:
        if (value.text.empty() && value.items.empty()) append_parts(page, part.body, scope);
        break;
    }
  }
}

}  // namespace

std::vector<MustachePart> parse_mustache(std::string_view source, const std::string& name) {
  // The whole template, and then the sections that are open.
  std::vector<MustachePart> open{{PartKind::section}};
  while (!source.empty()) {
    if (const std::string_view literal = source.substr(0, source.find("{{")); !literal.empty()) {
      open.back().body.push_back({PartKind::literal, std::string(literal)});
      source.remove_prefix(literal.size());
      continue;
    }
    const std::string tag = take_tag(source, name);
    if (tag.starts_with('#') || tag.starts_with('^')) {
      open.push_back({tag[0] == '#' ? PartKind::section : PartKind::inverted, tag.substr(1)});
    } else if (tag.starts_with('/')) {
      if (open.size() == 1 || open.back().text != tag.substr(1))
        throw JudgeError(name + ": {{" + tag + "}} does not end the section that is open");
      MustachePart section = std::move(open.back());
      open.pop_back();
      open.back().body.push_back(std::move(section));
    } else if (tag.starts_with('{')) {
      open.back().body.push_back({PartKind::html, tag.substr(1)});
    } else if (!tag.starts_with('!')) {
      open.back().body.push_back({PartKind::text, tag});
    }
  }
  if (open.size() > 1) throw JudgeError(name + ": the section " + open.back().text + " is not ended");
  return std::move(open.front().body);
}

std::string render_mustache(const std::vector<MustachePart>& parts, const View& view) {
  std::string page;
  append_parts(page, parts, {view});
  return page;
}

}  // namespace gavel
