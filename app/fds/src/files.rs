//! Where a case's slices are.

use std::{
    fmt,
    fs::File,
    io::{self, Cursor, ErrorKind, Read, Seek},
    path::PathBuf,
};

/// The files beside an `.smv` file.
#[derive(Clone)]
pub enum Files {
    /// In this folder.
    Folder(PathBuf),
    /// In the program, each with its name.
    BuiltIn(&'static [(&'static str, &'static [u8])]),
}

pub(crate) trait Opened: Read + Seek {}

impl<T: Read + Seek> Opened for T {}

impl Files {
    pub(crate) fn open(&self, name: &str) -> io::Result<Box<dyn Opened>> {
        match self {
            Self::Folder(folder) => {
                let path = folder.join(name.replace('\\', "/"));
                // Opening a pipe would wait for ever.
                if !path.metadata()?.is_file() {
                    return Err(io::Error::other("it is not a file"));
                }
                Ok(Box::new(File::open(path)?))
            }
            Self::BuiltIn(files) => {
                let found = files.iter().find(|file| file.0 == name);
                Ok(Box::new(Cursor::new(found.ok_or(ErrorKind::NotFound)?.1)))
            }
        }
    }

    /// The bytes in a file, if it is there.
    pub(crate) fn size(&self, name: &str) -> Option<u64> {
        self.open(name).ok()?.seek(io::SeekFrom::End(0)).ok()
    }

    /// A file as messages name it.
    pub(crate) fn show(&self, name: &str) -> String {
        let name = name.replace(char::is_control, " ");
        match self {
            Self::Folder(folder) => folder.join(name).display().to_string(),
            Self::BuiltIn(_) => name,
        }
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.show(""))
    }
}
