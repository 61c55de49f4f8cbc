//! Puts runs together into the files of a result folder. A plain batch, a resumed one and a
//! merge all come through here, which is why they give the same bytes.

use super::{
    files::{self, *},
    manifest::Manifest,
};
use crate::{At, Error, Result};
use outflow_report::pages;
use outflow_results::{Grid, RunRecord, Subject, Summary, Tally, tables};
use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Seek, Write},
    path::{Path, PathBuf},
};

pub(crate) struct Writer<'a> {
    stage: &'a Path,
    manifest: Manifest,
    grid: Option<&'a Grid>,
    tally: Tally,
    runs: Table,
    pub people: Table,
    pub crossings: Table,
    pub decisions: Option<Table>,
    records: Option<Table>,
}

impl<'a> Writer<'a> {
    /// With a grid, the results get a report.
    pub(crate) fn new(stage: &'a Path, manifest: Manifest, grid: Option<&'a Grid>) -> Result<Self> {
        fresh_folder(stage)?;
        let table = |name, header| Table::create(stage.join(name), header);
        let grid = grid.filter(|_| manifest.shard.is_none());
        Ok(Self {
            runs: table(RUNS, tables::RUNS_HEADER)?,
            people: table(PEOPLE, tables::PEOPLE_HEADER)?,
            crossings: table(CROSSINGS, tables::CROSSINGS_HEADER)?,
            decisions: manifest
                .decisions
                .then(|| table(DECISIONS, tables::DECISIONS_HEADER))
                .transpose()?,
            records: manifest.shard.map(|_| table(RECORDS, "")).transpose()?,
            tally: Tally::new(grid),
            stage,
            manifest,
            grid,
        })
    }

    /// Adds the next run, whose trajectories are under `source`.
    pub(crate) fn add(&mut self, record: RunRecord, source: &Path) -> Result {
        self.runs.append(tables::run_row(&record).as_slice())?;
        if let Some(records) = &mut self.records {
            let line = serde_json::to_string(&record).map_err(Error::runtime)? + "\n";
            records.append(line.as_bytes())?;
        }
        if let Some(trajectories) = &self.manifest.trajectories {
            let [from, to] =
                [source, self.stage].map(|folder| trajectories_of(folder, record.run()));
            fs::create_dir_all(&to).at(&to)?;
            for name in &trajectories.files {
                let (from, to) = (from.join(name), to.join(name));
                fs::hard_link(&from, &to)
                    .or_else(|_| fs::copy(&from, &to).map(drop))
                    .at(&from)?;
            }
        }
        self.tally.add(record);
        Ok(())
    }

    pub(crate) fn finish(mut self, mut subject: Subject, warning: Option<String>) -> Result {
        self.runs.finish()?;
        self.records.map(Table::finish).transpose()?;
        let mut table_bytes = vec![self.people.finish()?, self.crossings.finish()?];
        table_bytes.extend(self.decisions.map(Table::finish).transpose()?);
        self.manifest.table_bytes = self.manifest.shard.map(|_| table_bytes);
        let partial = self.manifest.shard.map(|shard| {
            let ((first, last), all) = (self.manifest.own_runs().into_inner(), self.manifest.runs);
            format!("This is only shard {shard}: runs {first} to {last} of {all}. Join the shards with `outflow merge`.")
        });
        subject
            .warnings
            .splice(..0, partial.into_iter().chain(warning));
        let summary = Summary::new(&subject, &self.tally);
        files::write(
            &self.stage.join(SCENARIO),
            format!("{SCENARIO_HEADING}{}", subject.source),
        )?;
        if let Some(grid) = self.grid {
            let page = pages::report(&subject, &summary, &self.tally, grid);
            files::write(&self.stage.join(REPORT), page)?;
        }
        write_json(&self.stage.join(MANIFEST), &self.manifest)?;
        write_json(&self.stage.join(SUMMARY), &summary)
    }
}

pub(crate) struct Table {
    path: PathBuf,
    file: BufWriter<File>,
}

impl Table {
    fn create(path: PathBuf, header: &str) -> Result<Self> {
        let mut table = Self {
            file: BufWriter::with_capacity(1 << 16, File::create(&path).at(&path)?),
            path,
        };
        table.append(header.as_bytes())?;
        Ok(table)
    }

    pub(crate) fn append(&mut self, mut rows: impl Read) -> Result {
        io::copy(&mut rows, &mut self.file).map(drop).at(&self.path)
    }

    /// The size of the file.
    fn finish(mut self) -> Result<u64> {
        self.file
            .flush()
            .and_then(|()| self.file.stream_position())
            .at(&self.path)
    }
}
