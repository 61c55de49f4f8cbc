//! What a scenario tells its report beside the inputs themselves: whose it is, and where they come from.

use crate::{
    format::{self, File, Load, Notes, Quantity},
    presets,
};
use outflow_engine::Setup;
use std::collections::BTreeMap;

const SECOND_HAND: &str = "The figures are second-hand: check them against the original.";

/// It has no effect on a run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The label and the text of each field. The usual ones are there even if they are empty.
    pub title_block: Vec<(&'static str, String)>,
    /// Paragraphs.
    pub notes: Vec<String>,
    /// For each population, where the value of a key comes from, unless it is simply given.
    pub sources: Vec<BTreeMap<&'static str, String>>,
}

impl Report {
    pub(crate) fn new(file: &File, setup: &Setup) -> Self {
        let given = &file.report;
        let fields = [
            ("Project", &given.project, true),
            ("Client", &given.client, true),
            ("Author", &given.author, true),
            ("Checked by", &given.checker, false),
            ("Revision", &given.revision, true),
            ("Date", &given.date, false),
        ];
        let fields =
            (fields.into_iter()).filter(|(_, text, is_usual)| *is_usual || !text.0.is_empty());
        let notes = match &given.notes {
            Some(Notes::One(note)) => std::slice::from_ref(note),
            Some(Notes::Several(notes)) => notes,
            None => &[],
        };
        let populations = file.population.iter().zip(&setup.populations);
        let has_wheels = |index: usize| setup.types[index].chassis.is_some();
        Self {
            title_block: fields.map(|it| (it.0, it.1.0.clone())).collect(),
            notes: notes.iter().map(|note| note.trim().to_owned()).collect(),
            sources: populations
                .map(|(given, resolved)| sources(given, has_wheels(resolved.pedestrian_type)))
                .collect(),
        }
    }
}

fn sources(given: &format::Population, has_wheels: bool) -> BTreeMap<&'static str, String> {
    let cite = |preset: &str, work: &str| format!("The preset “{preset}”: {work}. {SECOND_HAND}");
    let preset = |quantity: &Quantity| match quantity {
        Quantity::Preset(name) => Some(name.clone()),
        Quantity::Distribution(given) => given.preset.clone(),
        Quantity::Number(_) => None,
    };
    let has_device =
        (given.assistance.as_ref()).is_some_and(|it| !matches!(it.device, format::Device::Own));
    let speed = match &given.speed {
        Some(speed) => preset(speed).map(|name| cite(&name, presets::source_of_speed(&name))),
        None if has_device => Some(
            "The device's default speeds and width, after Hunt, Galea and Lawrence (2015). They \
             have not been verified against that paper."
                .into(),
        ),
        None if has_wheels => Some(
            "The speed and the width of their type. Those of the built-in types are plausible \
             choices, not measurements."
                .into(),
        ),
        None => Some(format!(
            "The default: {}.",
            presets::source_of_speed("weidmann")
        )),
    };
    let pre_movement = match &given.pre_movement {
        Some(time) => preset(time).map(|name| cite(&name, presets::SOURCE_OF_PRE_MOVEMENT)),
        None => Some("The default: no pre-movement time was given.".into()),
    };
    let load = match &given.load {
        Some(Load::Preset(name)) => Some(cite(name, presets::source_of_load(name))),
        _ => None,
    };
    let all = [
        ("reference", given.reference.clone()),
        ("load", load),
        ("speed", speed),
        ("pre_movement", pre_movement),
    ];
    (all.into_iter()
        .filter_map(|(key, source)| Some((key, source?))))
    .collect()
}
