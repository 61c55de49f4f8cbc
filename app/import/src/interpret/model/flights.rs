//! Flights and landings from the bodies of stairs, ramps and escalators.
//!
//! Nothing that the model states is used: risers are often in the wrong unit, and a whole stair may
//! be one body with its landings and handrails.

use super::{Findings, STEP, rakes, treads};
use crate::{
    geometry::{Area, Face, Oblong, Segment, Solid, direction, length, middle, segments},
    model::{Element, Kind, Model},
};
use glam::DVec2;
use outflow_building::StairKind;

/// Metres below which a flight is too narrow to walk.
pub(super) const NARROWEST: f64 = 0.45;
/// The most rise in a metre of a slab that is a ramp, and of a stair that is drawn as a slope.
const STEEPEST_SLAB: f64 = 0.2;
const STEEPEST: f64 = 1.3;

#[derive(Clone)]
pub(super) struct Flight<'a> {
    /// None for a step between two slabs.
    pub(super) element: Option<&'a Element>,
    pub(super) kind: StairKind,
    /// Across it from its foot to its head, each with the way up on its left.
    pub(super) lines: Vec<Segment>,
    /// Of its first and last treads, or of a slope's ends.
    pub(super) heights: [f64; 2],
    /// One between each two lines; none on a slope.
    pub(super) treads: Vec<Face>,
    pub(super) footprint: Area,
    /// Whether it is only a guess, which is no loss if it joins no floors.
    pub(super) is_guess: bool,
}

impl Flight<'_> {
    /// Its foot and its head, each with the floor on its left.
    pub(super) fn ends(&self) -> [Segment; 2] {
        let ([a, b], head) = (self.lines[0], self.lines[self.lines.len() - 1]);
        [[b, a], head]
    }

    /// Metres in plan along its middle.
    pub(super) fn run(&self) -> f64 {
        let middles = Vec::from_iter(self.lines.iter().copied().map(middle));
        segments(&middles).map(length).sum()
    }

    /// Metres from one tread to the next.
    pub(super) fn riser(&self) -> f64 {
        match &self.treads[..] {
            [first, .., last] => (last.z - first.z) / (self.treads.len() - 1) as f64,
            _ => 0.0,
        }
    }

    /// The lines between its ends at which it turns.
    pub(super) fn turns(&self) -> Vec<Segment> {
        let differ = |a, b| direction(a).dot(direction(b)) < 0.998;
        let turning = self
            .lines
            .windows(3)
            .filter(|own| differ(own[0], own[1]) || differ(own[1], own[2]));
        turning.map(|own| own[1]).collect()
    }
}

/// The flights, and the landings among them.
pub(super) fn find<'a>(model: &'a Model, findings: &mut Findings) -> (Vec<Flight<'a>>, Vec<Face>) {
    let (mut flights, mut landings) = (Vec::new(), Vec::new());
    for element in model.elements.iter().filter(|own| !own.body.is_empty()) {
        let kind = match element.kind {
            Kind::Stair => StairKind::Stair,
            Kind::Escalator => StairKind::Escalator,
            Kind::Ramp => StairKind::Ramp,
            Kind::Slab => {
                let slopes = element.body.slopes(STEP, STEEPEST_SLAB);
                flights.extend(
                    slopes
                        .iter()
                        .filter(|own| !rakes::is_rake(own, model))
                        .filter_map(|own| slope(element, StairKind::Ramp, own)),
                );
                continue;
            }
            _ => continue,
        };
        let (mut own, mut level) = match kind {
            StairKind::Ramp => Default::default(),
            _ => treads::flights(element, kind),
        };
        if own.iter().all(|flight| flight.is_guess) {
            let slopes = element.body.slopes(0.0, STEEPEST);
            let slopes = Vec::from_iter(slopes.iter().filter_map(|own| slope(element, kind, own)));
            if !slopes.is_empty() || kind == StairKind::Ramp {
                (own, level) = (slopes, element.body.top().faces(0.0, 0.2));
            }
        }
        if own.is_empty() && (level.is_empty() || element.body.high.z - element.body.low.z > 1.5) {
            let text = format!(
                "{} has no treads and no slope to walk on, and is left out",
                element.label
            );
            findings.warn(
                "stairs have no treads",
                element.centre().extend(element.body.low.z),
                text,
            );
        }
        flights.append(&mut own);
        landings.append(&mut level);
    }
    (flights, landings)
}

/// The flight of a sloping surface, from its lowest edge to its highest.
fn slope<'a>(element: &'a Element, kind: StairKind, surface: &Solid) -> Option<Flight<'a>> {
    let footprint = surface.footprint().tidied(0.002);
    let edges = footprint.edges().filter(|&edge| length(edge) >= NARROWEST);
    let height = |edge: Segment| surface.height_at(middle(edge) + direction(edge).perp() * 0.005);
    let mut edges = Vec::from_iter(edges.filter_map(|edge| Some((height(edge)?, edge))));
    edges.sort_by(|a, b| a.0.total_cmp(&b.0));
    let &[(low, foot), .., (high, [a, b])] = &edges[..] else {
        return None;
    };
    let lines = [
        vec![foot],
        contours(surface, [low, high], foot, [b, a]),
        vec![[b, a]],
    ]
    .concat();
    (footprint.breadth() > NARROWEST / 2.0 && high - low > 0.03).then_some(Flight {
        element: Some(element),
        kind,
        lines,
        heights: [low, high],
        treads: Vec::new(),
        footprint,
        is_guess: element.kind == Kind::Slab,
    })
}

/// Lines across a slope at even heights, if it bends between its foot and its head.
fn contours(surface: &Solid, [low, high]: [f64; 2], foot: Segment, head: Segment) -> Vec<Segment> {
    const PIECES: u32 = 12;
    let ahead: DVec2 = direction([middle(foot), middle(head)]);
    if [foot, head]
        .iter()
        .all(|&end| direction(end).perp().dot(ahead) > 0.95)
    {
        return Vec::new();
    }
    let (mut lines, mut last) = (Vec::new(), foot);
    for piece in 1..PIECES {
        let z = low + (high - low) * f64::from(piece) / f64::from(PIECES);
        let band = surface.band([z, z + 0.002]);
        if let Some(oblong) = Oblong::around(&Vec::from_iter(band.points())) {
            let [a, b] = oblong.axis;
            last = if (b - a).dot(direction(last)) > 0.0 {
                [a, b]
            } else {
                [b, a]
            };
            lines.push(last);
        }
    }
    lines
}
