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

impl Tile {
    /// The cells that the flood reached at `distance` and has yet to spread from.
    #[inline]
    fn front(&self, distance: usize) -> u64 {
        self.waiting & self.reached[plane(distance)]
    }

    #[inline]
    fn all_reached(&self) -> u64 {
        self.reached[0] | self.reached[1]
    }
}

#[inline]
fn plane(distance: usize) -> usize {
    distance >> 1 & 1
}

/// What a move does to the bits of a tile.
struct Shift {
    /// The cells from which it leaves the tile.
    edge: u64,
    /// How far it rotates the bit of any other cell.
    inside: u32,
    /// How far it rotates the bit of a cell on the edge.
    across: u32,
    /// Where the tile beyond the edge is.
    tiles: isize,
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

    /// A cell's tile, and its bit there.
    fn locate(&self, cell: Cell) -> (usize, u64) {
        let (row, col) = (cell.row as usize, cell.col as usize);
        (row / Self::HEIGHT * self.stride + col / WIDTH, 1 << (row % Self::HEIGHT * WIDTH + col % WIDTH))
    }

    #[inline]
    fn shift(&self, direction: Move) -> Shift {
        let (width, stride) = (WIDTH as u32, self.stride as isize);
        let (edge, inside, across, tiles) = match direction {
            Move::Up => (Self::TOP, 64 - width, 64 - width, -stride),
            Move::Down => (Self::TOP << (64 - WIDTH), width, width, stride),
            Move::Left => (Self::LEFT, 63, width - 1, -1),
            Move::Right => (Self::RIGHT, 1, 65 - width, 1),
        };
        Shift { edge, inside, across, tiles }
    }

    /// The neighbours of some cells within their own tile.
    #[inline]
    fn beside(cells: u64) -> u64 {
        (cells & !Self::LEFT) >> 1 | (cells & !Self::RIGHT) << 1 | cells >> WIDTH | cells << WIDTH
    }

    /// The waiting cells of a tile, which may lie outside the grid.
    #[inline]
    fn waiting(&self, at: usize) -> u64 {
        self.tiles.get(at).map_or(0, |tile| tile.waiting)
    }

    /// Floods level by level until `to` is reached, and gives its distance.
    fn spread(&mut self, from: Cell, to: Cell) -> Option<usize> {
        let ((first, source), (last, target)) = (self.locate(from), self.locate(to));
        let (mut level, mut crossings) = (vec![first], Vec::new());
        let (mut count, mut distance) = (1, 0);
        self.tiles[first].reached[0] = source;
        while self.tiles[last].all_reached() & target == 0 {
            if crossings.len() < 5 * count {
                crossings.resize(10 * count, (0, 0));
                level.resize(crossings.len(), 0);
            }
            let crossed;
            (count, crossed) = self.advance(&mut level[..count], distance, &mut crossings);
            distance += 1;
            for &(at, cells) in &crossings[..crossed] {
                let tile = &mut self.tiles[at];
                // A tile joins the next level with the first cells that it gains.
                level[count] = at;
                count += usize::from(tile.front(distance) == 0);
                tile.reached[plane(distance)] |= cells;
            }
            match count {
                0 => return None,
                1 => (level[0], distance) = self.race(level[0], distance, last),
                _ => {}
            }
        }
        Some(distance)
    }

    /// Moves the frontier one step within each tile of a level, and lists what crosses to other tiles.
    /// Gives how many tiles stay in the level, at its start, and how many crossings there are.
    ///
    /// Which tiles gain cells is too irregular to predict, so this does not branch on it.
    #[inline]
    fn advance(
        &mut self,
        level: &mut [usize],
        distance: usize,
        crossings: &mut [(usize, u64)],
    ) -> (usize, usize) {
        let shifts = Move::ALL.map(|direction| self.shift(direction));
        let (mut kept, mut crossed) = (0, 0);
        for index in 0..level.len() {
            let at = level[index];
            let tile = &mut self.tiles[at];
            let front = tile.front(distance);
            tile.waiting ^= front;
            let next = Self::beside(front) & tile.waiting;
            tile.reached[plane(distance + 1)] |= next;
            level[kept] = at;
            kept += usize::from(next != 0);
            let slots: &mut [_; 4] =
                crossings[crossed..].first_chunk_mut().expect("there is room for four a tile");
            let mut used = 0;
            for shift in &shifts {
                let beyond = at.wrapping_add_signed(shift.tiles);
                let cells = (front & shift.edge).rotate_left(shift.across) & self.waiting(beyond);
                slots[used] = (beyond, cells);
                used += usize::from(cells != 0);
            }
            crossed += used;
        }
        (kept, crossed)
    }

    /// Follows a frontier for as long as it lies in one tile, other than `last`, and gives its tile and
    /// distance by then. A corridor is one level for each cell, so this keeps the frontier in a register.
    #[inline(never)]
    fn race(&mut self, mut at: usize, mut distance: usize, last: usize) -> (usize, usize) {
        let shifts = Move::ALL.map(|direction| self.shift(direction));
        let mut front = self.tiles[at].front(distance);
        while at != last {
            let doors = shifts.each_ref().map(|shift| {
                self.waiting(at.wrapping_add_signed(shift.tiles)).rotate_right(shift.across) & shift.edge
            });
            let any_door = doors.iter().fold(0, |any, door| any | door);
            let tile = &mut self.tiles[at];
            let mut ahead = tile.waiting ^ front;
            let mut next = Self::beside(front) & ahead;
            while front & any_door == 0 && next != 0 {
                (front, distance) = (next, distance + 1);
                tile.reached[plane(distance)] |= front;
                ahead ^= front;
                next = Self::beside(front) & ahead;
            }
            let mut exits = shifts.iter().zip(doors).filter(|(_, door)| front & door != 0);
            let (0, Some((shift, door)), None) = (next, exits.next(), exits.next()) else {
                tile.waiting = ahead | front;
                break;
            };
            tile.waiting = ahead;
            (at, distance) = (at.wrapping_add_signed(shift.tiles), distance + 1);
            front = (front & door).rotate_left(shift.across);
            self.tiles[at].reached[plane(distance)] |= front;
        }
        (at, distance)
    }
}

impl<const WIDTH: usize> Distances for Flood<WIDTH> {
    fn first_path(&self, start: Cell, order: Order) -> Option<Path> {
        let moves = order.moves().map(|direction| (direction, self.shift(direction)));
        let (mut at, mut cell) = self.locate(start);
        let walk = (0..self.steps?).rev().map(|distance| {
            let here = self.tiles[at].reached[plane(distance)];
            for (direction, shift) in &moves {
                if cell & shift.edge == 0 {
                    if cell.rotate_left(shift.inside) & here != 0 {
                        cell = cell.rotate_left(shift.inside);
                        return *direction;
                    }
                } else if let Some(tile) = self.tiles.get(at.wrapping_add_signed(shift.tiles))
                    && cell.rotate_left(shift.across) & tile.reached[plane(distance)] != 0
                {
                    (at, cell) = (at.wrapping_add_signed(shift.tiles), cell.rotate_left(shift.across));
                    return *direction;
                }
            }
            unreachable!("the flood came from some neighbour")
        });
        Some(walk.collect())
    }

    fn cells_reached(&self) -> u64 {
        self.tiles.iter().map(|tile| u64::from(tile.all_reached().count_ones())).sum()
    }
}
