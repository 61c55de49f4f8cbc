//! A stair's level faces, sorted into flights of treads and the landings between them.

use super::flights::{Flight, NARROWEST};
use crate::{
    geometry::{
        Area, Face, Oblong, Segment, boxes_meet, direction, length, longest, middle, sides,
    },
    model::Element,
};
use glam::DVec2;
use outflow_building::StairKind;

/// Metres across below which a level strip is a handrail or a string.
const STRIP: f64 = 0.07;
/// The least and the most metres from one tread to the next.
const RISERS: std::ops::Range<f64> = 0.04..0.36;

/// The way from one face up to another.
#[derive(Clone, Copy)]
struct Riser {
    from: usize,
    to: usize,
    /// With the way up on its left.
    line: Segment,
}

/// The flights of a stair, and its landings.
pub(super) fn flights(element: &Element, kind: StairKind) -> (Vec<Flight<'_>>, Vec<Face>) {
    let faces = element.body.faces(0.0, STRIP);
    let parts = faces
        .iter()
        .flat_map(|face| face.area.parts().map(|area| Face { z: face.z, area }));
    let faces = Vec::from_iter(parts.filter(|face| face.area.size() > 0.05));
    let risers = risers(&faces);
    let mut widths = Vec::from_iter(risers.iter().map(|riser| length(riser.line)));
    widths.sort_by(f64::total_cmp);
    let width = widths.get(widths.len() / 2).copied().unwrap_or(1.0);
    let is_landing = Vec::from_iter(faces.iter().map(|face| {
        let depth =
            Oblong::around(&Vec::from_iter(face.area.points())).map_or(0.0, |own| own.depth);
        depth >= 0.6 && face.area.size() / width >= (0.8 * width).clamp(0.55, 0.9)
    }));
    // The widest risers come first, so a tread goes on by its own and not by a string's.
    let (mut into, mut out_of) = (
        vec![None::<Riser>; faces.len()],
        vec![None::<Riser>; faces.len()],
    );
    for riser in risers {
        let Riser { from, to, .. } = riser;
        if (is_landing[from] || out_of[from].is_none()) && (is_landing[to] || into[to].is_none()) {
            (out_of[from], into[to]) = (Some(riser), Some(riser));
        }
    }
    let mut flights = Vec::new();
    let is_first = |&at: &usize| !is_landing[at] && into[at].is_none_or(|own| is_landing[own.from]);
    for first in (0..faces.len()).filter(is_first) {
        let next = |&at: &usize| out_of[at].map(|own| own.to).filter(|&to| !is_landing[to]);
        let run = Vec::from_iter(std::iter::successors(Some(first), next));
        let treads = Vec::from_iter(run.iter().map(|&at| faces[at].clone()));
        let lines = [into[first]]
            .into_iter()
            .chain(run.iter().map(|&at| out_of[at]));
        let lines = Vec::from_iter(lines.map(|riser| Some(riser?.line)));
        let is_guess = lines.iter().all(Option::is_none);
        for lines in completed(lines, &treads, width) {
            flights.push(Flight {
                element: Some(element),
                kind,
                lines,
                heights: [treads[0].z, treads[treads.len() - 1].z],
                footprint: Area::union(treads.iter().map(|tread| &tread.area)),
                treads: treads.clone(),
                is_guess,
            });
        }
    }
    let landings = faces.into_iter().zip(is_landing).filter(|own| own.1);
    (flights, landings.map(|own| own.0).collect())
}

/// The faces go from the lowest up, and the risers from the widest down.
fn risers(faces: &[Face]) -> Vec<Riser> {
    let mut risers = Vec::new();
    for (from, lower) in faces.iter().enumerate() {
        let higher = faces.iter().enumerate().skip(from + 1);
        for (to, upper) in higher.take_while(|(_, own)| own.z - lower.z < RISERS.end) {
            if RISERS.contains(&(upper.z - lower.z))
                && boxes_meet(lower.area.bounds(), upper.area.bounds(), 0.1)
            {
                let back = border(&lower.area, &upper.area).map(|[a, b]| [b, a]);
                let lines = [border(&upper.area, &lower.area), back]
                    .into_iter()
                    .flatten();
                let line = lines
                    .filter(|&line| length(line) >= NARROWEST)
                    .min_by(|&a, &b| length(a).total_cmp(&length(b)));
                risers.extend(line.map(|line| Riser { from, to, line }));
            }
        }
    }
    risers.sort_by(|a, b| length(b.line).total_cmp(&length(a.line)));
    risers
}

/// One line for the edges of an area that face another, with the first on its left.
fn border(area: &Area, other: &Area) -> Option<Segment> {
    let faces_it = |&edge: &Segment| {
        [0.03, 0.1]
            .iter()
            .any(|&gap| other.contains(sides(edge, gap)[1]))
    };
    chord(&Vec::from_iter(area.edges().filter(faces_it)))
}

/// The straight line that stands for edges which follow each other.
fn chord(edges: &[Segment]) -> Option<Segment> {
    let sum = |edges: &mut dyn Iterator<Item = &Segment>| {
        edges.map(|[a, b]| b - a).sum::<DVec2>().try_normalize()
    };
    // A tread may also meet the next along its side.
    let roughly = sum(&mut edges.iter())?;
    let ahead = |edge: &&Segment| direction(**edge).dot(roughly) > 0.6;
    let along = sum(&mut edges.iter().filter(ahead))?;
    let total: f64 = edges.iter().filter(ahead).copied().map(length).sum();
    let weighted = edges
        .iter()
        .filter(ahead)
        .map(|&edge| middle(edge) * (length(edge) / total));
    let centre = weighted.reduce(|a, b| a + b)?;
    let reach = edges
        .iter()
        .filter(ahead)
        .flatten()
        .map(|&end| (end - centre).dot(along));
    let [from, to] = [f64::min, f64::max].map(|pick| reach.clone().fold(0.0, pick));
    Some([centre + along * from, centre + along * to])
}

/// The edge of a tread across from a line on it. Both have the tread on their left.
fn opposite(tread: &Area, line: Segment) -> Option<Segment> {
    let against = |edge: &Segment| -direction(*edge).dot(direction(line));
    let long = tread.edges().filter(|&edge| length(edge) >= NARROWEST);
    let best = long.max_by(|a, b| against(a).total_cmp(&against(b)));
    best.filter(|edge| against(edge) > 0.6).or_else(|| {
        chord(&Vec::from_iter(
            tread.edges().filter(|edge| against(edge) > 0.5),
        ))
    })
}

/// The lines of a run with its two ends filled in, and those no wider than the stair. A lone tread
/// may be climbed from either side, so it gives two answers.
fn completed(lines: Vec<Option<Segment>>, treads: &[Face], width: f64) -> Vec<Vec<Segment>> {
    let (last, reversed) = (treads.len(), |[a, b]: Segment| [b, a]);
    if let [None, None] = lines[..] {
        let front = longest(treads[0].area.edges()).filter(|&own| length(own) >= NARROWEST);
        let both = front.and_then(|front| Some((front, opposite(&treads[0].area, front)?)));
        return both.map_or(Vec::new(), |(a, b)| {
            vec![vec![a, reversed(b)], vec![b, reversed(a)]]
        });
    }
    let foot = lines[0].or_else(|| opposite(&treads[0].area, reversed(lines[1]?)));
    let head =
        lines[last].or_else(|| opposite(&treads[last - 1].area, lines[last - 1]?).map(reversed));
    let narrowed = |line: Segment| {
        let half = direction(line) * length(line).min(width) / 2.0;
        [middle(line) - half, middle(line) + half]
    };
    let between = lines[1..last].iter().copied();
    let all = [foot.map(narrowed)]
        .into_iter()
        .chain(between)
        .chain([head.map(narrowed)]);
    Vec::from_iter(all.collect::<Option<_>>())
}
