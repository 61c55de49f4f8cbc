//! Makes sure that folders are all the shards of one batch, each once and whole.

use super::{
    designs::require_finished,
    files::{self, CROSSINGS, MANIFEST, PEOPLE, SCENARIO, SCENARIO_HEADING, unreadable},
    manifest::{Manifest, fingerprint},
    options::Shard,
};
use crate::failure::Failure;
use std::{
    fs,
    path::{Path, PathBuf},
};

pub(super) struct Part {
    pub folder: PathBuf,
    pub manifest: Manifest,
    shard: Shard,
}

/// The shards in the order of their runs.
pub(super) fn gather(folders: &[PathBuf]) -> Result<Vec<Part>, Failure> {
    let mut parts = folders
        .iter()
        .map(|folder| Part::read(folder))
        .collect::<Result<Vec<_>, _>>()?;
    refuse_foreign(&parts)?;
    parts.sort_by_key(|part| part.shard.index);
    if let Some([a, b]) = parts.windows(2).find(|pair| pair[0].shard == pair[1].shard) {
        let (shard, a, b) = (a.shard, a.folder.display(), b.folder.display());
        return Err(Failure::input(format!(
            "shard {shard} is given twice: {a} and {b}"
        )));
    }
    let count = parts[0].shard.count;
    let absent = |index: &u64| {
        parts
            .binary_search_by_key(index, |part| part.shard.index)
            .is_err()
    };
    let missing: Vec<_> = (1..=count)
        .filter(absent)
        .take(20)
        .map(|index| Shard { index, count }.to_string())
        .collect();
    match count - parts.len() as u64 {
        0 => Ok(parts),
        1 => Err(Failure::input(format!("shard {} is missing", missing[0]))),
        n => Err(Failure::input(format!(
            "{n} shards are missing: {}{}",
            missing.join(", "),
            if n > 20 { " …" } else { "" }
        ))),
    }
}

/// The odd one out is the one that is unlike most.
fn refuse_foreign(parts: &[Part]) -> Result<(), Failure> {
    let kin = |part: &&Part| {
        parts
            .iter()
            .filter(|other| part.difference(other).is_none())
            .count()
    };
    let Some(usual) = parts.iter().take(100).rev().max_by_key(kin) else {
        return Err(Failure::input("there are no shards to merge"));
    };
    for part in parts {
        if let Some(what) = part.difference(usual) {
            let why = format!(
                "it is of another batch than {}: the {what} differs",
                usual.folder.display()
            );
            return Err(unreadable(&part.folder, why));
        }
    }
    let version = &usual.manifest.version;
    if version != env!("CARGO_PKG_VERSION") {
        return Err(unreadable(
            &usual.folder,
            format!("it comes from outflow {version}; merge it with that version"),
        ));
    }
    Ok(())
}

impl Part {
    fn read(folder: &Path) -> Result<Self, Failure> {
        require_finished(folder)?;
        let manifest: Manifest = files::read_json(&folder.join(MANIFEST))?;
        let Some((shard, sizes)) = manifest.shard.zip(manifest.table_bytes.clone()) else {
            return Err(unreadable(
                folder,
                "it is a whole batch, and no shard made with --shard",
            ));
        };
        for (path, size) in [PEOPLE, CROSSINGS, files::DECISIONS]
            .map(|name| folder.join(name))
            .iter()
            .zip(sizes)
        {
            let found = fs::metadata(path)
                .map_err(|error| unreadable(path, error))?
                .len();
            if found != size {
                return Err(unreadable(
                    path,
                    format!("it has {found} bytes, and had {size} when the shard was written"),
                ));
            }
        }
        Ok(Self {
            folder: folder.into(),
            manifest,
            shard,
        })
    }

    fn difference(&self, other: &Self) -> Option<&'static str> {
        let split = (self.shard.count != other.shard.count).then_some("number of shards");
        self.manifest.difference(&other.manifest).or(split)
    }

    /// The scenario that the shard ran.
    pub(super) fn source(&self) -> Result<String, Failure> {
        let path = self.folder.join(SCENARIO);
        let text = fs::read_to_string(&path).map_err(|error| unreadable(&path, error))?;
        match text.strip_prefix(SCENARIO_HEADING) {
            Some(source) if fingerprint(source) == self.manifest.scenario => Ok(source.into()),
            _ => Err(unreadable(&path, "it was changed after the shard was run")),
        }
    }
}
