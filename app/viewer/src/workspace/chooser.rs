//! Picks a file in a folder, by a click or by its name.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// What a file is wanted for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    Open,
    Import,
    Underlay,
    SaveAs,
}

impl Purpose {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Open => "Open a scenario",
            Self::Import => "Import a plan",
            Self::Underlay => "Trace over a picture",
            Self::SaveAs => "Save as",
        }
    }

    /// The endings of the files that are listed. Any other may be typed.
    fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Open => &["toml", "yaml", "yml"],
            Self::Import => &[
                "dxf", "ifc", "ifczip", "gz", "wkt", "geojson", "json", "xml", "smv", "yaml", "yml",
            ],
            Self::Underlay => &["png", "jpg", "jpeg"],
            Self::SaveAs => &["toml"],
        }
    }
}

#[derive(Clone)]
pub(crate) struct Listed {
    pub name: String,
    pub is_folder: bool,
    path: PathBuf,
}

pub(crate) struct Chooser {
    pub purpose: Purpose,
    pub folder: PathBuf,
    /// Folders first, and then by name.
    pub listing: Vec<Listed>,
    /// A name in the folder, or any path.
    pub name: String,
    /// Why the last choice came to nothing.
    pub fault: Option<String>,
    /// Whether `name` was not typed, and typing should replace it.
    pub is_suggestion: bool,
}

impl Chooser {
    pub fn new(purpose: Purpose, folder: &Path, name: String) -> Self {
        let mut chooser = Self {
            purpose,
            folder: folder.into(),
            listing: Vec::new(),
            name,
            fault: None,
            is_suggestion: true,
        };
        chooser.enter(folder);
        chooser
    }

    /// Lists a folder, or else stays where it is and says why.
    pub fn enter(&mut self, folder: &Path) {
        let listed = || -> std::io::Result<_> {
            // `..` leads to the folder above the one that is shown.
            let folder = std::path::absolute(folder)?;
            let folder = match folder.components().any(|it| it.as_os_str() == "..") {
                true => folder.canonicalize()?,
                false => folder,
            };
            Ok((fs::read_dir(&folder)?, folder))
        };
        let (files, folder) = match listed() {
            Ok(listed) => listed,
            Err(error) => return self.fault = Some(format!("{}: {error}", folder.display())),
        };
        let listed = |file: fs::DirEntry| Listed {
            name: file.file_name().to_string_lossy().into_owned(),
            is_folder: file.path().is_dir(),
            path: file.path(),
        };
        let is_wanted = |it: &Listed| {
            let ending = it.path.extension().unwrap_or_default();
            let mut endings = self.purpose.endings().iter();
            !it.name.starts_with('.')
                && (it.is_folder || endings.any(|known| ending.eq_ignore_ascii_case(known)))
        };
        self.listing = files.flatten().map(listed).filter(is_wanted).collect();
        (self.listing).sort_by_cached_key(|it| (!it.is_folder, it.name.to_lowercase()));
        (self.folder, self.fault) = (folder, None);
    }

    /// Goes into a folder, or takes a file's name.
    pub fn click(&mut self, listed: &Listed) {
        match listed.is_folder {
            true => self.enter(&listed.path),
            false => (self.name, self.is_suggestion) = (listed.name.clone(), true),
        }
    }

    /// The file of that name. If it is a folder, that is listed instead.
    pub fn choose(&mut self) -> Option<PathBuf> {
        // A listed name may not be all that its file is called, if that is not Unicode.
        let listed = self.listing.iter().find(|it| it.name == self.name);
        let mut path = listed.map_or(self.folder.join(self.name.trim()), |it| it.path.clone());
        if path.is_dir() {
            self.name.clear();
            self.enter(&path);
            return None;
        }
        let is_toml = (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        if self.purpose == Purpose::SaveAs && !is_toml {
            path.as_mut_os_string().push(".toml");
        } else if self.purpose != Purpose::SaveAs && !path.exists() {
            self.fault = Some(format!("There is no file {}", path.display()));
            return None;
        }
        Some(path)
    }
}
