//! The pages that set designs side by side: a comparison and a sweep.

mod charts;
mod tables;
mod verdicts;

use crate::html::{Figure, Page, Table, Tone};
use outflow_results::Curves;
use outflow_results::{
    Summary,
    stats::Difference,
    text::{counted, seconds, thousands},
};

const FOLDERS: &str =
    "Each row has a folder beside this page, with its own report and the scenario as it was run.";

/// One batch among several.
pub struct Design {
    /// What it is called on the page.
    pub name: String,
    /// Its results.
    pub summary: Summary,
    /// Its evacuation curves.
    pub curves: Curves,
    /// Its egress time less the first design's; `None` for the first.
    pub difference: Option<Difference>,
    /// The exit or the stair core that a sweep has shut in it.
    pub discounted: Option<String>,
}

/// An input that is not the same in all designs.
pub struct DifferingInput {
    /// As for `--set`.
    pub key: String,
    /// One for each design.
    pub values: Vec<String>,
}

impl Design {
    /// With more designs than this no curves are drawn: they could not be told apart.
    pub const MOST_CURVES: usize = 7;

    /// Its name, with those who are in a refuge and so in none of its times.
    pub fn label(&self) -> String {
        match self.summary.in_refuge() {
            Some(people) => format!("{} ({people} in a refuge)", self.name),
            None => self.name.clone(),
        }
    }

    /// Each warning once, with the designs that it is about unless it is about all.
    pub fn warnings(designs: &[Self]) -> Vec<String> {
        let mut found: Vec<(&String, Vec<&str>)> = Vec::new();
        for design in designs {
            for warning in design.summary.other_warnings() {
                match found.iter_mut().find(|(known, _)| *known == warning) {
                    Some((_, names)) => names.push(&design.name),
                    None => found.push((warning, vec![&design.name])),
                }
            }
        }
        let describe = |(warning, names): (&String, Vec<&str>)| {
            if names.len() == designs.len() {
                warning.clone()
            } else {
                format!("For {}: {warning}", names.join("; "))
            }
        };
        found.into_iter().map(describe).collect()
    }
}

/// The page that compares designs with the first.
pub fn comparison(
    designs: &[Design],
    inputs: Option<&[DifferingInput]>,
    warnings: &[String],
) -> String {
    let Some((baseline, others)) = designs.split_first() else {
        return String::new();
    };
    let subtitle = format!(
        "{} against the baseline “{}”",
        counted(others.len() as u64, "design", "designs"),
        baseline.name
    );
    let mut page = Page::new("Comparison", &baseline.summary.scenario, &subtitle);
    for design in others {
        let words = design
            .difference
            .as_ref()
            .map(Difference::in_words)
            .unwrap_or_default();
        page.lead(&format!("{}: {words}.", design.label()));
    }
    callouts(
        &mut page,
        designs,
        &[warnings, &Design::warnings(designs)].concat(),
    );
    match inputs {
        Some([]) => page
            .section("What differs")
            .paragraph("The inputs are the same."),
        Some(inputs) => page
            .section("What differs")
            .table(&tables::inputs(designs, inputs)),
        None => &mut page,
    };
    body(&mut page, designs, None);
    page.finish()
}

/// The page of a sweep; `values` has a row for each design and in it a value for each key.
pub fn sweep(keys: &[String], values: &[Vec<String>], designs: &[Design]) -> String {
    let is_discount = designs.iter().any(|design| design.discounted.is_some());
    let varied = keys.iter().map(String::as_str);
    let varied = Vec::from_iter(varied.chain(is_discount.then_some("discounted ways out")));
    let count = counted(designs.len() as u64, "combination", "combinations");
    let subtitle = format!("{count} of {}", varied.join(", "));
    let mut page = Page::new("Sweep", scenario(designs), &subtitle);
    match is_discount {
        true => Design::worst_cases(designs)
            .iter()
            .for_each(|it| _ = page.lead(it)),
        false => _ = page.lead(&range_of_means(designs)),
    }
    callouts(&mut page, designs, &Design::warnings(designs));
    body(&mut page, designs, charts::trend(keys, values, designs));
    page.note(FOLDERS);
    page.finish()
}

/// The page of a search for the value of a key that just passes. `values` are as for a sweep.
pub fn sizing(
    key: &str,
    values: &[Vec<String>],
    designs: &[Design],
    [answer, confidence]: [&str; 2],
    warnings: &[String],
) -> String {
    let runs = designs.iter().map(|design| design.summary.runs).sum();
    let tried = counted(designs.len() as u64, "value", "values");
    let subtitle = format!("{tried} of {key} · {}", counted(runs, "run", "runs"));
    let mut page = Page::new("Sizing", scenario(designs), &subtitle);
    page.lead(answer).paragraph(confidence);
    callouts(&mut page, &[], warnings);
    page.section("The values that were tried")
        .figures(charts::trend(&[key.to_owned()], values, designs))
        .table(&tables::times(designs))
        .note(
            "All values share their random draws. Each got runs only until it was seen to fail or \
             a value nearer the limit passed. The search takes it that passing starts at one value.",
        )
        .note(FOLDERS);
    page.finish()
}

fn scenario(designs: &[Design]) -> &str {
    designs.first().map_or("", |it| &it.summary.scenario)
}

fn range_of_means(designs: &[Design]) -> String {
    let mut means: Vec<_> = designs
        .iter()
        .filter_map(|d| Some((d.summary.egress_time.mean?, d.label())))
        .collect();
    means.sort_by(|a, b| a.0.total_cmp(&b.0));
    match means.as_slice() {
        [] => "No combination got everyone out in every run.".into(),
        [(mean, name)] => format!("The mean egress time is {} with {name}.", seconds(*mean)),
        [(least, best), .., (most, worst)] => {
            format!(
                "The mean egress time goes from {} with {best} to {} with {worst}.",
                seconds(*least),
                seconds(*most)
            )
        }
    }
}

fn callouts(page: &mut Page, designs: &[Design], warnings: &[String]) {
    for design in designs {
        if let Some(warning) = design.summary.incomplete_warning() {
            page.callout(Tone::Bad, &format!("{}: {warning}", design.name));
        }
    }
    for warning in warnings {
        page.callout(Tone::Warning, &super::sentence(warning));
    }
}

fn body(page: &mut Page, designs: &[Design], trend: Option<Figure>) {
    page.section("Egress time")
        .figures(trend.into_iter().chain([charts::estimates(designs)]))
        .table(&tables::times(designs));
    if let [baseline, _, ..] = designs {
        page.section(&format!("Change from “{}”", baseline.name)).table(&tables::changes(designs)).note(
            "Designs with the same seed share their random draws, so their runs are compared in \
             pairs. A change is distinguishable from noise when its 95% interval leaves out zero; \
             of twenty changes that are only noise, about one will still seem so.",
        );
    }
    if designs.len() <= Design::MOST_CURVES {
        page.section("How the building empties")
            .figures([charts::curves(designs)])
            .table(&tables::exits(designs));
    }
    let mut inputs = Table::new(
        &["Design", "Scenario", "Version"],
        &["People", "Runs", "Seed", "Time step"],
    );
    for Design { name, summary, .. } in designs {
        let numbers = [
            thousands(summary.people),
            thousands(summary.runs),
            summary.seed.to_string(),
            format!("{} s", summary.time_step),
        ];
        inputs.row(
            [name, &summary.scenario, &summary.version]
                .into_iter()
                .chain(&numbers),
        );
    }
    page.section("The batches").table(&inputs);
}
