"""A sample submission: it counts the cells of the path, not its moves."""
from collections import deque

MOVES: list[tuple[str, int, int]] = [("D", 1, 0), ("L", 0, -1), ("R", 0, 1), ("U", -1, 0)]


def main() -> None:
    rows, cols = map(int, input().split())
    grid: list[str] = ["".join(input().split()) for _ in range(rows)]
    queue: deque[tuple[int, int, str]] = deque([(0, 0, "")] if grid[0][0] == "0" else [])
    seen: set[tuple[int, int]] = {(0, 0)}
    while queue:
        row, col, path = queue.popleft()
        if (row, col) == (rows - 1, cols - 1):
            print(path)
            print(len(path) + 1)
            return
        for letter, down, right in MOVES:
            r, c = row + down, col + right
            if 0 <= r < rows and 0 <= c < cols and grid[r][c] == "0" and (r, c) not in seen:
                seen.add((r, c))
                queue.append((r, c, path + letter))
    print(-1)


main()
