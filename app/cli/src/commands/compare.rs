//! `outflow compare`

use crate::{
    arguments::OutputArgs,
    summary::verdict,
    terminal::{at_most, columns, print, print_lines, table},
};
use outflow_report::pages::{Design, DifferingInput};
use outflow_results::text::{seconds, thousands};
use outflow_study::{Result, compare::Comparison};
use serde_json::{Value, json};
use std::path::PathBuf;

const MOST_INPUTS: usize = 12;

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
    if args.json {
        return print(format!("{:#}", as_json(&comparison)));
    }
    let (designs, warnings) = (&comparison.designs, &comparison.warnings);
    let inputs = comparison.inputs.as_deref();
    let mut lines = inputs.map_or(Vec::new(), |inputs| differing(designs, inputs));
    lines.extend(in_words(designs));
    lines.extend(warnings.iter().map(|warning| format!("Note: {warning}")));
    lines.extend(page.map(|page| format!("Open {}", page.display())));
    print_lines(lines.iter().filter(|_| !args.output.quiet))
}

fn differing(designs: &[Design], inputs: &[DifferingInput]) -> Vec<String> {
    let heading = designs.iter().map(|design| design.name.clone());
    let mut rows = vec![Vec::from_iter(["Input".into()].into_iter().chain(heading))];
    rows.extend(
        inputs
            .iter()
            .map(|it| [std::slice::from_ref(&it.key), &it.values].concat()),
    );
    let mut lines = match inputs {
        [] => vec!["The inputs are the same.".into()],
        _ => at_most(
            MOST_INPUTS + 1,
            table(&rows),
            "inputs on the page or with --json",
        ),
    };
    lines.push(String::new());
    lines
}

fn in_words(designs: &[Design]) -> Vec<String> {
    let rows = designs.iter().map(|design @ Design { summary, .. }| {
        let [runs, incomplete] = [summary.runs, summary.incomplete_runs].map(thousands);
        let [mean, p95] = [summary.egress_time.mean, summary.egress_time.p95].map(seconds);
        [design.label(), runs, incomplete, mean, p95, verdict(design)]
    });
    let heading = [
        "Design",
        "Runs",
        "Incomplete",
        "Mean",
        "95th percentile",
        "",
    ];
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

fn as_json(comparison: &Comparison) -> Value {
    let describe = |(design, folder): (&Design, &String)| {
        let summary = &design.summary;
        let mut fields = design
            .difference
            .as_ref()
            .map_or(json!({}), |change| json!(change));
        fields["name"] = json!(folder);
        fields["scenario"] = json!(summary.scenario);
        fields["runs"] = json!(summary.runs);
        fields["incomplete_runs"] = json!(summary.incomplete_runs);
        fields["egress_time"] = json!(summary.egress_time);
        if let Some(change) = &design.difference {
            fields["verdict"] = json!(change.in_words());
        }
        fields
    };
    let mut designs = (comparison.designs.iter().zip(&comparison.folders)).map(describe);
    let input = |it: &DifferingInput| json!({ "key": it.key, "values": it.values });
    json!({
        "baseline": designs.next(),
        "differences": Vec::from_iter(designs),
        "inputs": comparison.inputs.as_ref().map(|all| Vec::from_iter(all.iter().map(input))),
        "warnings": comparison.warnings,
    })
}
