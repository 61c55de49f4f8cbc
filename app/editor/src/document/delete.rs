//! Deleting entries, and dealing with what named them.

use super::{
    Document, EntryId,
    names::Names,
    references::{Orphan, Reference},
};
use crate::{Error, Key, Result};
use std::collections::BTreeSet;
use toml::Value;

/// How many names a notice lists.
const MOST_LISTED: usize = 6;

/// All that a deletion does, by the ids from before it.
#[derive(Default)]
pub(crate) struct Deletion {
    pub deleted: BTreeSet<EntryId>,
    /// The entries that are left naming something that is gone.
    pub dangling: BTreeSet<EntryId>,
    /// Keys and items to take out, those of one list in its order.
    removed: Vec<(EntryId, Key)>,
}

impl Document {
    /// Deletes entries, and those that have no meaning without them: what is on a floor, or the
    /// event that closes a door. Their names are taken out of lists. A key whose loss would change
    /// people's ways, such as the only one of their `exits`, stays for the check to point at.
    pub fn delete(&mut self, ids: &[EntryId]) -> Result {
        let label = match ids {
            [id] => format!("Delete {}", id.kind),
            _ => format!("Delete {} entries", ids.len()),
        };
        self.transaction(&label, |document| {
            document.carry_out_deletion(ids).map(drop)
        })
    }

    pub(crate) fn carry_out_deletion(&mut self, ids: &[EntryId]) -> Result<Deletion> {
        if let Some(id) = ids
            .iter()
            .find(|&&id| !id.is_listed() || !self.contains(id))
        {
            return Err(Error::refused(format!(
                "there is no such {} to delete",
                id.kind
            )));
        }
        let asked = BTreeSet::from_iter(ids.iter().copied());
        let (names, references) = (self.names(), self.references());
        let mut deletion = self.consequences(&asked, &names, &references);
        let mut known = asked.len();
        while deletion.deleted.len() > known {
            known = deletion.deleted.len();
            deletion = self.consequences(&deletion.deleted, &names, &references);
        }
        let changed = deletion.removed.iter().map(|(id, _)| *id);
        self.tell("Also deleted", deletion.deleted.difference(&asked).copied());
        self.tell("Also changed", BTreeSet::from_iter(changed));
        for (id, key) in deletion.removed.iter().rev() {
            self.put(*id, key, None)?;
        }
        let all = Vec::from_iter(deletion.deleted.iter().copied());
        let groups = || all.chunk_by(|a, b| (a.file, a.kind) == (b.file, b.kind));
        groups().try_for_each(|group| self.pin_names_from(group[0]))?;
        for group in groups() {
            let indices = Vec::from_iter(group.iter().map(|id| id.index));
            self.file_mut(group[0].file)?
                .delete(group[0].kind, &indices)?;
        }
        Ok(deletion)
    }

    /// What follows directly from deleting some entries.
    fn consequences(
        &self,
        deleted: &BTreeSet<EntryId>,
        names: &Names,
        references: &[Reference],
    ) -> Deletion {
        let left = self.names_without(deleted);
        let mut gone = names.clone();
        gone.retain(|named, _| !left.contains_key(named));
        let mut deletion = Deletion {
            deleted: deleted.clone(),
            ..Deletion::default()
        };
        let loses_floor = deleted.iter().any(|id| id.kind == "floor");
        if loses_floor && left.keys().all(|named| named.kind != "floor") {
            deletion.deleted.extend(self.without_floor());
        }
        let is_dead = |it: &&Reference| {
            it.means_any(&gone) && !it.means_any(&left) || it.owner(&gone, names).is_some()
        };
        let list = |it: &Reference| it.list().map(|(list, _)| (it.entry, list));
        for set in references.chunk_by(|a, b| list(a).is_some() && list(a) == list(b)) {
            let (first, id) = (&set[0], set[0].entry);
            if deleted.contains(&id) {
                continue;
            }
            let (dead, key) = (
                Vec::from_iter(set.iter().filter(is_dead)),
                first.key.label(),
            );
            if first.orphan == Orphan::Deleted && key == "floors" {
                // A stairwell or a lift needs two.
                let meant = set.iter().flat_map(|it| it.meant(&it.text, &left));
                if set.iter().any(|it| it.means_any(&gone)) && BTreeSet::from_iter(meant).len() < 2
                {
                    deletion.deleted.insert(id);
                }
            }
            match first.orphan {
                _ if dead.len() < set.len() => {
                    (deletion.removed).extend(dead.iter().map(|it| (id, it.key.clone())));
                }
                Orphan::LosesKey => deletion.removed.push((id, Key::top(&key))),
                Orphan::Kept if !(loses_floor && key == "rooms") => {
                    deletion.dangling.insert(id);
                }
                _ => {
                    deletion.deleted.insert(id);
                }
            }
        }
        // A phase of the alarm needs somewhere to sound.
        for id in self.entries("alarm") {
            let is_lost = |key| deletion.removed.contains(&(id, Key::top(key)));
            let is_unused = |key| {
                self.get(id, key)
                    .and_then(Value::as_array)
                    .is_none_or(Vec::is_empty)
            };
            let keys = ["floors", "rooms"];
            if keys.into_iter().any(is_lost)
                && keys.into_iter().all(|it| is_lost(it) || is_unused(it))
            {
                deletion.deleted.insert(id);
            }
        }
        deletion
    }

    fn tell(&mut self, heading: &str, ids: impl IntoIterator<Item = EntryId>) {
        let called = |id: EntryId| match self.name(id) {
            name if name.starts_with(id.kind) => name,
            name => format!("{} `{name}`", id.kind),
        };
        let mut names = Vec::from_iter(ids.into_iter().map(called));
        if names.len() > MOST_LISTED {
            let more = format!("and {} more", names.len() - MOST_LISTED);
            names.splice(MOST_LISTED.., [more]);
        }
        if !names.is_empty() {
            self.notify(format!("{heading}: {}", names.join(", ")));
        }
    }
}
