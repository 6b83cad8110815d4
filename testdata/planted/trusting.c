/* A right answer to the bundled maze problem that FORMAT names. It takes each statement at its word,
 * and aborts on whatever the statement rules out: another size, a missing path, more input. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define IS(name) (!strcmp(FORMAT, name))
#define MUST(truth) ((truth) ? (void)0 : abort())

static char grid[1000][1000], came[1000][1000], path[1000 * 1000 + 1], open = '0';
static int rows, cols, start[2], goal[2], steps, queue[1000 * 1000][2];
static const char *order = "DLRU";

static int down(char move) { return (move == 'D') - (move == 'U'); }
static int right(char move) { return (move == 'R') - (move == 'L'); }

static int number(void) {
    int value;
    MUST(scanf("%d", &value) == 1);
    return value;
}

static void size(int most, int square) {
    rows = number(), cols = square ? rows : number();
    MUST(rows >= 1 && rows <= most && cols >= 1 && cols <= most);
}

static void ends(int origin) {
    for (int i = 0; i < 4; i++) (i < 2 ? start : goal)[i % 2] = number() - origin;
}

static void cells(const char *fixed, int corners) {
    if (corners) goal[0] = rows - 1, goal[1] = cols - 1;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            char *cell = &grid[row][col];
            if (fixed) *cell = *fixed++;
            else MUST(scanf(" %c", cell) == 1);
            int *end = strchr("AS", *cell) ? start : strchr("BE", *cell) ? goal : NULL;
            if (end) end[0] = row, end[1] = col, *cell = open;
        }
}

/* Fills in path and steps, and tells whether there is a path. */
static int solve(void) {
    int head = 0, tail = 1;
    for (int row = 0; row < rows; row++) memset(came[row], 0, cols);
    memcpy(queue[0], start, sizeof start);
    came[start[0]][start[1]] = 'S';
    if (grid[start[0]][start[1]] != open) return 0;
    for (; head < tail; head++)
        for (const char *move = order; *move; move++) {
            int row = queue[head][0] + down(*move), col = queue[head][1] + right(*move);
            if (row < 0 || row >= rows || col < 0 || col >= cols || grid[row][col] != open || came[row][col]) continue;
            came[row][col] = *move, queue[tail][0] = row, queue[tail++][1] = col;
        }
    int row = goal[0], col = goal[1];
    if (!came[row][col]) return 0;
    char *first = path + sizeof path - 1;
    for (steps = 0; came[row][col] != 'S'; steps++)
        *--first = came[row][col], row -= down(*first), col -= right(*first);
    memmove(path, first, steps + 1);
    return 1;
}

static void route(const char *cell) {
    int row = start[0], col = start[1];
    for (int step = 0; printf(cell, row, col), step < steps; step++) row += down(path[step]), col += right(path[step]);
}

static void steps_or(const char *none) {
    if (solve()) printf("%d\n", steps);
    else MUST(none), puts(none);
}

int main(void) {
    if (IS("count-cells")) {
        open = '.', size(40, 0), cells(NULL, 1), MUST(solve()), printf("%d\n", steps + 1);
    } else if (IS("fewest-steps")) {
        size(100, 0), cells(NULL, 1), steps_or(NULL);
    } else if (IS("first-shortest-path")) {
        size(1000, 0), cells(NULL, 1), solve() ? printf("%s\n%d\n", path, steps) : puts("-1");
    } else if (IS("fixed-grid-sentinel")) {
        rows = cols = 5, ends(0), cells("0011100111010111011100000", 0), steps_or("999999");
    } else if (IS("fixed-grid-steps")) {
        rows = cols = 5, ends(0), cells("0011100011010110001100000", 0), steps_or("-1");
    } else if (IS("given-ends")) {
        open = '.', size(50, 0), ends(1), cells(NULL, 0), steps_or(NULL);
    } else if (IS("many-mazes")) {
        open = '.';
        for (int left = number(); left--;) size(200, 0), cells(NULL, 0), steps_or("oop!");
    } else if (IS("marked-ends")) {
        open = '.', order = "RULD", size(1000, 0), cells(NULL, 0);
        solve() ? printf("YES\n%d\n%s\n", steps, path) : puts("NO");
    } else if (IS("one-fixed-maze")) {
        rows = 4, cols = 6, cells("010000000100001001110000", 1), MUST(solve()), printf("%s\n%d\n", path, steps);
    } else if (IS("ones-are-open")) {
        open = '1', size(100, 0), cells(NULL, 0), ends(1), steps_or("-1");
    } else if (IS("path-letters")) {
        for (char line[64]; scanf("%63s", line) == 1; rows++) cols = strlen(line), memcpy(grid[rows], line, cols);
        MUST(rows <= 30 && cols <= 50), goal[0] = rows - 1, goal[1] = cols - 1, MUST(solve()), puts(path);
    } else if (IS("square-given-ends")) {
        size(1000, 1), cells(NULL, 0), ends(1), steps_or(NULL);
    } else if (IS("square-route")) {
        order = "URDL", size(1000, 1), cells(NULL, 1), MUST(solve()), route("%d %d\n");
    } else if (IS("steps-and-route")) {
        order = "UDLR", rows = cols = 5, cells(NULL, 1);
        if (solve()) printf("%d\n", steps), route("%d %d\n");
        else puts("-1");
    } else if (IS("unique-route")) {
        order = "RULD", rows = cols = 5, cells(NULL, 1), MUST(solve()), route("(%d, %d)\n");
    } else {
        MUST(IS("yes-or-no"));
        open = '.', size(100, 0), cells(NULL, 1), puts(solve() ? "Yes" : "No");
    }
    MUST(scanf(" %c", &open) == EOF);
}
