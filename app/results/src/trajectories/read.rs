//! Reads stored trajectories back, a part at a time and with no file held open.

use super::{TrajectoryFormat, sqlite, text};
use outflow_building::DVec2;
use std::{collections::VecDeque, io, path::PathBuf};

/// Rows that are read at once.
pub(super) const ROWS_A_READ: usize = 4096;

/// Where someone was in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// The person, from 1.
    pub id: u32,
    /// From 0.
    pub frame: u64,
    /// Metres east and north.
    pub at: DVec2,
}

/// The rows of one file in their order, which is that of the frames. Errors name the file.
pub struct TrajectoryReader {
    path: PathBuf,
    format: TrajectoryFormat,
    /// The bytes or the rows that have been read.
    done: u64,
    rows: VecDeque<Sample>,
    is_at_end: bool,
}

impl TrajectoryReader {
    /// Reads nothing yet.
    pub fn new(path: PathBuf, format: TrajectoryFormat) -> Self {
        Self {
            path,
            format,
            done: 0,
            rows: VecDeque::new(),
            is_at_end: false,
        }
    }

    /// The next row, if there is one and it is of no later frame than this.
    pub fn next_up_to(&mut self, frame: u64) -> io::Result<Option<Sample>> {
        if self.rows.is_empty() && !self.is_at_end {
            let rows = match self.format {
                TrajectoryFormat::Txt => text::read(&self.path, &mut self.done),
                TrajectoryFormat::Sqlite => sqlite::read(&self.path, &mut self.done),
            };
            let named = |error| io::Error::other(format!("{}: {error}", self.path.display()));
            self.rows = rows.map_err(named)?.into();
            self.is_at_end = self.rows.len() < ROWS_A_READ;
        }
        let is_due = self.rows.front().is_some_and(|row| row.frame <= frame);
        Ok(is_due.then(|| self.rows.pop_front()).flatten())
    }

    /// Whether every row has been given.
    pub fn is_finished(&self) -> bool {
        self.is_at_end && self.rows.is_empty()
    }
}
