// The data is a source file. Its tokens are all of it but the spaces, each where it says that it is.

#include "runner/program/source/lexer.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "runner/base/text.hpp"
#include "runner/program/source/include_prefix.hpp"

namespace gavel {
namespace {

void check_tokens(std::string_view source, const Syntax& syntax) {
  std::size_t done = 0;
  for (Lexer lexer(source, syntax); const std::optional<Token> token = lexer.next();) {
    assert(done <= token->offset && trim(source.substr(done, token->offset - done)).empty());
    assert(!token->text.empty() && token->text == source.substr(token->offset, token->text.size()));
    assert(std::cmp_equal(token->line - 1, std::ranges::count(source.substr(0, token->offset), '\n')));
    assert(token->kind != Token::Kind::literal || token->inside().size() + 2 <= token->text.size());
    done = token->end();
  }
  assert(trim(source.substr(done)).empty());
}

}  // namespace
}  // namespace gavel

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace gavel;
  for (const Syntax& syntax : {kCSyntax, kPythonSyntax, kPlainText}) check_tokens({data, size}, syntax);
  // A prefix that is put in front of nothing is its own longest prefix.
  for (const std::string& prefix : header_prefixes({data, size})) assert(header_prefixes(prefix).back() == prefix);
  return 0;
}
