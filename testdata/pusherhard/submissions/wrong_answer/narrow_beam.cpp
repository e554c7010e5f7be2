// Mistake: runs one narrow beam search, and prints nothing if that fails.
#include <algorithm>
#include <array>
#include <iostream>
#include <set>
#include <string>
#include <vector>

const int dr[] = {-1, 1, 0, 0}, dc[] = {0, 0, -1, 1};
const size_t kWidth = 60;
int R, C;

struct State {
  std::array<std::array<short, 25>, 25> a;
  int start, r, c;
  std::string path;
  long cost;
  unsigned long long hash;
};

bool inside(int r, int c) { return r >= 0 && r < R && c >= 0 && c < C; }

// Tall piles far from the edge, and piles with few others in their row and column, are bad. A clear board costs 0.
void rate(State& s) {
  int in_row[25] = {}, in_column[25] = {};
  for (int r = 0; r < R; r++)
    for (int c = 0; c < C; c++) in_row[r] += s.a[r][c] > 0, in_column[c] += s.a[r][c] > 0;
  s.cost = 0;
  s.hash = s.r * 25 + s.c;
  for (int r = 0; r < R; r++)
    for (int c = 0; c < C; c++) {
      s.hash = s.hash * 1000003 + s.a[r][c];
      if (!s.a[r][c]) continue;
      int extra_pushes = std::min({s.a[r][c] - 1, r, c, R - 1 - r, C - 1 - c});
      s.cost += 60 * extra_pushes * (extra_pushes + 1) + 400 / (in_row[r] * in_column[c]) + 1;
    }
}

void expand(const State& s, std::vector<State>& out) {
  for (int d = 0; d < 4; d++) {
    int x = s.r + dr[d], y = s.c + dc[d];
    if (!inside(x, y) || s.a[x][y]) continue;
    while (inside(x, y) && !s.a[x][y]) x += dr[d], y += dc[d];
    if (!inside(x, y)) continue;
    State t = s;
    if (inside(x + dr[d], y + dc[d])) t.a[x + dr[d]][y + dc[d]] += s.a[x][y] - 1;
    t.a[x][y] = 0;
    t.r = x, t.c = y;
    t.path += "UDLR"[d];
    rate(t);
    out.push_back(t);
  }
}

void solve(State s) {
  std::vector<State> beam, next;
  for (s.start = 0; s.start < R * C; s.start++) {
    s.r = s.start / C, s.c = s.start % C;
    if (!s.a[s.r][s.c]) beam.push_back(s);
  }
  while (!beam.empty()) {
    next.clear();
    for (const State& t : beam) expand(t, next);
    std::vector<std::pair<long, size_t>> order;
    for (size_t i = 0; i < next.size(); i++) order.push_back({next[i].cost, i});
    std::sort(order.begin(), order.end());
    std::set<unsigned long long> seen;
    beam.clear();
    for (auto [cost, i] : order) {
      if (cost == 0) {
        std::cout << next[i].start / C << "\n" << next[i].start % C << "\n" << next[i].path << "\n";
        return;
      }
      if (beam.size() < kWidth && seen.insert(next[i].hash).second) beam.push_back(next[i]);
    }
  }
}

int main() {
  while (std::cin >> C >> R) {
    State s{};
    for (int r = 0; r < R; r++) {
      std::string line;
      std::cin >> line;
      for (int c = 0; c < C; c++) s.a[r][c] = line[c] == '.' ? 0 : line[c] - 'a' + 1;
    }
    solve(s);
  }
}
