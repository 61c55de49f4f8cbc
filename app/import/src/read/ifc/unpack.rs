//! The text of an IFC file, out of its archive.

use flate2::bufread::{DeflateDecoder, MultiGzDecoder};
use outflow_formats::{Error, Result, limits::MAX_FILE_BYTES, text};
use rawzip::{CompressionMethod, ZipArchive};
use std::{fmt::Display, io::Read, path::Path};

const GZIP: &[u8] = b"\x1f\x8b";
const ZIP: &[u8] = b"PK\x03\x04";
const FIRST_WORD: &str = "ISO-10303-21";
const LAST_WORD: &str = "END-ISO-10303-21";

/// Whether a file is meant as an IFC model, by its content or its name.
pub(in crate::read) fn is_model(bytes: &[u8], path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let start = text::decode(&bytes[..bytes.len().min(64)]).unwrap_or_default();
    matches!(extension.to_str(), Some("ifc" | "ifczip" | "ifcxml"))
        || bytes.starts_with(GZIP)
        || start.trim_start().starts_with(FIRST_WORD)
        || bytes.starts_with(ZIP) && models_in(bytes).is_ok_and(|models| !models.is_empty())
}

/// The text of a whole STEP file.
pub(super) fn text(mut bytes: Vec<u8>) -> Result<String> {
    if bytes.starts_with(GZIP) {
        bytes = inflate(MultiGzDecoder::new(&bytes[..]))?;
    } else if bytes.starts_with(ZIP) {
        bytes = unzip(&bytes)?;
    }
    let text = text::decode(&bytes).map_err(|_| Error::new("this is not an IFC model"))?;
    let cause = match text.trim_start() {
        "" => "the file is empty",
        xml if xml.starts_with('<') => {
            "this is XML, and not an IFC model in the STEP form: export it as .ifc"
        }
        other if !other.contains(FIRST_WORD) => {
            "this is not an IFC model, which starts with ISO-10303-21"
        }
        cut if cut.rfind(LAST_WORD).is_none() => {
            "the model is cut off: it does not end with END-ISO-10303-21"
        }
        _ => return Ok(text),
    };
    Err(Error::new(cause))
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!("the archive is damaged or cut off: {cause}"))
}

fn too_large() -> Error {
    Error::new("the archive unpacks to too much: the limit is 256 MB")
}

fn inflate(packed: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let size = packed.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
    let fits = size.map_err(damaged)? as u64 <= MAX_FILE_BYTES;
    fits.then_some(bytes).ok_or_else(too_large)
}

fn models_in(bytes: &[u8]) -> Result<Vec<(rawzip::ZipArchiveEntryWayfinder, CompressionMethod)>> {
    let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
    let (mut entries, mut models) = (archive.entries(), Vec::new());
    while let Some(entry) = entries.next_entry().map_err(damaged)? {
        let name = entry.file_path().as_ref().to_ascii_lowercase();
        // macOS adds a file of attributes for each that it packs.
        if name.ends_with(b".ifc") && !name.starts_with(b"__macosx/") {
            models.push((entry.wayfinder(), entry.compression_method()));
        }
    }
    Ok(models)
}

fn unzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let (place, method) = match models_in(bytes)?[..] {
        [model] => model,
        [] => return Err(Error::new("the archive holds no .ifc file")),
        _ => {
            let cause = "the archive holds several .ifc files: unpack it, and name those to import";
            return Err(Error::new(cause));
        }
    };
    if place.uncompressed_size_hint() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
    let entry = archive.get_entry(place).map_err(damaged)?;
    match method {
        CompressionMethod::STORE => inflate(entry.verifying_reader(entry.data())),
        CompressionMethod::DEFLATE => {
            inflate(entry.verifying_reader(DeflateDecoder::new(entry.data())))
        }
        _ => Err(Error::new(
            "the archive is not packed with Deflate: unpack it first",
        )),
    }
}
