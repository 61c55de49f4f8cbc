//! Files in, drawings out. The content tells the format where it can, and else the name.

mod dxf;
mod geojson;
pub(crate) mod jps;
mod projection;
mod storeys;
mod wkt;
mod xml;

use crate::{
    drawing::{Shape, Sheet},
    error::{Error, Result},
    limits,
    notes::Notes,
    options::Options,
    role::Given,
};
use outflow_scenario::{limits::MAX_FILE_BYTES, text};
use projection::Projection;
use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

/// What the files hold.
pub(crate) enum Source {
    /// Drawings to interpret, from the lowest storey up.
    Sheets(Vec<Sheet>),
    /// A model that already says what is floor, stair and exit.
    Rooms(jps::Geometry),
}

/// What the readers of one import share.
struct Reader<'a> {
    options: &'a Options,
    given: &'a Given<'a>,
    notes: &'a mut Notes,
    /// Fixed by the first file in longitude and latitude, so that the floors line up.
    projection: Option<Projection>,
    vertices: usize,
}

pub(crate) fn read(
    paths: &[PathBuf],
    options: &Options,
    given: &Given,
    notes: &mut Notes,
) -> Result<Source> {
    let files = storeys::files(paths)?;
    let mut reader = Reader {
        options,
        given,
        notes,
        projection: None,
        vertices: 0,
    };
    let mut sheets = Vec::new();
    for file in &files {
        let source = reader
            .file(&file.path)
            .map_err(|error| error.in_file(&file.path))?;
        match source {
            Source::Rooms(_) if files.len() == 1 => return Ok(source),
            Source::Rooms(_) => {
                let cause = "a JuPedSim geometry holds all its floors, so import it alone";
                return Err(Error::new(cause).in_file(&file.path));
            }
            Source::Sheets(mut more) => {
                if let [sheet] = &mut more[..]
                    && (sheet.name.is_empty() || file.named)
                {
                    sheet.name.clone_from(&file.floor);
                }
                sheets.append(&mut more);
            }
        }
        let points = sheets.iter().flat_map(Sheet::read).flat_map(Shape::points);
        let within = limits::floors(sheets.len()).and_then(|()| limits::extent(points));
        within.map_err(|error| error.in_file(&file.path))?;
    }
    Ok(Source::Sheets(sheets))
}

impl Reader<'_> {
    fn file(&mut self, path: &Path) -> Result<Source> {
        let text = read_text(path)?;
        let start = text.trim_start();
        let named = |extension| {
            path.extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(extension))
        };
        match start.chars().next() {
            None => Err(Error::new("the file is empty")),
            Some('<') => jps::read(start, path, self).map(Source::Rooms),
            Some('{' | '[') => geojson::read(&text, self).map(Source::Sheets),
            _ if named("geojson") || named("json") => {
                geojson::read(&text, self).map(Source::Sheets)
            }
            Some(first) if first.is_ascii_digit() || named("dxf") => {
                dxf::read(&text, self).map(|sheet| Source::Sheets(vec![sheet]))
            }
            Some(_) => wkt::read(&text, self).map(Source::Sheets),
        }
    }

    fn count_vertices(&mut self, more: usize) -> Result<()> {
        self.vertices = self.vertices.saturating_add(more);
        limits::vertices(self.vertices)
    }
}

/// Formats that people have and that need converting first, by how their files start.
const FOREIGN: [(&[u8], &str); 5] = [
    (
        b"AC10",
        "this is a DWG file: save it as DXF in your CAD program",
    ),
    (
        b"%PDF",
        "this is a PDF: import it into a CAD program and save it as DXF",
    ),
    (
        b"ISO-10303",
        "this is an IFC or STEP model: export each storey's plan as DXF",
    ),
    (
        b"PK\x03\x04",
        "this is a ZIP archive: unpack it and import the folder",
    ),
    (
        b"\0\0\x27\x0a",
        "this is a shapefile: save it as GeoJSON in your GIS program",
    ),
];

fn read_text(path: &Path) -> Result<String> {
    let file = File::open(path).map_err(Error::new)?;
    if file.metadata().map_err(Error::new)?.len() > MAX_FILE_BYTES {
        return Err(Error::new(text::ReadError::TooLarge));
    }
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(Error::new)?;
    if let Some((_, advice)) = FOREIGN.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(Error::new(advice));
    }
    match bytes.strip_prefix(dxf::BINARY_SENTINEL) {
        Some(body) => dxf::binary_to_text(body),
        None => text::decode(bytes).map_err(Error::new),
    }
}

/// A finite number, with a decimal point or a decimal comma.
fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    let parsed = text
        .parse()
        .or_else(|_| text.replace(',', ".").replace('−', "-").parse());
    parsed.ok().filter(|number: &f64| number.is_finite())
}
