//! Map coordinates to metres.

use super::Reader;
use crate::{
    drawing::{Drawing, Feature},
    geometry::bounds,
    notes::decimal,
    options::{Unit, unit_name},
};
use glam::DVec2;
use outflow_formats::{Error, Result};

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
    let latitude = libm::atan(libm::sinh(angles.y));
    DVec2::new(angles.x.to_degrees(), latitude.to_degrees())
}

fn transform(drawings: &mut [Drawing], map: impl Fn(DVec2) -> DVec2) {
    for feature in drawings
        .iter_mut()
        .flat_map(|drawing| &mut drawing.features)
    {
        feature.geometry.transform(&map);
    }
}

fn extent(drawings: &[Drawing]) -> [DVec2; 2] {
    let all = drawings.iter().flat_map(|drawing| &drawing.features);
    let read = bounds(
        drawings
            .iter()
            .flat_map(Drawing::read)
            .flat_map(Feature::points),
    );
    let any = read.or_else(|| bounds(all.flat_map(Feature::points)));
    any.unwrap_or_default()
}

impl Reader<'_> {
    /// Brings drawings in the coordinate system with an EPSG code, or in an unnamed one, to metres.
    pub(super) fn project(&mut self, drawings: &mut [Drawing], code: Option<u32>) -> Result {
        let among = |codes: &[u32]| code.is_some_and(|code| codes.contains(&code));
        let [low, high] = extent(drawings);
        let across = (high - low).max_element();
        // No floor is under a metre across, and none is over a degree. Files in metres often
        // claim to be in degrees, because GeoJSON allows nothing else.
        let farthest = low.abs().max(high.abs());
        let fits = farthest.x <= 180.0 && farthest.y <= 90.0;
        let degrees = fits && across < 1.0 && (code.is_none() || among(&GEOGRAPHIC));
        match self.options.unit {
            Some(Unit::Length(metres)) => transform(drawings, |point| point * metres),
            Some(Unit::Degrees) if !fits => {
                let cause = "the coordinates are no longitudes and latitudes";
                return Err(Error::new(cause));
            }
            Some(Unit::Degrees) => self.flatten(drawings),
            None if degrees => self.flatten(drawings),
            None if among(&WEB_MERCATOR) => {
                // Its "metres" are too short by the cosine of the latitude.
                transform(drawings, from_web_mercator);
                self.flatten(drawings);
            }
            None if among(&GEOGRAPHIC) => {
                let text = "the file claims longitude and latitude, but is too large for that; \
                            it is read in metres (--unit overrules)";
                self.notes.warn(text);
            }
            None => self.note_unit(1.0, across, "the file names no unit"),
        }
        Ok(())
    }

    fn flatten(&mut self, drawings: &mut [Drawing]) {
        let corner = (extent(drawings)[0] * 1e5).floor() / 1e5;
        let plane = *self.projection.get_or_insert(Projection::at(corner));
        transform(drawings, |at| (at - plane.origin) * plane.metres_per_degree);
        let text = format!(
            "coordinates are longitude and latitude; the map counts metres east and north of {}, {}",
            plane.origin.x, plane.origin.y
        );
        self.notes.assume(text);
    }

    /// Says which unit was taken and why, for a plan that is then `across` metres wide.
    pub(super) fn note_unit(&mut self, metres: f64, across: f64, why: &str) {
        let unit = unit_name(metres);
        let text = format!("the unit is {unit}: {why} (--unit overrules)");
        self.notes.assume(text);
        if across > 2000.0 {
            let km = decimal(across / 1000.0, 1);
            let text = format!("the plan is {km} km across: is its unit right?");
            self.notes.warn(text);
        }
    }
}
