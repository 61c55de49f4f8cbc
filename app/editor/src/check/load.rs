//! Loading stops at its first error. To find more, and to have something to draw, the part at fault
//! is left out of a copy, which is loaded again.

use super::{Built, Checked, Problem, Severity};
use crate::{Document, EntryId, File, Key, Step, fields};
use outflow_draw::plan::Drawing;
use outflow_engine::Simulation;
use outflow_scenario::{Draft, Error, MAP_KINDS, Source};
use outflow_study::{Plugins, Study};
use std::{collections::BTreeSet, sync::Arc};

/// How often a document is loaded for one check.
const MOST_LOADS: usize = 30;
/// The keys without which the rest of an entry would be somewhere else, or be something else.
const VITAL: [&str; 4] = ["name", "floor", "repeat", "elevation"];

struct Check<'a> {
    document: &'a Document,
    plugins: &'a Plugins,
    /// The document without what has been found at fault.
    rest: Document,
    /// The document's ids of the entries that `rest` has.
    left: Vec<EntryId>,
    /// The entries whose further errors may only follow from what was left out.
    reported: BTreeSet<EntryId>,
    /// Whether more than people are left out, so that nothing can be said of their ways.
    is_reduced: bool,
    checked: Checked,
}

/// `goes_on` is asked after each error, and can have what has been found so far. Nothing if it says no.
pub(super) fn check(
    document: &Document,
    plugins: &Plugins,
    goes_on: &mut dyn FnMut(&dyn Fn() -> Checked) -> bool,
) -> Option<Checked> {
    let mut check = Check {
        document,
        plugins,
        rest: document.snapshot(),
        left: document.all(),
        reported: BTreeSet::new(),
        is_reduced: false,
        checked: Checked::default(),
    };
    for _ in 0..MOST_LOADS {
        if check.rest.entries("floor").is_empty() && !check.lacks_map() {
            break;
        }
        let (Err(error), was_reduced) = (check.load(), check.is_reduced) else {
            break;
        };
        if !check.leave_out(&error) {
            if was_reduced {
                break;
            }
            // The building may still be sound.
            check.is_reduced = true;
        }
        if !goes_on(&|| Checked {
            is_partial: true,
            ..check.outcome()
        }) {
            return None;
        }
    }
    Some(check.outcome())
}

impl Check<'_> {
    /// Whether the file has what is not yet read as entries, which the loader will explain.
    fn lacks_map(&self) -> bool {
        let has = |key| self.document.get(EntryId::TOP, key);
        has("map").is_some() && self.document.map_path().is_none()
            || has("floor").is_some_and(|it| !it.is_array())
    }

    fn load(&mut self) -> Result<(), Error> {
        let (state, catalogue) = (&self.rest.state, self.plugins.catalogue());
        let source = Source::new(&self.rest.disk.path, state.scenario.whole());
        let map = (state.map.as_ref()).map(|(path, text)| Source::new(path, text.whole()));
        let draft = Draft::with_map(source, map, catalogue)?;
        if draft.setup.populations.is_empty() || self.is_reduced {
            let building = draft.building()?;
            if !self.is_reduced {
                self.warn(&[building.warnings(), &draft.warnings].concat());
            }
            self.checked.built = Some(Built::Alone(Arc::new(building)));
            return Ok(());
        }
        let scenario = draft.build(catalogue)?;
        // Only placing the people shows whether they fit.
        let placed = Simulation::new(&scenario.model, scenario.seed, 1);
        placed.map_err(|problem| scenario.locate(&problem))?;
        self.warn(&scenario.warnings);
        self.checked.built = Some(Built::InModel(scenario.model.clone()));
        if self.reported.is_empty() {
            let plugins = self.plugins.clone();
            self.checked.study = Some(Study { scenario, plugins });
        }
        Ok(())
    }

    fn warn(&mut self, warnings: &[String]) {
        (self.checked.problems).extend(Problem::of_warnings(self.document, warnings));
    }

    /// The document's id of an entry of `rest`.
    fn original(&self, id: EntryId) -> Option<EntryId> {
        let mut alike = self
            .left
            .iter()
            .filter(|it| (it.file, it.kind) == (id.file, id.kind));
        match id.is_listed() {
            true => alike.nth(id.index).copied(),
            false => Some(id).filter(|&id| self.document.contains(id)),
        }
    }

    /// Notes an error, and gives whether its cause could be left out.
    fn leave_out(&mut self, error: &Error) -> bool {
        let place = error
            .place()
            .filter(|it| !it.key.0.is_empty())
            .map(|place| {
                let file = if place.is_in_map {
                    File::Map
                } else {
                    File::Scenario
                };
                EntryId::of_path(file, &place.key.0)
            });
        let (id, key) = place.unzip();
        let (original, key) = (id.and_then(|id| self.original(id)), key.unwrap_or_default());
        let is_new = self.reported.insert(original.unwrap_or(EntryId::TOP));
        let is_own = !original.is_some_and(EntryId::is_listed);
        let problem = Problem::of_error(self.document, error.message(), original, &key);
        if (is_new || is_own) && !self.checked.problems.contains(&problem) {
            self.checked.problems.push(problem);
        }
        let Some(id) = id.filter(|_| original.is_some()) else {
            return false;
        };
        self.is_reduced |= id.kind != "population";
        match self.dispensable(id, &key) {
            Some(key) => self.rest.put(id, &key, None).is_ok(),
            None => self.delete(id),
        }
    }

    /// The part of an entry to leave out for an error at a key, if that is less than all of it.
    fn dispensable(&self, id: EntryId, key: &Key) -> Option<Key> {
        let Step::Field(name) = key.0.first()? else {
            return None;
        };
        let is_required = fields(id.kind)
            .iter()
            .any(|it| it.is_required && it.name == *name);
        let is_vital = is_required || VITAL.contains(&name.as_str());
        let is_named_by_others = MAP_KINDS.contains(&id.kind) || id.kind == "type";
        let item = matches!(key.0.get(1), Some(Step::Index(_))).then(|| Key(key.0[..2].to_vec()));
        let mut parts = item.into_iter().chain([Key::top(name)]);
        let part = parts.find(|part| self.rest.get(id, part).is_some());
        part.filter(|_| !id.is_listed() && name != "map" || is_named_by_others && !is_vital)
    }

    fn delete(&mut self, id: EntryId) -> bool {
        let Ok(deletion) = self.rest.carry_out_deletion(&[id]) else {
            return false;
        };
        let [deleted, dangling] = [&deletion.deleted, &deletion.dangling]
            .map(|ids| BTreeSet::from_iter(ids.iter().filter_map(|&id| self.original(id))));
        self.reported.extend(dangling);
        self.left.retain(|id| !deleted.contains(id));
        true
    }

    fn outcome(&self) -> Checked {
        let (document, mut problems) = (self.document, self.checked.problems.clone());
        let is_empty = |kind| document.entries(kind).is_empty();
        let mut stairwells = document.entries("stairwell").into_iter();
        let lacks_exit =
            is_empty("exit") && stairwells.all(|id| document.get(id, "exit_width").is_none());
        let proposed = document
            .proposals()
            .into_iter()
            .filter(|it| it.exit.is_some());
        problems.extend(proposed.map(|it| Problem::of_proposal(&it)));
        let stands = |it: &&Problem| {
            (it.floor.as_ref()).is_none_or(|own| document.find("floor", own).is_some())
        };
        problems.extend(
            document
                .state
                .imported
                .warnings
                .iter()
                .filter(stands)
                .cloned(),
        );
        let next = if is_empty("floor") {
            (self.reported.is_empty())
                .then_some("Draw a floor: the outline of where people can be.")
        } else if lacks_exit && self.checked.study.is_none() {
            // That nobody can leave is no news yet.
            problems.retain(|it| it.severity != Severity::Error || !it.message.contains("no exit"));
            Some("Add an exit: a line along an outer wall.")
        } else {
            is_empty("population").then_some("Add people, and the scenario can be run.")
        };
        problems.extend(next.map(|step| Problem::new(Severity::NextStep, step)));
        problems.sort_by_key(|problem| problem.severity);
        Checked {
            revision: document.revision(),
            drawing: self.checked.building().map(|it| Arc::new(Drawing::new(it))),
            problems,
            ..self.checked.clone()
        }
    }
}
