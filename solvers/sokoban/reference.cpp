#include "solvers/sokoban/reference.hpp"

#include "checker/sokoban/rules.hpp"

namespace gavel::sokoban {

std::string solve(std::string_view text) {
  const Input input = parse(text);
  std::string answer;
  for (const std::string& keys : input.plays) answer += wins(input.board, keys) ? "YES\n" : "NO\n";
  return answer;
}

}  // namespace gavel::sokoban
