//! A PNG or a JPEG under the plan, scaled by two points.

use super::{
    Outcome, Refusal, Tool, Tools,
    geometry::{Bounds, rounded, tidied},
    input::Gesture,
    sketch::number,
};
use crate::{Document, EntryId, Floor};
use glam::{DVec2, dvec2};
use outflow_draw::canvas::Rect;
use outflow_scenario::write::{point, table};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

const KIND: &str = "underlay";
/// The most pixels of a file: an A0 sheet at 200 to the inch.
const MOST_PIXELS: u64 = 64_000_000;
/// The most pixels a side that every graphics card takes.
const TEXTURE: u32 = 4096;

/// The pixels of a picture.
#[derive(Debug)]
pub struct Pixels {
    /// At most 4096.
    pub width: u32,
    /// Likewise.
    pub height: u32,
    /// Four bytes each, row by row from the top.
    pub rgba: Vec<u8>,
    /// The file's width and height, before it was reduced to fit.
    size: DVec2,
}

/// A picture, and how to draw it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Placed {
    /// The same `Arc` for as long as it is the same picture.
    pub pixels: Arc<Pixels>,
    /// What it fills of the canvas.
    pub rect: Rect,
    /// From 0 to 1.
    pub opacity: f32,
}

/// The picture of the floor in hand.
#[derive(Default)]
pub(super) struct Backdrop {
    /// Its entry, its bottom left corner and its metres a pixel.
    place: Option<(EntryId, DVec2, f64)>,
    /// The file that was last read, and its pixels if it had any.
    file: Option<(PathBuf, Option<Arc<Pixels>>)>,
}

impl Backdrop {
    pub fn read(&mut self, document: &Document, floor: Option<&Floor>) -> Outcome {
        let is_here = |&entry: &EntryId| {
            let on = document.get(entry, "floor");
            on.is_none() || floor.is_some_and(|floor| document.is_on(entry, &floor.name))
        };
        self.place = None;
        let Some(entry) = document.entries(KIND).into_iter().rfind(is_here) else {
            return Ok(());
        };
        let [x, y] = [0, 1].map(|axis| number(document, entry, crate::Key::top("at").index(axis)));
        let scale = number(document, entry, "scale").filter(|&scale| scale > 0.0);
        let Some((scale, path)) = scale.zip(document.resolve(entry, "file")) else {
            return Ok(());
        };
        self.place = Some((entry, dvec2(x.unwrap_or(0.0), y.unwrap_or(0.0)), scale));
        if self.file.as_ref().is_none_or(|file| file.0 != path) {
            let pixels = load(&path);
            self.file = Some((path, pixels.as_ref().ok().cloned()));
            pixels?;
        }
        Ok(())
    }

    fn pixels(&self) -> Option<&Arc<Pixels>> {
        self.place.and(self.file.as_ref()?.1.as_ref())
    }

    pub fn bounds(&self) -> Bounds {
        let corners =
            (self.place.zip(self.pixels())).map(|((_, at, scale), it)| [at, at + it.size * scale]);
        Bounds::around(corners.into_iter().flatten())
    }

    fn place(&self) -> Outcome<(EntryId, DVec2, f64)> {
        (self.pixels().and(self.place)).ok_or("This floor has no picture under it.".into())
    }
}

fn load(path: &Path) -> Outcome<Arc<Pixels>> {
    let refusal = |cause: &dyn std::fmt::Display| Refusal(format!("{}: {cause}", path.display()));
    let damaged = |cause| refusal(&format!("it cannot be read as a PNG or a JPEG: {cause}"));
    let open = || {
        let reader = image::io::Reader::open(path).and_then(image::io::Reader::with_guessed_format);
        reader.map_err(|cause| refusal(&cause))
    };
    let (width, height) = open()?.into_dimensions().map_err(damaged)?;
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        let cause = format!(
            "it has {width} × {height} pixels, past the limit of 64 million: save a smaller one"
        );
        return Err(refusal(&cause));
    }
    let whole = open()?.decode().map_err(damaged)?.into_rgba8();
    let part = width.max(height).div_ceil(TEXTURE).max(1);
    let reduced = match part {
        1 => whole,
        _ => image::imageops::thumbnail(&whole, width.div_ceil(part), height.div_ceil(part)),
    };
    Ok(Arc::new(Pixels {
        width: reduced.width(),
        height: reduced.height(),
        rgba: reduced.into_raw(),
        size: dvec2(width.into(), height.into()),
    }))
}

/// To seven figures, which is a millimetre in ten kilometres.
fn tidy_scale(scale: f64) -> f64 {
    format!("{scale:.6e}").parse().unwrap_or(scale)
}

impl Tools {
    /// The picture under the floor in hand.
    pub fn picture(&self) -> Option<Placed> {
        let bounds = self.backdrop.bounds();
        Some(Placed {
            pixels: self.backdrop.pixels()?.clone(),
            rect: Rect::around([bounds.min, bounds.max].map(|corner| self.view.pixel(corner))),
            opacity: if self.tool == Tool::Scale { 0.85 } else { 0.45 },
        })
    }

    /// Lays a PNG or a JPEG under the floor in hand, in place of any that it has, and takes
    /// [`Tool::Scale`]. An error names the file and the cause.
    pub fn add_picture(&mut self, document: &mut Document, path: &Path) -> Result<(), String> {
        self.set_tool(document, self.tool);
        let path =
            std::path::absolute(path).map_err(|cause| format!("{}: {cause}", path.display()))?;
        let pixels = load(&path).map_err(|refusal| refusal.0)?;
        let name = document
            .name_of_file(&path)
            .map_err(|error| error.to_string())?;
        let view = self.view.bounds();
        let scale = tidy_scale((view.size() * 0.85 / pixels.size).min_element());
        let corner = (view.centre() - pixels.size * scale / 2.0).map(|at| rounded(at, 0.01));
        let mut keys = table([
            ("file", name.into()),
            ("at", point(corner)),
            ("scale", scale.into()),
        ]);
        self.backdrop.file = Some((path, Some(pixels)));
        let added = self.edit(document, "Add a picture", |tools, document| {
            let on = tools
                .floor
                .as_ref()
                .map(|floor| tools.written_name(document, floor));
            keys.extend(on.map(|name| ("floor".to_owned(), name.into())));
            let old = tools.backdrop.place.map(|place| place.0);
            let is_own = |&old: &EntryId| document.get(old, "floor") == keys.get("floor");
            if let Some(old) = old.filter(is_own) {
                document.delete(&[old])?;
            }
            Ok(document.add(KIND, keys)?)
        });
        added.map_err(|refusal| refusal.0)?;
        self.set_tool(document, Tool::Scale);
        Ok(())
    }

    /// Scales it about the first of two of its points, so that they lie so many metres apart.
    pub(super) fn scale_picture(
        &mut self,
        document: &mut Document,
        line: [DVec2; 2],
        metres: f64,
    ) -> Outcome {
        let (entry, corner, scale) = self.backdrop.place()?;
        let factor = metres / line[0].distance(line[1]);
        self.edit(document, "Scale the picture", |_, document| {
            document.set(entry, "scale", tidy_scale(scale * factor))?;
            Ok(document.set(
                entry,
                "at",
                point(tidied(line[0] + (corner - line[0]) * factor)),
            )?)
        })?;
        self.view.fit(self.backdrop.bounds());
        self.set_tool(
            document,
            if self.floor.is_some() {
                Tool::Select
            } else {
                Tool::Floor
            },
        );
        Ok(())
    }

    pub(super) fn take_picture(&mut self, document: &mut Document) {
        if let Ok((_, corner, _)) = self.backdrop.place() {
            document.begin("Move the picture");
            self.gesture = Gesture::Picture(corner);
        }
    }

    pub(super) fn move_picture(&mut self, document: &mut Document, corner: DVec2) -> Outcome {
        let corner = corner.map(|at| rounded(at, self.view.resolution()));
        Ok(document.set(self.backdrop.place()?.0, "at", point(corner))?)
    }
}
