//! Files in, drawings out. The content tells the format where it can, and else the name.

mod dxf;
mod geojson;
mod ifc;
pub(crate) mod jps;
mod projection;
mod storeys;
mod wkt;

use crate::{
    Progress,
    drawing::{Drawing, Feature},
    limits,
    model::Model,
    notes::Notes,
    options::Options,
    role::Given,
};
use outflow_formats::{Error, Result, fds, text};
use outflow_scenario::limits::{FLOORS, VERTICES};
use projection::Projection;
use std::path::{Path, PathBuf};

/// What the files hold.
pub(crate) enum Content {
    /// Drawings to interpret, from the lowest storey up.
    Drawings(Vec<Drawing>),
    /// A model that already says what is floor, stair and exit.
    Rooms(jps::Model),
    /// The meshes and obstructions of a fire, and the whole path of its file.
    Fire(Box<fds::Case>, PathBuf),
    /// A building in three dimensions.
    Model(Model),
}

/// What the readers of one import share.
struct Reader<'a> {
    options: &'a Options,
    given: &'a Given<'a>,
    progress: Progress<'a>,
    notes: &'a mut Notes,
    /// Fixed by the first file in longitude and latitude, so that the floors line up.
    projection: Option<Projection>,
    vertices: usize,
    files: Vec<PathBuf>,
}

/// What the files hold, and all the files that were read for it.
pub(crate) fn read(
    paths: &[PathBuf],
    options: &Options,
    given: &Given,
    progress: Progress,
    notes: &mut Notes,
) -> Result<(Content, Vec<PathBuf>)> {
    let mut read = Vec::new();
    let files = storeys::files(paths, &mut read)?;
    let mut reader = Reader {
        options,
        given,
        progress,
        notes,
        projection: None,
        vertices: 0,
        files: read,
    };
    let (mut drawings, mut model) = (Vec::new(), None::<Model>);
    for file in &files {
        let here = |error: Error| error.in_file(&file.path);
        let source = reader.file(&file.path).map_err(here)?;
        match source {
            Content::Rooms(_) | Content::Fire(..) if files.len() == 1 => {
                return Ok((source, reader.files));
            }
            Content::Fire(..) => {
                let cause = "an FDS case holds all its floors, so import it alone";
                return Err(here(Error::new(cause)));
            }
            Content::Rooms(_) => {
                let cause = "a JuPedSim geometry holds all its floors, so import it alone";
                return Err(here(Error::new(cause)));
            }
            Content::Model(more) => model.get_or_insert_default().append(more),
            Content::Drawings(mut more) => {
                if let [drawing] = &mut more[..]
                    && (drawing.name.is_empty() || file.named)
                {
                    drawing.name.clone_from(&file.floor);
                }
                drawings.append(&mut more);
            }
        }
        if model.is_some() && !drawings.is_empty() {
            return Err(here(Error::new(
                "an IFC model holds all its floors, so import it without drawings",
            )));
        }
        let points = drawings
            .iter()
            .flat_map(Drawing::read)
            .flat_map(Feature::points);
        FLOORS
            .check(drawings.len())
            .map_err(|limit| here(limit.into()))?;
        limits::extent(points).map_err(here)?;
    }
    Ok((
        model.map_or(Content::Drawings(drawings), Content::Model),
        reader.files,
    ))
}

impl Reader<'_> {
    fn file(&mut self, path: &Path) -> Result<Content> {
        let bytes = text::read_bytes(path).map_err(Error::new)?;
        self.files.push(path.to_owned());
        if ifc::is_model(&bytes, path) {
            return ifc::read(bytes, self).map(Content::Model);
        }
        let text = decode(&bytes)?;
        drop(bytes);
        let (start, extension) = (text.trim_start(), path.extension().unwrap_or_default());
        let named = |own| extension.eq_ignore_ascii_case(own);
        match start.chars().next() {
            None => Err(Error::new("the file is empty")),
            _ if named("smv") || named("fds") => {
                let whole = std::path::absolute(path).map_err(Error::new)?;
                Ok(Content::Fire(fds::read(&text)?.into(), whole))
            }
            Some('<') => jps::read(start, path, self).map(Content::Rooms),
            Some('{' | '[') => geojson::read(&text, self).map(Content::Drawings),
            _ if named("geojson") || named("json") => {
                geojson::read(&text, self).map(Content::Drawings)
            }
            Some(first) if first.is_ascii_digit() || named("dxf") => {
                dxf::read(&text, self).map(|drawing| Content::Drawings(vec![drawing]))
            }
            Some(_) => wkt::read(&text, self).map(Content::Drawings),
        }
    }

    fn count_vertices(&mut self, more: usize) -> Result {
        self.vertices = self.vertices.saturating_add(more);
        Ok(VERTICES.check(self.vertices)?)
    }
}

/// Formats that people have and that need converting first, by how their files start.
#[rustfmt::skip]
const FOREIGN: [(&[u8], &str); 5] = [
    (b"AC10",         "this is a DWG file: save it as DXF in your CAD program"),
    (b"%PDF",         "this is a PDF: import it into a CAD program and save it as DXF"),
    (b"\xd0\xcf\x11",  "this may be a Revit model: export it as IFC"),
    (b"PK\x03\x04",   "this is a ZIP archive: unpack it and import the folder"),
    (b"\0\0\x27\x0a", "this is a shapefile: save it as GeoJSON in your GIS program"),
];

fn read_text(path: &Path) -> Result<String> {
    decode(&text::read_bytes(path).map_err(Error::new)?)
}

fn decode(bytes: &[u8]) -> Result<String> {
    if let Some((_, advice)) = FOREIGN.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(Error::new(advice));
    }
    outflow_formats::dxf::decode(bytes)
}
