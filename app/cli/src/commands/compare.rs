//! `outflow compare`

use crate::{
    arguments::OutputArgs,
    terminal::{columns, print, print_lines},
};
use outflow_report::pages::Design;
use outflow_results::text::{seconds, thousands};
use outflow_study::{Result, compare::Comparison};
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
    output: OutputArgs,
}

pub(crate) fn execute(args: Args) -> Result {
    let output = args.output.output();
    let page = !output.no_report && (!args.json || output.out.is_some());
    let comparison = Comparison::read(&args.folders, page)?;
    let page = page.then(|| comparison.publish(&output)).transpose()?;
    let Comparison { designs, warnings } = &comparison;
    if args.json {
        return print(format!("{:#}", as_json(designs, warnings)));
    }
    let mut lines = in_words(designs);
    lines.extend(warnings.iter().map(|warning| format!("Note: {warning}")));
    lines.extend(page.map(|page| format!("Open {}", page.display())));
    print_lines(lines.iter().filter(|_| !args.output.quiet))
}

fn in_words(designs: &[Design]) -> Vec<String> {
    let rows = designs.iter().map(|design @ Design { summary, .. }| {
        let [runs, incomplete] = [summary.runs, summary.incomplete_runs].map(thousands);
        let [mean, p95] = [summary.egress_time.mean, summary.egress_time.p95].map(seconds);
        [design.label(), runs, incomplete, mean, p95]
    });
    let heading = ["Design", "Runs", "Incomplete", "Mean", "95th percentile"];
    let mut lines = columns(heading, rows);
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
