"""A sample submission: it tries R before D, so it finds a shortest path but not always the first."""
from collections import deque

MOVES: list[tuple[str, int, int]] = [("R", 0, 1), ("D", 1, 0), ("L", 0, -1), ("U", -1, 0)]


def main() -> None:
    rows, cols = map(int, input().split())
    grid: list[str] = ["".join(input().split()) for _ in range(rows)]
    queue: deque[tuple[int, int, str]] = deque([(0, 0, "")] if grid[0][0] == "0" else [])
    seen: set[tuple[int, int]] = {(0, 0)}
    while queue:
        row, col, path = queue.popleft()
        if (row, col) == (rows - 1, cols - 1):
            print(path)
            print(len(path))
            return
        for letter, down, right in MOVES:
            r, c = row + down, col + right
            if 0 <= r < rows and 0 <= c < cols and grid[r][c] == "0" and (r, c) not in seen:
                seen.add((r, c))
                queue.append((r, c, path + letter))
    print(-1)


main()
