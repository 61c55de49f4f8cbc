//! Shows that a file is still what outflow wrote. It guards against accidents, not forgery.

use super::{files, rows};
use crate::{At, Error, Result};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufRead, BufReader},
    path::Path,
};

/// By each file's path within its folder, with `/` between the parts.
pub(crate) type Checksums = BTreeMap<String, Checksum>;

/// Of a file's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Checksum {
    pub bytes: u64,
    crc32: u32,
}

impl Checksum {
    pub(crate) fn of(content: impl AsRef<[u8]>) -> Self {
        Self {
            bytes: content.as_ref().len() as u64,
            crc32: crc32fast::hash(content.as_ref()),
        }
    }

    pub(crate) fn of_file(path: &Path) -> io::Result<Self> {
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        let (mut bytes, mut crc) = (0, crc32fast::Hasher::new());
        while let chunk @ [_, ..] = file.fill_buf()? {
            crc.update(chunk);
            let length = chunk.len();
            bytes += length as u64;
            file.consume(length);
        }
        let crc32 = crc.finalize();
        Ok(Self { bytes, crc32 })
    }

    /// Of every file under a folder.
    pub(crate) fn of_all(folder: &Path) -> Result<Checksums> {
        let each = |name: String| {
            let path = folder.join(&name);
            Ok((name, Self::of_file(&path).at(&path)?))
        };
        files::under(folder)?.into_par_iter().map(each).collect()
    }

    pub(crate) fn fits(self, path: &Path) -> bool {
        Self::of_file(path).is_ok_and(|found| found == self)
    }

    /// Refuses any other file.
    pub(crate) fn require(self, path: &Path) -> Result {
        let found = Self::of_file(path).map_err(|error| Error::in_file(path, error))?;
        require_size(path, found.bytes, self.bytes)?;
        (found == self).then_some(()).ok_or_else(|| changed(path))
    }
}

pub(super) fn require_size(path: &Path, found: u64, written: u64) -> Result {
    let why = || format!("it has {found} bytes, and had {written} when it was written");
    ((found == written).then_some(())).ok_or_else(|| Error::in_file(path, why()))
}

pub(super) fn changed(path: &Path) -> Error {
    Error::in_file(path, "it was cut short or changed, or is of another batch")
}

/// Of a table's values, so that it stays the same when a spreadsheet sorts the table, adds columns,
/// or saves it with other separators, decimals or accents.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct TableChecksum {
    /// How many of the table's columns there were; later versions add theirs at the end.
    columns: usize,
    sum: u32,
}

impl TableChecksum {
    /// Also says whether the table has more than these columns.
    pub(super) fn of(path: &Path, columns: &[&str]) -> Result<(Self, bool)> {
        let (mut sum, mut has_more, mut values) = (0_u32, false, Vec::new());
        rows::read(path, columns, |row| {
            values.clear();
            for column in 0..columns.len() {
                match row.number(column) {
                    Ok(Some(number)) => values.extend((number + 0.0).to_le_bytes()),
                    _ => values.extend(row.plain(column)),
                }
                values.push(b',');
            }
            // A CRC is linear, so without the product values could swap rows unseen.
            let hash = u64::from(crc32fast::hash(&values)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            sum = sum.wrapping_add((hash >> 32) as u32 ^ hash as u32);
            has_more |= row.width() > columns.len();
            Ok(())
        })?;
        let columns = columns.len();
        Ok((Self { columns, sum }, has_more))
    }

    /// Refuses a table with other values, and says whether it has gained columns.
    pub(super) fn require(self, path: &Path, header: &str) -> Result<bool> {
        let columns = Vec::from_iter(header.trim_end().split(',').take(self.columns));
        let (found, has_more) = Self::of(path, &columns)?;
        (found == self)
            .then_some(has_more)
            .ok_or_else(|| changed(path))
    }
}
