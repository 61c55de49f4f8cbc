//! `outflow verify`

use crate::terminal::print;
use indicatif::ProgressBar;
use outflow_study::{
    Error, Result,
    folder::{Output, PageFolder, VERIFY},
};
use outflow_verify::{Check, Finding, NOT_MODELLED, Options, SCOPE};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Write the tests' scenarios, the results and a page with plots to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace the earlier results of verify in that folder
    #[arg(long, requires = "out")]
    overwrite: bool,
    /// Run only the tests whose id starts with this; may repeat
    #[arg(long, value_name = "ID")]
    only: Vec<String>,
    /// How many random buildings `never-stuck` tries; the full test is 1000
    #[arg(long, value_name = "N", default_value_t = Options::default().cases,
          value_parser = clap::value_parser!(u64).range(1..=100_000))]
    cases: u64,
}

pub(crate) fn execute(args: Args) -> Result {
    let options = options(&args)?;
    let output = Output {
        out: args.out.clone(),
        overwrite: args.overwrite,
        no_report: false,
    };
    let claim = || PageFolder::claim(&output, "verify", &[VERIFY]);
    let folder = args.out.is_some().then(claim).transpose()?;
    let progress = ProgressBar::new(options.ids().len() as u64);
    let findings = outflow_verify::verify(&options, || progress.inc(1));
    progress.finish_and_clear();

    let json = format!("{:#}", to_json(&findings));
    print(if args.json {
        json.clone()
    } else {
        table(&findings)
    })?;
    if let Some(folder) = folder {
        let (json, scenarios) = (json + "\n", findings.iter().flat_map(|it| &it.scenarios));
        let scenarios = scenarios.map(|(name, text)| (format!("scenarios/{name}"), text.as_str()));
        let files = Vec::from_iter(scenarios.chain([(VERIFY.into(), json.as_str())]));
        folder.publish(&outflow_verify::page(&findings), &files)?;
    }
    let failed = findings.iter().filter(|finding| !finding.passed());
    match &failed.map(|finding| finding.id).collect::<Vec<_>>()[..] {
        [] => Ok(()),
        ids => Err(Error::Runtime(format!("failed: {}", ids.join(", ")))),
    }
}

fn options(args: &Args) -> Result<Options> {
    let mut options = Options::default();
    let all = options.ids();
    for only in &args.only {
        options.only = vec![only.clone()];
        if options.ids().is_empty() {
            return Err(Error::Input(outflow_scenario::unknown("test", only, &all)));
        }
    }
    options.only.clone_from(&args.only);
    options.cases = args.cases;
    Ok(options)
}

fn checks(findings: &[Finding]) -> impl Iterator<Item = &Check> {
    findings.iter().flat_map(|finding| &finding.checks)
}

fn to_json(findings: &[Finding]) -> serde_json::Value {
    let noted = findings.iter().filter(|finding| !finding.notes.is_empty());
    let notes = noted.map(|finding| (finding.id.to_owned(), json!(finding.notes)));
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "passed": findings.iter().all(Finding::passed),
        "tests": checks(findings).collect::<Vec<_>>(),
        "notes": notes.collect::<serde_json::Map<_, _>>(),
        "not_modelled": NOT_MODELLED,
        "scope": SCOPE,
    })
}

fn table(findings: &[Finding]) -> String {
    let width = checks(findings)
        .map(|check| check.id.len())
        .max()
        .unwrap_or(0);
    let mut text = format!(
        "      {:width$}  {:>15}  {:>8}\n",
        "", "expected", "measured"
    );
    for finding in findings {
        text += &format!("{}\n", finding.title);
        for check in &finding.checks {
            let Check {
                id, expected, unit, ..
            } = check;
            let (verdict, measured) = (
                if check.passed { "ok" } else { "FAIL" },
                check.measured_text(),
            );
            text += &format!("{verdict:>4}  {id:width$}  {expected:>15}  {measured:>8}  {unit}\n");
        }
        for note in &finding.notes {
            text += &format!("      {note}\n");
        }
    }
    let passed = checks(findings).filter(|check| check.passed).count();
    format!(
        "{text}\nNot modelled: {}.\n{SCOPE}\n\n{passed} of {} checks passed.",
        NOT_MODELLED.join("; "),
        checks(findings).count()
    )
}
