#include "runner/engine/kit_doubts.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "runner/base/text.hpp"
#include "runner/base/unicode.hpp"
#include "runner/program/source/outline.hpp"

namespace gavel {
namespace {

// Any other piece runs whether or not a case names it.
bool only_defines_name(const KeptPiece& piece, const Language& language) {
  static const RE2 in_python(R"(^(@|def\b|async\b|class\b|\w+\s*[:=]))");
  if (piece.name.empty() || piece.name == "static" || is_hook(piece.name, piece.text)) return false;
  return is_python(&language) ? RE2::PartialMatch(piece.text, in_python) : !piece.text.starts_with('#');
}

bool is_named_by_another(const std::string& name, const KeptPiece& piece, const std::vector<KeptPiece>& pieces) {
  return std::ranges::any_of(
      pieces, [&](const KeptPiece& other) { return &other != &piece && !find_word(other.text, name).empty(); });
}

// All that is not certain to serve the visible cases alone.
std::vector<const KeptPiece*> shared_pieces(const std::vector<KeptPiece>& pieces, std::set<std::string> words,
                                            const Language& language) {
  std::vector<const KeptPiece*> shared;
  const auto is_next = [&](const KeptPiece& piece) {
    static const RE2 import(R"(^(import|from|#\s*include)\b)");
    if (piece.is_visible || RE2::PartialMatch(piece.text, import) || std::ranges::count(shared, &piece) > 0)
      return false;
    return words.contains(piece.name) || !only_defines_name(piece, language) ||
           !is_named_by_another(piece.name, piece, pieces);
  };
  for (auto next = pieces.begin(); (next = std::ranges::find_if(pieces, is_next)) != pieces.end();) {
    shared.push_back(&*next);
    words.merge(words_of(next->text));
  }
  return shared;
}

bool tells_something(const Token& token) {
  static const RE2 commonplace(R"([01]|[\s./]*|__main__|module|session|class|function|utf-8)");
  if (token.kind != Token::Kind::number && token.kind != Token::Kind::literal) return false;
  return !RE2::FullMatch(std::string(token.kind == Token::Kind::number ? token.text : token.inside()), commonplace);
}

}  // namespace

bool is_hook(const std::string& name, std::string_view text) {
  const std::string lower = to_lower(name);
  return lower.starts_with("setup") || lower.starts_with("teardown") || contains(text, "@Before") ||
         contains(text, "@After") || contains(text, "autouse");
}

std::string doubtful_value(const std::vector<KeptPiece>& pieces, const std::set<std::string>& hidden_words,
                           const Language& language) {
  std::set<std::string_view> shown;
  for (const KeptPiece& piece : pieces) {
    if (!piece.is_visible) continue;
    for (const Token& token : tokenize(piece.text, syntax_of(&language))) shown.insert(token.text);
  }
  for (const KeptPiece* piece : shared_pieces(pieces, hidden_words, language)) {
    const std::vector<Token> tokens = tokenize(piece->text, syntax_of(&language));
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const std::string text(tokens[at].text);
      const bool is_set_for_hidden = at + 1 < tokens.size() && tokens[at + 1].text == "=" &&
                                     is_hook(piece->name, piece->text) && hidden_words.contains(text) &&
                                     !is_named_by_another(text, *piece, pieces);
      if (is_set_for_hidden || (tells_something(tokens[at]) && !shown.contains(text)))
        return excerpt(text, 40) + " in " + piece->file;
    }
  }
  return {};
}

}  // namespace gavel
