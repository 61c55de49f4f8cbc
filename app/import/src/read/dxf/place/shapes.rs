//! An entity's curves and fills become features, flattened and clipped.

use super::{Context, Placer};
use crate::{
    drawing::Feature,
    geometry::{Area, Chain, chains, segments, simplified, snap},
    read::dxf::walls,
    role::Role,
};
use glam::DVec2;
use outflow_formats::{
    Geometry, Result,
    dxf::{Body, Curve},
    limits::VERTICES,
};

impl Placer<'_> {
    pub(super) fn draw(
        &mut self,
        body: &Body,
        role: Role,
        layer: usize,
        context: Context,
    ) -> Result {
        let Context { place, symbol, .. } = context;
        let flat = |curve: &Curve| {
            let mut points = curve.flatten(place, self.sag);
            if matches!(curve, Curve::Spline(_)) && within(&points, 1e15) {
                points = simplified(&points, self.sag);
            }
            Vec::from_iter(points.into_iter().map(snap))
        };
        let mut arcs = Vec::new();
        let mut path = |curves: &[Curve]| {
            arcs.extend(curves.iter().filter_map(|curve| curve.as_arc(place)));
            let mut path = Vec::new();
            for curve in curves {
                path.extend(flat(curve));
                VERTICES.check(path.len())?;
            }
            path.dedup();
            Result::<_>::Ok(path)
        };
        // Only a wall is as thick as its line.
        let scale = place.matrix2.determinant().abs().sqrt() * f64::from(role == Role::Wall);
        let mut parts = match body {
            Body::Stroke(curves, width) => walls::even(path(curves)?, width * scale),
            Body::Ribbon(parts) => {
                let part = |(curves, widths): &(Vec<_>, [f64; 2])| {
                    Ok((path(curves)?, widths.map(|own| own * scale)))
                };
                walls::uneven(parts.iter().map(part).collect::<Result<_>>()?)
            }
            Body::Lines(lines) => lines
                .iter()
                .map(|line| Geometry::Line(flat(&Curve::Straight(line.clone()))))
                .collect(),
            Body::Fill(paths) if role.is_read() || role == Role::Unknown => {
                let (mut rings, mut count) = (Vec::new(), 0);
                for path in paths {
                    let mut pieces = Vec::new();
                    for piece in path.iter().map(flat).filter(|piece| piece.len() > 1) {
                        count += piece.len();
                        VERTICES.check(count)?;
                        pieces.push(piece);
                    }
                    pieces.retain(|piece| within(piece, 1e15));
                    let closed = chains(&pieces, 0.05).into_iter().filter(|own| own.closed);
                    rings.extend(closed.map(|chain| chain.points));
                }
                vec![Geometry::Polygon(rings)]
            }
            _ => Vec::new(),
        };
        for clip in &self.clips {
            parts = parts
                .into_iter()
                .flat_map(|part| clipped(part, clip))
                .collect();
        }
        arcs.retain(|arc| {
            self.clips
                .iter()
                .all(|clip| !clip.lines_inside(&[[arc[1], arc[2]]]).is_empty())
        });
        for geometry in parts {
            let is_pattern = self.patterns[layer] && matches!(body, Body::Stroke(..));
            let role = if is_pattern { Role::Ignored } else { role };
            let symbol = symbol.map(|(_, number)| number);
            self.keep(Feature {
                symbol,
                arcs: std::mem::take(&mut arcs),
                ..Feature::new(role, layer, geometry)
            })?;
        }
        Ok(())
    }

    pub(super) fn keep(&mut self, feature: Feature) -> Result {
        let points = Vec::from_iter(feature.points());
        if feature.role.is_read() || feature.role == Role::Unknown {
            self.placed.vertices += points.len();
        } else {
            self.background += points.len();
        }
        // A feature that has a role is refused later, with the limit that it passes.
        if feature.role.is_read() || within(&points, 1e12) {
            self.placed.drawing.features.push(feature);
        }
        Ok(VERTICES.check(self.placed.vertices)?)
    }
}

fn within(points: &[DVec2], bound: f64) -> bool {
    let bound = DVec2::splat(bound);
    points.iter().all(|point| point.abs().cmplt(bound).all())
}

/// What is inside an area.
fn clipped(part: Geometry, clip: &Area) -> Vec<Geometry> {
    match part {
        Geometry::Line(path) => {
            let lines = Vec::from_iter(segments(&path));
            let pieces = Vec::from_iter(clip.lines_inside(&lines).into_iter().map(Vec::from));
            let line = |chain: Chain| {
                Geometry::Line([&chain.points, &chain.points[..usize::from(chain.closed)]].concat())
            };
            chains(&pieces, 0.0).into_iter().map(line).collect()
        }
        Geometry::Polygon(rings) => {
            let inside = Area::even_odd(&rings).within(clip);
            inside
                .polygons()
                .iter()
                .cloned()
                .map(Geometry::Polygon)
                .collect()
        }
        Geometry::Point(_) => vec![part],
    }
}
