// Reading, solving and printing this problem's mazes.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

using Text = std::u32string;

// Literal text, or else the name of a field.
struct Piece {
    std::string field;
    Text text;
};
using Template = std::vector<Piece>;

#include "settings.h"

// Each program says what a bad input means for it.
[[noreturn]] void bad_input(const char *why);

inline Text read_text(FILE *file) {
    std::string bytes;
    char block[1 << 16];
    for (size_t count; (count = fread(block, 1, sizeof block, file)) > 0;) bytes.append(block, count);
    Text text;
    text.reserve(bytes.size());
    for (size_t at = 0; at < bytes.size();) {
        unsigned char first = bytes[at++];
        int more = first < 0xC2 ? 0 : first < 0xE0 ? 1 : first < 0xF0 ? 2 : 3;
        char32_t c = first < 0x80 ? first : more ? first & (0x3F >> more) : 0xFFFD;
        for (; more && (bytes[at] & 0xC0) == 0x80; more--) c = c << 6 | (bytes[at++] & 0x3F);
        text += more ? 0xFFFD : c;
    }
    return text;
}

inline bool has(const Text &set, char32_t c) { return set.find(c) != Text::npos; }
inline bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
inline bool is_space(char32_t c) {
    if (c < 0x80) return c == ' ' || (c >= '\t' && c <= '\r');
    return (c >= 0x2000 && c <= 0x200A) || has(U"\x85\xA0\x1680\x2028\x2029\x202F\x205F\x3000", c);
}
inline bool is_cell(char32_t c) { return has(OPEN, c) || has(WALL, c) || has(START, c) || has(GOAL, c); }
inline bool is_gap(char32_t c) { return is_space(c) || has(U",;\xFF0C", c) || has(SEPARATOR, c); }

// A place in a text.
struct Cursor {
    const Text &text;
    size_t at = 0;

    char32_t peek() const { return text[at]; }
    template <class Test> void skip(Test test) {
        while (at < text.size() && test(text[at])) at++;
    }
    template <class Test> bool is_at_end(Test test) const {
        return std::all_of(text.begin() + at, text.end(), test);
    }
    // Moves past the characters of `literal`. What `ignored` picks does not count, on either side.
    template <class Test> bool take(const Text &literal, Test ignored) {
        for (char32_t c : literal) {
            if (ignored(c)) continue;
            skip(ignored);
            if (at == text.size() || text[at++] != c) return false;
        }
        return true;
    }
    // Moves past a number with no sign and no leading zero. Gives -1 if none comes next.
    template <class Test> long number(Test ignored) {
        skip(ignored);
        size_t from = at;
        skip(is_digit);
        if (at == from || at - from > 9 || (text[from] == '0' && at - from > 1)) return -1;
        return std::stol(std::string(text.begin() + from, text.begin() + at));
    }
};

struct Maze {
    long rows = 0, cols = 0;
    std::vector<char> open;
    // Cells are numbered row by row.
    long start = 0, goal = 0;

    // The open cell that a move leads to, or -1.
    long step(long cell, char32_t move) const {
        long row = cell / cols + (move == 'D') - (move == 'U'), col = cell % cols + (move == 'R') - (move == 'L');
        return row >= 0 && row < rows && col >= 0 && col < cols && open[row * cols + col] ? row * cols + col : -1;
    }

    // The moves from each cell to the goal, or -1.
    std::vector<int> distances() const {
        std::vector<int> distance(open.size(), -1), queue;
        if (open[goal]) distance[goal] = 0, queue.push_back(goal);
        for (size_t at = 0; at < queue.size(); at++) {
            for (char32_t move : ORDER) {
                long next = step(queue[at], move);
                if (next >= 0 && distance[next] < 0) distance[next] = distance[queue[at]] + 1, queue.push_back(next);
            }
        }
        return distance;
    }
};

struct Solution {
    bool exists = false, is_unique = true;
    // The first shortest path.
    Text path;
};

inline Solution solve(const Maze &maze) {
    std::vector<int> distance = maze.distances();
    Solution solution;
    solution.exists = distance[maze.start] >= 0;
    for (long cell = maze.start; solution.exists && cell != maze.goal;) {
        Text closer;
        for (char32_t move : ORDER) {
            long next = maze.step(cell, move);
            if (next >= 0 && distance[next] == distance[cell] - 1) closer += move;
        }
        solution.is_unique &= closer.size() == 1;
        solution.path += closer[0];
        cell = maze.step(cell, closer[0]);
    }
    return solution;
}

// Reads `rows` lines of cells or, if that is 0, all the lines before `end`.
inline Maze read_grid(Cursor &in, long rows, long cols, size_t end) {
    Maze maze;
    long start = -1, goal = -1;
    while (in.at < end && (rows == 0 || maze.rows < rows)) {
        size_t before = maze.open.size();
        for (; in.at < end && in.peek() != '\n'; in.at++) {
            char32_t c = in.peek();
            if (!is_cell(c) && is_gap(c)) continue;
            if (!is_cell(c)) bad_input("a stray symbol in the grid");
            if ((has(START, c) && start >= 0) || (has(GOAL, c) && goal >= 0)) bad_input("a second marker");
            if (has(START, c)) start = maze.open.size();
            if (has(GOAL, c)) goal = maze.open.size();
            maze.open.push_back(!has(WALL, c));
        }
        in.at += in.at < end;
        long length = maze.open.size() - before;
        if (length == 0) continue;
        if (cols != 0 && length != cols) bad_input("a row of the wrong length");
        cols = length, maze.rows++;
    }
    if (maze.rows == 0 || maze.rows < rows) bad_input("too few rows");
    if ((!START.empty() && start < 0) || (!GOAL.empty() && goal < 0)) bad_input("a missing marker");
    maze.cols = cols, maze.start = std::max(start, 0L), maze.goal = goal < 0 ? maze.rows * cols - 1 : goal;
    return maze;
}

// Where a grid of unknown height ends: before as many last lines as the format has after it.
inline size_t grid_end(const Text &text) {
    size_t end = text.size();
    for (int line = 0; line < LINES_AFTER_GRID; line++) {
        while (end > 0 && is_gap(text[end - 1])) end--;
        while (end > 0 && text[end - 1] != '\n') end--;
    }
    return end;
}

// Reads one maze. False at the size of zero that closes a file.
inline bool read_maze(Cursor &in, Maze &maze) {
    long rows = 0, cols = 0, ends[4] = {-1, -1, -1, -1};
    const char *end_fields[4] = {"start_row", "start_col", "goal_row", "goal_col"};
    if (!REPEAT.empty() && MIN_SIZE == MAX_SIZE) rows = MIN_SIZE[0], cols = MIN_SIZE[1];
    if (!GRID.empty()) {
        Cursor fixed{GRID};
        maze = read_grid(fixed, 0, 0, GRID.size());
    }
    for (const Piece &piece : INPUT) {
        if (piece.field.empty()) {
            if (!in.take(piece.text, is_gap)) bad_input("text that does not fit the format");
        } else if (piece.field == "grid") {
            size_t from = in.at;
            bool is_line_start = from == 0 || in.text[from - 1] == '\n';
            if (!is_line_start) in.skip([](char32_t c) { return c != '\n' && is_gap(c); });
            maze = read_grid(in, rows, cols, rows ? in.text.size() : grid_end(in.text));
        } else {
            long value = in.number(is_gap);
            bool is_size = piece.field == "rows" || piece.field == "cols" || piece.field == "size";
            if (is_size && value == 0 && REPEAT == "zeros") return false;
            if (value < (is_size ? 1 : ORIGIN)) bad_input("a number that is missing or too small");
            if (is_size && piece.field != "cols") rows = value;
            if (is_size && piece.field != "rows") cols = value;
            for (int i = 0; i < 4; i++) ends[i] = piece.field == end_fields[i] ? value - ORIGIN : ends[i];
        }
    }
    for (int i = 0; i < 4; i++) {
        if (ends[i] >= (i % 2 ? maze.cols : maze.rows)) bad_input("an end outside the grid");
    }
    if (ends[0] >= 0) maze.start = ends[0] * maze.cols + ends[1];
    if (ends[2] >= 0) maze.goal = ends[2] * maze.cols + ends[3];
    return true;
}

// Calls `visit(maze, number)` on each maze of an input.
template <class Visit> void for_each_maze(const Text &input, Visit visit) {
    Cursor in{input};
    long count = REPEAT.empty() ? 1 : REPEAT == "count" ? in.number(is_gap) : 1L << 40;
    if (count < 1) bad_input("no number of mazes");
    for (long number = 1; number <= count; number++) {
        Maze maze;
        if (REPEAT == "eof" && number > 1 && in.is_at_end(is_gap)) break;
        if (!read_maze(in, maze)) {
            in.skip([](char32_t c) { return c != '\n'; });
            in.skip([](char32_t c) { return c == '0' || is_gap(c); });
            break;
        }
        visit(maze, number);
    }
    if (!in.is_at_end(is_gap)) bad_input("text after the last maze");
}

inline void push_number(Text &out, long number) {
    for (char digit : std::to_string(number)) out += digit;
}

inline void push_cell(Text &out, const Maze &maze, long cell) {
    for (const Piece &piece : CELL) {
        if (piece.field.empty()) out += piece.text;
        else push_number(out, ORIGIN + (piece.field == "row" ? cell / maze.cols : cell % maze.cols));
    }
}

inline Text answer(const Maze &maze, long number, const Solution &solution) {
    Text out;
    for (const Piece &piece : solution.exists ? OUTPUT : UNREACHABLE) {
        if (piece.field.empty()) out += piece.text;
        if (piece.field == "path") out += solution.path;
        if (piece.field == "case") push_number(out, number);
        if (piece.field == "steps") push_number(out, solution.path.size());
        if (piece.field == "cells") push_number(out, solution.path.size() + 1);
        if (piece.field != "route") continue;
        long cell = maze.start;
        push_cell(out, maze, cell);
        for (char32_t move : solution.path) out += '\n', push_cell(out, maze, cell = maze.step(cell, move));
    }
    if (out.empty() || out.back() != '\n') out += '\n';
    return out;
}
