//! Runs a batch for each combination of a sweep, and tabulates them.

use super::{
    Study, designs,
    files::{self, REPORT, SWEEP_MANIFEST, SWEEP_TABLE},
    folder::Folder,
    job,
    manifest::{Combination, SweepManifest, fingerprint},
    options::{MAX_RUNS, Options, Output, Runs},
    terminal,
};
use crate::{failure::Failure, input::ScenarioArgs};
use outflow_report::pages::{self, Design};
use outflow_results::text::*;
use serde_json::{Value, json};
use std::path::Path;

pub(crate) struct Sweep<'a> {
    pub scenario: &'a ScenarioArgs,
    pub manifest: SweepManifest,
    pub options: &'a Options,
}

impl Sweep<'_> {
    /// Runs the sweep or goes on with it, and prints its table.
    pub(crate) fn run(&self) -> Result<(), Failure> {
        let output = &self.options.output;
        let (name, job) = self.rehearse()?;
        if let Some(root) = output
            .out
            .as_deref()
            .filter(|root| self.is_finished_in(root))
        {
            return announce(&read(root, &self.manifest, false)?, root, output.quiet);
        }
        let folder = Folder::claim(output, &format!("{name} sweep"), &job)?;
        match self.fill(&folder.stage()) {
            Ok(designs) => announce(&designs, &folder.publish()?, output.quiet),
            Err(failure) if !files::holds_anything(&folder.stage()) => {
                folder.discard();
                Err(failure)
            }
            Err(failure) => Err(folder.with_advice(failure, "The finished runs are")),
        }
    }

    /// Loads every combination and places its people, so that a bad one is found before hours
    /// are spent on the others. Gives the scenario's name, and a description of the work.
    pub(super) fn rehearse(&self) -> Result<(String, Value), Failure> {
        let combinations = &self.manifest.combinations;
        if matches!(self.options.runs, Runs::Count(runs) if runs * combinations.len() as u64 > MAX_RUNS)
        {
            return Err(Failure::input(format!(
                "the sweep passes the limit of {} (1 million) runs",
                thousands(MAX_RUNS)
            )));
        }
        let (mut name, mut job, mut scenarios) = (String::new(), Value::Null, String::new());
        for combination in combinations {
            let study = self.study(combination)?;
            study.start(1)?;
            scenarios += &(fingerprint(&study.subject.source) + &combination.folder);
            job = job::describe(&study, self.options);
            name = study.subject.name;
        }
        job["scenario or --vary"] = json!(fingerprint(&scenarios));
        Ok((name, job))
    }

    pub(super) fn study(&self, combination: &Combination) -> Result<Study, Failure> {
        Ok(Study::new(
            self.scenario
                .load_with(&self.manifest.overrides(combination))?,
        ))
    }

    fn options_in(&self, parent: &Path, combination: &Combination) -> Options {
        let out = Some(parent.join(&combination.folder));
        let output = Output {
            out,
            overwrite: true,
            ..self.options.output.clone()
        };
        Options {
            output,
            resume: true,
            in_sweep: true,
            ..self.options.clone()
        }
    }

    fn is_finished_in(&self, root: &Path) -> bool {
        let finished = |combination: &Combination| {
            let options = self.options_in(root, combination);
            self.study(combination)
                .is_ok_and(|study| job::already_finished(&study, &options).is_some())
        };
        self.options.resume
            && root.join(SWEEP_TABLE).exists()
            && self.manifest.combinations.iter().all(finished)
    }

    fn fill(&self, stage: &Path) -> Result<Vec<Design>, Failure> {
        let combinations = &self.manifest.combinations;
        for (combination, number) in combinations.iter().zip(1..) {
            let mut study = self.study(combination)?;
            study.label = format!("combination {number} of {}, ", combinations.len());
            job::run(&study, &self.options_in(stage, combination))?;
        }
        let no_report = self.options.output.no_report || self.options.shard.is_some();
        tabulate(
            stage,
            &self.manifest,
            &Output {
                no_report,
                ..self.options.output.clone()
            },
        )
    }
}

pub(super) fn read(
    folder: &Path,
    manifest: &SweepManifest,
    with_curves: bool,
) -> Result<Vec<Design>, Failure> {
    let named = |c: &Combination| (manifest.label(&c.values), folder.join(&c.folder));
    designs::read(
        &manifest.combinations.iter().map(named).collect::<Vec<_>>(),
        with_curves,
    )
}

/// Writes the sweep's own files beside its finished batches.
pub(super) fn tabulate(
    stage: &Path,
    manifest: &SweepManifest,
    output: &Output,
) -> Result<Vec<Design>, Failure> {
    let designs = read(stage, manifest, !output.no_report)?;
    if !output.no_report {
        let values: Vec<_> = manifest
            .combinations
            .iter()
            .map(|c| c.values.clone())
            .collect();
        files::write(
            &stage.join(REPORT),
            pages::sweep(&manifest.keys, &values, &designs),
        )?;
    }
    files::write_json(&stage.join(SWEEP_MANIFEST), manifest)?;
    files::write(&stage.join(SWEEP_TABLE), table(manifest, &designs))?;
    Ok(designs)
}

fn table(manifest: &SweepManifest, designs: &[Design]) -> String {
    let names = |texts: &[String]| {
        texts
            .iter()
            .map(|text| csv_field(text) + ",")
            .collect::<String>()
    };
    let mut table = names(&manifest.keys)
        + "folder,runs,people,incomplete_runs,mean,mean_low,mean_high,sd,min,median,\
           p95,p95_low,p95_high,max,change,change_low,change_high,passed\n";
    for (
        combination,
        Design {
            summary,
            difference,
            ..
        },
    ) in manifest.combinations.iter().zip(designs)
    {
        let (time, change) = (&summary.egress_time, difference.clone().unwrap_or_default());
        let with_ends =
            |value, range: Option<[f64; 2]>| [value, range.map(|r| r[0]), range.map(|r| r[1])];
        let figures = [
            with_ends(time.mean, time.mean_ci).as_slice(),
            &[time.sd, time.min, time.median],
            &with_ends(time.p95, time.p95_ci),
            &[time.max],
            &with_ends(change.mean, change.mean_ci),
        ]
        .concat();
        table += &names(&combination.values);
        table += &format!(
            "{},{},{},{},",
            csv_field(&combination.folder),
            summary.runs,
            summary.people,
            summary.incomplete_runs
        );
        table.extend(
            figures
                .iter()
                .map(|figure| figure.map_or(",".into(), |figure| format!("{figure:.3},"))),
        );
        table.extend(
            summary
                .available_time
                .as_ref()
                .map(|verdict| verdict.passed.to_string()),
        );
        table.push('\n');
    }
    table
}

/// Prints the table, and fails if someone did not get out.
pub(super) fn announce(designs: &[Design], folder: &Path, quiet: bool) -> Result<(), Failure> {
    let incomplete = |design: &Design| {
        Some(format!(
            "INCOMPLETE: {}: {}",
            design.name,
            design.summary.incomplete_warning()?
        ))
    };
    let incomplete: Vec<_> = designs.iter().filter_map(incomplete).collect();
    let whole = incomplete.is_empty();
    let incomplete = terminal::at_most(4, incomplete, "in sweep.csv");
    if quiet {
        terminal::note(&incomplete.join("\n"));
    } else {
        let mut lines = terminal::at_most(14, overview(designs), "combinations in sweep.csv");
        lines.push(String::new());
        lines.extend(incomplete);
        let notes = Design::warnings(designs)
            .into_iter()
            .map(|warning| format!("Note: {warning}"));
        lines.extend(terminal::at_most(
            4,
            notes.collect(),
            "notes in the summaries",
        ));
        lines.push(terminal::whereabouts(folder));
        terminal::print(&lines)?;
    }
    if whole {
        Ok(())
    } else {
        Err(Failure::Incomplete)
    }
}

fn overview(designs: &[Design]) -> Vec<String> {
    let mut rows = vec![
        [
            "Combination",
            "Runs",
            "Mean",
            "95th percentile",
            "Change in the mean",
        ]
        .map(String::from)
        .to_vec(),
    ];
    for Design {
        name,
        summary,
        difference,
        ..
    } in designs
    {
        let change = difference.as_ref().and_then(|change| {
            let margin = change.mean_ci.map_or(String::new(), |[low, high]| {
                format!(" ± {:.1}", (high - low) / 2.0)
            });
            Some(format!("{:+.1}{margin} s", change.mean?))
        });
        let time = &summary.egress_time;
        rows.push(vec![
            name.clone(),
            thousands(summary.runs),
            seconds(time.mean),
            seconds(time.p95),
            change.unwrap_or_default(),
        ]);
    }
    terminal::columns(&rows, 1)
}
