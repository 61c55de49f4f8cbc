//! What a drawing says of its blocks and inserts outside them, by their handles.

use super::pairs::Group;
use glam::{DAffine2, DVec2};
use std::collections::HashMap;

/// The tables and objects that bear on what is drawn.
#[derive(Default)]
pub(super) struct Objects {
    /// The name of each block by the handle of its record.
    names: HashMap<String, String>,
    /// For each copy of a dynamic block, by its name in lower case, the handle of the original.
    originals: HashMap<String, String>,
    /// The owner of each dictionary.
    owners: HashMap<String, String>,
    /// The outline that each filter clips to, by the dictionary that owns it.
    filters: Vec<(String, Vec<DVec2>)>,
}

impl Objects {
    pub fn read(&mut self, kind: &str, group: Group) {
        let text = |code| group.text(code).unwrap_or_default().to_owned();
        // Reactors come first, with the same code.
        let owner = group.split(330).last().and_then(|own| own.text(330));
        let owner = owner.unwrap_or_default().to_owned();
        match kind {
            "BLOCK_RECORD" => {
                self.names.insert(text(5), text(2));
                if text(2).starts_with('*') && group.text(1005).is_some() {
                    self.originals.insert(text(2).to_lowercase(), text(1005));
                }
            }
            "DICTIONARY" => drop(self.owners.insert(text(5), owner)),
            "SPATIAL_FILTER" if group.flag(71, 1) => self
                .filters
                .extend(outline(group).map(|ring| (owner, ring))),
            _ => {}
        }
    }

    /// The name of the dynamic block that each nameless one is a copy of.
    pub fn originals(&self) -> HashMap<String, String> {
        let named =
            |(copy, handle): (&String, _)| Some((copy.clone(), self.names.get(handle)?.clone()));
        self.originals.iter().filter_map(named).collect()
    }

    /// The outlines by the handles of their inserts, each of which owns a dictionary of filters
    /// within a dictionary.
    pub fn clips(self) -> HashMap<String, Vec<DVec2>> {
        let owner = |handle: &String| self.owners.get(handle);
        let of_insert = |(filters, ring)| Some((owner(owner(&filters)?)?.clone(), ring));
        self.filters.into_iter().filter_map(of_insert).collect()
    }
}

/// A filter's outline in its block's coordinates. Two points are the corners of a rectangle.
fn outline(filter: Group) -> Option<Vec<DVec2>> {
    // The first of two matrices, each of three rows of four, undoes the insert as it then was.
    let numbers = filter.numbers(40);
    let matrix = &numbers[numbers.len().checked_sub(24)?..];
    let undo = DAffine2::from_cols_array(&[0, 4, 1, 5, 3, 7].map(|at| matrix[at]));
    let ring = match filter.points(10)[..] {
        [] | [_] => return None,
        [low, high] => vec![low, low.with_x(high.x), high, low.with_y(high.y)],
        ref ring => ring.to_vec(),
    };
    Some(
        ring.into_iter()
            .map(|at| undo.transform_point2(at))
            .collect(),
    )
}
