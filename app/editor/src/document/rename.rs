//! Renaming an entry, and whatever names it.

use super::{
    Document, EntryId,
    names::{Names, means},
    references::Reference,
};
use crate::{Error, Key, Result};
use outflow_scenario::{NAMED_KINDS, NUMBER};
use toml::Value;

/// The names before and after a change.
struct Renaming<'a> {
    before: &'a Names,
    after: Names,
    /// Those that differ, as they were and as they are.
    changed: [Names; 2],
    /// The entry's name as it was written, and as it is.
    written: [&'a str; 2],
}

impl Document {
    /// Renames an entry, and rewrites the names and patterns that meant it so that they still do.
    pub fn rename(&mut self, id: EntryId, name: &str) -> Result {
        let (kind, name) = (id.kind, name.trim());
        let refusal = if !NAMED_KINDS.contains(&kind) {
            format!("`{kind}` takes no name")
        } else if name == self.name(id) {
            return Ok(());
        } else if name.is_empty() {
            "a name must not be empty".to_owned()
        } else if name.contains('*') {
            "a name cannot have `*` in it, which stands for any letters".to_owned()
        } else if self.names_beside(kind, Some(id)).contains(name) {
            format!("the name `{name}` is taken")
        } else if kind == "floor" && self.get(id, "repeat").is_some() && !name.contains(NUMBER) {
            "this floor repeats, so its name needs `{n}` for the number, as in `L{n}`".to_owned()
        } else {
            let (key, name) = (Key::top("name"), Value::from(name));
            return self.transaction(&format!("Rename {kind}"), |document| {
                document.keeping_references(id, |it| it.put(id, &key, Some(&name)))
            });
        };
        Err(Error::Refused(refusal))
    }

    /// Makes a change to what an entry is called, and has the references follow it.
    pub(super) fn keeping_references(
        &mut self,
        id: EntryId,
        change: impl Fn(&mut Self) -> Result,
    ) -> Result {
        let (before, old) = (self.names(), self.name(id));
        change(self)?;
        let new = self.name(id);
        // The names of copies depend on the floors that they are on, so those come first.
        for are_floors in [true, false] {
            let renaming = Renaming::new(&before, self.names(), [&old, &new]);
            // From the end of each list, which may grow.
            for reference in self.references().iter().rev() {
                if (reference.kinds[0] == "floor") == are_floors {
                    self.follow(reference, &renaming)?;
                }
            }
            let [was, is] = &renaming.changed;
            for (named, old) in was.iter().filter(|it| are_floors && it.0.kind == "floor") {
                self.rename_imported_floor(old, &is[named])?;
            }
        }
        for lift in self
            .entries("lift")
            .into_iter()
            .filter(|_| id.kind == "type")
        {
            let [old, new] = [&old, &new].map(|name| Key::top("places").field(name));
            if let Some(places) = self.get(lift, &old).cloned() {
                self.put(lift, &old, None)?;
                self.put(lift, &new, Some(&places))?;
            }
        }
        Ok(())
    }

    fn follow(&mut self, reference: &Reference, renaming: &Renaming) -> Result {
        let Reference {
            entry, key, text, ..
        } = reference;
        let [was, is] = &renaming.changed;
        let subject = |document: &Self| {
            let name = document.name(*entry);
            format!("`{text}`, in `{}` of {} `{name}`,", key.label(), entry.kind)
        };
        if let Some((owner, old)) = reference.owner(was, renaming.before) {
            let new = text.replacen(old, &is[owner], 1);
            return self.put(*entry, key, Some(&new.into()));
        }
        let lost = reference.meant(text, was).map(|named| &is[&named]);
        let lost = Vec::from_iter(lost.filter(|name| !means(text, name)));
        if lost.is_empty() {
            if let Some(new) = reference.meant(text, is).find(|it| !means(text, &was[it])) {
                self.notify(format!("{} now means `{}` too", subject(self), is[&new]));
            }
            return Ok(());
        } else if let Some(new) = renaming.rewritten(reference, lost[0]) {
            return self.put(*entry, key, Some(&new.into()));
        }
        let Some((list, index)) = reference.list() else {
            return Err(Error::Refused(format!(
                "{} would no longer mean `{}`: choose a name that fits it, or change it first",
                subject(self),
                lost[0]
            )));
        };
        let items = self.get(*entry, &list).and_then(Value::as_array);
        let mut items = items.cloned().unwrap_or_default();
        let start = index + usize::from(reference.means_any(&renaming.after));
        items.splice(start..index + 1, lost.iter().map(|it| it.as_str().into()));
        self.put(*entry, &list, Some(&items.into()))
    }
}

impl<'a> Renaming<'a> {
    fn new(before: &'a Names, after: Names, written: [&'a str; 2]) -> Self {
        let differing = |own: &Names, other: &Names| {
            let differ = own
                .iter()
                .filter(|it| other.get(it.0).is_some_and(|name| name != it.1));
            differ.map(|(named, name)| (*named, name.clone())).collect()
        };
        Self {
            changed: [differing(before, &after), differing(&after, before)],
            before,
            after,
            written,
        }
    }

    /// One text that means now just what a reference meant. `lost` is one of those names.
    fn rewritten(&self, reference: &Reference, lost: &str) -> Option<String> {
        let text = &reference.text;
        let meant = reference.meant(text, self.before);
        let meant = Vec::from_iter(meant.filter(|it| self.after.contains_key(it)));
        if meant.len() == 1 && !text.contains(['*', '{']) {
            return Some(lost.to_owned());
        }
        let patterns = self.written.map(|name| name.replace(NUMBER, "*"));
        let stems = (self.written).map(|name| name.split(NUMBER).next().unwrap_or(name).to_owned());
        let replaced = [&patterns, &stems].into_iter().flat_map(|[old, new]| {
            let places = text.match_indices(old.as_str());
            places.map(move |(at, _)| format!("{}{new}{}", &text[..at], &text[at + old.len()..]))
        });
        let mut candidates = replaced.chain([lost.to_owned()]);
        candidates.find(|it| reference.meant(it, &self.after).eq(meant.iter().copied()))
    }
}
