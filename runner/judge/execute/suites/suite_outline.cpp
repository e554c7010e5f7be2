#include "runner/judge/execute/suites/suite_outline.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "runner/base/error.hpp"
#include "runner/program/source/outline.hpp"
#include "runner/program/source/pieces.hpp"
#include "runner/program/traces/traces.hpp"

namespace gavel {
namespace {

constexpr int kMostOutlineRounds = 20;

// A piece's text, in two parts.
struct Cut {
  const Piece& piece;
  std::string head;
  std::string body;

  // Every line keeps its number.
  std::string with_body(const std::string& text) const {
    return head + text + (body.ends_with(';') ? ";" : "") + std::string(std::ranges::count(body, '\n'), '\n');
  }
  std::string unchanged() const { return head + body; }
  std::string removed() const { return std::string(std::ranges::count(unchanged(), '\n'), '\n'); }
  bool has_body(std::string_view text) const { return body.starts_with(text); }
  bool returns_nothing() const { return !find_word(head, "void").empty(); }
};

using Reduction = std::function<std::string(const Cut&)>;

// Returns whether that changed anything.
bool reduce_pieces(std::string& source, const Language& language, const Reduction& reduce) {
  const auto opens = [&](std::string_view type) {
    return language.entry_is_class && (defines_case(type, language) || find_word(type, "implements").empty());
  };
  const std::string before = source;
  const std::vector<Piece> pieces = pieces_of(before, language, opens);
  for (auto piece = pieces.rbegin(); piece != pieces.rend(); ++piece) {
    const Cut cut{*piece, before.substr(piece->begin, piece->body - piece->begin),
                  before.substr(piece->body, piece->end - piece->body)};
    source.replace(piece->begin, piece->end - piece->begin, reduce(cut));
  }
  return source != before;
}

// Each of these calls makes one case of JUnit 5, whatever its arguments are.
std::string without_case_arguments(std::string body) {
  const std::vector<Token> tokens = tokenize(body, kCSyntax);
  std::vector<std::tuple<std::size_t, std::size_t, const char*>> calls;
  for (Tokens rest = tokens; rest.size() > 1; rest = rest.subspan(1)) {
    if (begins_with(rest, {"Arguments", ".", "of", "("})) {
      rest = rest.subspan(2);
    } else if (!begins_with(rest, {"arguments", "("}) && !begins_with(rest, {"dynamicTest", "("})) {
      continue;
    }
    const Tokens arguments = rest.subspan(1, length_of_first(rest.subspan(1)));
    calls.emplace_back(arguments.front().offset, arguments.back().end(),
                       rest[0].text == "dynamicTest" ? "(\"-\", () -> {})" : "(0)");
    rest = rest.subspan(arguments.size());
  }
  for (auto call = calls.rbegin(); call != calls.rend(); ++call) {
    const auto [begin, end, text] = *call;
    const std::string lines(std::ranges::count(body.substr(begin, end - begin), '\n'), '\n');
    body.replace(begin, end - begin, text + lines);
  }
  return body;
}

std::string reduce_java(const Cut& cut) {
  // A method that gives parameters must fail, and not give fewer.
  const std::string bare = cut.returns_nothing() ? "{}" : "{ throw new LinkageError(\"it needs the solution\"); }";
  // The suite may have its own annotation for a case.
  const bool may_be_case = cut.piece.is_test || (cut.returns_nothing() && cut.head.starts_with('@'));
  if (cut.body.empty() || cut.piece.is_class || cut.has_body(bare))
    return may_be_case ? cut.unchanged() : cut.removed();
  const std::string lighter = without_case_arguments(cut.body);
  return lighter != cut.body ? cut.head + lighter : cut.with_body(bare);
}

// Any of the suite's own `macros` may define cases.
std::string reduce_cpp(const Cut& cut, const std::set<std::string>& macros) {
  if (macros.contains(std::string(trim(cut.head.substr(0, cut.head.find('('))))))
    return cut.body.empty() ? cut.unchanged() : cut.with_body("{}");
  if (cut.piece.is_test || (cut.head.starts_with('#') && !contains(cut.head, "include"))) return cut.unchanged();
  return cut.piece.is_class && !cut.body.empty() && !cut.has_body("{}") ? cut.with_body("{}") : cut.removed();
}

class Outliner {
 public:
  Outliner(std::vector<SourceFile>& files, const Language& language) : files_(files), language_(language) {
    static const RE2 definition(R"(#\s*define\s+(\w+))");
    for (const SourceFile& file : files) {
      re2::StringPiece rest(file.content);
      for (std::string name; RE2::FindAndConsume(&rest, definition, &name);) macros_.insert(name);
    }
  }

  void empty_cases() const {
    for (SourceFile& file : files_) {
      if (file.name.starts_with("Gavel") || (!language_.names_its_file(file.name) && !is_header_name(file.name)))
        continue;
      reduce_pieces(file.content, language_, [&](const Cut& cut) {
        const bool is_case = cut.piece.is_test && !cut.body.empty() && !defines_case(cut.body, language_);
        return is_case && (!language_.entry_is_class || cut.returns_nothing()) ? cut.with_body("{}") : cut.unchanged();
      });
    }
  }

  // Returns false if the compiler's errors leave nothing to change.
  bool follow(const std::string& log) {
    static const RE2 library(R"(package (org\.(?:junit|assertj|hamcrest|mockito)[\w.]*) does not exist)");
    if (std::string name; RE2::PartialMatch(log, library, &name))
      throw JudgeError("the suite needs the package " + name + ", which is missing: put its jar in the suite's lib/");
    bool changed = add_missing_classes(log);
    if (changed) return true;
    for (SourceFile& file : files_) changed |= reduce_rejected(file, log);
    return changed;
  }

 private:
  // A case may name the solution's class as a parameter's type, or as an exception.
  bool add_missing_classes(const std::string& log) {
    static const RE2 missing(R"((?m)^(.+):\d+: error: cannot find symbol\n.*\n.*\n  symbol: +class (\w+))");
    const std::size_t before = added_.size();
    re2::StringPiece rest(log);
    for (std::string name, type; RE2::FindAndConsume(&rest, missing, &name, &type);) {
      const auto file = std::ranges::find(files_, name, &SourceFile::name);
      if (file != files_.end() && added_.insert(fs::path(name).replace_filename(type)).second)
        file->content += "\nclass " + type + " extends RuntimeException {}\n";
    }
    return added_.size() > before;
  }

  bool reduce_rejected(SourceFile& file, const std::string& log) const {
    std::set<std::uint64_t> lines;
    for (const std::string_view line : split_lines(log)) {
      if (!contains(line, "error: ") && !contains(line, "required from")) continue;
      for (const SourcePlace& place : places_in(line, {file.name})) lines.insert(place.line);
    }
    const std::string before = file.content;
    return !lines.empty() && reduce_pieces(file.content, language_, [&](const Cut& cut) {
      const auto first = lines.lower_bound(place_at(0, before, cut.piece.begin).line);
      if (first == lines.end() || *first > place_at(0, before, cut.piece.end).line) return cut.unchanged();
      return language_.entry_is_class ? reduce_java(cut) : reduce_cpp(cut, macros_);
    });
  }

  std::vector<SourceFile>& files_;
  const Language& language_;
  std::set<std::string> macros_;
  std::set<fs::path> added_;  // classes, by their folders and names
};

}  // namespace

Build build_outline(const Executor& executor, SolutionSource suite) {
  if (suite.language->is_script()) return build_solution(executor, suite);
  suite.source.is_outline = true;
  Outliner outliner(suite.source.files, *suite.language);
  outliner.empty_cases();
  for (int round = 1;; ++round) {
    Build build = build_solution(executor, suite);
    if (build.program || build.hit_limit || round == kMostOutlineRounds || !outliner.follow(build.log)) return build;
  }
}

}  // namespace gavel
