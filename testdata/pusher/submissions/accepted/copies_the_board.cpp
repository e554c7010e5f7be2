// Copies the board and scans it at every node. Tries starts column by column, and moves clockwise.
#include <iostream>
#include <string>
#include <vector>

using Grid = std::vector<std::vector<int>>;
const int dr[] = {-1, 0, 1, 0}, dc[] = {0, 1, 0, -1};
int R, C;
std::string answer;

bool inside(int r, int c) { return r >= 0 && r < R && c >= 0 && c < C; }

bool dfs(const Grid& g, int r, int c, const std::string& path) {
  int left = 0;
  for (const auto& row : g)
    for (int h : row) left += h;
  if (left == 0) {
    answer = path;
    return true;
  }
  for (int d = 0; d < 4; d++) {
    int x = r, y = c, steps = 0;
    do x += dr[d], y += dc[d], steps++;
    while (inside(x, y) && g[x][y] == 0);
    if (!inside(x, y) || steps == 1) continue;
    Grid next = g;
    if (inside(x + dr[d], y + dc[d])) next[x + dr[d]][y + dc[d]] += g[x][y] - 1;
    next[x][y] = 0;
    if (dfs(next, x, y, path + "URDL"[d])) return true;
  }
  return false;
}

int main() {
  while (std::cin >> C >> R) {
    Grid g(R);
    for (auto& row : g) {
      std::string line;
      std::cin >> line;
      for (char ch : line) row.push_back(ch == '.' ? 0 : ch - 'a' + 1);
    }
    for (int i = 0; i < R * C; i++) {
      if (g[i % R][i / R] == 0 && dfs(g, i % R, i / R, "")) {
        std::cout << i % R << "\n" << i / R << "\n" << answer << "\n";
        break;
      }
    }
  }
}
