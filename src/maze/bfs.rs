//! The breadth-first reference, which floods 64 cells at a time.
//!
//! The grid is cut into tiles of one `u64` each, and a level of the search visits only the tiles
//! that hold frontier. The flood starts at the goal. Walking from the start, and taking the first
//! letter that gets closer, then gives the first shortest path.
//!
//! Neighbours' distances differ by exactly one, so the walk needs them only modulo 4. The low bit
//! is a cell's colour on a chessboard, which leaves one bit to store.

use super::{Cell, Maze, Move, Order, Path, Search};

/// The first shortest path under `order`, if there is one.
pub fn solve(maze: &Maze, order: Order) -> Option<Path> {
    flood(maze).first_path(maze.start, order)
}

/// Whether `path`, a shortest path of the maze, is the only one.
pub fn has_one_shortest_path(maze: &Maze, path: &Path) -> bool {
    // Every shortest path lies between the first under an order and the first under its reverse.
    let (flood, order) = (flood(maze), Order::default());
    [order, order.reversed()].iter().all(|&order| flood.first_path(maze.start, order).as_ref() == Some(path))
}

/// Like [`solve`], counting the cells reached.
pub(super) fn search(maze: &Maze, order: Order) -> Search {
    let flood = flood(maze);
    Search { path: flood.first_path(maze.start, order), visits: flood.cells_reached() }
}

/// Floods with square tiles, unless the maze is so thin that they would be mostly empty.
fn flood(maze: &Maze) -> Box<dyn Distances> {
    match maze.grid.size() {
        [..4, (9..)] => Box::new(Flood::<32>::new(maze)),
        [(9..), ..4] => Box::new(Flood::<2>::new(maze)),
        _ => Box::new(Flood::<8>::new(maze)),
    }
}

/// A finished flood, whatever the shape of its tiles.
trait Distances {
    fn first_path(&self, start: Cell, order: Order) -> Option<Path>;
    fn cells_reached(&self) -> u64;
}

/// 64 cells in reading order, one bit each.
#[derive(Clone, Copy)]
struct Tile {
    /// Open cells that the flood has not yet spread from.
    waiting: u64,
    /// The cells reached, by [`plane`] of their distance.
    reached: [u64; 2],
}

#[inline]
fn plane(distance: usize) -> usize {
    distance >> 1 & 1
}

/// A flood over tiles that are `WIDTH` cells wide.
struct Flood<const WIDTH: usize> {
    tiles: Vec<Tile>,
    /// Tiles in a row. Its last column is always wall, so that no move wraps round.
    stride: usize,
    /// The start's distance from the goal.
    steps: Option<usize>,
}

impl<const WIDTH: usize> Flood<WIDTH> {
    const HEIGHT: usize = 64 / WIDTH;
    const TOP: u64 = (1 << WIDTH) - 1;
    const LEFT: u64 = u64::MAX / Self::TOP;
    const RIGHT: u64 = Self::LEFT << (WIDTH - 1);
    /// The cells with the colour of the top left one: odd rows are even rows inverted.
    const WHITE: u64 = 0x5555_5555_5555_5555 ^ (u64::MAX / (Self::TOP + 2)) << WIDTH;

    fn new(maze: &Maze) -> Self {
        let grid = &maze.grid;
        let stride = grid.cols() / WIDTH + 1;
        let mut tiles = Vec::with_capacity(grid.rows().div_ceil(Self::HEIGHT) * stride);
        let mut runs = [0; 32];
        let runs = &mut runs[..Self::HEIGHT];
        for top in (0..grid.rows()).step_by(Self::HEIGHT) {
            for left in (0..stride * WIDTH).step_by(64) {
                runs.iter_mut().zip(top..).for_each(|(run, row)| *run = grid.run(row, left));
                tiles.extend((0..(stride - left / WIDTH).min(64 / WIDTH)).map(|tile| {
                    let rows = runs.iter().rev().map(|run| run >> (tile * WIDTH) & Self::TOP);
                    Tile { waiting: rows.fold(0, |cells, row| cells << WIDTH | row), reached: [0; 2] }
                }));
            }
        }
        let mut flood = Self { tiles, stride, steps: None };
        if maze.has_open_ends() {
            flood.steps = flood.spread(maze.goal, maze.start);
        }
        flood
    }

    /// A cell's tile and its bit there. For one just outside the grid, that is a wall or no tile.
    #[inline]
    fn locate(&self, cell: Cell) -> (usize, u64) {
        let (row, col) = (cell.row as isize, cell.col as isize);
        let tile = (row >> Self::HEIGHT.ilog2()) * self.stride as isize + (col >> WIDTH.ilog2());
        (tile as usize, 1 << (row as usize % Self::HEIGHT * WIDTH + col as usize % WIDTH))
    }

    /// Floods level by level until `to` is reached, and gives its distance.
    fn spread(&mut self, from: Cell, to: Cell) -> Option<usize> {
        let ((first, source), (last, target)) = (self.locate(from), self.locate(to));
        let (tiles, stride) = (&mut self.tiles[..], self.stride);
        let mut colour = if source & Self::WHITE == 0 { !Self::WHITE } else { Self::WHITE };
        let (mut level, mut next) = (vec![first], Vec::new());
        let mut distance = 0;
        tiles[first].reached[0] = source;
        while (tiles[last].reached[0] | tiles[last].reached[1]) & target == 0 {
            let (now, then) = (plane(distance), plane(distance + 1));
            for &at in &level {
                let tile = &mut tiles[at];
                let front = tile.waiting & tile.reached[now] & colour;
                tile.waiting ^= front;
                let mut reach = |at: usize, cells: u64| {
                    if let Some(tile) = tiles.get_mut(at)
                        && cells & tile.waiting != 0
                    {
                        if tile.waiting & tile.reached[then] & !colour == 0 {
                            next.push(at);
                        }
                        tile.reached[then] |= cells & tile.waiting;
                    }
                };
                let sideways = (front & !Self::LEFT) >> 1 | (front & !Self::RIGHT) << 1;
                reach(at, sideways | front >> WIDTH | front << WIDTH);
                reach(at.wrapping_sub(1), (front & Self::LEFT) << (WIDTH - 1));
                reach(at + 1, (front & Self::RIGHT) >> (WIDTH - 1));
                reach(at.wrapping_sub(stride), front << (64 - WIDTH));
                reach(at + stride, front >> (64 - WIDTH));
            }
            if next.is_empty() {
                return None;
            }
            std::mem::swap(&mut level, &mut next);
            next.clear();
            (distance, colour) = (distance + 1, !colour);
        }
        Some(distance)
    }
}

impl<const WIDTH: usize> Distances for Flood<WIDTH> {
    fn first_path(&self, start: Cell, order: Order) -> Option<Path> {
        let moves = order.moves().map(|direction: Move| (direction, direction.delta()));
        let mut cell = start;
        let walk = (0..self.steps?).rev().map(|distance| {
            let neighbours = moves.map(|(direction, (down, right))| {
                (direction, Cell { row: cell.row + down, col: cell.col + right })
            });
            let closer = neighbours.into_iter().find(|&(_, neighbour)| {
                let (at, bit) = self.locate(neighbour);
                self.tiles.get(at).is_some_and(|tile| tile.reached[plane(distance)] & bit != 0)
            });
            let (direction, neighbour) = closer.expect("the flood came from some neighbour");
            cell = neighbour;
            direction
        });
        Some(walk.collect())
    }

    fn cells_reached(&self) -> u64 {
        self.tiles.iter().map(|tile| u64::from((tile.reached[0] | tile.reached[1]).count_ones())).sum()
    }
}
