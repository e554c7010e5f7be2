// The data is the listing of an export: a path on each line, and after a tab that file's code. However it is laid out,
// every file must be in just one hand-in, under a name that stays inside a folder, and every program must be either
// chosen or passed over for a reason.

#include "runner/classroom/intake/layout.hpp"

#include <algorithm>
#include <cassert>

#include "runner/base/locations.hpp"
#include "runner/base/text.hpp"

namespace gavel {
namespace {

constexpr std::size_t kDeepestFolder = 32;

const Languages& languages() {
  static const Languages table({data_folder() / "languages.yaml"});
  return table;
}

// The tree stays in memory. Where a file's content is needed, they all have this one's.
const fs::path& any_source() {
  static const TempFolder folder;
  static const fs::path file = [] {
    write_file(folder.path() / "source", "int solve(); Board board;");
    return folder.path() / "source";
  }();
  return file;
}

// As a scan would, which leaves hidden files out.
void add_path(Node& root, std::string_view path, std::string_view code) {
  const std::vector<std::string> names = split(path, '/');
  const auto is_odd = [](const std::string& name) {
    return name.empty() || name[0] == '.' || name.find('\0') != name.npos;
  };
  if (names.size() > kDeepestFolder || std::ranges::any_of(names, is_odd)) return;
  Node* node = &root;
  for (const std::string& name : names) {
    if (!node->is_folder()) return;
    const auto child = std::ranges::find(node->children, name, &Node::name);
    node = child != node->children.end()
               ? &*child
               : &node->children.emplace_back(Node{Node::Kind::folder, name, node->shown + "/" + name, any_source()});
  }
  if (!node->children.empty()) return;
  node->language = languages().of_file(node->name);
  node->kind = node->name.ends_with(".h") ? Node::Kind::header : Node::Kind::other;
  if (node->language != nullptr) node->kind = Node::Kind::source;
  if (node->kind != Node::Kind::other && !code.empty())
    node->outline = outline(read_code(code, node->language), node->language);
}

void count_files(const Node& node, int step, std::map<const Node*, int>& counts) {
  if (!node.is_folder()) counts[&node] += step;
  for (const Node& child : node.children) count_files(child, step, counts);
}

void check_hand_in(const HandIn& hand_in, const Course& course) {
  for (const HandedFile& file : hand_in.files) {
    assert(file.path.is_relative() && file.path.has_filename());
    assert(std::ranges::count(file.path, fs::path("..")) == 0);
  }
  std::set<fs::path> in_programs;
  for (const auto& [problem, candidates] : candidates_of(hand_in, course)) {
    assert(problem.empty() || std::ranges::count(course.problems, problem, &ProblemName::name) == 1);
    for (const Candidate& candidate : candidates) {
      in_programs.insert(candidate.start->path);
    }
    const Choice choice = choose(candidates);
    assert(choice.passed_over.size() + (choice.chosen != nullptr ? 1 : 0) == candidates.size());
    assert(std::ranges::none_of(choice.passed_over, [](const auto& entry) { return entry.second.empty(); }));
  }
  // Unit tests are dropped, but never so that nothing is left to grade.
  const auto is_source = [](const HandedFile& file) { return file.node->kind == Node::Kind::source; };
  assert(in_programs.empty() == std::ranges::none_of(hand_in.files, is_source));
}

void check_export(const Node& root, const std::vector<ProblemName>& problems) {
  Scanner scanner{languages(), "GB18030"};
  const Course course{problems, scanner};
  std::vector<HandIn> hand_ins;
  find_hand_ins(root, course, hand_ins);

  std::map<const Node*, int> unclaimed;
  count_files(root, 1, unclaimed);
  for (const HandIn& hand_in : hand_ins) {
    check_hand_in(hand_in, course);
    for (const HandedFile& file : hand_in.files) count_files(*file.node, -1, unclaimed);
  }
  assert(std::ranges::all_of(unclaimed, [](const auto& entry) { return entry.second == 0; }));
}

}  // namespace
}  // namespace gavel

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using gavel::Node;
  Node root{Node::Kind::folder, "class", "class", "/course/week/class"};
  for (const std::string_view line : gavel::split_lines({data, size})) {
    const std::size_t tab = std::min(line.find('\t'), line.size());
    gavel::add_path(root, line.substr(0, tab), line.substr(tab));
  }
  gavel::check_export(root, {{"pusher", "PusherBoy"}});
  gavel::check_export(root, {{"pusher", "PusherBoy"}, {"linkgame", "Link Game"}, {"a", ""}});
  return 0;
}
