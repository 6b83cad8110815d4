// A textbook queue BFS, with fast input and output, that stops at the goal.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <string>
#include <vector>

int main() {
    const int dr[] = {1, 0, 0, -1}, dc[] = {0, -1, 1, 0};
    int rows, cols;
    if (std::scanf("%d %d ", &rows, &cols) != 2) return 1;
    const int stride = cols + 1, goal = (rows - 1) * stride + cols - 1;
    std::vector<char> grid(rows * stride), came(rows * stride, -1);
    if (std::fread(grid.data(), 1, grid.size(), stdin) != grid.size()) return 1;
    std::queue<std::pair<int, int>> queue;
    if (grid[0] == '0') queue.push({0, 0}), came[0] = 0;
    while (!queue.empty() && came[goal] < 0) {
        auto [row, col] = queue.front();
        queue.pop();
        for (int k = 0; k < 4; k++) {
            int r = row + dr[k], c = col + dc[k], at = r * stride + c;
            if (r < 0 || c < 0 || r >= rows || c >= cols || grid[at] != '0' || came[at] >= 0) continue;
            came[at] = k;
            queue.push({r, c});
        }
    }
    if (came[goal] < 0) return std::puts("-1"), 0;
    std::string path;
    for (int at = goal; at > 0; at -= dr[+came[at]] * stride + dc[+came[at]]) path += "DLRU"[+came[at]];
    std::reverse(path.begin(), path.end());
    std::printf("%s\n%zu\n", path.c_str(), path.size());
}
