//! What an import leaves for the user to decide. It is all in the text: a proposed exit has a comment
//! over it, and another opening is an exit in a comment. So a saved file keeps the questions.

use super::{Document, EntryId, File, shapes::Role};
use crate::{Error, Geometry, Problem, Result, Step, Underlay, text::Part};
use glam::DVec2;
use outflow_import::PROPOSED;
use outflow_scenario::write::{self, comment};
use std::{path::PathBuf, sync::Arc};
use toml::{Table, Value};

/// The occupant load of people who are added without more being said, in m² a person.
const USUAL_LOAD: f64 = 10.0;

/// What an import gives beside its text.
#[derive(Clone, Default)]
pub(crate) struct Imported {
    /// The files that were read, which are never written.
    pub sources: Vec<PathBuf>,
    pub underlay: Vec<Underlay>,
    pub warnings: Vec<Problem>,
}

/// An opening in the outer wall that may or may not be a way out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Proposal {
    /// The name that it has, or would have, as an exit.
    pub name: String,
    /// The name of its floor.
    pub floor: String,
    /// Its ends, in metres.
    pub line: [DVec2; 2],
    /// Its entry, if it is an exit until it is rejected. Without one it is wall until it is accepted.
    pub exit: Option<EntryId>,
}

/// A table or an entry that is written in a comment.
struct Commented {
    file: File,
    part: usize,
    own: Arc<Part>,
}

impl Commented {
    fn keys(&self) -> Option<&Table> {
        let value = self.own.table.values().next()?;
        value.get(0).unwrap_or(value).as_table()
    }
}

impl Document {
    /// The lines of the drawing that it was imported from, if it was.
    pub fn underlay(&self) -> &[Underlay] {
        &self.state.imported.underlay
    }

    /// The proposed exits that have not been accepted yet, and then the other openings.
    pub fn proposals(&self) -> Vec<Proposal> {
        let floors = Vec::from_iter(self.floors().into_iter().map(|floor| floor.name));
        let exits = self
            .entries("exit")
            .into_iter()
            .filter(|&id| self.is_proposed(id));
        let exits = exits.filter_map(|id| self.proposal(self.get(id, "")?.as_table()?, Some(id)));
        let others = self.commented("[[exit]]").into_iter();
        let others = others.filter_map(|it| self.proposal(it.keys()?, None));
        exits
            .chain(others)
            .filter(|it| floors.contains(&it.floor))
            .collect()
    }

    /// Makes it an exit like any other.
    pub fn accept(&mut self, proposal: &Proposal) -> Result {
        self.transaction("Accept exit", |document| {
            match document.pending(proposal)? {
                Ok(id) => {
                    let text = document.file_mut(id.file)?;
                    if let Some((at, _)) = text.holder(id.kind, id.index) {
                        let lines = text.parts()[at]
                            .text
                            .replacen(&format!("{PROPOSED}\n"), "", 1);
                        text.replace(at, Part::new(lines)?);
                    }
                    Ok(())
                }
                Err(opening) => {
                    let is_taken = document.taken_names("exit").contains(&proposal.name);
                    let name = Value::from(document.free_name("exit", &proposal.name));
                    document.file_mut(opening.file)?.remove_part(opening.part);
                    let id = document.switch_on("exit", &opening)?;
                    match is_taken {
                        true => document.put(id, &"name".into(), Some(&name)),
                        false => Ok(()),
                    }
                }
            }
        })
    }

    /// Makes a proposed exit one of the other openings, and drops one of those for good.
    pub fn reject(&mut self, proposal: &Proposal) -> Result {
        self.transaction("Reject exit", |document| {
            match document.pending(proposal)? {
                Ok(id) => {
                    let lines =
                        comment(document.lines_of(id).unwrap_or_default().trim_end()) + "\n";
                    document.file_mut(id.file)?.insert("exit", lines)?;
                    document.delete(&[id])
                }
                Err(opening) => {
                    document.file_mut(opening.file)?.remove_part(opening.part);
                    Ok(())
                }
            }
        })
    }

    /// Adds the populations that an import suggests in comments. Without any, it adds one that fills
    /// all floors at 10 m² a person.
    pub fn add_people(&mut self) -> Result<Vec<EntryId>> {
        self.transaction("Add people", |document| {
            let suggested = document.suggested_people();
            for people in suggested.iter().rev() {
                document.state.scenario.remove_part(people.part);
            }
            let added = suggested
                .iter()
                .map(|it| document.switch_on("population", it));
            let mut added = added.collect::<Result<Vec<_>>>()?;
            if added.is_empty() {
                let name = document.free_name("population", "people");
                let keys = write::table([("name", name.into()), ("load", USUAL_LOAD.into())]);
                added.push(document.add("population", keys)?);
            }
            let notice = "The number of people is only a start: give the real `count` or `load`";
            document.notify(notice.to_owned());
            Ok(added)
        })
    }

    fn suggested_people(&self) -> Vec<Commented> {
        let (floors, mut taken) = (self.floors(), self.taken_names("population"));
        let mut all = self.commented("[[population]]");
        all.retain(|people| {
            let text = |key| people.keys()?.get(key)?.as_str();
            people.file == File::Scenario
                && text("floor").is_none_or(|floor| floors.iter().any(|it| it.name == floor))
                && text("name").is_none_or(|name| taken.insert(name.to_owned()))
        });
        all
    }

    /// An import that is only a map has the scenario's tables in comments.
    pub(crate) fn switch_on_tables(&mut self) {
        for header in ["[simulation]", "[fire]"] {
            for table in self.commented(header) {
                self.state.scenario.replace(table.part, table.own);
            }
        }
    }

    pub(super) fn rename_imported_floor(&mut self, old: &str, new: &str) -> Result {
        if !self.state.imported.sources.is_empty() {
            let imported = Arc::make_mut(&mut self.state.imported);
            let drawn = imported.underlay.iter_mut().map(|it| &mut it.floor);
            let doubted = imported.warnings.iter_mut().flat_map(|it| &mut it.floor);
            (drawn.chain(doubted).filter(|it| *it == old)).for_each(|it| *it = new.to_owned());
        }
        for kind in ["exit", "population"] {
            for entry in self.commented(&format!("[[{kind}]]")) {
                if entry.keys().and_then(|keys| keys.get("floor")?.as_str()) == Some(old) {
                    let path = [
                        Step::Field(kind.into()),
                        Step::Index(0),
                        Step::Field("floor".into()),
                    ];
                    let lines = &entry.own.with(&path, Some(&new.into()))?.text;
                    let part = Part::new(format!("\n{}\n", comment(lines.trim())))?;
                    self.file_mut(entry.file)?.replace(entry.part, part);
                }
            }
        }
        Ok(())
    }

    fn is_proposed(&self, id: EntryId) -> bool {
        let own = self
            .file(id.file)
            .and_then(|it| it.parts().get(it.own_part(id.kind, id.index)?));
        own.is_some_and(|part| part.text.lines().any(|line| line == PROPOSED))
    }

    fn proposal(&self, keys: &Table, exit: Option<EntryId>) -> Option<Proposal> {
        let text = |key| Some(keys.get(key)?.as_str()?.to_owned());
        let shapes = self
            .read(EntryId::TOP, Role::Line, keys.get("line")?)
            .ok()?;
        let points = Vec::from_iter(shapes.iter().flat_map(Geometry::points));
        Some(Proposal {
            name: text("name")?,
            floor: text("floor").or_else(|| Some(self.floors().pop()?.name))?,
            line: points.try_into().ok()?,
            exit,
        })
    }

    /// The exit that a proposal is, or else the comment.
    fn pending(&self, proposal: &Proposal) -> Result<Result<EntryId, Commented>> {
        let is_it = |keys: Option<&Table>| {
            keys.and_then(|keys| self.proposal(keys, proposal.exit))
                .as_ref()
                == Some(proposal)
        };
        let found = match proposal.exit {
            Some(id) => (self.is_proposed(id) && is_it(self.get(id, "").and_then(Value::as_table)))
                .then_some(Ok(id)),
            None => (self
                .commented("[[exit]]")
                .into_iter()
                .find(|it| is_it(it.keys())))
            .map(Err),
        };
        found.ok_or_else(|| Error::refused(format!("`{}` is no longer proposed", proposal.name)))
    }

    /// The loose comments that are TOML with one header, which is this one.
    fn commented(&self, header: &str) -> Vec<Commented> {
        let files = [File::Map, File::Scenario].into_iter();
        let parts = files.filter_map(|file| Some((file, self.file(file)?.parts())));
        let parts =
            parts.flat_map(|(file, parts)| (1..parts.len()).map(move |at| (file, at, &parts[at])));
        let read = |(file, part, text): (File, usize, &Arc<Part>)| {
            let lines = text
                .text
                .lines()
                .map(|line| line.strip_prefix("# ").unwrap_or(line));
            let mut headers = lines.clone().filter(|line| line.starts_with('['));
            (text.table.is_empty() && headers.next() == Some(header) && headers.next().is_none())
                .then_some(())?;
            let own = Part::new(lines.flat_map(|line| [line, "\n"]).collect()).ok()?;
            (own.table.len() == 1).then_some(Commented { file, part, own })
        };
        parts.filter_map(read).collect()
    }

    fn switch_on(&mut self, kind: &'static str, entry: &Commented) -> Result<EntryId> {
        let (keys, lines) = (
            entry.keys().cloned(),
            entry.own.text.trim_start().to_owned(),
        );
        self.append(entry.file, kind, &keys.unwrap_or_default(), Some(lines))
    }
}
