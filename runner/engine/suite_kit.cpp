#include "runner/engine/suite_kit.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "runner/author/export/export.hpp"
#include "runner/base/error.hpp"
#include "runner/base/log.hpp"
#include "runner/engine/kit_doubts.hpp"
#include "runner/engine/submissions.hpp"
#include "runner/formats/suite/suite.hpp"
#include "runner/judge/execute/suites/listing.hpp"
#include "runner/program/source/outline.hpp"
#include "runner/program/source/pieces.hpp"
#include "runner/program/traces/traces.hpp"

namespace gavel {
namespace {

using Files = std::vector<SourceFile>;

// As pieces_of() names the function or the macro that defines the case.
std::string function_of(const TestCase& test, const Suite& suite) {
  if (suite.framework.starts_with("catch2")) return test.name;
  const std::string name = test.name.substr(0, test.name.find_first_of("[ "));
  const std::string last = name.substr(name.rfind('.') + 1);
  return last.substr(0, last.find('/'));
}

bool is_import(std::string_view line) { return line.starts_with("import ") || line.starts_with("from "); }

bool is_docstring(std::string_view text) {
  const std::vector<Token> tokens = tokenize(text, kPythonSyntax);
  return tokens.size() == 1 && tokens[0].kind == Token::Kind::literal;
}

bool is_code_in(const SourceFile& file, const Language& language) {
  return language.names_its_file(file.name) || is_header_name(file.name);
}

// Cuts out the hidden cases, and then whatever only they used. Comments and docstrings between the cases go
// too, as nothing tells whose they are.
class CaseCutter {
 public:
  CaseCutter(const Task& task, const Language& language, Files files) : task_(task), language_(language) {
    for (const TestCase& test : task.tests) {
      if (test.shared) visible_.insert(function_of(test, *task.as<Suite>()));
    }
    for (SourceFile& file : files) {
      if (!is_code_in(file, language)) continue;
      file.content = without_comments(file.content, syntax_of(&language)).text;
      if (defines_case(file.content, language) && !names_visible(file.content)) {
        note_cut(file.content);
      } else {
        kept.push_back(std::move(file));
      }
    }
    while (cut_one_piece()) {
    }
  }

  // Names what is kept and may yet be a hidden case's: a value, or one of the data `files`. Empty if nothing is.
  std::string doubt(const Files& files) const {
    if (std::ranges::all_of(task_.tests, &TestCase::shared)) return {};
    for (const SourceFile& file : files) {
      const std::string name = fs::path(file.name).filename();
      const auto names_it = [&](const SourceFile& code) { return contains(code.content, name); };
      if (!is_code_in(file, language_) && contains(cut_text_, name) && std::ranges::any_of(kept, names_it))
        return "the file " + file.name;
    }
    return doubtful_value(kept_pieces(), cut_words_, language_);
  }

  Files kept;

 private:
  void note_cut(const std::string& text) {
    cut_text_ += text + "\n";
    cut_words_.merge(words_of(text));
  }

  std::vector<Piece> pieces_in(const SourceFile& file) const {
    return pieces_of(file.content, language_, [&](std::string_view type) { return names_visible(type); });
  }

  std::vector<KeptPiece> kept_pieces() const {
    std::vector<KeptPiece> pieces;
    for (const SourceFile& file : kept) {
      const bool is_visible = defines_case(file.content, language_) && !mixed_files_.contains(file.name) &&
                              !cut_words_.contains(fs::path(file.name).stem());
      for (const Piece& piece : pieces_in(file)) {
        pieces.push_back({file.name, piece.name, file.content.substr(piece.begin, piece.end - piece.begin),
                          is_visible || piece.is_test});
      }
    }
    return pieces;
  }

  // GoogleTest's macro starts with the two parts of its cases' names.
  bool instantiates_visible(const std::string& text) const {
    static const RE2 arguments(R"(\(\s*(\w*)\s*,\s*(\w+))");
    std::string prefix;
    std::string fixture;
    if (!RE2::PartialMatch(text, arguments, &prefix, &fixture)) return false;
    const std::string start = prefix.empty() ? fixture : prefix + "/" + fixture;
    return std::ranges::any_of(task_.tests, [&](const TestCase& test) {
      return test.shared && (test.name.starts_with(start + ".") || test.name.starts_with(start + "/"));
    });
  }

  bool names_visible(std::string_view text) const {
    return std::ranges::any_of(visible_, [&](const std::string& name) { return !find_word(text, name).empty(); });
  }

  // Importing a name is no use of it.
  std::size_t uses_of(const std::string& name) const {
    std::size_t uses = 0;
    for (const SourceFile& file : kept) {
      for (const std::string_view line : split_lines(file.content))
        uses += is_import(line) ? 0 : find_word(line, name).size();
    }
    return uses;
  }

  bool is_needless(const Piece& piece, std::string_view text) const {
    if (text.starts_with("INSTANTIATE_")) return !instantiates_visible(std::string(text));
    if (piece.is_test) return !visible_.contains(piece.name);
    if (is_python(&language_) && is_docstring(text)) return true;
    if (!cut_words_.contains(piece.name) || text.starts_with('#') || text.starts_with("package ") ||
        text.starts_with("using "))
      return false;
    if (is_import(text)) return text.find_first_of(",*") == text.npos && uses_of(piece.name) == 0;
    return (piece.is_class || !is_hook(piece.name, text)) && uses_of(piece.name) == find_word(text, piece.name).size();
  }

  bool cut_one_piece() {
    for (SourceFile& file : kept) {
      for (const Piece& piece : pieces_in(file)) {
        const std::string text = file.content.substr(piece.begin, piece.end - piece.begin);
        if (!is_needless(piece, text)) continue;
        note_cut(text);
        if (piece.is_test) mixed_files_.insert(file.name);
        const std::size_t before = file.content.find_last_not_of(" \t\r\n", piece.begin - 1);
        const std::size_t begin = piece.begin == 0 || before == text.npos ? 0 : before + 1;
        file.content.erase(begin, piece.end - begin);
        return true;
      }
    }
    return false;
  }

  const Task& task_;
  const Language& language_;
  std::set<std::string> visible_;
  std::set<std::string> cut_words_;
  std::string cut_text_;
  std::set<std::string> mixed_files_;  // those that held hidden cases beside visible ones
};

// The visible calls with their values, and the statements that they need.
std::string visible_calls(const Task& task, const SourceFile& program, const Language& language) {
  std::string text;
  const std::vector<Piece> pieces = pieces_of(program.content, language, [](std::string_view) { return false; });
  for (auto piece = pieces.rbegin(); piece != pieces.rend(); ++piece) {
    std::string source = program.content.substr(piece->begin, piece->end - piece->begin);
    const std::string id = program.name + "::" + std::to_string(place_at(0, program.content, piece->begin).line);
    const auto test = std::ranges::find(task.tests, id, [](const TestCase& one) { return one.arguments.at(0); });
    const bool is_test = test != task.tests.end();
    const std::string first = std::string(tokenize(source, kPythonSyntax).front().text);
    const bool is_used = !find_word(text, piece->is_class || first == "def" ? piece->name : first).empty();
    if (is_test && !test->shared && is_used && source.starts_with(first + ".") &&
        contains(program.content, "\n" + first + " ="))
      throw InputError(task.name + ": a visible call needs the hidden " + test->name + ", so make that visible too");
    if (is_test ? !test->shared : !is_used && (text.empty() || !is_import(source))) continue;
    if (is_test && test->arguments.back() == kCallPrints) source += "  # prints";
    std::string call = ">>> " + replace_all(source, "\n", "\n... ") + "\n";
    const std::string value = is_test ? read_file(test->answer, kLargestProgram) : "";
    for (const std::string_view line : split_lines(value))
      call.append(trim(line).empty() ? "<BLANKLINE>" : line) += '\n';
    text.insert(0, call);
  }
  return text;
}

// The framework has the last word on what the kit holds.
void require_only_visible(const Runtime& runtime, const Problem& kit) {
  const Suite& suite = *kit.task.as<Suite>();
  for (const std::string& name : suite.unclaimed) fs::remove(suite.given / name);  // the kit has its own
  std::optional<Submission> model;
  if (kit.authoring.reference) model = program_at(kit.authoring.reference->path, kit, runtime.languages());
  std::set<std::string> found;
  for (const CaseReport& one : list_cases(runtime.executor(kit), model ? &*model : nullptr, kit.task.name + "'s kit"))
    found.insert(one.id);
  for (const TestCase& test : kit.task.tests) {
    if (test.shared == found.contains(test.arguments.at(0))) continue;
    throw InputError(kit.task.name + ": " + test.name +
                     " cannot be parted from the other cases for a kit; put the visible ones in a file of their own");
  }
}

[[noreturn]] void refuse_doubtful_kit(const Task& task, const std::string& doubt) {
  throw InputError(task.name + ": a kit would hold " + doubt +
                   ", which may be a hidden case's; put the visible cases in a file of their own, with their own "
                   "helpers and data");
}

Files visible_cases(const Task& task, const Language& language, const Files& files) {
  const CaseCutter cutter(task, language, files);
  if (const std::string doubt = cutter.doubt(files); !doubt.empty()) refuse_doubtful_kit(task, doubt);
  return cutter.kept;
}

// Those of the `helpers` that the code names, by itself or through another.
Files helpers_named_by(std::string code, Files helpers) {
  Files named;
  const auto is_named = [&](const SourceFile& file) {
    return !find_word(code, fs::path(file.name).stem().native()).empty();
  };
  for (auto file = helpers.begin(); (file = std::ranges::find_if(helpers, is_named)) != helpers.end();) {
    code += "\n" + file->content;
    named.push_back(std::move(*file));
    helpers.erase(file);
  }
  return named;
}

// The lists of visible calls, and the helpers that only they use.
Files visible_lists(const Task& task, const Language& language, const Files& files) {
  Files lists;
  Files helpers;
  std::string visible;
  std::string hidden;
  for (const SourceFile& file : files) {
    if (!is_code_in(file, language)) continue;
    const fs::path list = fs::path(file.name).replace_extension();
    if (!list.has_extension()) {
      helpers.push_back(file);
      continue;
    }
    lists.push_back({list, visible_calls(task, file, language)});
    visible += lists.back().content;
    const auto is_hidden_here = [&](const TestCase& test) {
      return !test.shared && test.arguments.at(0).starts_with(file.name + "::");
    };
    if (std::ranges::any_of(task.tests, is_hidden_here)) hidden += file.content;
  }
  const Files hidden_helpers = helpers_named_by(hidden, helpers);
  const Files visible_helpers = helpers_named_by(visible, helpers);
  for (const SourceFile& file : hidden_helpers) hidden += file.content;
  for (const SourceFile& file : visible_helpers) visible += file.content;
  for (const SourceFile& file : files) {
    const std::string name = fs::path(file.name).filename();
    if (!is_code_in(file, language) && contains(hidden, name) && contains(visible, name))
      refuse_doubtful_kit(task, "the file " + file.name);
  }
  for (const SourceFile& file : visible_helpers) {
    if (std::ranges::count(hidden_helpers, file.name, &SourceFile::name) > 0)
      refuse_doubtful_kit(task, "the file " + file.name);
    lists.push_back(file);
  }
  return lists;
}

}  // namespace

void cut_out_hidden_cases(const Runtime& runtime, Problem& problem) {
  Task& task = problem.task;
  const Suite& suite = *task.as<Suite>();
  if (!suite.fault.empty()) throw JudgeError(suite.fault);
  if (std::ranges::none_of(task.tests, &TestCase::shared)) return;
  Driver& driver = task.build.drivers.begin()->second;
  const Language& language = *runtime.languages().named(task.build.languages.at(0));
  // Unclaimed code may be the suite's own.
  Files files = read_source_files(driver.folder);
  Files given;
  for (SourceFile& file : suite.given.empty() ? Files() : read_source_files(suite.given))
    (std::ranges::count(suite.unclaimed, file.name) > 0 ? files : given).push_back(std::move(file));

  driver.folder = problem.info.new_storage();
  std::string code;
  for (const SourceFile& file : (is_list_of_calls(task) ? visible_lists : visible_cases)(task, language, files)) {
    put_file(driver.folder / file.name, file.content);
    code += file.content;
  }
  for (const SourceFile& file : files) {
    const bool is_named = contains(code, fs::path(file.name).filename().native()) || is_used_by_suite(file.name, "");
    if (is_named && !is_code_in(file, language)) put_file(driver.folder / file.name, file.content);
  }
  if (!is_list_of_calls(task)) require_only_visible(runtime, problem);
  for (const SourceFile& file : given) {
    if (find_word(code, fs::path(file.name).stem().native()).empty()) continue;
    put_file(driver.folder / "starter" / file.name, file.content);
    if (!is_file(problem.authoring.starter / file.name))
      log_warning(task.name + ": the kit holds " + file.name + ", as its visible cases use that");
  }
}

}  // namespace gavel
