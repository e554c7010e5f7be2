#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// Filling in the Mustache templates of share/gavel/report.
namespace gavel {

// The values for a template. A text that is empty, like a list that is, counts as false.
struct View {
  std::vector<std::pair<std::string_view, std::string>> texts;
  std::map<std::string_view, std::vector<View>> lists;

  // Any bytes may be given: they are made printable here, and the template escapes them.
  View& set(std::string_view name, std::string_view text);
  View& count(std::string_view name, std::size_t number) { return set(name, std::to_string(number)); }
  View& flag(std::string_view name, bool value) { return set(name, value ? "yes" : ""); }
  View& add(std::string_view list, View item);
};

class Template {
 public:
  // Throws a JudgeError if the file is missing or malformed.
  explicit Template(const std::string& name);

  std::string render(const View& view) const;

 private:
  struct Parsed;
  std::shared_ptr<Parsed> parsed_;
};

// What the report and the feedback pages are made of.
struct Templates {
  Template head{"head.html"};
  Template overview{"overview.html"};
  Template entry{"entry.html"};
  Template stowed{"stowed.html"};
  Template feedback{"feedback.html"};
  Template inputs{"inputs.html"};
  Template foot{"foot.html"};
};

// For the head and the foot: the title, the style sheet and the script, and the hashes by which the page's
// Content-Security-Policy allows those two and nothing else.
View frame_view(std::string_view title);

std::string base64(std::string_view bytes);

}  // namespace gavel
