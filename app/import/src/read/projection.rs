//! Map coordinates to metres.

use super::Reader;
use crate::{
    drawing::{Shape, Sheet},
    error::{Error, Result},
    geometry::bounds,
    notes::{NoteKind, decimal},
    options::{Unit, unit_name},
};
use glam::DVec2;

/// The WGS 84 ellipsoid.
const EQUATORIAL_RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;

/// EPSG codes of longitude and latitude, and of the Web Mercator projection.
const GEOGRAPHIC: [u32; 6] = [4326, 4979, 4258, 4269, 4283, 4490];
const WEB_MERCATOR: [u32; 3] = [3857, 900_913, 102_100];

/// A plane that touches the ellipsoid.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    origin: DVec2,
    metres_per_degree: DVec2,
}

impl Projection {
    fn at(origin: DVec2) -> Self {
        let (sin, cos) = libm::sincos(origin.y.to_radians());
        let flattening = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
        let across = EQUATORIAL_RADIUS / flattening.sqrt();
        let along = across * (1.0 - ECCENTRICITY_SQUARED) / flattening;
        Self {
            origin,
            metres_per_degree: DVec2::new(across * cos, along) * 1_f64.to_radians(),
        }
    }
}

fn from_web_mercator(point: DVec2) -> DVec2 {
    let angles = point / EQUATORIAL_RADIUS;
    DVec2::new(
        angles.x.to_degrees(),
        libm::atan(libm::sinh(angles.y)).to_degrees(),
    )
}

fn transform(sheets: &mut [Sheet], map: impl Fn(DVec2) -> DVec2) {
    for shape in sheets.iter_mut().flat_map(|sheet| &mut sheet.shapes) {
        shape.transform(&map);
    }
}

fn extent(sheets: &[Sheet]) -> [DVec2; 2] {
    let all = || {
        sheets
            .iter()
            .flat_map(|sheet| &sheet.shapes)
            .flat_map(Shape::points)
    };
    let read = bounds(sheets.iter().flat_map(Sheet::read).flat_map(Shape::points));
    read.or_else(|| bounds(all())).unwrap_or_default()
}

impl Reader<'_> {
    /// Brings sheets in the coordinate system with an EPSG code, or in an unnamed one, to metres.
    pub(super) fn project(&mut self, sheets: &mut [Sheet], code: Option<u32>) -> Result<()> {
        let among = |codes: &[u32]| code.is_some_and(|code| codes.contains(&code));
        let [low, high] = extent(sheets);
        let across = (high - low).max_element();
        // No floor is under a metre across, and none is over a degree. Files in metres often
        // claim to be in degrees, because GeoJSON allows nothing else.
        let fits = low
            .abs()
            .max(high.abs())
            .cmple(DVec2::new(180.0, 90.0))
            .all();
        let degrees = fits && across < 1.0 && (code.is_none() || among(&GEOGRAPHIC));
        match self.options.unit {
            Some(Unit::Length(metres)) => transform(sheets, |point| point * metres),
            Some(Unit::Degrees) if !fits => {
                return Err(Error::new(
                    "the coordinates are no longitudes and latitudes",
                ));
            }
            Some(Unit::Degrees) => self.flatten(sheets),
            None if degrees => self.flatten(sheets),
            None if among(&WEB_MERCATOR) => {
                // Its "metres" are too short by the cosine of the latitude.
                transform(sheets, from_web_mercator);
                self.flatten(sheets);
            }
            None if among(&GEOGRAPHIC) => {
                let text = "the file claims longitude and latitude, but is too large for that; \
                            it is read in metres (--unit overrules)";
                self.notes.add(NoteKind::Trouble, text);
            }
            None => self.note_unit(1.0, across, "the file names no unit"),
        }
        Ok(())
    }

    fn flatten(&mut self, sheets: &mut [Sheet]) {
        let corner = (extent(sheets)[0] * 1e5).floor() / 1e5;
        let Projection {
            origin,
            metres_per_degree,
        } = *self.projection.get_or_insert(Projection::at(corner));
        transform(sheets, |point| (point - origin) * metres_per_degree);
        let text = format!(
            "coordinates are longitude and latitude; the map counts metres east and north of {}, {}",
            origin.x, origin.y
        );
        self.notes.add(NoteKind::Assumed, text);
    }

    /// Says which unit was taken and why, for a plan that is then `across` metres wide.
    pub(super) fn note_unit(&mut self, metres: f64, across: f64, why: &str) {
        let text = format!(
            "the unit is {}: {why} (--unit overrules)",
            unit_name(metres)
        );
        self.notes.add(NoteKind::Assumed, text);
        if across > 2000.0 {
            let text = format!(
                "the plan is {} km across: is its unit right?",
                decimal(across / 1000.0, 1)
            );
            self.notes.add(NoteKind::Trouble, text);
        }
    }
}
