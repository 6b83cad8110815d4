//! What shows a mistake. All of it is small, however large the maze or the output.

use serde::{Deserialize, Serialize};

use super::Reason;
use crate::maze::{Cell, Grid};

/// Why an output is not accepted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    /// The most specific reason that applies.
    pub reason: Reason,
    /// What is wrong, in words that a beginner can act on. Invisible bytes are already escaped.
    pub message: String,
    /// What shows it.
    pub evidence: Evidence,
}

/// The diffs and the drawing that go with a message.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// The parts of the output that differ.
    pub diffs: Vec<Diff>,
    /// The maze with both paths.
    pub picture: Option<Box<Picture>>,
}

/// A window on one part of two outputs, round the first place where they differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diff {
    /// Which part: `path`, `steps`, `line 3`.
    pub label: String,
    /// The right text, escaped and on one line, with `…` where it is cut.
    pub expected: String,
    /// The output's text, likewise.
    pub actual: String,
}

/// A window on a maze. Its cells are counted from the top left of the whole maze, from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// The rows and columns of the whole maze.
    pub size: [usize; 2],
    /// The number that the problem gives its first row and column.
    pub origin: i32,
    /// The window's top left cell.
    pub corner: Cell,
    /// The cells in the window.
    pub window: Grid,
    /// Where the path begins, which may be outside the window.
    pub start: Cell,
    /// Where the path ends, which may be outside the window.
    pub goal: Cell,
    /// The pieces of the right path that cross the window.
    pub expected: Vec<Stroke>,
    /// The pieces of the output's path that cross the window.
    pub actual: Vec<Stroke>,
    /// Where the output goes wrong. It may be one cell outside the maze.
    pub spot: Option<Cell>,
}

/// An unbroken piece of a path. Its ends may be one cell outside the window.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stroke {
    /// The first cell.
    pub from: Cell,
    /// The letters of the moves from there.
    pub moves: String,
}
