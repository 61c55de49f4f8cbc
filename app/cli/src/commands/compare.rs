//! `outflow compare`

use crate::{
    batch::{self, Output, designs, terminal},
    failure::Failure,
};
use outflow_report::pages::{self, Design};
use outflow_results::text::{counted, seconds, thousands};
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(mut_arg("out", |arg| arg.help("The folder for the page [default: a new one under results/, or none with --json]")))]
pub(crate) struct Args {
    /// Result folders; the first is the baseline
    #[arg(value_name = "DIR", required = true, num_args = 2..)]
    folders: Vec<PathBuf>,
    /// Print the differences as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

pub(crate) fn execute(args: Args) -> Result<(), Failure> {
    args.folders
        .iter()
        .try_for_each(|folder| designs::require_whole(folder))?;
    let page = !args.output.no_report && (!args.json || args.output.out.is_some());
    let designs = designs::read(&named(&args.folders), page)?;
    let warnings = warnings(&designs);
    let write = || {
        batch::publish_page(
            &args.output,
            "comparison",
            &pages::comparison(&designs, &warnings),
        )
    };
    let page = page.then(write).transpose()?;
    if args.json {
        crate::stdout::print(format!("{:#}", as_json(&designs, &warnings)))?;
    } else if !args.output.quiet {
        let mut lines = in_words(&designs);
        lines.extend(warnings.iter().map(|warning| format!("Note: {warning}")));
        lines.extend(page.map(|page| format!("Open {}", page.display())));
        terminal::print(&lines)?;
    }
    Ok(())
}

/// Calls each folder by as few of the last parts of its path as tell them all apart.
fn named(folders: &[PathBuf]) -> Vec<(String, PathBuf)> {
    let tail = |folder: &PathBuf, parts: usize| {
        let skipped = folder.components().count().saturating_sub(parts);
        folder.components().skip(skipped).collect::<PathBuf>()
    };
    let alike = |parts| {
        folders.iter().any(|a| {
            folders
                .iter()
                .any(|b| a != b && tail(a, parts) == tail(b, parts))
        })
    };
    let parts = (1..).find(|&parts| !alike(parts)).unwrap_or(1);
    folders
        .iter()
        .map(|folder| (tail(folder, parts).display().to_string(), folder.clone()))
        .collect()
}

fn warnings(designs: &[Design]) -> Vec<String> {
    let (first, baseline) = (&designs[0].name, &designs[0].summary);
    let mut warnings = Vec::new();
    for Design { name, summary, .. } in &designs[1..] {
        if summary.seed != baseline.seed {
            warnings.push(format!("{name} has another seed than {first}, so their runs are not paired and the interval is wider than it need be"));
        } else if summary.runs != baseline.runs {
            let shared = counted(summary.runs.min(baseline.runs), "run", "runs");
            warnings.push(format!(
                "the change in the mean from {first} to {name} rests on the {shared} that both have"
            ));
        }
        if summary.version != baseline.version {
            warnings.push(format!(
                "{name} comes from outflow {} and {first} from {}",
                summary.version, baseline.version
            ));
        }
    }
    warnings
}

fn in_words(designs: &[Design]) -> Vec<String> {
    let mut rows = vec![
        ["Design", "Runs", "Incomplete", "Mean", "95th percentile"]
            .map(String::from)
            .to_vec(),
    ];
    rows.extend(designs.iter().map(|Design { name, summary, .. }| {
        let time = &summary.egress_time;
        vec![
            name.clone(),
            thousands(summary.runs),
            thousands(summary.incomplete_runs),
            seconds(time.mean),
            seconds(time.p95),
        ]
    }));
    let mut lines = terminal::columns(&rows, 1);
    lines.push(String::new());
    for design in designs {
        let words = design.difference.as_ref().map(|change| change.in_words());
        lines.extend(
            words.map(|words| format!("{} against {}: {words}.", design.name, designs[0].name)),
        );
    }
    lines
}

fn as_json(designs: &[Design], warnings: &[String]) -> Value {
    let describe = |design: &Design| {
        let summary = &design.summary;
        let mut fields = design
            .difference
            .as_ref()
            .map_or(json!({}), |change| json!(change));
        fields["name"] = json!(design.name);
        fields["runs"] = json!(summary.runs);
        fields["incomplete_runs"] = json!(summary.incomplete_runs);
        fields["egress_time"] = json!(summary.egress_time);
        if let Some(change) = &design.difference {
            fields["verdict"] = json!(change.in_words());
        }
        fields
    };
    let differences: Vec<_> = designs[1..].iter().map(describe).collect();
    json!({ "baseline": describe(&designs[0]), "differences": differences, "warnings": warnings })
}
