//! The sweep's own files: `sweep.csv`, `sweep.json` and its page.

use super::{Combination, SweepManifest};
use crate::{
    Result, compare,
    folder::{
        Checksum, Stored,
        files::{self, REPORT, SWEEP_MANIFEST, SWEEP_TABLE},
        page,
    },
    threads::try_map,
};
use outflow_report::pages::{self, Design};
use outflow_results::text::csv_field;
use std::path::Path;

/// Makes a page of the values of each combination, and its results.
type Page<'a> = &'a dyn Fn(&[Vec<String>], &[Design]) -> String;

impl SweepManifest {
    /// Reads the batches in a sweep's folder.
    pub(super) fn designs(&self, folder: &Path, with_curves: bool) -> Result<Vec<Design>> {
        let open = |it: &Combination| Ok((self.label(it), Stored::open(&folder.join(&it.folder))?));
        let mut designs = compare::designs(try_map(&self.combinations, open)?, with_curves)?;
        for (design, combination) in designs.iter_mut().zip(&self.combinations) {
            design.discounted = combination.discounted.clone().filter(|it| !it.is_empty());
        }
        Ok(designs)
    }

    /// Writes the sweep's own files beside its finished batches.
    pub(crate) fn tabulate(&self, stage: &Path, report: bool) -> Result<Vec<Design>> {
        let page: Page = &|values, designs| pages::sweep(&self.keys, values, designs);
        self.tabulate_with(stage, report.then_some(page))
    }

    /// The same with another page, or none.
    pub(crate) fn tabulate_with(&self, stage: &Path, page: Option<Page>) -> Result<Vec<Design>> {
        let designs = self.designs(stage, page.is_some())?;
        if let Some(page) = page {
            let values = Vec::from_iter(self.combinations.iter().map(|it| it.values.clone()));
            files::write(&stage.join(REPORT), page::signed(&page(&values, &designs)))?;
        }
        let (table, mut manifest) = (table(self, &designs), self.clone());
        manifest.files = [(SWEEP_TABLE.into(), Checksum::of(&table))].into();
        files::write_json(&stage.join(SWEEP_MANIFEST), &manifest)?;
        files::write(&stage.join(SWEEP_TABLE), table)?;
        Ok(designs)
    }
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
           p95,p95_low,p95_high,max,change,change_low,change_high,passed";
    table += match manifest.combinations[0].discounted {
        Some(_) => ",discounted\n",
        None => "\n",
    };
    for (combination, design) in manifest.combinations.iter().zip(designs) {
        let (summary, difference) = (&design.summary, &design.difference);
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
        table.extend(summary.passed().map(|(passed, _)| passed.to_string()));
        table.extend((combination.discounted.as_deref()).map(|it| format!(",{}", csv_field(it))));
        table.push('\n');
    }
    table
}
