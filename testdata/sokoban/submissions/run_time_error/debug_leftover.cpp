// Mistake: what is left of a debugging dump still prints a blank line for each row, after every key.
#include <cstdio>

int n, m, s, start_x, start_y, box_x, box_y, target_x, target_y;
char board[100][101], keys[10001];

bool is_free(int x, int y) { return x >= 0 && x < n && y >= 0 && y < m && board[y][x] != '4'; }

int main() {
  scanf("%d %d %d", &n, &m, &s);
  for (int y = 0; y < m; y++) {
    scanf("%100s", board[y]);
    for (int x = 0; x < n; x++) {
      if (board[y][x] == '1') start_x = x, start_y = y;
      if (board[y][x] == '2') target_x = x, target_y = y;
      if (board[y][x] == '3') box_x = x, box_y = y;
    }
  }
  while (s--) {
    int t, x = start_x, y = start_y, bx = box_x, by = box_y;
    scanf("%d %10000s", &t, keys);
    for (int i = 0; i < t && (bx != target_x || by != target_y); i++) {
      int dx = (keys[i] == 'r') - (keys[i] == 'l'), dy = (keys[i] == 'd') - (keys[i] == 'u');
      if (!is_free(x + dx, y + dy)) continue;
      if (x + dx == bx && y + dy == by) {
        if (!is_free(bx + dx, by + dy)) continue;
        bx += dx, by += dy;
      }
      x += dx, y += dy;
      for (int row = 0; row < m; row++) putchar('\n');
    }
    puts(bx == target_x && by == target_y ? "YES" : "NO");
  }
}
