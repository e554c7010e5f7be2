// Mistake: looks for the shortest answer, searching afresh for each length and copying a map at every node.
#include <ctime>
#include <iostream>
#include <map>
#include <string>
#include <utility>

using Piles = std::map<std::pair<int, int>, int>;
const int dr[] = {-1, 1, 0, 0}, dc[] = {0, 0, -1, 1};
int R, C;

bool inside(int r, int c) { return r >= 0 && r < R && c >= 0 && c < C; }

bool dfs(const Piles& piles, int r, int c, int depth, std::string& path) {
  if (piles.empty()) return true;
  for (int d = 0; d < 4 && depth > 0; d++) {
    Piles next = piles;
    int x = r + dr[d], y = c + dc[d];
    if (next.count({x, y})) continue;
    while (inside(x, y) && !next.count({x, y})) x += dr[d], y += dc[d];
    if (!inside(x, y)) continue;
    int rest = next[{x, y}] - 1;
    next.erase({x, y});
    if (rest > 0 && inside(x + dr[d], y + dc[d])) next[{x + dr[d], y + dc[d]}] += rest;
    path += "UDLR"[d];
    if (dfs(next, x, y, depth - 1, path)) return true;
    path.pop_back();
  }
  return false;
}

void solve(const Piles& piles) {
  // Gives up after ten seconds, in case nothing else stops it.
  for (int depth = 1; std::clock() < 10 * CLOCKS_PER_SEC; depth++)
    for (int r = 0; r < R; r++)
      for (int c = 0; c < C; c++) {
        std::string path;
        if (!piles.count({r, c}) && dfs(piles, r, c, depth, path)) {
          std::cout << r << "\n" << c << "\n" << path << "\n";
          return;
        }
      }
}

int main() {
  while (std::cin >> C >> R) {
    Piles piles;
    for (int r = 0; r < R; r++) {
      std::string line;
      std::cin >> line;
      for (int c = 0; c < C; c++)
        if (line[c] != '.') piles[{r, c}] = line[c] - 'a' + 1;
    }
    solve(piles);
  }
}
