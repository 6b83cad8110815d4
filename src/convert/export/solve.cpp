// Prints the first shortest path, found by breadth-first search.
#include "maze.h"

void bad_input(const char *) { exit(1); }

int main() {
    std::string out;
    for_each_maze(read_text(stdin), [&](const Maze &maze, long number) {
        for (char32_t c : answer(maze, number, solve(maze))) {
            int more = c < 0x80 ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
            out += char(more ? (0xFF80 >> more) | c >> 6 * more : c);
            while (more--) out += char(0x80 | (c >> 6 * more & 0x3F));
        }
    });
    fwrite(out.data(), 1, out.size(), stdout);
}
