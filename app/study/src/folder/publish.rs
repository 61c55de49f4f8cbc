//! Writes what is no batch: the folder of a comparison or a verification, and single files.

use super::{
    Checksum, Folder, Output, Request,
    claim::holds_results,
    earlier::Listing,
    files::{self, CHECKSUMS, REPORT},
    page,
};
use crate::{At, Error, Result};
use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

/// A claim on the folder for a page and any files that go with it.
pub struct PageFolder(Folder);

impl PageFolder {
    /// Refuses a folder in which something would be lost. `beside` are those of the other files
    /// whose names are known.
    pub fn claim(output: &Output, name: &str, beside: &[&str]) -> Result<Self> {
        let has_report = |root: &&Path| {
            holds_results(root)
                || !beside.contains(&files::VERIFY) && root.join(files::VERIFY).exists()
        };
        if let Some(root) = output.out.as_deref().filter(has_report) {
            let why = "it holds results with their own report; choose another --out";
            return Err(Error::in_file(root, why));
        }
        let mut request = Request::of_command(output, name, &[]);
        let listing = (!beside.is_empty()).then_some(&CHECKSUMS);
        (request.files).extend(beside.iter().chain(listing).map(|&name| name.into()));
        Folder::claim(&request).map(Self)
    }

    /// Writes the page and the files `beside` it, by their paths within the folder. Gives the
    /// page's path.
    pub fn publish(self, page: &str, beside: &[(String, &str)]) -> Result<PathBuf> {
        let ((), root) = self.0.fill(|stage| {
            for (name, text) in beside {
                let path = stage.join(name);
                (path.parent().map_or(Ok(()), fs::create_dir_all)).at(&path)?;
                files::write(&path, text)?;
            }
            if !beside.is_empty() {
                let written_by_outflow = Checksum::of_all(stage)?;
                files::write_json(&stage.join(CHECKSUMS), &Listing { written_by_outflow })?;
            }
            files::write(&stage.join(REPORT), page::signed(page))
        })?;
        Ok(root.join(REPORT))
    }
}

/// Makes the folder for a file that the user has named, and refuses if the file is one of the
/// `inputs`. Only then can a path such as `new/../plan.wkt` be told for what it is.
pub fn make_room(path: &Path, inputs: &[PathBuf]) -> Result<PathBuf> {
    (path.parent().map_or(Ok(()), fs::create_dir_all)).at(path)?;
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    if (inputs.iter().flat_map(|input| input.canonicalize())).any(|input| input == target) {
        let why = "it is an input of this command, and would be replaced; choose another --out";
        return Err(Error::in_file(path, why));
    }
    Ok(target)
}

/// Writes a file that the user has named. An earlier one stays until the new one is whole, and none
/// of the `inputs` is ever replaced.
pub fn write_file(path: &Path, content: &[u8], inputs: &[PathBuf]) -> Result {
    let target = make_room(path, inputs)?;
    match target.metadata() {
        // Such as standard output.
        Ok(found) if !found.is_file() => return files::write(path, content),
        // A file that may not be written is not to be replaced either.
        Ok(_) => drop(fs::File::options().append(true).open(&target).at(path)?),
        Err(_) => {}
    }
    let part = target.with_file_name(format!(".outflow-{}.part", std::process::id()));
    files::write_whole(&target, &part, content)
}

/// Writes a file that must not exist yet, and leaves no part of it behind if that fails.
pub fn create_file(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    let written = fs::File::create_new(path)?.write_all(content.as_ref());
    written.inspect_err(|_| drop(fs::remove_file(path)))
}
