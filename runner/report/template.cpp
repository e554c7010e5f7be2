#include "runner/report/template.hpp"

#include <openssl/evp.h>
#include <openssl/sha.h>

#include <array>

#include "runner/base/error.hpp"
#include "runner/base/locations.hpp"
#include "runner/base/unicode.hpp"
#include "runner/report/mustache.hpp"

namespace gavel {
namespace {

std::string read_asset(const std::string& name) {
  try {
    return printable_lines(read_file(data_folder() / "report" / name, mib(1)));
  } catch (const InputError& error) {
    throw JudgeError(std::string("gavel's installation is incomplete: ") + error.what());
  }
}

// Puts in each file that "{{>NAME}}" names.
std::string read_template(const std::string& name) {
  std::string text = read_asset(name);
  for (std::size_t start = 0; (start = text.find("{{>", start)) != text.npos;) {
    const std::size_t end = std::min(text.find("}}", start), text.size());
    text.replace(start, end + 2 - start, read_asset(text.substr(start + 3, end - start - 3)));
  }
  return text;
}

std::string policy_hash(std::string_view text) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(), digest.data());
  return base64({reinterpret_cast<const char*>(digest.data()), digest.size()});
}

View read_assets() {
  const auto joined = [](std::initializer_list<const char*> names) {
    std::string text;
    for (const char* name : names) text += read_asset(name);
    return text;
  };
  const std::string style = joined({"page.css", "overview.css", "entry.css", "evidence.css", "print.css"});
  const std::string script = joined({"evidence.js", "entry.js", "dialog.js", "overview.js"});
  View view;
  view.set("style", style).set("style_hash", policy_hash(style));
  return view.set("script", script).set("script_hash", policy_hash(script));
}

}  // namespace

View& View::set(std::string_view name, std::string_view text) {
  texts.emplace_back(name, printable_lines(text));
  return *this;
}

View& View::add(std::string_view list, View item) {
  lists[list].push_back(std::move(item));
  return *this;
}

struct Template::Parsed {
  std::vector<MustachePart> parts;
};

Template::Template(const std::string& name)
    : parsed_(std::make_shared<Parsed>(Parsed{parse_mustache(read_template(name), "the template " + name)})) {}

std::string Template::render(const View& view) const { return render_mustache(parsed_->parts, view); }

View frame_view(std::string_view title) {
  static const View assets = read_assets();
  return View(assets).set("title", title);
}

std::string base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0');
  text.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                              reinterpret_cast<const unsigned char*>(bytes.data()), static_cast<int>(bytes.size())));
  return text;
}

}  // namespace gavel
