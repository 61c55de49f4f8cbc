//! Shows a stored run as it was, where this version would simulate it otherwise.

use super::{
    Manifest, StoredRun,
    files::{CROSSINGS, PEOPLE, trajectories_of},
    rows::{self, Row},
};
use crate::{Error, Input, Result, Study};
use outflow_draw::record::{RecordedPerson, Recording, Run, Trouble};
use outflow_engine::Model;
use outflow_results::text::{printable, seconds};
use std::{collections::HashMap, path::Path, sync::Arc};

const VERSION: &str = env!("CARGO_PKG_VERSION");

impl StoredRun {
    /// Whether this version made it, and so can simulate it again exactly.
    pub fn is_current(&self) -> bool {
        self.version == VERSION
    }

    /// The run of a study that `input` made from this folder's scenario. Another version's is
    /// replayed from its trajectories if it can be, and has a note that says how it is shown.
    pub fn shown(&self, study: &Study, input: &Input) -> Result<Run> {
        let mut run = study.shown(self.number);
        let fire = run
            .model
            .computed_fire()
            .map(|it| &it.provenance.fingerprint);
        if fire != self.fire.as_ref() && input.overrides.is_empty() {
            run.note =
                Some("FDS's results have changed since this was run, so it may differ.".into());
            return Ok(run);
        }
        if self.is_current() || run.seed != self.seed {
            return Ok(run);
        }
        if input.overrides.is_empty() {
            run.recording = self.recording(&run.model)?.map(Arc::new);
        }
        let stored = match self.egress_time {
            Some(_) => format!("an egress time of {}", seconds(self.egress_time)),
            None => "no egress time".into(),
        };
        let version = printable(&self.version);
        run.note = Some(match run.recording {
            Some(_) => format!(
                "Replayed from the trajectories of outflow {version}, which stored {stored}."
            ),
            None => format!(
                "Simulated again by outflow {VERSION}, and may differ: outflow {version} stored {stored}."
            ),
        });
        Ok(run)
    }

    /// None if the trajectories were not kept, or the scenario beside them has been changed.
    fn recording(&self, model: &Model) -> Result<Option<Recording>> {
        let folder = self.scenario.parent().unwrap_or(Path::new(""));
        let manifest = Manifest::read(folder)?;
        let is_unchanged = manifest.source(folder).is_ok();
        let Some(kept) = manifest
            .trajectories
            .filter(|it| is_unchanged && it.fps > 0.0)
        else {
            return Ok(None);
        };
        let own = trajectories_of(folder, self.number);
        let files = Vec::from_iter(kept.files.iter().map(|name| own.join(name)));
        let is_whole = files.len() == model.building().surfaces().len()
            && files.iter().all(|file| file.is_file())
            && [PEOPLE, CROSSINGS]
                .iter()
                .all(|it| folder.join(it).is_file());
        if !is_whole {
            return Ok(None);
        }
        let mut recording = Recording {
            files,
            format: kept.format,
            fps: kept.fps,
            people: Vec::new(),
            crossings: Vec::new(),
            remaining: 0,
            in_refuge: 0,
            egress_time: self.egress_time,
        };
        self.read_people(&folder.join(PEOPLE), model, &mut recording)?;
        self.read_crossings(&folder.join(CROSSINGS), model, &mut recording)?;
        Ok(Some(recording))
    }

    fn read_people(&self, path: &Path, model: &Model, recording: &mut Recording) -> Result {
        let setup = model.setup();
        let populations = Names::new(setup.populations.iter().map(|it| &it.name));
        let columns = [
            "run",
            "id",
            "population",
            "group",
            "radius",
            "set_off",
            "status",
            "end_x",
            "end_y",
        ];
        let mut people = Vec::new();
        rows::read(path, &columns, |row| {
            if row.whole(0)? != self.number {
                return Ok(());
            }
            let status = row.text(6);
            let person = RecordedPerson {
                population: populations.index(row, 2)? as u32,
                group: row.number(3)?.map(|group| group as u32),
                radius: number(row, 4)? as f32,
                set_off: row.number(5)?.map(|time| setup.settings.alarm + time),
                left: None,
                end: [number(row, 7)?, number(row, 8)?].into(),
                trouble: match &*status {
                    "no_route" => Some(Trouble::CutOff),
                    "incapacitated" => Some(Trouble::Fallen),
                    "stuck" => Some(Trouble::Stuck),
                    _ => None,
                },
            };
            let remains =
                person.trouble.is_some() || ["time_limit", "refuge_full"].contains(&&*status);
            recording.remaining += usize::from(remains);
            recording.in_refuge += usize::from(&*status == "refuge");
            people.push((row.whole(1)? as usize, person));
            Ok(())
        })?;
        people.sort_by_key(|person| person.0);
        if !people.iter().map(|person| person.0).eq(1..=people.len()) {
            let cause = format!("it does not have each person of run {} once", self.number);
            return Err(Error::in_file(path, cause));
        }
        recording.people = people.into_iter().map(|person| person.1).collect();
        Ok(())
    }

    fn read_crossings(&self, path: &Path, model: &Model, recording: &mut Recording) -> Result {
        let gates = Names::new(model.building().gates().iter().map(|gate| &gate.name));
        let (people, exits) = (&mut recording.people, model.setup().plan.exits.len());
        rows::read(path, &["run", "id", "line", "time"], |row| {
            if row.whole(0)? == self.number {
                let (time, gate) = (number(row, 3)?, gates.index(row, 2)?);
                let person = people.get_mut((row.whole(1)? as usize).wrapping_sub(1));
                if gate < exits {
                    person.ok_or(1_usize)?.left = Some((time, gate));
                }
                recording.crossings.push((time, gate));
            }
            Ok(())
        })?;
        recording.crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(())
    }
}

fn number(row: &Row, column: usize) -> Result<f64, usize> {
    row.number(column)?.ok_or(column)
}

/// The index of each name.
struct Names<'a>(HashMap<&'a str, usize>);

impl<'a> Names<'a> {
    fn new(names: impl Iterator<Item = &'a String>) -> Self {
        Self(names.map(|name| name.trim()).zip(0..).collect())
    }

    /// A name that looks like a formula was written with a `'` before it.
    fn index(&self, row: &Row, column: usize) -> Result<usize, usize> {
        let name = row.text(column);
        let unguarded = || self.0.get(name.strip_prefix('\'')?.trim());
        self.0.get(&*name).or_else(unguarded).copied().ok_or(column)
    }
}
