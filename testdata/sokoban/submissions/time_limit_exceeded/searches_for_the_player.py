# Mistake: it searches the whole board for the player at every key.
n, m, s = map(int, input().split())
start = [input() for _ in range(m)]
for _ in range(s):
    board = [list(row) for row in start]
    won = False
    for key in input().split()[1]:
        x, y = [(x, y) for y in range(m) for x in range(n) if board[y][x] == "1"][0]
        dx, dy = {"u": (0, -1), "d": (0, 1), "l": (-1, 0), "r": (1, 0)}[key]
        nx, ny, bx, by = x + dx, y + dy, x + 2 * dx, y + 2 * dy
        if not (0 <= nx < n and 0 <= ny < m) or board[ny][nx] == "4":
            continue
        if board[ny][nx] == "3":
            if not (0 <= bx < n and 0 <= by < m) or board[by][bx] == "4":
                continue
            if start[by][bx] == "2":
                won = True
                break
            board[by][bx] = "3"
        board[y][x], board[ny][nx] = "0", "1"
    print("YES" if won else "NO")
