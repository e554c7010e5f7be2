#include "runner/program/source/harness.hpp"

#include <algorithm>
#include <ranges>

#include "runner/base/locations.hpp"
#include "runner/base/text.hpp"
#include "runner/program/source/java_names.hpp"
#include "runner/program/source/outline.hpp"
#include "runner/program/source/python_names.hpp"

namespace gavel {
namespace {

using Names = std::set<std::string>;

bool is_code_for(const SourceFile& file, const Language& language) {
  const std::string name = to_lower(file.name);
  return language.names_its_file(file.name) || language.names_its_file(name) ||
         (is_python(&language) && name.ends_with(".py")) || (is_c_family(&language) && is_header_name(name));
}

bool has_file_named(const std::vector<SourceFile>& files, const fs::path& name) {
  return std::ranges::any_of(files, [&](const SourceFile& file) {
    return fs::path(file.name).filename() == name.filename() || *fs::path(file.name).begin() == name.stem();
  });
}

// Rust's `mod stack;`, or JavaScript's "./stack".
Names local_modules(const Code& code, bool is_rust) {
  Names names;
  std::string_view before;
  for (const Token& token : code.tokens()) {
    if (is_rust && before == "mod" && token.is_word()) names.emplace(token.text);
    if (!is_rust && token.kind == Token::Kind::literal && token.inside().starts_with("./"))
      names.insert(split(token.inside(), '/')[1]);
    before = token.text;
  }
  names.erase("");
  return names;
}

// Python's may be its library's.
Names files_used_by(const Code& code, const Language& language) {
  if (is_c_family(&language)) {
    std::vector<std::string> includes = outline(code, &language).includes;
    std::erase_if(includes, [&](const std::string& name) { return !contains(code.text, '"' + name + '"'); });
    return {includes.begin(), includes.end()};
  }
  Names modules;
  if (is_python(&language)) modules = python_imports(code);
  if (language.names_its_file("x.rs")) modules = local_modules(code, true);
  if (language.names_its_file("x.js")) modules = local_modules(code, false);
  Names files;
  for (const std::string& module : modules)
    files.insert(contains(module, ".") ? module : module + (is_python(&language) ? ".py" : language.extensions[0]));
  return files;
}

bool names_library(const fs::path& file) { return file.extension() == ".py" && is_python_library(file.stem()); }

// A script has no main function, so it is known by its name, or by its import of the solution.
bool holds_main_program(const SourceFile& file, const Code& code, const Names& lacks, const Language& language) {
  if (is_header_name(file.name)) return false;
  if (std::ranges::count(language.entry, to_lower(fs::path(file.name).filename().native())) > 0) return true;
  if (!language.is_script()) return outline(code, &language).can_start && !outline({}, &language).can_start;
  return !std::ranges::all_of(lacks, names_library);
}

// Wherever it is followed by `next`, if that is given.
void rename_word(SourceFile& file, const std::string& word, const std::string& to, std::string_view next = {}) {
  const std::vector<Token> tokens = tokenize(file.content, kCSyntax);
  std::string text;
  std::size_t copied = 0;
  for (Tokens rest = tokens; !rest.empty(); rest = rest.subspan(1)) {
    if (next.empty() ? rest[0].text != word : !begins_with(rest, {word, next})) continue;
    text.append(file.content, copied, rest[0].offset - copied).append(to);
    copied = rest[0].end();
  }
  file.content = text + file.content.substr(copied);
}

struct Package {
  std::string name;
  std::size_t begin = 0;
  std::size_t end = 0;
};

Package package_of(const SourceFile& file) {
  const std::vector<Token> tokens = tokenize(file.content, kCSyntax);
  const auto keyword = std::ranges::find(tokens, "package", &Token::text);
  const auto end = std::ranges::find(keyword, tokens.end(), ";", &Token::text);
  if (end == tokens.end()) return {};
  Package package{.begin = keyword->offset, .end = end->end()};
  for (const Token& part : Tokens(keyword + 1, end)) {
    if (part.kind != Token::Kind::literal) package.name += part.text;
  }
  return package;
}

class Fitter {
 public:
  Fitter(Source& solution, std::vector<SourceFile>& theirs, const Language& language)
      : solution_(solution),
        theirs_(theirs),
        language_(language),
        is_suite_(!solution.framework.empty()),
        harness_(read_harness(theirs, language, is_suite_)) {
    for (SourceFile& file : solution.files) {
      if (solution.files.size() > 1 && !is_code_for(file, language)) continue;
      file.content = decode_source(file.content, solution.encoding);
      own_.push_back(&file);
    }
  }

  bool fit() {
    if (harness_.start.empty() || own_.empty()) return false;
    const std::vector<SourceFile> before = solution_.files;
    if (is_c_family(&language_)) {
      point_includes();
    } else {
      if (is_python(&language_)) restore_python_package();
      name_module();
    }
    for (SourceFile* file : own_) {
      drop_main(*file);
      if (file->name == harness_.start) file->name = "own_" + fs::path(file->name).filename().native();
    }
    if (language_.entry_is_class) join_package();
    solution_.entry = language_.entry_is_class ? harness_.main_class : harness_.start;
    if (language_.counts_as("python3") && (is_suite_ || takes_from_module())) quieten_imports();
    note_changes(before);
    return true;
  }

 private:
  void note_changes(const std::vector<SourceFile>& before) {
    for (std::size_t index = 0; index < before.size(); ++index) {
      const SourceFile& was = before[index];
      const SourceFile& now = solution_.files[index];
      if (now.name != was.name) solution_.notes.push_back(was.name + " is given to the harness as " + now.name);
      if (now.content != was.content)
        solution_.notes.push_back(was.name + " is fitted to the harness: its main program or its package is changed");
    }
  }

  Names offers(const SourceFile& file) const {
    Names names = offered_names(read_code(file.content, &language_), &language_);
    std::erase_if(names, [&](const std::string& name) { return !harness_.needs.contains(name); });
    return names;
  }

  SourceFile& likeliest(bool header) const {
    return **std::ranges::max_element(own_, {}, [&](const SourceFile* file) {
      return std::tuple(!offers(*file).empty(), is_header_name(file->name) == header, offers(*file).size(),
                        file->name == solution_.entry);
    });
  }

  SourceFile* named_like(const fs::path& wanted) const {
    const auto found = std::ranges::find_if(own_, [&](const SourceFile* file) {
      return to_lower(fs::path(file->name).filename().native()) == to_lower(wanted.filename().native());
    });
    return found == own_.end() ? nullptr : *found;
  }

  void point_includes() {
    for (const std::string& wanted : harness_.lacks) {
      SourceFile* file = named_like(wanted);
      if (file == nullptr && harness_.lacks.size() > 1) continue;
      if (file == nullptr) file = &likeliest(is_header_name(wanted));
      // An included source must not be compiled a second time by itself.
      if (!is_header_name(file->name)) {
        file->name = fs::path(wanted).filename().native() + ".inc";
        file->content = replace_all(file->content, "#include \"" + wanted + '"', "");
      }
      for (SourceFile& user : theirs_)
        user.content = replace_all(user.content, '"' + wanted + '"', '"' + file->name + '"');
    }
  }

  void name_module() {
    std::vector<std::string> open;
    for (const std::string& wanted : harness_.lacks) {
      SourceFile* file = named_like(wanted);
      if (file != nullptr && !solution_.has(wanted)) file->name = wanted;
      if (file == nullptr && !names_library(wanted) && !has_file_named(solution_.files, wanted)) open.push_back(wanted);
    }
    SourceFile& file = likeliest(false);
    // The teacher's module may be called "queue".
    for (const std::string& wanted : harness_.lacks) {
      const std::string stem = fs::path(wanted).stem();
      if (open.empty() && stem.size() > 3 && !solution_.has(wanted) && contains(to_lower(file.name), stem))
        open.push_back(wanted);
    }
    if (!open.empty() && !harness_.lacks.contains(file.name)) file.name = open.front();
  }

  // The files of a package, if nothing else was handed in, come without their folder.
  void restore_python_package() {
    for (const std::string& wanted : harness_.lacks) {
      const std::string package = fs::path(wanted).stem();
      const auto imports_from_it = [&](const SourceFile& user) {
        return contains(user.content, "from " + package + ".") || contains(user.content, "import " + package + ".");
      };
      if (names_library(wanted) || has_file_named(solution_.files, wanted) ||
          std::ranges::none_of(theirs_, imports_from_it))
        continue;
      for (SourceFile* file : own_) file->name = package + "/" + file->name;
      return;
    }
  }

  // Otherwise the harness means to run the script.
  bool takes_from_module() const {
    return std::ranges::any_of(theirs_, [&](const SourceFile& user) {
      return !std::ranges::all_of(own_, [&](const SourceFile* file) {
        const std::string module = fs::path(file->name).stem();
        return !contains(user.content, "from " + module) && !contains(user.content, module + ".") &&
               !contains(user.content, module + " as ") && offers(*file).empty();
      });
    });
  }

  void quieten_imports() {
    std::string names = harness_.start;
    std::vector<SourceFile*> files = own_;
    std::ranges::iter_swap(files.begin(), std::ranges::find(files, &likeliest(false)));
    for (const SourceFile* file : files) {
      if (std::ranges::count(theirs_, file->name, &SourceFile::name) == 0) names += "\n" + file->name;
    }
    if (!is_suite_)
      solution_.notes.emplace_back(
          "imported by the harness without input or output, passing over a statement that fails");
    solution_.entry = "gavel_harness.py";
    theirs_.push_back({solution_.entry, read_file(data_folder() / "language" / solution_.entry, mib(1))});
    theirs_.push_back({"gavel_harness.txt", names});
  }

  void drop_main(SourceFile& file) const {
    if (is_c_family(&language_) || is_go(&language_)) rename_word(file, "main", "own_main", "(");
    if (!language_.entry_is_class || is_suite_) return;
    const std::string main_class = split(harness_.main_class, '.').back();
    rename_word(file, main_class, "Own" + main_class);
  }

  bool is_known_package(const std::string& name) const {
    return !name.empty() && std::ranges::any_of(theirs_, [&](const SourceFile& file) {
      return is_code_for(file, language_) &&
             (contains(file.content, "import " + name + ".") || contains(file.content, "import static " + name + ".") ||
              package_of(file).name == name);
    });
  }

  // A harness without a package moves into the solution's, but a suite's cases must keep their names. Otherwise the
  // solution's classes move into the harness's, unless that knows their own.
  void join_package() {
    const SourceFile& start = *std::ranges::find(theirs_, harness_.start, &SourceFile::name);
    const std::string wanted = package_of(start).name;
    const std::string home = package_of(likeliest(false)).name;
    const auto is_at_home = [&](const SourceFile* file) {
      return offers(*file).empty() || package_of(*file).name == home;
    };
    if (!is_suite_ && wanted.empty() && !home.empty() && std::ranges::all_of(own_, is_at_home)) {
      for (SourceFile& file : theirs_) {
        if (is_code_for(file, language_) && package_of(file).name.empty())
          file.content = "package " + home + "; " + decode_source(file.content, solution_.encoding);
      }
      harness_.main_class = home + "." + harness_.main_class;
      return;
    }
    Names left;
    for (SourceFile* file : own_) {
      const Package package = package_of(*file);
      if (package.name == wanted || is_known_package(package.name)) continue;
      left.insert(package.name);
      blank(file->content, package.begin, package.end);
      if (!wanted.empty()) file->content.insert(package.begin, "package " + wanted + "; ");
    }
    left.erase("");
    for (SourceFile* file : own_) {
      for (const std::string& name : left) {
        const std::string import = "import " + name + ".";
        for (std::size_t at = 0; (at = file->content.find(import, at)) != import.npos; ++at)
          blank(file->content, at, std::min(file->content.find(';', at), file->content.size()) + 1);
        file->content = replace_all(file->content, "import static " + name + ".", "import static " + wanted + ".");
      }
    }
  }

  Source& solution_;
  std::vector<SourceFile>& theirs_;
  const Language& language_;
  bool is_suite_;
  Harness harness_;
  std::vector<SourceFile*> own_;
};

}  // namespace

Harness read_harness(const std::vector<SourceFile>& files, const Language& language, bool is_suite) {
  Harness harness;
  Names defined{"main", "Main"};
  for (const SourceFile& file : files) {
    if (!is_code_for(file, language)) continue;
    const Code code = read_code(file.content, &language);
    harness.needs.merge(words_of(code.bare));
    if (is_python(&language)) defined.merge(python_definitions(code));
    for (Definition& definition : definitions(is_python(&language) ? Code() : code)) defined.insert(definition.name);
    Names lacks = files_used_by(code, language);
    std::erase_if(lacks, [&](const std::string& name) { return has_file_named(files, name); });
    const bool outranked = !harness.start.empty() && to_lower(fs::path(file.name).stem().native()) != "main";
    if (is_suite) {
      if (harness.start.empty() || (subject_of_test(file.name) && !subject_of_test(harness.start)))
        harness.start = file.name;
    } else if (!outranked && holds_main_program(file, code, lacks, language)) {
      harness.start = file.name;
      if (language.entry_is_class) harness.main_class = scan_java(file.content).main_class;
    }
    harness.lacks.merge(lacks);
  }
  if (!is_suite && language.entry_is_class && harness.main_class.empty()) harness.start.clear();
  for (const std::string& name : defined) harness.needs.erase(name);
  return harness;
}

bool fit_to_harness(Source& solution, std::vector<SourceFile>& theirs, const Language& language) {
  return Fitter(solution, theirs, language).fit();
}

std::optional<std::string> subject_of_test(const fs::path& file) {
  const std::string stem = file.stem();
  const std::string lower = to_lower(stem);
  if (lower == "test" || lower == "tests") return "";
  // run_tests.py only starts a suite, and Contest.java is no test.
  for (const std::string_view end : {"_test", "_Test", "_unittest", "Test", "Tests"}) {
    if (stem.ends_with(end)) return lower.substr(0, lower.size() - end.size());
  }
  if (lower.starts_with("test_")) return lower.substr(5);
  const bool is_camel_case = stem.size() > 4 && stem.starts_with("Test") && stem[4] != lower[4];
  return is_camel_case ? std::optional(lower.substr(4)) : std::nullopt;
}

}  // namespace gavel
