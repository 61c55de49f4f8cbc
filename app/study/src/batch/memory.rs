//! Runs and batches that write no file.

use super::{Job, Store, frame_rate};
use crate::{
    At, Error, Result, Run, Study,
    folder::files::{CLEARING, CROSSINGS, GAUGES, LIFTS, PEOPLE, RECORDED, RUNS},
};
use outflow_engine::Simulation;
use outflow_results::{
    Recorder, RunRecord, Summary, Tally, Trajectories, TrajectoryFormat, tables,
};
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

/// What a result folder would hold.
pub struct InMemory {
    /// As `summary.json`.
    pub summary: Summary,
    /// Seconds, in the order of the runs; none for a run that left someone inside.
    pub egress_times: Vec<Option<f64>>,
    tables: [(&'static str, Vec<u8>); 7],
}

/// A finished run's record, and its rows of `people.csv` and of `crossings.csv`.
type Finished = (RunRecord, Vec<u8>, Vec<u8>);

impl InMemory {
    fn new(
        study: &Study,
        all: impl IntoIterator<Item = Finished>,
        warning: Option<String>,
    ) -> Self {
        let (mut subject, mut tally) = (study.subject(), Tally::new(None));
        subject.warnings.splice(..0, warning);
        let (mut egress_times, clearing_rows) =
            (Vec::new(), tables::ClearingRows::new(&subject.model));
        let [mut runs, mut people, mut crossings, mut clearing, mut lifts] = [
            tables::RUNS_HEADER,
            tables::PEOPLE_HEADER,
            tables::CROSSINGS_HEADER,
            tables::CLEARING_HEADER,
            tables::LIFTS_HEADER,
        ]
        .map(Vec::from);
        let [mut gauges, mut recorded] =
            [tables::GAUGES_HEADER, tables::RECORDS_HEADER].map(Vec::from);
        for (record, its_people, its_crossings) in all {
            egress_times.push(record.egress_time());
            runs.extend(tables::run_row(&record));
            people.extend(its_people);
            crossings.extend(its_crossings);
            clearing.extend(clearing_rows.of(&record));
            lifts.extend(tables::lift_rows(&subject.model, &record));
            gauges.extend(record.rows.gauges.as_bytes());
            recorded.extend(record.rows.records.as_bytes());
            tally.add(record);
        }
        Self {
            summary: Summary::new(&subject, &tally),
            egress_times,
            tables: [
                (RUNS, runs),
                (PEOPLE, people),
                (CROSSINGS, crossings),
                (CLEARING, clearing),
                (LIFTS, lifts),
                (GAUGES, gauges),
                (RECORDED, recorded),
            ],
        }
    }

    /// The text of the table with this file name.
    pub fn table(&self, name: &str) -> Result<String> {
        let table = self.tables.iter().find(|table| table.0 == name);
        let absent = || Error::input(format!("a batch without a folder has no {name}"));
        String::from_utf8(table.ok_or_else(absent)?.1.clone()).map_err(Error::runtime)
    }
}

/// A run that is recorded as it is stepped.
pub struct Recording {
    /// The run, which only [`Self::step`] may advance.
    pub run: Run,
    recorder: Recorder<'static>,
    crossings: Vec<u8>,
    trajectories: Option<(Trajectories, PathBuf)>,
}

impl Recording {
    /// Records a run of the study that has not yet taken a step.
    pub fn new(study: &Study, run: Run) -> Result<Self> {
        let mut recording = Self {
            recorder: Recorder::new(&study.scenario.model, run.number, None),
            run,
            crossings: Vec::new(),
            trajectories: None,
        };
        recording.observe().map(|()| recording)
    }

    /// Before the first step, has it write trajectories into an empty folder. Gives their files.
    pub fn trace(
        &mut self,
        study: &Study,
        folder: &Path,
        format: TrajectoryFormat,
        fps: f64,
    ) -> Result<Vec<PathBuf>> {
        frame_rate(&fps.to_string()).map_err(|why| Error::input(format!("fps: {why}")))?;
        if self.run.simulation.time() > 0.0 || fs::read_dir(folder).at(folder)?.next().is_some() {
            let why = "trajectories need an empty folder, and a run that has not taken a step";
            return Err(Error::in_file(folder, why));
        }
        let model = &study.scenario.model;
        let trajectories = Trajectories::create(model, folder, format, fps).at(folder)?;
        self.trajectories = Some((trajectories, folder.into()));
        let names = format.file_names(model.building());
        Ok(names.iter().map(|name| folder.join(name)).collect())
    }

    /// Advances by one time step.
    pub fn step(&mut self) -> Result {
        // Only now is it known who was added after the last step.
        self.trace_present()?;
        self.run.step().and_then(|()| self.observe())
    }

    /// Steps to the end, and gives the results of a batch of this one run.
    pub fn finish(self, study: &Study) -> Result<InMemory> {
        Ok(InMemory::new(study, [self.end(&mut |_| Ok(()))?], None))
    }

    fn trace_present(&mut self) -> Result {
        let trace = |(it, folder): &mut (Trajectories, PathBuf)| {
            it.observe(&self.run.simulation).at(folder)
        };
        self.trajectories.as_mut().map_or(Ok(()), trace)
    }

    fn observe(&mut self) -> Result {
        (self
            .recorder
            .observe(&self.run.simulation, &mut self.crossings))
        .map_err(Error::runtime)
    }

    fn end(mut self, see: &mut dyn FnMut(&Simulation) -> Result) -> Result<Finished> {
        see(&self.run.simulation)?;
        while !self.run.simulation.is_over() {
            self.step().and_then(|()| see(&self.run.simulation))?;
        }
        self.trace_present()?;
        if let Some((trajectories, folder)) = self.trajectories {
            trajectories.finish().at(&folder)?;
        }
        let mut people = Vec::new();
        let record = self.recorder.finish(&self.run.simulation, &mut people);
        Ok((record.map_err(Error::runtime)?, people, self.crossings))
    }
}

struct Memory<'a> {
    study: &'a Study,
    runs: Mutex<BTreeMap<u64, Finished>>,
}

impl Store for Memory<'_> {
    fn add(&self, run: Run, see: &mut dyn FnMut(&Simulation) -> Result) -> Result {
        let (number, finished) = (run.number, Recording::new(self.study, run)?.end(see)?);
        (self.runs.lock().map_err(Error::runtime)?).insert(number, finished);
        Ok(())
    }

    fn egress_time(&self, run: u64) -> Option<Option<f64>> {
        Some(self.runs.lock().ok()?.get(&run)?.0.egress_time())
    }
}

impl Job<'_> {
    /// Runs the batch without a folder, and so without a report.
    pub fn run_in_memory(self) -> Result<InMemory> {
        self.options.check()?;
        if self.options.trajectories.is_some() || self.options.decisions {
            return Err(Error::input("trajectories and decisions need a folder"));
        }
        let (study, runs) = (self.study, Mutex::default());
        let memory = Memory { study, runs };
        let (_, warning) = self.simulate(&memory, 0)?;
        let runs = (memory.runs.into_inner()).unwrap_or_else(PoisonError::into_inner);
        Ok(InMemory::new(study, runs.into_values(), warning))
    }
}
