#include "runner/classroom/intake/file_tree.hpp"

#include <algorithm>
#include <set>

#include "runner/base/archive.hpp"
#include "runner/base/descriptors.hpp"
#include "runner/base/error.hpp"
#include "runner/base/interrupt.hpp"
#include "runner/base/text.hpp"
#include "runner/classroom/intake/file_kinds.hpp"
#include "runner/program/source/source.hpp"

namespace gavel {
namespace {

constexpr Bytes kLargestFile = mib(256);
constexpr Bytes kMostCodeRead = mib(1);
constexpr int kDeepestFolder = 32;
constexpr int kDeepestArchive = 3;

// What an archive inside the export may unpack to, together with those inside it.
struct Budget {
  Bytes size = mib(256);
  std::size_t entries = 20'000;
};

struct Place {
  int folders = 0;
  int archives = 0;
  Budget* budget = nullptr;  // null outside an inner archive
};

bool is_junk(const std::string& name) {
  static const std::set<std::string> names{"__macosx",   "thumbs.db",    "desktop.ini", "__pycache__",
                                           "cmakefiles", "node_modules", "venv"};
  return names.contains(to_lower(name)) || name.starts_with("._") || name.starts_with("~$");
}

// An InputError starts with the path, which for an unpacked file means nothing to the user.
std::string cause_of(const InputError& error, const fs::path& path) {
  const std::string_view message = error.what();
  return std::string(message.substr(message.starts_with(path.native() + ": ") ? path.native().size() + 2 : 0));
}

bool is_short_text(const fs::path& file) {
  return Bytes{fs::file_size(file)} <= kMostCodeRead && !contains(read_start(open_file(file).get(), kib(1)), {"\0", 1});
}

bool is_build_product(const Node& node) {
  const std::string start = read_start(open_file(node.location).get(), kib(1));
  return (start.starts_with("\177ELF") || start.starts_with("MZ")) && contains(start, {"\0", 1});
}

// What the file's includes and imports may mean, relative to `folder`. Its program's sources have that `extension`.
std::vector<fs::path> paths_named_by(const Node& user, const fs::path& folder, const fs::path& extension) {
  const fs::path own = fs::path(user.name).parent_path();
  std::vector<fs::path> paths;
  for (const std::string& name : user.outline.includes) paths.insert(paths.end(), {own / name, name});
  if (user.kind == Node::Kind::header) paths.push_back(fs::path(user.name).replace_extension(extension));
  for (const std::string& name : user.outline.imports) {
    paths.push_back(own / (name + extension.native()));
    if (!is_folder(folder / own / name) || fs::is_symlink(folder / own / name)) continue;
    for (const fs::path& file : list_folder(folder / own / name)) {
      if (file.extension() == extension) paths.push_back(file.lexically_relative(folder));
    }
  }
  return paths;
}

class Walk {
 public:
  explicit Walk(Scanner& scanner) : scanner_(scanner) {}

  void fill(Node& node, Place place) {
    throw_if_interrupted();
    if (is_folder(node.location)) return read_folder(node, node.location, place);
    if (is_archive_name(node.name)) return read_archive(node, place);
    open_file(node.location);
    node.language = scanner_.languages.of_file(node.name);
    if (node.language == nullptr && !is_header_name(node.name)) {
      // It may be a header all the same, as <atcoder/all> is.
      if (!fs::path(node.name).has_extension() && is_short_text(node.location))
        node.outline = outline(scanner_.code_of(node), nullptr);
      if (!is_build_product(node) || scanner_.keeps_data) return;
      // Many students' programs could fill the disk, and make would take one for its own work.
      node.is_compiled = true;
      if (place.budget != nullptr) fs::remove(node.location);
      return;
    }
    node.modified = fs::last_write_time(node.location);
    node.outline = outline(scanner_.code_of(node), node.language);
    node.outline.can_start |= Bytes{fs::file_size(node.location)} > kMostCodeRead;
    node.outline.can_start &= node.name != "__init__.py";
    node.kind = node.language != nullptr ? Node::Kind::source : Node::Kind::header;
  }

  // A file that is named by itself has no hand-in, and its folder may hold anything. So it gets what it names there,
  // and no other program, which could be another person's.
  void add_named_files(Node& root) {
    const fs::path folder = fs::canonical(fs::absolute(root.location).parent_path());
    const fs::path extension = fs::path(root.name).extension();
    std::set<fs::path> seen{root.location.filename()};
    const auto add = [&](const fs::path& path) {
      const fs::path name = path.lexically_normal();
      if (name.is_absolute() || !is_file(folder / name) || fs::canonical(folder / name) != folder / name) return;
      if (is_archive_name(name) || !seen.insert(name).second) return;
      Node node{.name = name, .shown = fs::path(root.shown).parent_path() / name, .location = folder / name};
      fill(node, {});
      if (node.kind == Node::Kind::source && node.outline.can_start && !root.language->is_script()) return;
      if (node.kind != Node::Kind::other || !is_test_data(name)) root.beside.push_back(std::move(node));
    };
    for (std::size_t next = 0; next <= root.beside.size(); ++next) {
      const Node user = next == 0 ? Node{.name = root.name, .outline = root.outline} : root.beside[next - 1];
      std::ranges::for_each(paths_named_by(user, folder, extension), add);
    }
  }

 private:
  // A hidden source file is listed, since somebody may have meant it.
  bool is_left_out(const std::string& name) const {
    return is_junk(name) || (name.starts_with('.') && scanner_.languages.of_file(name) == nullptr);
  }

  void read_folder(Node& node, const fs::path& folder, Place place) {
    if (++place.folders > kDeepestFolder) throw InputError("lies in too many folders");
    for (const fs::path& entry : list_folder(folder)) {
      const std::string name = decode_name(entry.filename().native(), scanner_.encoding);
      if (is_left_out(name)) {
        ++scanner_.junk;
        continue;
      }
      Node& child = node.children.emplace_back(Node{.name = name, .shown = fs::path(node.shown) / name});
      child.location = entry;
      try {
        if (fs::is_symlink(entry)) throw InputError("is a link, which is not followed");
        if (name.starts_with('.')) throw InputError("is a hidden file");
        fill(child, place);
      } catch (const InputError& error) {
        child.fault = cause_of(error, entry);
      } catch (const fs::filesystem_error& error) {
        child.fault = error.code().message();
      }
    }
    node.kind = Node::Kind::folder;
  }

  void read_archive(Node& node, Place place) {
    if (++place.archives > kDeepestArchive) throw InputError("lies in too many archives");
    ArchiveOptions options{.file_size = kLargestFile, .encoding = scanner_.encoding, .keep_going = true};
    Budget own;
    if (place.folders > 0) {
      if (place.budget == nullptr) place.budget = &own;
      options.total_size = place.budget->size;
      options.entries = place.budget->entries;
    }
    // A failure costs half of what is left, so a thousand bombs in one zip take no longer than two.
    const Budget before = place.budget != nullptr ? *place.budget : own;
    if (place.budget != nullptr) *place.budget = {{before.size.count / 2}, before.entries / 2};
    TempFolder folder;
    const Extracted extracted = extract_archive(node.location, folder.path(), options);
    if (place.budget != nullptr)
      *place.budget = {{before.size.count - extracted.size.count}, before.entries - extracted.entries};
    read_folder(node, folder.path(), place);
    scanner_.storage.push_back(std::move(folder));
    for (const SkippedEntry& entry : extracted.skipped) add_skipped(node, entry);
    node.name = archive_stem(node.name);
  }

  // In the deepest folder of its path that exists.
  void add_skipped(Node& root, const SkippedEntry& entry) {
    const std::vector<std::string> parts = split(entry.name, '/');
    if (std::ranges::any_of(parts,
                            [&](const auto& part) { return part != "." && part != ".." && is_left_out(part); })) {
      ++scanner_.junk;
      return;
    }
    Node* folder = &root;
    auto part = parts.begin();
    for (; part + 1 != parts.end(); ++part) {
      if (*part == ".") continue;
      const auto child = std::ranges::find(folder->children, *part, &Node::name);
      if (child == folder->children.end() || !child->is_folder()) break;
      folder = &*child;
    }
    const std::string name = join({part, parts.end()}, "/");
    folder->children.push_back({.name = name, .shown = folder->shown + "/" + name, .fault = entry.reason});
  }

  Scanner& scanner_;
};

}  // namespace

bool is_build_file(const fs::path& name) {
  return is_makefile(name) || name.filename() == "CMakeLists.txt" || name.extension() == ".cmake";
}

Node Scanner::scan(const fs::path& path) {
  Node root{.name = decode_name(own_name(path), encoding), .shown = path, .location = path};
  Walk(*this).fill(root, {});
  if (root.kind == Node::Kind::source) Walk(*this).add_named_files(root);
  return root;
}

Code Scanner::code_of(const Node& file) const {
  const std::string bytes = read_start(open_file(file.location).get(), kMostCodeRead);
  return read_code(decode_source(bytes, encoding), file.language);
}

}  // namespace gavel
