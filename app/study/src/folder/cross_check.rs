//! Holds the files of a folder without checksums against each other. Each says some of what the
//! others do, so a cut, edited or foreign one shows. The rules are those of version 0.1.0.

use super::{
    Stored,
    checksum::changed,
    files::{self, *},
    rows,
};
use crate::{Error, Result};
use outflow_results::{Sample, Subject, Summary, Tally, TrajectoryReader};
use serde_json::json;
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

/// Seconds by which a time in a table may be rounded.
const ROUNDING: f64 = 0.000_51;

/// What the rows of one run add up to.
#[derive(Clone, Copy, Default)]
struct Sums {
    rows: u64,
    /// Of the ids.
    ids: u64,
    /// Those with an egress time, and the last of those.
    out: u64,
    last: f64,
    /// Those who crossed an exit, the sum of their ids, and of the seconds at which they did.
    crossed: (u64, u64, f64),
    /// Whether someone crossed before the alarm, and so has no egress time.
    left_early: bool,
}

fn disagrees(batch: &Stored, name: &str, other: &str, run: u64) -> Error {
    let why = format!(
        "its run {run} is not that of {other}; it was cut short or changed, or is of another batch"
    );
    Error::in_file(&batch.folder.join(name), why)
}

/// The scenario's own table, for the little that the checks need of it.
fn scenario(batch: &Stored) -> Option<toml::Table> {
    batch.manifest.source(&batch.folder).ok()?.parse().ok()
}

pub(super) fn tables(batch: &Stored) -> Result {
    let (times, path) = (batch.egress_times()?, batch.folder.join(PEOPLE));
    if !path.exists() {
        return Ok(());
    }
    let mut people = BTreeMap::<u64, Sums>::new();
    let mut total = 0.0;
    rows::read(
        &path,
        &["run", "id", "egress_time", "status", "queueing"],
        |row| {
            let (sums, id) = (people.entry(row.whole(0)?).or_default(), row.whole(1)?);
            // The last field of a row shows that it is whole.
            let (time, _) = (row.number(2)?, row.number(4)?.ok_or(4_usize)?);
            (sums.rows, sums.ids) = (sums.rows + 1, sums.ids + id);
            sums.out += u64::from(time.is_some());
            sums.last = sums.last.max(time.unwrap_or(0.0));
            total += time.unwrap_or(0.0);
            let left_early = row.plain(3).eq(*b"left");
            if left_early || row.plain(3).eq(*b"out") {
                sums.cross(id, time.unwrap_or(0.0));
            }
            sums.left_early |= left_early;
            Ok(())
        },
    )?;
    let mut evacuated = BTreeMap::new();
    rows::read(
        &batch.folder.join(RUNS),
        &["run", "evacuated", "people"],
        |row| {
            evacuated.insert(row.whole(0)?, (row.whole(1)?, row.whole(2)?));
            Ok(())
        },
    )?;
    let everyone = people.values().map(|sums| sums.rows).max().unwrap_or(0);
    for (run, time) in batch.manifest.own_runs().zip(&times) {
        let (sums, (out, counted)) = (
            people.get(&run).copied().unwrap_or_default(),
            evacuated[&run],
        );
        let is_whole = sums.rows == everyone && sums.ids == everyone * (everyone + 1) / 2;
        if !is_whole
            || sums.rows < counted
            || sums.out != out
            || time.is_some_and(|it| it != sums.last)
        {
            return Err(disagrees(batch, PEOPLE, RUNS, run));
        }
    }
    let populations = batch
        .summary
        .populations
        .iter()
        .filter(|it| it.evacuated > 0.0);
    let stated: Option<f64> = populations
        .map(|it| Some(it.egress_time? * it.evacuated))
        .sum();
    let (runs, rows) = (times.len() as f64, (everyone * times.len() as u64) as f64);
    if people.len() != times.len()
        || stated.is_some_and(|it| (it * runs - total).abs() > ROUNDING * rows)
    {
        return Err(changed(&path));
    }
    crossings(batch, &people)
}

impl Sums {
    fn cross(&mut self, id: u64, time: f64) {
        self.crossed = (
            self.crossed.0 + 1,
            self.crossed.1 + id,
            self.crossed.2 + time,
        );
    }
}

/// Shows `each` the run, the id and the seconds from the start of every crossing of an exit.
fn read_exits(batch: &Stored, mut each: impl FnMut(u64, u64, f64)) -> Result {
    let exits = BTreeSet::from_iter(batch.summary.exits.iter().map(|exit| exit.name.trim()));
    let columns = ["run", "id", "time", "line", "direction"];
    rows::read(&batch.folder.join(CROSSINGS), &columns, |row| {
        let (time, _) = (
            row.number(2)?.ok_or(2_usize)?,
            row.number(4)?.ok_or(4_usize)?,
        );
        // A name that looks like a formula was written with a `'` before it.
        let line = row.text(3);
        if exits.contains(line.trim())
            || line
                .strip_prefix('\'')
                .is_some_and(|it| exits.contains(it.trim()))
        {
            each(row.whole(0)?, row.whole(1)?, time);
        }
        Ok(())
    })
}

fn crossings(batch: &Stored, people: &BTreeMap<u64, Sums>) -> Result {
    if !batch.folder.join(CROSSINGS).exists() {
        return Ok(());
    }
    let mut crossings = BTreeMap::<u64, Sums>::new();
    read_exits(batch, |run, id, time| {
        crossings.entry(run).or_default().cross(id, time)
    })?;
    let alarm = scenario(batch).map(|table| {
        let alarm = table.get("simulation").and_then(|it| it.get("alarm"));
        json!(alarm).as_f64().unwrap_or(0.0)
    });
    for (&run, sums) in people {
        let (count, ids, times) = crossings.get(&run).copied().unwrap_or_default().crossed;
        let is_timed = alarm.filter(|_| !sums.left_early).is_none_or(|alarm| {
            // Both tables round alike, unless the alarm falls between two thousandths.
            let rounded = if (alarm * 1e3).fract() == 0.0 {
                count.min(10)
            } else {
                count
            };
            (times - sums.crossed.2 - alarm * count as f64).abs() <= 2.0 * ROUNDING * rounded as f64
        });
        if (count, ids) != (sums.crossed.0, sums.crossed.1) || !is_timed {
            return Err(disagrees(batch, CROSSINGS, PEOPLE, run));
        }
    }
    Ok(())
}

/// The records must add up to the summary that the shard has.
pub(super) fn records(batch: &Stored, subject: &Subject) -> Result {
    let mut tally = Tally::new(None);
    for (record, time) in batch.records()?.zip(batch.egress_times()?) {
        let record = record?;
        if record.egress_time() != time {
            return Err(disagrees(batch, RECORDS, RUNS, record.run()));
        }
        tally.add(record);
    }
    let figures = |summary: &Summary| {
        let gates = summary
            .exits
            .iter()
            .chain(&summary.doors)
            .chain(&summary.stairs);
        let gates = gates.map(|it| json!([it.people, it.first, it.flow]));
        let populations = (summary.populations.iter()).map(|it| {
            json!([
                it.people,
                it.evacuated,
                it.last_out,
                it.walking,
                it.distance
            ])
        });
        let all = Vec::from_iter(gates.chain(populations));
        json!([
            summary.people,
            summary.incomplete_runs,
            summary.person_steps,
            all
        ])
    };
    let agrees = figures(&Summary::new(subject, &tally)) == figures(&batch.summary);
    (agrees.then_some(())).ok_or_else(|| changed(&batch.folder.join(RECORDS)))
}

/// Each person must be in every frame from their first to the last before they crossed an exit, or
/// else to the end of the run.
pub(super) fn trajectories(batch: &Stored, runs: RangeInclusive<u64>) -> Result {
    let Some(kept) = &batch.manifest.trajectories else {
        return Ok(());
    };
    // The seconds from the start at which each person crossed an exit, if they did.
    let mut ends = BTreeMap::new();
    rows::read(
        &batch.folder.join(PEOPLE),
        &["run", "id", "status"],
        |row| {
            let is_apart = [&b"absent"[..], b"arrived"]
                .iter()
                .any(|it| row.plain(2).eq(it.iter().copied()));
            if runs.contains(&row.whole(0)?) && !is_apart {
                ends.insert((row.whole(0)?, row.whole(1)?), None);
            }
            Ok(())
        },
    )?;
    read_exits(batch, |run, id, time| {
        ends.entry((run, id)).and_modify(|end| *end = Some(time));
    })?;
    let populations =
        scenario(batch).and_then(|table| table.get("population")?.as_array().cloned());
    let has_arrivals =
        populations.is_none_or(|all| all.iter().any(|it| it.get("arrival").is_some()));
    for run in runs {
        let folder = files::trajectories_of(&batch.folder, run);
        // Each person's first and last frame, how many they are in, and the file of the last.
        let mut tracks = BTreeMap::<u64, (u64, u64, u64, &str)>::new();
        for name in &kept.files {
            let mut reader = TrajectoryReader::new(folder.join(name), kept.format);
            while let Some(Sample { id, frame, .. }) =
                reader.next_up_to(u64::MAX).map_err(Error::input)?
            {
                let track = tracks.entry(id.into()).or_insert((frame, frame, 0, name));
                let file = if frame > track.1 { name } else { track.3 };
                *track = (track.0.min(frame), track.1.max(frame), track.2 + 1, file);
            }
        }
        let end_of_run = tracks.values().map(|track| track.1).max();
        for (&(_, id), end) in ends.range((run, 0)..=(run, u64::MAX)) {
            let Some(&(first, last, frames, file)) = tracks.get(&id) else {
                // Whoever comes in later may have left again between two frames.
                if has_arrivals {
                    continue;
                }
                return Err(changed(&folder));
            };
            let ends_in_time = end.map_or(Some(last) == end_of_run, |time: f64| {
                let [seen, gone] = [last as f64, last as f64 + 1.0].map(|frame| frame / kept.fps);
                (seen - ROUNDING..=gone + ROUNDING).contains(&time)
            });
            if !ends_in_time || frames != last - first + 1 || (first > 0 && !has_arrivals) {
                let why = format!(
                    "the track of person {id}, last seen in {file}, is not that of {CROSSINGS}; a \
                     file was cut short or changed, or is of another batch"
                );
                return Err(Error::in_file(&folder, why));
            }
        }
    }
    Ok(())
}
