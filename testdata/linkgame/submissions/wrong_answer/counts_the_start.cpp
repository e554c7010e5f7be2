// Mistake: the queried tile counts when a line comes back to it.
#include <cstdio>
#include <cstring>
#include <deque>

const int dx[] = {-1, 0, 1, 0}, dy[] = {0, 1, 0, -1};
int a[202][202];
bool seen[202][202][4], counted[202][202];

struct Tip {
  int x, y, dir, turns;
};

int main() {
  int s, n, m, sx, sy, k;
  scanf("%d", &s);
  while (s--) {
    memset(a, 0, sizeof a);
    memset(seen, 0, sizeof seen);
    memset(counted, 0, sizeof counted);
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++)
      for (int j = 1; j <= m; j++) scanf("%d", &a[i][j]);
    scanf("%d %d %d", &sx, &sy, &k);
    std::deque<Tip> q;
    for (int d = 0; d < 4; d++) q.push_back({sx, sy, d, 0});
    int answer = 0;
    while (!q.empty()) {
      Tip t = q.front();
      q.pop_front();
      int x = t.x + dx[t.dir], y = t.y + dy[t.dir];
      if (t.turns > k || x < 0 || x > n + 1 || y < 0 || y > m + 1 || seen[x][y][t.dir]) continue;
      seen[x][y][t.dir] = true;
      if (a[x][y] != 0) {
        if (a[x][y] == a[sx][sy] && !counted[x][y]) answer++;
        counted[x][y] = true;
        continue;
      }
      q.push_front({x, y, t.dir, t.turns});
      q.push_back({x, y, (t.dir + 1) % 4, t.turns + 1});
      q.push_back({x, y, (t.dir + 3) % 4, t.turns + 1});
    }
    printf("%d\n", answer);
  }
}
