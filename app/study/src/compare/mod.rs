//! Sets finished batches side by side.

mod inputs;

use crate::{
    Result,
    folder::{Output, PageFolder, Stored},
    threads::try_map,
};
use inputs::Inputs;
use outflow_report::pages::{self, Design, DifferingInput};
use outflow_results::{stats::Difference, text::counted};
use std::path::PathBuf;

/// Batches against the first of them.
pub struct Comparison {
    /// Each batch, with its difference from the first.
    pub designs: Vec<Design>,
    /// What each one's folder is called.
    pub folders: Vec<String>,
    /// The inputs that differ; none if a folder has lost its scenario.
    pub inputs: Option<Vec<DifferingInput>>,
    /// What makes the differences less certain.
    pub warnings: Vec<String>,
}

impl Comparison {
    /// Reads the folders, of which there must be at least one. The page needs the curves.
    pub fn read(folders: &[PathBuf], with_curves: bool) -> Result<Self> {
        let open = |(name, folder): (String, PathBuf)| Ok((name, Stored::open(&folder)?.whole()?));
        let batches: Vec<_> = named(folders)
            .into_iter()
            .map(open)
            .collect::<Result<_>>()?;
        let inputs = Inputs::read(&Vec::from_iter(batches.iter().map(|it| &it.1)));
        let mut designs = designs(batches, with_curves)?;
        let folders = designs.iter().map(|it| it.name.clone()).collect();
        name_by_scenario(&mut designs);
        Ok(Self {
            warnings: warnings(&designs, &inputs),
            inputs: inputs.ok().map(|it| it.differing()),
            designs,
            folders,
        })
    }

    /// Writes the page into a folder of its own, and gives its path.
    pub fn publish(&self, output: &Output) -> Result<PathBuf> {
        let page = pages::comparison(&self.designs, self.inputs.as_deref(), &self.warnings);
        PageFolder::claim(output, "comparison", &[])?.publish(&page, &[])
    }
}

/// Gives each named batch its difference from the first.
pub(crate) fn designs(batches: Vec<(String, Stored)>, with_curves: bool) -> Result<Vec<Design>> {
    let drawn = with_curves && batches.len() <= Design::MOST_CURVES;
    let times = try_map(&batches, |(_, batch)| {
        let times = batch.egress_times()?;
        batch.check_tables().map(|()| times)
    })?;
    let first_seed = batches.first().map(|(_, batch)| batch.summary.seed);
    let design = |(index, (name, batch)): (usize, (String, Stored))| {
        let share_draws = first_seed == Some(batch.summary.seed);
        let difference =
            (index > 0).then(|| Difference::between(&times[0], &times[index], share_draws));
        Ok(Design {
            name,
            curves: drawn
                .then(|| batch.curves())
                .transpose()?
                .unwrap_or_default(),
            summary: batch.summary,
            difference,
            discounted: None,
        })
    };
    batches.into_iter().enumerate().map(design).collect()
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

/// Where the scenarios have different names, those come before the folders'.
fn name_by_scenario(designs: &mut [Design]) {
    if designs
        .iter()
        .any(|it| it.summary.scenario != designs[0].summary.scenario)
    {
        for design in designs
            .iter_mut()
            .filter(|it| it.name != it.summary.scenario)
        {
            design.name = format!("{} ({})", design.summary.scenario, design.name);
        }
    }
}

fn warnings(designs: &[Design], inputs: &Result<Inputs, usize>) -> Vec<String> {
    let (first, baseline) = (&designs[0].name, &designs[0].summary);
    let mut warnings = Vec::new();
    warnings.extend(inputs.as_ref().err().map(|&index| {
        let name = &designs[index].name;
        format!("the scenario.toml of {name} is missing or was changed, so neither the inputs nor the movement could be compared")
    }));
    for (index, Design { name, summary, .. }) in designs.iter().enumerate().skip(1) {
        if let Ok([theirs, own]) = inputs
            .as_ref()
            .map(|it| [0, index].map(|at| it.movement(at)))
            && own != theirs
        {
            warnings.push(format!("the movement of {name} is {own} and that of {first} is {theirs}, so the change is not the design's alone"));
        }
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
                "{name} comes from version {} of outflow and {first} from {}, so the change is not the design's alone; run both with one version",
                summary.version, baseline.version
            ));
        }
    }
    warnings
}
