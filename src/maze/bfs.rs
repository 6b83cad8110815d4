//! The breadth-first reference.

use std::collections::VecDeque;

use super::{Maze, Move, Order, Path};

/// The first shortest path under `order`, if there is one.
pub fn solve(maze: &Maze, order: Order) -> Option<Path> {
    let grid = &maze.grid;
    let mut came: Vec<Option<Move>> = vec![None; grid.rows() * grid.cols()];
    let mut queue = VecDeque::from_iter(grid.is_open(maze.start).then_some(maze.start));
    while let Some(mut cell) = queue.pop_front() {
        if cell == maze.goal {
            let mut path = Path::new();
            while let Some(direction) = came[grid.index(cell)?] {
                path.push(direction);
                cell = cell.step(direction.opposite());
            }
            path.reverse();
            return Some(path);
        }
        for direction in order.moves() {
            let next = cell.step(direction);
            if next != maze.start && grid.is_open(next) && came[grid.index(next)?].is_none() {
                came[grid.index(next)?] = Some(direction);
                queue.push_back(next);
            }
        }
    }
    None
}
