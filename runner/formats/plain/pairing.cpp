#include "runner/formats/plain/pairing.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "runner/base/text.hpp"

namespace gavel {
namespace {

using Words = std::vector<std::string>;

const Words kInputWords = split_words("in input inputs inp stdin");
// Of two answers to one input, that with the earlier word counts.
const Words kAnswerWords = split_words("ans answer answers a out output outputs ou ok sol expected exp res stdout");

bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

bool is_one_of(const Words& words, const std::string& word) { return std::ranges::count(words, word) > 0; }

struct NamedFile {
  enum class Kind { unmarked, input, answer };

  fs::path path;
  Kind kind = Kind::unmarked;
  std::size_t rank = 0;  // of an answer's word
  std::string key;       // the path without the words that mark it
};

void mark(NamedFile& file, const std::string& word) {
  file.kind = is_one_of(kInputWords, word) ? NamedFile::Kind::input : NamedFile::Kind::answer;
  file.rank = std::ranges::find(kAnswerWords, word) - kAnswerWords.begin();
}

// By the extension alone, so that any words may stand in the rest of the name.
std::optional<NamedFile> by_extension(const fs::path& path) {
  const std::string extension = to_lower(path.extension().native());
  if (extension != ".in" && extension != ".ans" && extension != ".out") return std::nullopt;
  NamedFile file{path, {}, 0, fs::path(path).replace_extension()};
  mark(file, extension.substr(1));
  return file;
}

// USACO's I.1 and O.1.
std::optional<NamedFile> by_initial(const fs::path& path) {
  const std::string initial = to_lower(path.stem().native());
  const std::string number = path.extension().string().erase(0, 1);
  if ((initial != "i" && initial != "o") || number.empty() || !std::ranges::all_of(number, is_digit))
    return std::nullopt;
  NamedFile file{path, {}, 0, path.parent_path() / number};
  mark(file, initial == "i" ? "in" : "out");
  return file;
}

// Nothing for a file that cannot be test data, such as a program.
std::optional<NamedFile> by_words(const fs::path& path) {
  if (auto file = by_initial(path)) return file;
  std::string extension = to_lower(path.extension().native()).erase(0, 1);
  const bool is_text = extension == "txt" || extension == "dat";
  std::erase_if(extension, is_digit);
  const bool marks = is_one_of(kInputWords, extension) || is_one_of(kAnswerWords, extension);
  // COCI numbers its tests 1a, 1b.
  const bool is_number = path.has_extension() && is_digit(path.extension().native()[1]);
  if (!is_text && !marks && !is_number && !extension.empty()) return std::nullopt;

  const std::string text = is_text ? fs::path(path).replace_extension() : path;
  NamedFile file{path};
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at;
    while (end < text.size() && is_letter(text[end])) ++end;
    const std::string word = to_lower(text.substr(at, end - at));
    const bool is_last_part = at > 0 && text[at - 1] == '.' && end == text.size();
    if (is_one_of(kInputWords, word) || (is_one_of(kAnswerWords, word) && (word != "a" || is_last_part))) {
      mark(file, word);
    } else if (end > at) {
      file.key += text.substr(at, end - at);
    } else if (const char c = text[end++];
               !contains("/._- ", {&c, 1}) ||
               (!file.key.empty() && !contains("/._- ", file.key.substr(file.key.size() - 1)))) {
      file.key += c;
    }
    at = end;
  }
  file.key.erase(file.key.find_last_not_of("/._- ") + 1);
  return file;
}

// Moves the pairs that it finds into `pairs`, and returns the other files.
std::vector<NamedFile> take_pairs(const std::vector<NamedFile>& files, std::vector<FilePair>& pairs) {
  std::map<std::string, std::vector<NamedFile>> by_key;
  for (const NamedFile& file : files) by_key[file.key].push_back(file);
  std::vector<NamedFile> left;
  for (auto& [key, same] : by_key) {
    std::ranges::sort(same, {}, [](const NamedFile& file) { return std::pair(file.kind, file.rank); });
    const auto answer = std::ranges::find(same, NamedFile::Kind::answer, &NamedFile::kind);
    const auto inputs = std::ranges::count(same, NamedFile::Kind::input, &NamedFile::kind);
    // The last before the answers is a marked input, if there is one.
    if (answer == same.end() || answer == same.begin() || inputs > 1) {
      left.insert(left.end(), same.begin(), same.end());
    } else {
      pairs.push_back({key.empty() ? "test" : key, (answer - 1)->path, answer->path});
    }
  }
  return left;
}

}  // namespace

Pairing pair_files(const std::vector<fs::path>& files) {
  Pairing pairing;
  std::vector<NamedFile> usual;
  std::vector<fs::path> others;
  for (const fs::path& path : files) {
    if (auto file = by_extension(path)) {
      usual.push_back(std::move(*file));
    } else {
      others.push_back(path);
    }
  }
  for (const NamedFile& file : take_pairs(usual, pairing.pairs)) others.push_back(file.path);

  std::vector<NamedFile> named;
  for (const fs::path& path : others) {
    if (auto file = by_words(path)) named.push_back(std::move(*file));
  }
  for (const NamedFile& file : take_pairs(named, pairing.pairs)) {
    if (file.kind == NamedFile::Kind::input) pairing.lone_inputs.push_back(file.path);
    // A compiler leaves a.out, and a program named sol has no extension.
    const bool is_program = file.path.filename() == "a.out" || (!file.path.has_extension() && file.key.empty());
    if (file.kind == NamedFile::Kind::answer && !is_program) pairing.lone_answers.push_back(file.path);
  }
  std::ranges::sort(pairing.pairs, natural_less, &FilePair::name);
  return pairing;
}

bool names_inputs_or_answers(const std::string& name) {
  return name != "a" && (is_one_of(kInputWords, to_lower(name)) || is_one_of(kAnswerWords, to_lower(name)));
}

}  // namespace gavel
