use crate::Error;
use outflow_results::Summary;
use outflow_study::{batch::InMemory, folder::Stored};
use serde_json::{Value, json};
use std::{
    fmt,
    path::{Path, PathBuf},
};

/// What a batch found. Times are seconds from the alarm.
pub struct Results(Kept);

enum Kept {
    /// With the number and the trajectory files of a stepped run that wrote some.
    Memory(InMemory, Option<(u64, Vec<PathBuf>)>),
    Folder(Stored, Vec<Option<f64>>),
}

/// The time until the last person of a run is out, in seconds. `None` is unknown: there were too
/// few runs, or incomplete ones.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EgressTime {
    /// The mean over the runs.
    pub mean: Option<f64>,
    /// Its 95% interval.
    pub mean_ci: Option<[f64; 2]>,
    /// The 95th percentile.
    pub p95: Option<f64>,
    /// Its 95% interval.
    pub p95_ci: Option<[f64; 2]>,
}

/// One of the tables of a result folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Table {
    /// A row for each run.
    Runs,
    /// A row for each person of each run.
    People,
    /// A row for each crossing of an exit, a door or a stair.
    Crossings,
    /// A row for each change of strategy, if [`Batch::decisions`](crate::Batch::decisions) asked.
    Decisions,
    /// `lifts.csv`, which a folder has only if its scenario has lifts.
    Lifts,
    /// A row for each floor and each room of each run. Not in a folder of version 0.1.
    Clearing,
    /// A row for each gauge and second, which a folder has only if its scenario has gauges.
    Gauges,
    /// A row for each value that a behaviour recorded, which a folder has only with plugins.
    Records,
}

impl Results {
    /// Opens the folder of a finished batch, of this or an earlier release. A file that was cut
    /// short or changed, or is of another batch, is refused here or when it is asked for.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let stored = Stored::open(folder.as_ref()).and_then(Stored::whole);
        let stored = stored.and_then(|it| it.check_tables().map(|()| it));
        stored.and_then(Self::stored).map_err(Error)
    }

    pub(crate) fn stored(stored: Stored) -> outflow_study::Result<Self> {
        let times = stored.egress_times()?;
        Ok(Self(Kept::Folder(stored, times)))
    }

    pub(crate) fn in_memory(batch: InMemory, traced: Option<(u64, Vec<PathBuf>)>) -> Self {
        Self(Kept::Memory(batch, traced))
    }

    fn parts(&self) -> (&Summary, &[Option<f64>]) {
        match &self.0 {
            Kept::Memory(batch, _) => (&batch.summary, &batch.egress_times),
            Kept::Folder(stored, times) => (&stored.summary, times),
        }
    }

    /// The main figures of the egress time; [`Self::summary`] has the others.
    pub fn egress_time(&self) -> EgressTime {
        let time = &self.parts().0.egress_time;
        EgressTime {
            mean: time.mean,
            mean_ci: time.mean_ci,
            p95: time.p95,
            p95_ci: time.p95_ci,
        }
    }

    /// Each run's egress time, in their order; none for a run that left someone inside.
    pub fn egress_times(&self) -> &[Option<f64>] {
        self.parts().1
    }

    /// How many runs left someone inside.
    pub fn incomplete_runs(&self) -> u64 {
        self.parts().0.incomplete_runs
    }

    /// The verdict against the available time and the tenability limits; none if there is nothing
    /// to judge, or for a pass of version 0.1 in which someone reached a refuge too late.
    pub fn passed(&self) -> Option<bool> {
        let summary = self.parts().0;
        let passed = summary.passed().map(|(passed, _)| passed);
        passed.filter(|_| !summary.overlooks_late_refuge())
    }

    /// What a reader of these results must know.
    pub fn warnings(&self) -> &[String] {
        &self.parts().0.warnings
    }

    /// All the figures, with the keys of `summary.json`.
    pub fn summary(&self) -> Value {
        json!(self.parts().0)
    }

    /// A table as the text of its CSV file. Later releases may add columns at the end.
    pub fn table(&self, table: Table) -> Result<String, Error> {
        let name = match table {
            Table::Runs => "runs.csv",
            Table::People => "people.csv",
            Table::Crossings => "crossings.csv",
            Table::Clearing => "clearing.csv",
            Table::Decisions => "decisions.csv",
            Table::Lifts => "lifts.csv",
            Table::Gauges => "gauges.csv",
            Table::Records => "records.csv",
        };
        match &self.0 {
            Kept::Memory(batch, _) => batch.table(name),
            Kept::Folder(stored, _) => stored.table(name),
        }
        .map_err(Error)
    }

    /// The trajectory files of the run with this number, from 1: each floor's, then each stair's.
    /// Fails if the batch wrote none.
    pub fn trajectories(&self, run: u64) -> Result<Vec<PathBuf>, Error> {
        match &self.0 {
            Kept::Memory(_, Some((number, files))) if *number == run => Ok(files.clone()),
            Kept::Memory(_, Some((number, _))) => Err(Error::input(format!(
                "these are the results of run {number}, not {run}"
            ))),
            Kept::Memory(..) => Err(Error::input("a batch without a folder has no trajectories")),
            Kept::Folder(stored, _) => stored.trajectories(run).map_err(Error),
        }
    }
}

impl fmt::Debug for Results {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Results").field(self.parts().0).finish()
    }
}
