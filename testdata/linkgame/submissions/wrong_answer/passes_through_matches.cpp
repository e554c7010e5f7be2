// Mistake: a matching tile does not stop the line.
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

const int dx[] = {-1, 1, 0, 0}, dy[] = {0, 0, -1, 1};

int main() {
  ios::sync_with_stdio(false);
  int s;
  cin >> s;
  while (s--) {
    int n, m, sx, sy, k;
    cin >> n >> m;
    vector<vector<int>> a(n + 2, vector<int>(m + 2)), rays(n + 2, vector<int>(m + 2, -1));
    for (int i = 1; i <= n; i++)
      for (int j = 1; j <= m; j++) cin >> a[i][j];
    cin >> sx >> sy >> k;
    int answer = 0;
    queue<pair<int, int>> q;
    q.push({sx, sy});
    rays[sx][sy] = 0;
    while (!q.empty()) {
      auto [cx, cy] = q.front();
      q.pop();
      if (rays[cx][cy] > k) break;
      for (int d = 0; d < 4; d++) {
        for (int x = cx + dx[d], y = cy + dy[d]; x >= 0 && x <= n + 1 && y >= 0 && y <= m + 1; x += dx[d], y += dy[d]) {
          if (a[x][y] == 0 && rays[x][y] >= 0 && rays[x][y] <= rays[cx][cy]) break;
          if (rays[x][y] < 0) {
            rays[x][y] = rays[cx][cy] + 1;
            if (a[x][y] == 0) q.push({x, y});
            if (a[x][y] == a[sx][sy]) answer++;
          }
          if (a[x][y] != 0 && a[x][y] != a[sx][sy]) break;
        }
      }
    }
    cout << answer << endl;
  }
}
