//! Verdicts, and the reasons for a wrong answer.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

/// What became of a run, or of a whole submission. Shown and stored as its code: `AC`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Verdict {
    /// The answer is right.
    #[serde(rename = "AC")]
    Accepted,
    /// The answer is wrong.
    #[serde(rename = "WA")]
    WrongAnswer,
    /// The program ran too long.
    #[serde(rename = "TLE")]
    TimeLimit,
    /// The program used too much memory.
    #[serde(rename = "MLE")]
    MemoryLimit,
    /// The program printed too much.
    #[serde(rename = "OLE")]
    OutputLimit,
    /// The program crashed.
    #[serde(rename = "RE")]
    RuntimeError,
    /// The program does not compile.
    #[serde(rename = "CE")]
    CompileError,
    /// No program was found.
    #[serde(rename = "NS")]
    NoSource,
    /// The judge or the problem is at fault, so there is no score.
    #[serde(rename = "JE")]
    JudgeError,
}

impl Verdict {
    /// The verdict in words.
    pub fn words(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong answer",
            Self::TimeLimit => "time limit exceeded",
            Self::MemoryLimit => "memory limit exceeded",
            Self::OutputLimit => "output limit exceeded",
            Self::RuntimeError => "run-time error",
            Self::CompileError => "compile error",
            Self::NoSource => "no source found",
            Self::JudgeError => "judge error",
        }
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// Why an answer is wrong. Shown and stored in kebab case: `tie-break`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// A shortest path, but not the first.
    TieBreak,
    /// A legal path that is too long.
    NotShortest,
    /// The path enters a wall.
    HitsWall,
    /// The path leaves the grid.
    LeavesGrid,
    /// The route jumps between cells that are not neighbours.
    NotAdjacent,
    /// The path stops somewhere other than the goal, or begins somewhere other than the start.
    WrongEnd,
    /// Right when read from the goal to the start.
    Reversed,
    /// Right with rows and columns swapped.
    Transposed,
    /// Right when counted from the other origin.
    WrongOrigin,
    /// The count is one too high, the rest being right.
    CountsCells,
    /// Another wrong count, or one that disagrees with its own path.
    WrongSteps,
    /// Denies a path that exists.
    FalseUnreachable,
    /// Gives a path where none exists.
    MissedUnreachable,
    /// Right but for unprintable bytes.
    InvisibleBytes,
    /// Holds the right answer among prompts or debug lines.
    ExtraOutput,
    /// Nothing was printed.
    NoOutput,
    /// Does not fit the format.
    Malformed,
    /// Differs at a token, in a problem that is not a maze.
    Different,
}

impl Reason {
    /// The kind of mistake in a few words, which give nothing of a secret case away.
    pub fn words(self) -> &'static str {
        match self {
            Self::TieBreak => "right length, wrong tie-break",
            Self::NotShortest => "a legal path, but not the shortest",
            Self::HitsWall => "the path goes through a wall",
            Self::LeavesGrid => "the path leaves the grid",
            Self::NotAdjacent => "the path jumps between cells",
            Self::WrongEnd => "the path does not join the start to the goal",
            Self::Reversed => "the path is printed backwards",
            Self::Transposed => "rows and columns are swapped",
            Self::WrongOrigin => "rows and columns are counted from the wrong number",
            Self::CountsCells => "the count is one too high",
            Self::WrongSteps => "the count is wrong",
            Self::FalseUnreachable => "says there is no path when there is one",
            Self::MissedUnreachable => "gives a path when there is none",
            Self::InvisibleBytes => "right but for invisible bytes",
            Self::ExtraOutput => "right but for extra output",
            Self::NoOutput => "prints nothing",
            Self::Malformed => "the output does not fit the format",
            Self::Different => "the output differs",
        }
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
