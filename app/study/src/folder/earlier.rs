//! Finds the earlier results in a folder: the files that outflow can show that it wrote.

use super::{
    Checksum, Checksums, Manifest,
    files::{self, *},
    manifest::FIRST_VERSION,
    page::{self, Author},
    stored::is_summary,
};
use crate::{At, Error, Result, sweep::SweepManifest};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::{fs, path::Path};

/// The content of `checksums.json`.
#[derive(Serialize, Deserialize)]
pub(super) struct Listing {
    pub written_by_outflow: Checksums,
}

/// Refuses a folder in which a result was changed: that may be someone's work, and beside new
/// results it would pass for one of them.
pub(super) fn find(root: &Path) -> Result<Checksums> {
    let mut earlier = Earlier {
        root,
        found: Checksums::new(),
    };
    earlier.batch("")?;
    earlier.sweep()?;
    earlier.verification()?;
    Ok(earlier.found)
}

struct Earlier<'a> {
    root: &'a Path,
    found: Checksums,
}

impl Earlier<'_> {
    /// Takes a file on another's word, if it is there.
    fn take(&mut self, name: String) -> Result {
        self.take_if(name, |_| true)
    }

    fn take_if(&mut self, name: String, is_unchanged: impl FnOnce(Checksum) -> bool) -> Result {
        let path = self.root.join(&name);
        if !path.is_file() {
            return Ok(());
        }
        let checksum = Checksum::of_file(&path).at(&path)?;
        if !is_unchanged(checksum) {
            let why = "it was changed after outflow wrote it, and would be lost; move it away, or \
                       choose another --out";
            return Err(Error::in_file(&path, why));
        }
        self.found.insert(name, checksum);
        Ok(())
    }

    fn take_listed(&mut self, listed: Checksums) -> Result {
        let is_inside = |(name, _): &(String, _)| name.split('/').all(is_plain_name);
        (listed.into_iter().filter(is_inside))
            .try_for_each(|(name, written)| self.take_if(name, |found| found == written))
    }

    /// `within` is empty, or ends in `/`. Says whether there is a batch.
    fn batch(&mut self, within: &str) -> Result<bool> {
        let folder = self.root.join(within);
        match page::author(&folder.join(REPORT)) {
            Author::Other => {}
            author => self.take_if(format!("{within}{REPORT}"), |_| author == Author::Outflow)?,
        }
        let Ok(manifest) = Manifest::read(&folder) else {
            return Ok(false);
        };
        if manifest.files.is_empty() {
            // Without checksums, the scenario's fingerprint vouches for the usual names.
            if manifest.source(&folder).is_err() {
                return Ok(false);
            }
            for name in manifest.file_names(&folder) {
                if name != RECORDS || manifest.shard.is_some() {
                    self.take(format!("{within}{name}"))?;
                }
            }
        }
        for (name, &written) in &manifest.files {
            // Saving a file again loses nothing, unless something was added.
            let path = folder.join(name);
            let has_same_values = || match TABLES.iter().find(|table| table.0 == name) {
                Some((_, header)) => (manifest.tables.get(name))
                    .is_some_and(|values| values.require(&path, header).is_ok_and(|more| !more)),
                None => name == SUMMARY && is_summary(&path, written),
            };
            let is_unchanged = |found| found == written || has_same_values();
            self.take_if(format!("{within}{name}"), is_unchanged)?;
        }
        self.take(format!("{within}{MANIFEST}")).map(|()| true)
    }

    fn sweep(&mut self) -> Result {
        let Ok(sweep) = SweepManifest::read(self.root) else {
            return Ok(());
        };
        let mut has_batch = false;
        for combination in &sweep.combinations {
            has_batch |= self.batch(&format!("{}/", combination.folder))?;
        }
        match (sweep.files.is_empty(), has_batch) {
            (true, false) => return Ok(()),
            (true, true) => self.take(SWEEP_TABLE.into())?,
            (false, _) => self.take_listed(sweep.files)?,
        }
        self.take(SWEEP_MANIFEST.into())
    }

    fn verification(&mut self) -> Result {
        if let Ok(listing) = files::read_json::<Listing>(&self.root.join(CHECKSUMS)) {
            self.take_listed(listing.written_by_outflow)?;
            return self.take(CHECKSUMS.into());
        }
        // The first version listed no files, but each of its scenarios is named after its test.
        let old: Value = files::read_json(&self.root.join(VERIFY)).unwrap_or_default();
        if old["version"] != FIRST_VERSION || !old["not_modelled"].is_array() {
            return Ok(());
        }
        let checks = old["tests"].as_array().into_iter().flatten();
        let tests =
            Vec::from_iter(checks.filter_map(|check| check["id"].as_str()?.split('/').next()));
        for file in files::names_in(&self.root.join("scenarios")) {
            let (name, stem) = (format!("scenarios/{file}"), file.trim_end_matches(".toml"));
            let start = format!("format = 1\nname = \"{stem}\"\n");
            if tests.iter().any(|test| stem.starts_with(test))
                && fs::read_to_string(self.root.join(&name))
                    .is_ok_and(|text| text.starts_with(&start))
            {
                self.take(name)?;
            }
        }
        self.take(VERIFY.into())
    }
}
