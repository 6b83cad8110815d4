// A sample submission: it fills its path from index 1 but prints from index 0, a NUL byte.
#include <stdio.h>

char grid[1000][1001], path[1000002];
int away[1002][1002], queue[1000000][2];
const int down[] = {1, 0, 0, -1}, right[] = {0, -1, 1, 0};

int main(void) {
    int rows, cols, head = 0, tail = 0, steps = 0;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++)
            if (scanf(" %c", &grid[row][col]) != 1) return 1;

    if (grid[rows - 1][cols - 1] == '0') away[rows][cols] = 1, queue[0][0] = rows, queue[0][1] = cols, tail = 1;
    for (; head < tail; head++)
        for (int move = 0; move < 4; move++) {
            int row = queue[head][0], col = queue[head][1], r = row + down[move], c = col + right[move];
            if (r < 1 || c < 1 || r > rows || c > cols || grid[r - 1][c - 1] != '0' || away[r][c]) continue;
            away[r][c] = away[row][col] + 1, queue[tail][0] = r, queue[tail++][1] = c;
        }
    if (!away[1][1]) return puts("-1"), 0;

    for (int row = 1, col = 1, move; away[row][col] > 1; row += down[move], col += right[move]) {
        for (move = 0; away[row + down[move]][col + right[move]] != away[row][col] - 1;) move++;
        path[++steps] = "DLRU"[move];
    }
    for (int at = 0; at <= steps; at++) putchar(path[at]);
    printf("\n%d\n", steps);
}
