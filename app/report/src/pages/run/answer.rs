//! The first sheet: the verdict, the time, who is not simply out, what governs and what to be wary of.

use super::{Batch, governs, hand, storeys::shortened};
use crate::{
    html::{Page, Tone},
    pages::sentence,
};
use outflow_building::GateId;
use outflow_results::{
    Summary,
    text::{clock, counted, head_count, interval, seconds, thousands},
};

/// The lines that warnings may take on the first sheet, and the letters that go on one.
const LINES_OF_WARNINGS: usize = 12;
const LINE: usize = 115;
/// How many groups of those left inside it names.
const MOST_LEFT: usize = 2;

pub(super) fn write(page: &mut Page, batch: Batch, congestion: Option<String>) {
    let summary = batch.summary;
    title_block(page, batch);
    match summary.incomplete_warning() {
        Some(warning) => page
            .lead("The evacuation is incomplete.")
            .callout(Tone::Bad, &warning),
        None if summary.tenability.as_ref().is_some_and(|air| !air.passed) => page
            .lead("People are caught in untenable air.")
            .paragraph(&headline(summary)),
        None => page.lead(&headline(summary)),
    };
    let tone = match summary.passed() {
        Some((true, true)) => Tone::Good,
        Some((true, false)) | None => Tone::Warning,
        Some((false, _)) => Tone::Bad,
    };
    match summary.verdict() {
        Some(text) => page.callout(tone, &text),
        None => page.callout(
            Tone::Plain,
            "No verdict: the scenario gives no available time.",
        ),
    };
    key_figures(page, summary);
    page.subsection("Who is not simply out")
        .paragraph(&not_simply_out(batch));
    governs::write(page, batch);

    let warnings = hand::flag(batch).into_iter().chain(congestion);
    let warnings = warnings.chain(summary.other_warnings().iter().cloned());
    let mut warnings = Vec::from_iter(warnings.map(|it| sentence(&it)));
    let lines = warnings.iter().scan(0, |lines, warning| {
        *lines += warning.chars().count().div_ceil(LINE);
        Some(*lines)
    });
    let more = warnings.split_off(lines.filter(|&it| it <= LINES_OF_WARNINGS).count());
    if !more.is_empty() {
        let count = counted(more.len() as u64, "more warning is", "more warnings are");
        warnings.push(format!("{count} in section 1."));
    }
    page.subsection("What to be wary of");
    match warnings.is_empty() {
        true => page.paragraph("The runs raised no warning."),
        false => page.list(Tone::Warning, &warnings),
    };
    page.contents();
    if !more.is_empty() {
        page.section("More warnings").list(Tone::Warning, &more);
    }
}

fn title_block(page: &mut Page, batch: Batch) {
    let (building, setup) = (batch.building(), batch.subject.model.setup());
    let mut fields = batch.subject.title_block.clone();
    let field = |label: &str| {
        let found = fields.iter().find(|it| it.0 == label && !it.1.is_empty());
        found.map(|it| it.1.clone())
    };
    let revision = field("Revision").map(|it| format!("revision {it}"));
    let name = Some(format!("{} · Evacuation report", batch.summary.scenario));
    let foot = Vec::from_iter([field("Project"), name, revision].into_iter().flatten());

    fields.push(("Movement", setup.settings.movement.name().to_owned()));
    let stairwells = setup.plan.stairwells.iter().map(|it| &it.entry);
    let stairwells = stairwells.filter(|it| !it.open).map(|it| it.name.clone());
    let gates = (building.gates().iter().enumerate()).filter(|&(index, gate)| {
        let stairwell = building.stairwell_of(GateId::new(index));
        !gate.open && stairwell.is_none_or(|it| setup.plan.stairwells[it].entry.open)
    });
    let lifts = (setup.plan.lifts.iter().zip(&setup.lifts)).filter(|it| !it.1.open);
    let closed = stairwells.chain(gates.map(|it| it.1.name.clone()));
    let closed = Vec::from_iter(closed.chain(lifts.map(|it| it.0.name.clone())));
    fields.extend((!closed.is_empty()).then(|| ("Closed at the start", shortened(closed))));
    page.title_block(&fields, foot.join(" · "));
}

fn not_simply_out(batch: Batch) -> String {
    let (summary, setup) = (batch.summary, batch.subject.model.setup());
    let left = summary.left_inside.iter().take(MOST_LEFT).map(|group| {
        format!(
            "On “{}”, in {}: {}.",
            group.floor,
            counted(group.runs, "run", "runs"),
            group.reason()
        )
    });
    let riders: f64 = summary.lifts.iter().map(|lift| lift.people).sum();
    let patients = (setup.populations.iter().zip(&summary.populations))
        .filter(|it| it.0.assistance.is_some())
        .map(|it| it.1.people);
    let helped = [(riders, "a lift"), (patients.sum(), "staff to move them")];
    let helped = helped
        .into_iter()
        .filter(|it| it.0 > 0.0)
        .map(|(people, help)| {
            let verb = if people == 1.0 { "relies" } else { "rely" };
            format!("{} {verb} on {help}.", head_count(people))
        });
    let over = (summary.tenability.as_ref()).filter(|air| air.people_over > 0.0);
    let over = over.map(|air| {
        format!(
            "Over a tenability limit: {}.",
            head_count(air.people_over.max(0.1))
        )
    });
    let whereabouts = summary.whereabouts().or(match summary.in_refuge() {
        Some(people) => Some(format!("In a refuge: {people}.")),
        None => (summary.incomplete_runs == 0).then(|| "Nobody is left inside.".to_owned()),
    });
    Vec::from_iter(
        whereabouts
            .into_iter()
            .chain(left)
            .chain(over)
            .chain(helped),
    )
    .join(" ")
}

fn headline(summary: &Summary) -> String {
    let Some(time) = summary.egress_time.p95.filter(|_| summary.people > 0) else {
        return "There is no egress time.".to_owned();
    };
    let has_goals = (summary.head_count.as_ref()).is_some_and(|count| count.arrived > 0.0);
    let out = if has_goals {
        "out or at their goal"
    } else {
        "out"
    };
    let everyone = match (summary.in_refuge(), summary.stayed()) {
        (Some(people), None) => format!("everyone but {people} in a refuge"),
        (None, Some(people)) => format!("everyone but {people} staying put"),
        (Some(sheltered), Some(staying)) => {
            format!("everyone but {sheltered} in a refuge and {staying} staying put")
        }
        (None, None) => "everyone".to_owned(),
    };
    let long = if time >= 60.0 {
        format!(" ({})", clock(time))
    } else {
        String::new()
    };
    match summary.runs {
        1 => format!(
            "In this run {everyone} is {out} {}{long} after the alarm.",
            seconds(time)
        ),
        runs @ ..20 => format!(
            "In all {runs} runs {everyone} is {out} within {}{long} of the alarm.",
            seconds(time)
        ),
        _ => format!(
            "In at least 95% of the runs {everyone} is {out} within {}{long} of the alarm.",
            seconds(time)
        ),
    }
}

fn key_figures(page: &mut Page, summary: &Summary) {
    let time = &summary.egress_time;
    let evacuated: f64 = summary
        .populations
        .iter()
        .map(|population| population.evacuated)
        .sum();
    if summary.runs == 1 {
        let value = time.max.map_or("none".into(), seconds);
        let out = format!(
            "{} of {}",
            thousands(evacuated as u64),
            thousands(summary.people)
        );
        page.key_figures(&[
            [
                "Egress time",
                &value,
                "from the alarm until the last person is out",
            ],
            ["People out", &out, ""],
        ]);
        return;
    }
    let known = |time: Option<f64>| time.map_or("unknown".into(), seconds);
    let within = |range: Option<[f64; 2]>| match range {
        Some(_) => format!("95% interval {}", interval(range)),
        None if summary.incomplete_runs > 0 => "some runs did not finish".into(),
        None => "too few runs for an interval".into(),
    };
    let shortest = time
        .min
        .map_or(String::new(), |min| format!("shortest {}", seconds(min)));
    let complete = format!(
        "{} of {}",
        thousands(summary.runs - summary.incomplete_runs),
        thousands(summary.runs)
    );
    let complete_means = match summary.in_refuge() {
        Some(_) => "in which everyone got out or to a refuge",
        None if summary.stayed().is_some() => "in which everyone who was to leave got out",
        None => "in which everyone got out",
    };
    page.key_figures(&[
        [
            "95th percentile of egress time",
            &known(time.p95),
            &within(time.p95_ci),
        ],
        ["Mean egress time", &known(time.mean), &within(time.mean_ci)],
        ["Longest run", &known(time.max), &shortest],
        ["Complete runs", &complete, complete_means],
    ]);
}
