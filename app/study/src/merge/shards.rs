//! Makes sure that folders are all the shards of one batch, each once and whole.

use crate::{
    Error, Result,
    batch::Shard,
    folder::{FIRST_VERSION, Stored},
};
use std::path::PathBuf;

/// The shards in the order of their runs.
pub(super) fn gather(folders: impl Iterator<Item = PathBuf>) -> Result<Vec<Stored>> {
    let mut parts = folders.map(open).collect::<Result<Vec<_>>>()?;
    refuse_foreign(&parts)?;
    parts.sort_by_key(|part| shard(part).index);
    if let Some([a, b]) = parts
        .windows(2)
        .find(|pair| shard(&pair[0]) == shard(&pair[1]))
    {
        let (shard, a, b) = (shard(a), a.folder.display(), b.folder.display());
        return Err(Error::input(format!(
            "shard {shard} is given twice: {a} and {b}"
        )));
    }
    let count = shard(&parts[0]).count;
    let absent = |index: &u64| {
        parts
            .binary_search_by_key(index, |part| shard(part).index)
            .is_err()
    };
    let missing: Vec<_> = (1..=count)
        .filter(absent)
        .take(20)
        .map(|index| Shard { index, count }.to_string())
        .collect();
    match count - parts.len() as u64 {
        0 => parts.iter().try_for_each(Stored::check_all).map(|()| parts),
        1 => Err(Error::input(format!("shard {} is missing", missing[0]))),
        n => Err(Error::input(format!(
            "{n} shards are missing: {}{}",
            missing.join(", "),
            if n > 20 { " …" } else { "" }
        ))),
    }
}

/// The odd one out is the one that is unlike most.
fn refuse_foreign(parts: &[Stored]) -> Result {
    let kin = |part: &&Stored| {
        parts
            .iter()
            .filter(|other| difference(part, other).is_none())
            .count()
    };
    let Some(usual) = parts.iter().take(100).rev().max_by_key(kin) else {
        return Err(Error::input("there are no shards to merge"));
    };
    for part in parts {
        if let Some(what) = difference(part, usual) {
            let why = format!(
                "it is of another batch than {}: the {what} differs",
                usual.folder.display()
            );
            return Err(Error::in_file(&part.folder, why));
        }
    }
    let version = &usual.manifest.version;
    if ![FIRST_VERSION, env!("CARGO_PKG_VERSION")].contains(&version.as_str()) {
        return Err(Error::in_file(
            &usual.folder,
            format!("it comes from outflow {version}; merge it with that version"),
        ));
    }
    Ok(())
}

fn open(folder: PathBuf) -> Result<Stored> {
    let part = Stored::open(&folder)?;
    if part.manifest.shard.is_none() {
        let why = "it is a whole batch, and no shard made with --shard";
        return Err(Error::in_file(&folder, why));
    }
    Ok(part)
}

fn shard(part: &Stored) -> Shard {
    part.manifest.shard.unwrap_or(Shard::WHOLE)
}

fn difference(a: &Stored, b: &Stored) -> Option<&'static str> {
    let split = (shard(a).count != shard(b).count).then_some("number of shards");
    let length = (a.manifest.runs != b.manifest.runs).then_some("number of runs");
    a.manifest.difference(&b.manifest).or(length).or(split)
}
