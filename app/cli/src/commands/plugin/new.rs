//! Writes a plugin crate with a copy of the SDK, so that it builds with no checkout.

use crate::terminal::print;
use outflow_study::{At, Error, Plugins, Result, folder::create_file};
use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    fs,
    io::ErrorKind,
    path::Path,
};

/// The manifests have another ending, or Cargo would leave their folder out of the package.
const TEMPLATE: [(&str, &str); 5] = [
    ("Cargo.toml", include_str!("../../../template/manifest.txt")),
    ("src/lib.rs", include_str!("../../../template/lib.rs")),
    (
        "example.toml",
        include_str!("../../../template/example.toml"),
    ),
    (
        "outflow-sdk/Cargo.toml",
        include_str!("../../../template/sdk-manifest.txt"),
    ),
    (".gitignore", "/results\n/target\n"),
];
/// The name in the template.
const PLACEHOLDER: &str = "linger";
/// What Cargo, the crate's dependencies or scenarios use themselves.
const TAKEN: [&str; 10] = [
    "build",
    "deps",
    "examples",
    "incremental",
    "inherited",
    "glam",
    "outflow_sdk",
    "serde",
    "serde_json",
    "std",
];

pub(super) fn execute(folder: &Path) -> Result {
    let name = name_of(folder)?;
    // Only once the folders above it exist does a path such as `new/../old` show what it is.
    (folder.parent().map_or(Ok(()), fs::create_dir_all)).at(folder)?;
    match fs::read_dir(folder).map(|mut entries| entries.next().is_none()) {
        Ok(true) => {}
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) if error.kind() != ErrorKind::NotADirectory => {
            return Err(error).at(folder);
        }
        _ => {
            return Err(Error::input(format!(
                "{} exists and is not an empty folder",
                folder.display()
            )));
        }
    }
    let write = |path: &Path, text: &str| {
        let path = folder.join(path);
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| create_file(&path, text)).at(&path)
    };
    for (path, text) in TEMPLATE {
        let text = text.replace("{version}", outflow_sdk::VERSION);
        write(Path::new(path), &text.replace(PLACEHOLDER, &name))?;
    }
    for (path, text) in outflow_sdk::SOURCES {
        write(&Path::new("outflow-sdk/src").join(path), text)?;
    }
    write(
        Path::new("outflow-sdk/include/outflow.h"),
        outflow_sdk::C_HEADER,
    )?;
    let library = format!(
        "target/release/{DLL_PREFIX}{}{DLL_SUFFIX}",
        name.replace('-', "_")
    );
    print(format!(
        "Wrote the behaviour `{name}` to {}. In that crate's folder:\n\n    cargo build --release\n    outflow run example.toml --plugin {library}",
        folder.join("src/lib.rs").display()
    ))
}

fn name_of(folder: &Path) -> Result<String> {
    let whole = std::path::absolute(folder).at(folder)?;
    let name = whole
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
    let cause = if !(name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(is_plain))
    {
        "it must start with a letter, and have only ASCII letters, digits, `_` and `-`"
    } else if TAKEN.contains(&name.replace('-', "_").as_str()) {
        "that name is taken"
    } else if Plugins::default().catalogue().behaviour(&name).is_some() {
        "it clashes with a built-in behaviour"
    } else {
        return Ok(name);
    };
    Err(Error::input(format!(
        "the folder's name {name:?} cannot name a crate and a behaviour: {cause}"
    )))
}
