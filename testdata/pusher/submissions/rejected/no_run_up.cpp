// Mistake: pushes piles that touch the pusher. That also lets the search tree explode, so it gives up after 5 s.
#include <cstdio>
#include <ctime>
#include <string>

const int dr[] = {-1, 1, 0, 0}, dc[] = {0, 0, -1, 1};
int R, C, a[25][25];
std::string path;
long nodes;
bool late;

bool inside(int r, int c) { return r >= 0 && r < R && c >= 0 && c < C; }

bool dfs(int r, int c, int left) {
  if (left == 0) return true;
  if (++nodes % 65536 == 0) late = clock() > 5 * CLOCKS_PER_SEC;
  if (late) return false;
  for (int d = 0; d < 4; d++) {
    int x = r + dr[d], y = c + dc[d];
    while (inside(x, y) && !a[x][y]) x += dr[d], y += dc[d];
    if (!inside(x, y)) continue;
    int h = a[x][y], nx = x + dr[d], ny = y + dc[d];
    bool stays = inside(nx, ny);
    a[x][y] = 0;
    if (stays) a[nx][ny] += h - 1;
    path += "UDLR"[d];
    if (dfs(x, y, left - (stays ? 1 : h))) return true;
    path.pop_back();
    if (stays) a[nx][ny] -= h - 1;
    a[x][y] = h;
  }
  return false;
}

void solve(int total) {
  path.clear();
  for (int r = 0; r < R; r++)
    for (int c = 0; c < C; c++)
      if (!a[r][c] && dfs(r, c, total)) {
        printf("%d\n%d\n%s\n", r, c, path.c_str());
        return;
      }
}

int main() {
  while (scanf("%d %d", &C, &R) == 2) {
    int total = 0;
    for (int r = 0; r < R; r++)
      for (int c = 0; c < C; c++) {
        char ch;
        if (scanf(" %c", &ch) != 1) return 0;
        a[r][c] = ch == '.' ? 0 : ch - 'a' + 1;
        total += a[r][c];
      }
    solve(total);
  }
}
