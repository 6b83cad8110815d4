// A sample submission: breadth-first search, trying moves in the order D, L, R, U.
#include <algorithm>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
    int rows, cols;
    cin >> rows >> cols;
    vector<string> grid(rows, string(cols, 0));
    for (string &line : grid)
        for (char &cell : line) cin >> cell;

    const string letters = "DLRU";
    const int down[] = {1, 0, 0, -1}, right[] = {0, -1, 1, 0};
    vector<vector<int>> came(rows, vector<int>(cols, -1));
    queue<pair<int, int>> open;
    if (grid[0][0] == '0') open.push({0, 0}), came[0][0] = 4;
    for (; !open.empty(); open.pop()) {
        auto [row, col] = open.front();
        for (int move = 0; move < 4; move++) {
            int r = row + down[move], c = col + right[move];
            if (r < 0 || c < 0 || r >= rows || c >= cols || grid[r][c] != '0' || came[r][c] >= 0) continue;
            came[r][c] = move;
            open.push({r, c});
        }
    }

    int row = rows - 1, col = cols - 1;
    if (came[row][col] < 0) return cout << "-1\n", 0;
    string path;
    for (int move; (move = came[row][col]) != 4; row -= down[move], col -= right[move]) path += letters[move];
    reverse(path.begin(), path.end());
    cout << path << "\n" << path.size() << "\n";
}
