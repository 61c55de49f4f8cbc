//! The pages that set designs side by side: a comparison and a sweep.

mod charts;
mod tables;

use crate::html::{Figure, Page, Table, Tone};
use outflow_results::Curves;
use outflow_results::{
    Summary,
    stats::Difference,
    text::{counted, seconds, thousands},
};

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
pub fn comparison(designs: &[Design], warnings: &[String]) -> String {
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
    body(&mut page, designs, warnings, None);
    page.finish()
}

/// The page of a sweep; `values` has a row for each design and in it a value for each key.
pub fn sweep(keys: &[String], values: &[Vec<String>], designs: &[Design]) -> String {
    let name = designs
        .first()
        .map_or("", |design| &design.summary.scenario);
    let subtitle = format!(
        "{} of {}",
        counted(designs.len() as u64, "combination", "combinations"),
        keys.join(", ")
    );
    let mut page = Page::new("Sweep", name, &subtitle);
    let mut means: Vec<_> = designs
        .iter()
        .filter_map(|d| Some((d.summary.egress_time.mean?, d.label())))
        .collect();
    means.sort_by(|a, b| a.0.total_cmp(&b.0));
    page.lead(&match means.as_slice() {
        [] => "No combination got everyone out in every run.".into(),
        [(mean, name)] => format!("The mean egress time is {} with {name}.", seconds(*mean)),
        [(least, best), .., (most, worst)] => {
            format!(
                "The mean egress time goes from {} with {best} to {} with {worst}.",
                seconds(*least),
                seconds(*most)
            )
        }
    });
    body(
        &mut page,
        designs,
        &[],
        charts::trend(keys, values, designs),
    );
    page.note("Each combination has a folder beside this page, with its own report and the scenario as it was run.");
    page.finish()
}

fn body(page: &mut Page, designs: &[Design], warnings: &[String], trend: Option<Figure>) {
    for design in designs {
        if let Some(warning) = design.summary.incomplete_warning() {
            page.callout(Tone::Bad, &format!("{}: {warning}", design.name));
        }
    }
    for warning in warnings.iter().chain(&Design::warnings(designs)) {
        page.callout(Tone::Warning, &super::sentence(warning));
    }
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
    page.section("Inputs").table(&inputs);
}
