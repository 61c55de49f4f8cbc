//! Swaps whole new results for earlier ones, and touches no file that outflow did not write.
//!
//! The swap is written down before it starts. From then on it can be finished by anyone, any number
//! of times, so a kill leaves no folder that is neither the one nor the other.

use super::{
    Checksums, earlier,
    files::{self, *},
};
use crate::{At, Error, Result};
use serde::{Deserialize, Serialize};
use std::{
    cmp::Reverse,
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

/// The marks of a finished folder, which are the first to go and the last to come.
const MARKS: [&str; 3] = [SUMMARY, SWEEP_TABLE, VERIFY];

/// The earlier results that a swap ends.
#[derive(Serialize, Deserialize)]
pub(super) struct Swap {
    /// Those that a new file takes the place of.
    replaced: Checksums,
    obsolete: Checksums,
}

impl Swap {
    /// Refuses if writing the `new` files would cost one of the user's own, or one of the `inputs`,
    /// which may be folders.
    pub(super) fn plan(root: &Path, new: &[String], inputs: &[PathBuf]) -> Result<Self> {
        let inputs = Vec::from_iter(inputs.iter().flat_map(|input| input.canonicalize()));
        let spare_inputs = |name: &String| match root.join(name).canonicalize() {
            Ok(path) if inputs.iter().any(|input| path.starts_with(input)) => Err(Error::in_file(
                &root.join(name),
                "it is an input of this command, and would be replaced; choose another --out",
            )),
            _ => Ok(()),
        };
        new.iter().try_for_each(spare_inputs)?;
        let earlier = earlier::find(root)?;
        earlier.keys().try_for_each(spare_inputs)?;
        for name in new {
            require_room(root, name, || earlier.contains_key(name))?;
        }
        let new = BTreeSet::from_iter(new);
        let (replaced, obsolete) = (earlier.into_iter()).partition(|(name, _)| new.contains(name));
        Ok(Self { replaced, obsolete })
    }

    /// Leaves out what has changed since the swap was planned, or refuses if that is in the way.
    pub(super) fn check_again(&mut self, stage: &Path, root: &Path) -> Result {
        (self.obsolete).retain(|name, checksum| checksum.fits(&root.join(name)));
        for name in staged(stage)? {
            let is_ours =
                || (self.replaced.get(&name)).is_some_and(|it| it.fits(&root.join(&name)));
            require_room(root, &name, is_ours)?;
        }
        Ok(())
    }

    /// Moves what is still on the stage into `root`.
    pub(super) fn finish(&self, stage: &Path, root: &Path) -> Result {
        let new = staged(stage)?;
        let marks = new.iter().filter(|name| mark(name) > 0);
        let mut going = Vec::from_iter(marks.chain(self.obsolete.keys()));
        going.sort_by_key(|name| Reverse(mark(name)));
        for name in going {
            files::remove(&root.join(name))?;
        }
        for name in self.obsolete.keys() {
            for folder in folders_of(name) {
                let _ = fs::remove_dir(root.join(folder));
            }
        }
        for name in &new {
            let target = root.join(name);
            (target.parent().map_or(Ok(()), fs::create_dir_all))
                .and_then(|()| fs::rename(stage.join(name), &target))
                .at(&target)?;
        }
        Ok(())
    }
}

/// The files on the stage, in the order in which they are to come.
pub(super) fn staged(stage: &Path) -> Result<Vec<String>> {
    let mut names = if stage.exists() {
        files::under(stage)?
    } else {
        Vec::new()
    };
    names.sort_by_key(|name| mark(name));
    Ok(names)
}

/// 2 for the mark of the whole folder, 1 for that of a batch within it, and 0 for any other file.
fn mark(name: &str) -> u8 {
    match name.rsplit_once('/') {
        Some((folder, last)) => u8::from(last == SUMMARY && !folder.contains('/')),
        None => 2 * u8::from(MARKS.contains(&name)),
    }
}

/// Deepest first.
fn folders_of(name: &str) -> impl Iterator<Item = &str> {
    name.rmatch_indices('/').map(|(end, _)| &name[..end])
}

fn require_room(root: &Path, name: &str, is_ours: impl FnOnce() -> bool) -> Result {
    let is_taken = |name: &str| root.join(name).symlink_metadata().is_ok();
    let in_the_way = (folders_of(name).find(|name| is_taken(name) && !root.join(name).is_dir()))
        .or_else(|| (is_taken(name) && !is_ours()).then_some(name));
    in_the_way.map_or(Ok(()), |name| {
        Err(Error::input(format!(
            "{} holds a {name} that outflow did not write, and would replace it; move it away, or \
             choose another --out",
            root.display()
        )))
    })
}
