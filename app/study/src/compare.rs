//! Sets finished batches side by side.

use crate::{
    Result,
    folder::{Output, PageFolder, Stored},
};
use outflow_report::pages::{self, Design};
use outflow_results::{stats::Difference, text::counted};
use std::path::PathBuf;

/// Batches against the first of them.
pub struct Comparison {
    /// Each batch, with its difference from the first.
    pub designs: Vec<Design>,
    /// What makes the differences less certain.
    pub warnings: Vec<String>,
}

impl Comparison {
    /// Reads the folders, of which there must be at least one. The page needs the curves.
    pub fn read(folders: &[PathBuf], with_curves: bool) -> Result<Self> {
        let open = |(name, folder): (String, PathBuf)| Ok((name, Stored::open(&folder)?.whole()?));
        let batches = named(folders)
            .into_iter()
            .map(open)
            .collect::<Result<_>>()?;
        let designs = designs(batches, with_curves)?;
        let warnings = warnings(&designs);
        Ok(Self { designs, warnings })
    }

    /// Writes the page into a folder of its own, and gives its path.
    pub fn publish(&self, output: &Output) -> Result<PathBuf> {
        let page = pages::comparison(&self.designs, &self.warnings);
        PageFolder::claim(output, "comparison", &[])?.publish(&page, &[])
    }
}

/// Gives each named batch its difference from the first.
pub(crate) fn designs(batches: Vec<(String, Stored)>, with_curves: bool) -> Result<Vec<Design>> {
    let drawn = with_curves && batches.len() <= Design::MOST_CURVES;
    let mut baseline: Option<(u64, Vec<Option<f64>>)> = None;
    let design = |(name, batch): (String, Stored)| {
        let (seed, times) = (batch.summary.seed, batch.egress_times()?);
        batch.check_tables()?;
        let difference = (baseline.as_ref())
            .map(|(first_seed, first)| Difference::between(first, &times, *first_seed == seed));
        baseline.get_or_insert((seed, times));
        Ok(Design {
            name,
            curves: drawn
                .then(|| batch.curves())
                .transpose()?
                .unwrap_or_default(),
            summary: batch.summary,
            difference,
        })
    };
    batches.into_iter().map(design).collect()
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
