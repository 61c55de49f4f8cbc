//! Puts runs together into the files of a result folder. A plain batch, a resumed one and a
//! merge all come through here, which is why they give the same bytes.

use super::{
    Checksum, Manifest, Stored,
    checksum::TableChecksum,
    files::{self, *},
    page,
};
use crate::{At, Error, Result, threads::try_map};
use outflow_engine::Model;
use outflow_report::pages;
use outflow_results::{Grid, RunRecord, Subject, Summary, Tally, tables};
use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, BufRead, BufReader, BufWriter, Read, Write},
    path::Path,
};

pub(crate) struct Writer<'a> {
    stage: &'a Path,
    model: &'a Model,
    manifest: Manifest,
    grid: Option<&'a Grid>,
    pub tally: Tally,
    /// The tables and the records, by name.
    files: BTreeMap<&'static str, BufWriter<File>>,
    /// How many columns `runs.csv` has.
    run_columns: usize,
    clearing: tables::ClearingRows,
    /// Metres, of the exits, doors and stairs as stored runs had them. Another version may have
    /// fitted them to the walls otherwise.
    widths: Vec<f64>,
}

impl<'a> Writer<'a> {
    /// With a grid, the results get a report.
    pub(crate) fn new(
        stage: &'a Path,
        model: &'a Model,
        manifest: Manifest,
        grid: Option<&'a Grid>,
    ) -> Result<Self> {
        fresh_folder(stage)?;
        let grid = grid.filter(|_| manifest.shard.is_none());
        let (mut files, mut run_columns) = (BTreeMap::new(), 0);
        for (name, columns) in manifest.columns().chain([(RECORDS, Vec::new())]) {
            let path = stage.join(name);
            let mut file = BufWriter::with_capacity(1 << 16, File::create(&path).at(&path)?);
            if name == RUNS {
                run_columns = columns.len();
            }
            if name != RECORDS {
                writeln!(file, "{}", columns.join(",")).at(&path)?;
            }
            files.insert(name, file);
        }
        Ok(Self {
            tally: Tally::new(grid),
            stage,
            model,
            manifest,
            grid,
            files,
            run_columns,
            clearing: tables::ClearingRows::new(model),
            widths: Vec::new(),
        })
    }

    /// Adds rows to the table with this name, if the batch has it.
    pub(crate) fn append(&mut self, name: &str, mut rows: impl Read) -> Result {
        let copied = self
            .files
            .get_mut(name)
            .map(|file| io::copy(&mut rows, file));
        copied.transpose().map(drop).at(&self.stage.join(name))
    }

    /// Adds the next run but for the rows that its record lacks. Its trajectories are under `source`.
    pub(crate) fn add(&mut self, mut record: RunRecord, source: &Path) -> Result {
        let rows = std::mem::take(&mut record.rows);
        self.append(GAUGES, rows.gauges.as_bytes())?;
        self.append(RECORDED, rows.records.as_bytes())?;
        let row = tables::run_row(&record);
        let fields = row.trim_ascii_end().split(|&byte| byte == b',');
        let row = Vec::from_iter(fields.take(self.run_columns)).join(&b',');
        self.append(RUNS, row.chain(&b"\n"[..]))?;
        self.append(CLEARING, &self.clearing.of(&record)[..])?;
        self.append(LIFTS, &tables::lift_rows(self.model, &record)[..])?;
        // The maps of a whole batch are in its report.
        let line = match self.manifest.shard {
            Some(_) => serde_json::to_string(&record),
            None => serde_json::to_string(&record.without_maps()),
        };
        self.append(RECORDS, (line.map_err(Error::runtime)? + "\n").as_bytes())?;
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

    /// Adds all the runs of a folder that has been checked.
    pub(crate) fn add_stored(&mut self, batch: &Stored) -> Result {
        let stored = &batch.summary;
        let gates = [&stored.exits, &stored.doors, &stored.stairs];
        self.widths = gates.into_iter().flatten().map(|gate| gate.width).collect();
        let is_copied = |name: &str| ![RUNS, CLEARING, LIFTS].contains(&name);
        for (name, _) in self.manifest.columns().filter(|table| is_copied(table.0)) {
            let path = batch.folder.join(name);
            let mut rows = BufReader::new(File::open(&path).at(&path)?);
            rows.skip_until(b'\n').at(&path)?;
            self.append(name, rows)?;
        }
        (batch.records()?).try_for_each(|record| self.add(record?, &batch.folder))
    }

    pub(crate) fn finish(self, mut subject: Subject, warning: Option<String>) -> Result {
        let (stage, mut manifest) = (self.stage, self.manifest);
        for (name, mut file) in self.files {
            file.flush().at(&stage.join(name))?;
        }
        let partial = manifest.shard.map(|shard| {
            let ((first, last), all) = (manifest.own_runs().into_inner(), manifest.runs);
            format!("This is only shard {shard}: runs {first} to {last} of {all}. Join the shards with `outflow merge`.")
        });
        (subject.warnings).splice(..0, partial.into_iter().chain(warning));
        let mut summary = Summary::new(&subject, &self.tally);
        summary.version.clone_from(&manifest.version);
        let gates = [&mut summary.exits, &mut summary.doors, &mut summary.stairs];
        for (gate, width) in gates.into_iter().flatten().zip(self.widths) {
            gate.width = width;
        }
        write_json(&stage.join(SUMMARY), &summary)?;
        let source = format!("{SCENARIO_HEADING}{}", subject.source);
        files::write(&stage.join(SCENARIO), source)?;
        manifest.files = Checksum::of_all(stage)?;
        let tables = try_map(&Vec::from_iter(manifest.columns()), |(name, columns)| {
            let checksum = TableChecksum::of(&stage.join(name), columns)?.0;
            Ok((name.to_string(), checksum))
        })?;
        manifest.tables = tables.into_iter().collect();
        let sizes =
            [PEOPLE, CROSSINGS, DECISIONS].map(|name| Some(manifest.files.get(name)?.bytes));
        manifest.table_bytes = (manifest.shard).map(|_| sizes.into_iter().flatten().collect());
        if let Some(grid) = self.grid {
            let page = pages::report(&subject, &summary, &self.tally, grid);
            let page = page::with_maps(&page, &self.tally.maps_as_text());
            files::write(&stage.join(REPORT), page::signed(&page))?;
        }
        write_json(&stage.join(MANIFEST), &manifest)
    }
}
