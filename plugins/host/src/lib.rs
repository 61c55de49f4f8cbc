//! Loads a shared library's behaviours into the catalogue.
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.
#![allow(unsafe_code)]

use libloading::Library;
use outflow_sdk::{
    BehaviourDefinition, Catalogue,
    abi::{self, RawPlugin},
};
use std::path::Path;

/// Keys that a scenario's entry for a strategy has of its own.
const RESERVED: [&str; 2] = ["behaviour", "chance"];

/// Adds the behaviours and the types of the plugin at `path`, whose code runs from now on with the user's
/// rights. An error names the file and the cause.
pub fn load(path: &Path, catalogue: &mut Catalogue) -> Result<(), String> {
    let failure = |cause| format!("plugin {}: {cause}", path.display());
    let definitions = open(path).map_err(failure)?;
    if definitions.is_empty() {
        return Err(failure("it offers no behaviour".to_owned()));
    }
    let types = Vec::from_iter(definitions.iter().flat_map(|it| it.types.clone()));
    for mut definition in definitions {
        check_names(&definition, catalogue).map_err(failure)?;
        definition.plugin = Some(path.display().to_string());
        catalogue.behaviours.push(definition);
    }
    (types.iter().try_for_each(|kind| catalogue.add_type(kind))).map_err(failure)
}

fn open(path: &Path) -> Result<Vec<BehaviourDefinition>, String> {
    // A full path, or the system would search its own folders for a bare name.
    let file = path.canonicalize().map_err(|error| error.to_string())?;
    if !file.is_file() {
        return Err("it is not a file; a built plugin is in its crate's target/release".to_owned());
    }
    // SAFETY: loading runs the library's own code, which the user has asked for by its path.
    let library = unsafe { Library::new(&file) }.map_err(|error| {
        format!("it is not a shared library that this machine can load: {error}")
    })?;
    // Never unloaded, so it outlives all that it made.
    let library = Box::leak(Box::new(library));
    // SAFETY: a library that exports this symbol claims to keep to the header.
    unsafe {
        let entry = library.get::<*const RawPlugin>(abi::SYMBOL.as_bytes()).ok();
        let entry = entry.filter(|entry| !entry.is_null()).ok_or_else(|| {
            format!(
                "it is not an outflow plugin: it does not export `{}`",
                abi::SYMBOL
            )
        })?;
        abi::import(*entry)
    }
}

fn check_names(definition: &BehaviourDefinition, catalogue: &Catalogue) -> Result<(), String> {
    let name = &definition.name;
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-.".contains(letter);
    if name.is_empty() || name == "inherited" || !name.chars().all(is_plain) {
        return Err(format!(
            "{name:?} cannot name a behaviour: use letters, digits, `_`, `-` and `.`, and not \"inherited\""
        ));
    }
    if let Some(known) = catalogue.behaviour(name) {
        let owner = known
            .plugin
            .as_ref()
            .map_or("a built-in one".to_owned(), |other| {
                format!("one of plugin {other}")
            });
        return Err(format!(
            "the name of its behaviour `{name}` clashes with {owner}"
        ));
    }
    if let Some(key) =
        (definition.references.keys()).find(|&key| !definition.defaults.contains_key(key))
    {
        return Err(format!(
            "behaviour `{name}` refers to something by `{key}`, which is none of its parameters"
        ));
    }
    match RESERVED
        .iter()
        .find(|&&key| definition.defaults.contains_key(key))
    {
        Some(key) => Err(format!(
            "behaviour `{name}` cannot have a parameter `{key}`, which scenarios use themselves"
        )),
        None => Ok(()),
    }
}
