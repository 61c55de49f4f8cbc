//! The values of `--vary`, and their combinations.

use super::discount;
use crate::{
    Error, Input, Result,
    folder::{
        Checksums,
        files::{self, SWEEP_MANIFEST},
    },
    threads::Threads,
};
use outflow_results::text::thousands;
use serde::{Deserialize, Serialize};
use std::{path::Path, str::FromStr};

const MAX_COMBINATIONS: usize = 10_000;
const ROWS_AT_ONCE: usize = 8;

/// One key and the values that it is to take.
#[derive(Clone)]
pub struct Variation {
    pub(super) key: String,
    pub(super) values: Vec<String>,
}

impl FromStr for Variation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let key = split(text, '=')[0];
        let list = text.get(key.len() + 1..).filter(|_| !key.trim().is_empty());
        let list = list.ok_or("expected KEY=A,B,…, such as exit.north.width=1,1.5,2")?;
        let values: Vec<String> = split(list, ',')
            .into_iter()
            .map(|value| value.trim().into())
            .collect();
        for (index, value) in values.iter().enumerate().take(MAX_COMBINATIONS) {
            if value.is_empty() {
                return Err(format!("value {} is empty", index + 1));
            }
            if values[..index].contains(value) {
                return Err(format!("the value {value} is there twice"));
            }
        }
        Ok(Self {
            key: key.trim().into(),
            values,
        })
    }
}

/// Splits outside quotes and brackets, so that a value may be a list or a distribution.
fn split(text: &str, separator: char) -> Vec<&str> {
    let (mut depth, mut quote, mut before) = (0, None, ' ');
    let is_separator = |c: char| {
        // An apostrophe within a word opens nothing.
        let in_word = std::mem::replace(&mut before, c).is_alphanumeric();
        match (quote, c) {
            (Some(open), _) => quote = (c != open).then_some(open),
            (None, '"' | '\'') if !in_word => quote = Some(c),
            (None, '[' | '{' | '(') => depth += 1,
            (None, ']' | '}' | ')') => depth -= 1,
            (None, _) => return c == separator && depth <= 0,
        }
        false
    };
    text.split(is_separator).collect()
}

/// The content of `sweep.json`.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SweepManifest {
    pub keys: Vec<String>,
    pub combinations: Vec<Combination>,
    /// The checksum of `sweep.csv`.
    #[serde(default)]
    pub files: Checksums,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Combination {
    pub folder: String,
    /// One for each key.
    pub values: Vec<String>,
    /// With `--discount`, the way out that is shut; empty for none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub discounted: Option<String>,
    /// The arguments of `--set` that shut it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shut: Vec<String>,
}

/// Every combination, with the last key changing fastest. With `discount`, each is followed by
/// itself without each of the ways out of those names, or of all.
pub(super) fn combine(
    input: &Input,
    variations: &[Variation],
    discount: Option<&[String]>,
    threads: Threads,
) -> Result<SweepManifest> {
    let mut sweep = SweepManifest::new(Vec::new(), Vec::new());
    let mut rows = vec![Vec::new()];
    for Variation { key, values } in variations {
        if sweep.keys.contains(key) {
            return Err(Error::input(format!(
                "--vary has {key} twice; list all its values in one"
            )));
        }
        check_size(rows.len() * values.len())?;
        sweep.keys.push(key.clone());
        let longer = |row: Vec<String>| {
            values
                .iter()
                .map(move |value| [row.as_slice(), std::slice::from_ref(value)].concat())
        };
        rows = rows.into_iter().flat_map(longer).collect();
    }
    let mut cases = Vec::new();
    // A few rows at a time, so that too many are refused early.
    for rows in rows.chunks(ROWS_AT_ONCE) {
        let ways = match discount {
            Some(names) => threads.map(rows.len(), usize::MAX, &|task| {
                discount::cases(&input.draft(&sweep.settings(&rows[task.index]))?, names)
            })?,
            None => vec![Vec::new(); rows.len()],
        };
        for (values, ways) in rows.iter().zip(ways) {
            cases.push((values.clone(), discount.map(|_| String::new()), Vec::new()));
            cases.extend((ways.into_iter()).map(|(name, shut)| (values.clone(), Some(name), shut)));
        }
        check_size(cases.len())?;
    }
    let count = cases.len();
    for ((values, discounted, shut), number) in cases.into_iter().zip(1..) {
        let combination = sweep.combination(values, discounted, [number, count]);
        sweep.combinations.push(Combination {
            shut,
            ..combination
        });
    }
    Ok(sweep)
}

fn check_size(combinations: usize) -> Result {
    let limit = thousands(MAX_COMBINATIONS as u64);
    match combinations {
        ..=MAX_COMBINATIONS => Ok(()),
        _ => Err(Error::input(format!(
            "a sweep has a limit of {limit} combinations"
        ))),
    }
}

impl SweepManifest {
    pub(crate) fn new(keys: Vec<String>, combinations: Vec<Combination>) -> Self {
        Self {
            keys,
            combinations,
            files: Checksums::new(),
        }
    }

    /// The one with this number, from 1, of so many.
    pub(crate) fn combination(
        &self,
        values: Vec<String>,
        discounted: Option<String>,
        [number, count]: [usize; 2],
    ) -> Combination {
        let mut combination = Combination {
            folder: String::new(),
            values,
            discounted,
            shut: Vec::new(),
        };
        let (digits, label) = (count.to_string().len(), self.label(&combination));
        combination.folder = format!("{number:0digits$}-{}", files::slug(&label, 80));
        combination
    }

    /// Names a combination, without the kinds of its keys where that leaves them distinct.
    pub(super) fn label(&self, combination: &Combination) -> String {
        fn short(key: &str) -> &str {
            key.split_once('.').map_or(key, |(_, rest)| rest)
        }
        let setting = |(key, value): (&String, &String)| {
            let distinct = self
                .keys
                .iter()
                .filter(|other| short(other) == short(key))
                .count()
                == 1;
            format!("{}={value}", if distinct { short(key) } else { key })
        };
        let discounted = combination.discounted.as_deref().map(|name| match name {
            "" => "nothing discounted".to_owned(),
            _ => format!("without {name}"),
        });
        let settings = self.keys.iter().zip(&combination.values).map(setting);
        Vec::from_iter(settings.chain(discounted)).join(", ")
    }

    /// A combination as arguments of `--set`.
    pub(super) fn overrides(&self, combination: &Combination) -> Vec<String> {
        [self.settings(&combination.values), combination.shut.clone()].concat()
    }

    fn settings(&self, values: &[String]) -> Vec<String> {
        (self.keys.iter().zip(values))
            .map(|(key, value)| format!("{key}={value}"))
            .collect()
    }

    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let sweep: Self = files::read_json(&folder.join(SWEEP_MANIFEST))?;
        let is_sound =
            |c: &Combination| files::is_plain_name(&c.folder) && c.values.len() == sweep.keys.len();
        match !sweep.combinations.is_empty() && sweep.combinations.iter().all(is_sound) {
            true => Ok(sweep),
            false => Err(Error::in_file(folder, "its sweep.json is damaged")),
        }
    }

    pub(crate) fn varies_as(&self, other: &Self) -> bool {
        self.keys == other.keys && self.combinations == other.combinations
    }
}
