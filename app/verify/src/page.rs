//! The findings as one page that can be attached to a report.

use crate::{Finding, NOT_MODELLED, SCOPE, finding::Plot};
use outflow_report::html::{Cell, Chart, Colour, Figure, Page, Table, Tone};

/// A self-contained HTML page.
pub fn page(findings: &[Finding]) -> String {
    let passed = findings.iter().filter(|finding| finding.passed()).count();
    let all = crate::Options::default().ids().len();
    let version = format!("outflow {}", env!("CARGO_PKG_VERSION"));
    let mut page = Page::new("Verification", &version, "Expected against measured");
    let tone = if passed == findings.len() {
        Tone::Good
    } else {
        Tone::Bad
    };
    page.callout(
        tone,
        &format!("{passed} of {} tests passed.", findings.len()),
    );
    if findings.len() < all {
        page.callout(
            Tone::Warning,
            &format!("Only a selection of the {all} tests was run."),
        );
    }
    page.paragraph(SCOPE)
        .paragraph(
            "One set of parameters serves every test. It is fitted to the measurements of doors, \
             corridors, stairs, the gap, the corner and the crossing streams, so those tests show how \
             well the fit holds, not how well the model predicts.",
        )
        .paragraph(&format!("Not modelled: {}.", NOT_MODELLED.join("; ")));

    let mut overview = Table::new(&["Test", "Subject"], &["Result"]);
    for finding in findings {
        overview.row([
            finding.id.into(),
            finding.title.into(),
            verdict(finding.passed()),
        ]);
    }
    page.table(&overview);
    for finding in findings {
        section(&mut page, finding);
    }
    page.finish()
}

fn verdict(passed: bool) -> Cell {
    match passed {
        true => Cell::tag(Tone::Good, "pass"),
        false => Cell::tag(Tone::Bad, "fail"),
    }
}

fn section(page: &mut Page, finding: &Finding) {
    let mut table = Table::new(&["Check", "Unit"], &["Expected", "Measured", "Result"]);
    for check in &finding.checks {
        let texts = [
            &check.id,
            check.unit,
            &check.expected,
            &check.measured_text(),
        ]
        .map(Cell::from);
        table.row(texts.into_iter().chain([verdict(check.passed)]));
    }
    page.section(finding.title)
        .paragraph(finding.method)
        .table(&table);
    for note in &finding.notes {
        page.paragraph(note);
    }
    if !finding.plots.is_empty() {
        page.figures(finding.plots.iter().map(figure));
    }
    let files: Vec<_> = finding.scenarios.keys().map(String::as_str).collect();
    page.note(&format!("Scenarios: {}", files.join(", ")));
}

fn figure(plot: &Plot) -> Figure {
    let mut chart = Chart::new(plot.x, plot.y).including([f64::NAN, 0.0]);
    for (index, series) in plot.series.iter().enumerate().rev() {
        let draw = if series.joined {
            Chart::line
        } else {
            Chart::points
        };
        chart = draw(chart, &series.name, Colour::nth(index), &series.points);
    }
    chart.figure(&plot.title, "")
}
