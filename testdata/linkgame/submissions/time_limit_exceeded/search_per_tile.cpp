// Mistake: a whole search for each matching tile.
#include <cstdio>
#include <cstring>
#include <deque>

const int dx[] = {-1, 0, 1, 0}, dy[] = {0, 1, 0, -1};
int n, m, sx, sy, k, a[202][202];
bool seen[202][202][4];

struct Tip {
  int x, y, dir, turns;
};

bool links(int tx, int ty) {
  memset(seen, 0, sizeof seen);
  std::deque<Tip> q;
  for (int d = 0; d < 4; d++) q.push_back({sx, sy, d, 0});
  while (!q.empty()) {
    Tip t = q.front();
    q.pop_front();
    int x = t.x + dx[t.dir], y = t.y + dy[t.dir];
    if (t.turns > k || x < 0 || x > n + 1 || y < 0 || y > m + 1 || seen[x][y][t.dir]) continue;
    seen[x][y][t.dir] = true;
    if (x == tx && y == ty) return true;
    if (a[x][y] != 0) continue;
    q.push_front({x, y, t.dir, t.turns});
    q.push_back({x, y, (t.dir + 1) % 4, t.turns + 1});
    q.push_back({x, y, (t.dir + 3) % 4, t.turns + 1});
  }
  return false;
}

int main() {
  int s;
  scanf("%d", &s);
  while (s--) {
    memset(a, 0, sizeof a);
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++)
      for (int j = 1; j <= m; j++) scanf("%d", &a[i][j]);
    scanf("%d %d %d", &sx, &sy, &k);
    int answer = 0;
    for (int i = 1; i <= n; i++)
      for (int j = 1; j <= m; j++)
        if (a[i][j] == a[sx][sy] && (i != sx || j != sy) && links(i, j)) answer++;
    printf("%d\n", answer);
  }
}
