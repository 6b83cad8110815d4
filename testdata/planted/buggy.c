/* A solver for first-shortest-path. It is right unless one of these bugs is defined:
 *
 *   ORDER "..."    other moves, or another order of them
 *   SMALL_ARRAY    room for only 12 columns
 *   SHORT_QUEUE    the queue wraps round after 6 cells
 *   BYTE_STEPS     the count is kept in a char
 *   CRASH_AT_FORK  a crash on reaching a cell with four open neighbours
 *   NO_TWO_UPS     a move up may not follow another
 */
#include <stdio.h>
#include <stdlib.h>

#ifndef ORDER
#define ORDER "DLRU"
#endif
#ifdef SMALL_ARRAY
#define WIDTH 12
#else
#define WIDTH 1001
#endif
#ifdef SHORT_QUEUE
#define QUEUE 6
#else
#define QUEUE (1001 * 1001)
#endif

static char grid[1002 * 1001], came[1002 * 1001], path[1001 * 1001];
static int queue[QUEUE];

static int down(char move) { return (move == 'D') - (move == 'U'); }
static int right(char move) { return (move == 'R') - (move == 'L'); }
static int back(int at) { return at - down(came[at]) * WIDTH - right(came[at]); }

int main(void) {
    int rows, cols, head = 0, tail = 0;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++)
            if (scanf(" %c", &grid[row * WIDTH + col]) != 1) return 1;
    if (grid[0] == '0') came[0] = 'S', tail++;
    while (head < tail) {
        int at = queue[head++ % QUEUE], open = 0;
        for (const char *move = ORDER; *move; move++) {
            int row = at / WIDTH + down(*move), col = at % WIDTH + right(*move), to = row * WIDTH + col;
            if (row < 0 || row >= rows || col < 0 || col >= cols || grid[to] != '0') continue;
            open++;
#ifdef NO_TWO_UPS
            if (*move == 'U' && came[at] == 'U') continue;
#endif
            if (!came[to]) came[to] = *move, queue[tail++ % QUEUE] = to;
        }
#ifdef CRASH_AT_FORK
        if (open == 4) abort();
#endif
    }
    int at = (rows - 1) * WIDTH + cols - 1, steps = 0;
    if (!came[at]) return puts("-1") < 0;
    for (; at; at = back(at)) path[steps++] = came[at];
    for (int step = steps; step--;) putchar(path[step]);
#ifdef BYTE_STEPS
    steps = (signed char)steps;
#endif
    printf("\n%d\n", steps);
}
