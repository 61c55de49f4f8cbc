//! Areas and walls, from points, WKT text or WKT files.

use super::Resolver;
use crate::{
    format::{Area, Areas, FileName, Point},
    key::{Fault, Key},
    limits::{MAX_EXTENT, VERTICES},
};
use geo::{LineString, MultiPolygon, Polygon};
use outflow_building::DVec2;
use outflow_formats::{
    Geometry,
    wkt::{self, Wkt},
};

/// Beyond every survey grid, and where a number still holds a micrometre.
const MAX_COORDINATE: f64 = 1e9;
/// Longitude and latitude: WGS 84, ETRS89, NAD83 and WGS 84 with heights.
const SRIDS_IN_DEGREES: [u32; 4] = [4326, 4258, 4269, 4979];
/// Metres by which the z of one floor's vertices may differ: a step or two, but not a storey.
const LEVEL: f64 = 1.0;

/// All that has been drawn so far, held against the limits.
#[derive(Default)]
pub(super) struct Tally {
    vertices: usize,
    bounds: Option<[DVec2; 2]>,
}

impl Tally {
    pub(super) fn add(
        &mut self,
        points: impl Iterator<Item = DVec2>,
        at: &Key,
    ) -> Result<(), Fault> {
        for vertex @ DVec2 { x, y } in points {
            let [low, high] = self.bounds.unwrap_or([vertex; 2]);
            let [low, high] = *self.bounds.insert([low.min(vertex), high.max(vertex)]);
            self.vertices += 1;
            if self.vertices > VERTICES.most {
                return Err(at.fault(VERTICES));
            } else if (high - low).max_element() > MAX_EXTENT {
                return Err(at.fault(format!(
                    "the point ({x:?}, {y:?}) makes the plan wider than the limit of 20 km \
                     across; coordinates are in metres"
                )));
            } else if vertex.abs().max_element() > MAX_COORDINATE {
                return Err(at.fault(format!(
                    "the point ({x:?}, {y:?}) is beyond any survey grid"
                )));
            }
        }
        Ok(())
    }
}

impl Resolver<'_> {
    pub(super) fn area(&mut self, area: &Area, at: &Key) -> Result<MultiPolygon, Fault> {
        let shapes = self.shape(area, at)?.into_iter();
        let polygons = shapes.map(|shape| polygon(shape, at));
        let polygons = polygons.collect::<Result<Vec<_>, _>>()?;
        if polygons.is_empty() {
            return Err(at.must("hold a polygon, but it is empty"));
        }
        Ok(MultiPolygon(polygons))
    }

    pub(super) fn polygons(
        &mut self,
        shapes: Option<&Areas>,
        at: &Key,
    ) -> Result<Vec<Polygon>, Fault> {
        self.shapes(shapes, at, |shape, at| Ok(vec![polygon(shape, at)?]))
    }

    pub(super) fn walls(
        &mut self,
        shapes: Option<&Areas>,
        at: &Key,
    ) -> Result<Vec<LineString>, Fault> {
        self.shapes(shapes, at, |shape, at| match shape {
            Drawn::Points(line) | Drawn::Wkt(Geometry::Line(line)) if line.len() > 1 => {
                Ok(vec![line_string(line)])
            }
            Drawn::Wkt(Geometry::Polygon(rings)) => Ok(rings.iter().map(line_string).collect()),
            _ => Err(at.must("be lines of two or more points")),
        })
    }

    fn shapes<T>(
        &mut self,
        shapes: Option<&Areas>,
        at: &Key,
        convert: impl Fn(Drawn, &Key) -> Result<Vec<T>, Fault>,
    ) -> Result<Vec<T>, Fault> {
        let lists = match shapes {
            None => Vec::new(),
            Some(Areas::Wkt(text)) => vec![(self.wkt_text(text, at)?, at.clone())],
            Some(Areas::File(name)) => vec![(self.wkt_file(name, at)?, at.clone())],
            Some(Areas::List(areas)) => self.each(at, areas, |this, area, at| {
                Ok((this.shape(area, at)?, at.clone()))
            })?,
        };
        let (mut converted, mut entries) = (Vec::new(), Vec::new());
        for (list, at) in lists {
            for shape in list {
                converted.extend(convert(shape, &at)?);
            }
            entries.push(converted.len());
        }
        self.document.origins.flattened(at.clone(), entries);
        Ok(converted)
    }

    fn shape(&mut self, area: &Area, at: &Key) -> Result<Vec<Drawn>, Fault> {
        match area {
            Area::Wkt(text) => self.wkt_text(text, at),
            Area::File(name) => self.wkt_file(name, at),
            Area::Points(points) => {
                let line = Vec::from_iter(points.iter().map(|&Point(point)| point.into()));
                self.drawn.add(line.iter().copied(), at)?;
                Ok(vec![Drawn::Points(line)])
            }
        }
    }

    fn wkt_text(&mut self, text: &str, at: &Key) -> Result<Vec<Drawn>, Fault> {
        if text.to_ascii_lowercase().ends_with(".wkt") {
            return Err(at.must(format!("name its file as `{{ file = {text:?} }}`")));
        }
        let wkt = wkt::read(text).map_err(|error| {
            let character = error.offset.unwrap_or(0) + 1;
            let place = format!(
                "`{}`, at character {character} of the WKT",
                at.label_in_entry()
            );
            at.fault(format!("{place}: {error}"))
        })?;
        self.wkt(wkt, at)
    }

    fn wkt_file(&mut self, name: &FileName, at: &Key) -> Result<Vec<Drawn>, Fault> {
        let source = self.document.open(at, &name.file)?;
        let wkt = wkt::read(&source.text).map_err(|error| {
            self.document
                .in_file(at, source.at(error.offset, &error.message))
        })?;
        self.document.inline(at, source.text.trim().into());
        self.wkt(wkt, at)
    }

    fn wkt(&mut self, wkt: Wkt, at: &Key) -> Result<Vec<Drawn>, Fault> {
        if let Some(srid) = wkt.srid.filter(|srid| SRIDS_IN_DEGREES.contains(srid)) {
            return Err(at.must(format!(
                "be in metres, but SRID {srid} is in degrees: convert it with `outflow import`"
            )));
        }
        let heights = wkt.parts.iter().filter_map(|part| part.z);
        if let Some([low, high]) = heights.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
            && high - low > LEVEL
            && at.label_in_entry() == "walkable"
        {
            return Err(at.must(format!(
                "be level, but its z runs from {low} to {high}: give each level a floor of its own"
            )));
        }
        let parts = wkt.parts.into_iter().map(|part| {
            self.drawn.add(part.geometry.points(), at)?;
            Ok(Drawn::Wkt(part.geometry))
        });
        parts.collect()
    }
}

/// A list of points is an outline or a wall, whichever its key calls for; WKT says what it is.
enum Drawn {
    Points(Vec<DVec2>),
    Wkt(Geometry),
}

fn line_string(line: impl AsRef<[DVec2]>) -> LineString {
    line.as_ref().iter().map(|point| point.to_array()).collect()
}

fn polygon(shape: Drawn, at: &Key) -> Result<Polygon, Fault> {
    let rings = match shape {
        Drawn::Wkt(Geometry::Polygon(rings)) => rings,
        Drawn::Points(ring) => vec![ring],
        Drawn::Wkt(Geometry::Line(ring)) if ring.first() == ring.last() => vec![ring],
        Drawn::Wkt(_) => return Err(at.must("hold only polygons, but it has a line or a point")),
    };
    let holes = rings[1..].iter().map(line_string).collect();
    let polygon = Polygon::new(line_string(&rings[0]), holes);
    if polygon.exterior().0.len() < 4 {
        return Err(at.must("have at least three corners"));
    }
    Ok(polygon)
}
