//! Areas from outlines that may be in pieces, not quite closed, or mixed with debris.

use crate::{
    drawing::{Form, Shape, Sheet},
    geometry::{Area, Chain, Edges, Segment, chains, length, middle, segments, signed_area},
    notes::{NoteKind, Notes, distance, place, span},
    role::Role,
};
use glam::DVec2;
use std::collections::BTreeMap;

/// Metres by which ends may miss each other through mere sloppiness.
pub(super) const SMALL_GAP: f64 = 0.05;
/// Metres below which a line that encloses nothing is debris.
const DEBRIS: f64 = 2.0;

#[derive(Default)]
pub(super) struct Outlines {
    pub(super) areas: Vec<Outline>,
    /// The lines that enclose nothing, and their layers.
    pub(super) loose: Vec<(Vec<DVec2>, usize)>,
}

pub(super) struct Outline {
    pub(super) area: Area,
    pub(super) name: Option<String>,
    /// Whether it came from lines, which cannot say what is a hole.
    from_lines: bool,
}

pub(super) fn path_length(path: &[DVec2]) -> f64 {
    segments(path).map(length).sum()
}

/// The areas that some shapes of one role enclose.
pub(super) fn collect<'a>(
    sheet: &Sheet,
    shapes: impl IntoIterator<Item = &'a Shape>,
    notes: &mut Notes,
) -> Outlines {
    let mut outlines = Outlines::default();
    let mut paths = BTreeMap::<_, Vec<_>>::new();
    let mut crossed = Vec::new();
    let mut add = |area: Area, outer: &[DVec2], name, from_lines| {
        if area.size() > 1.01 * signed_area(outer).abs() + 0.01 && area.polygons().len() > 1 {
            crossed.push(area.corner());
        }
        if !area.is_empty() {
            outlines.areas.push(Outline {
                area,
                name,
                from_lines,
            });
        }
    };
    for shape in shapes {
        match &shape.form {
            Form::Fill(rings) if !rings.is_empty() => {
                add(filled(rings), &rings[0], shape.name.clone(), false)
            }
            Form::Path(path) if path.len() > 1 => paths
                .entry((shape.layer, shape.role))
                .or_default()
                .push(path.clone()),
            _ => {}
        }
    }
    for ((layer, role), paths) in paths {
        let (rings, open) = close(&paths, role, &sheet.layers[layer].name, notes);
        for ring in rings {
            add(Area::ring(ring.clone()), &ring, None, true);
        }
        outlines
            .loose
            .extend(open.into_iter().map(|path| (path, layer)));
    }
    let crossed = crossed.into_iter().map(|at| {
        (
            at,
            format!(
                "the outline at {} crosses itself; all its loops are taken",
                place(at)
            ),
        )
    });
    notes.mark_each(NoteKind::Trouble, "outlines cross themselves", crossed);
    outlines
}

/// A polygon's holes may overlap each other, while a hatch's loops may lie side by side.
fn filled(rings: &[Vec<DVec2>]) -> Area {
    let outer = Area::ring(rings[0].clone());
    if rings.len() == 1 {
        return outer;
    }
    let holes = Vec::from_iter(rings[1..].iter().map(|hole| Area::ring(hole.clone())));
    let holes = Area::union(&holes);
    let rest = outer.minus(&holes);
    let are_inside = !rest.is_empty() && outer.size() - rest.size() > holes.size() / 2.0;
    if are_inside {
        rest
    } else {
        Area::even_odd(rings)
    }
}

/// Joins a layer's lines into rings, and gives back the rest.
fn close(
    paths: &[Vec<DVec2>],
    role: Role,
    layer: &str,
    notes: &mut Notes,
) -> (Vec<Vec<DVec2>>, Vec<Vec<DVec2>>) {
    let encloses = |chain: &Chain| chain.closed && chain.points.len() > 2;
    let (mut rings, open): (Vec<_>, Vec<_>) =
        chains(paths, SMALL_GAP).into_iter().partition(encloses);
    let mut open: Vec<_> = open
        .into_iter()
        .map(|chain| chain.points)
        .filter(|path| !path.is_empty())
        .collect();
    if role == Role::Walkable {
        // A floor must have an outline, so here wide gaps are closed too.
        let long = Vec::from_iter(open.extract_if(.., |path| path_length(path) > DEBRIS));
        for chain in chains(&long, 20.0) {
            let gaps: f64 = chain.gaps.iter().copied().map(length).sum();
            if encloses(&chain) && gaps < path_length(&chain.points) / 2.0 {
                rings.push(chain);
            } else {
                open.push(chain.points);
            }
        }
    }
    let gaps = rings
        .iter()
        .flat_map(|ring| &ring.gaps)
        .map(|&gap| (gap, layer));
    note_gaps(&Vec::from_iter(gaps), notes);
    (rings.into_iter().map(|ring| ring.points).collect(), open)
}

/// Reports gaps that were closed, each with its layer.
pub(super) fn note_gaps(gaps: &[(Segment, &str)], notes: &mut Notes) {
    let sized = |range: std::ops::Range<f64>| {
        gaps.iter()
            .filter(move |(gap, _)| range.contains(&length(*gap)))
    };
    let small = sized(0.0003..SMALL_GAP + 1e-6).map(|&(gap, layer)| {
        let at = middle(gap);
        (
            at,
            format!(
                "closed a gap of {} on layer \"{layer}\" at {}",
                distance(length(gap)),
                place(at)
            ),
        )
    });
    notes.mark_each(NoteKind::Repaired, "small gaps were closed", small);
    let large = sized(SMALL_GAP + 1e-6..f64::MAX).map(|&(gap, layer)| {
        let width = distance(length(gap));
        (
            middle(gap),
            format!(
                "layer \"{layer}\" has a gap of {width} {}; it is closed with a wall",
                span(gap)
            ),
        )
    });
    notes.mark_each(NoteKind::Trouble, "gaps were closed with walls", large);
}

impl Outlines {
    pub(super) fn union(&self) -> Area {
        Area::union(self.areas.iter().map(|outline| &outline.area))
    }

    /// The union, less the rings that lie inside another and touch none.
    pub(super) fn with_holes(&self, notes: &mut Notes) -> Area {
        let rings = Vec::from_iter(
            self.areas
                .iter()
                .filter(|outline| outline.from_lines)
                .map(|outline| &outline.area),
        );
        let whole = self.union();
        if rings.len() < 2 {
            return whole;
        }
        let all = Edges::tagged(
            rings
                .iter()
                .zip(0..)
                .flat_map(|(ring, tag)| ring.edges().map(move |edge| (edge, tag))),
        );
        let rim = Edges::new(whole.edges());
        let is_island = |(ring, tag): &(&&Area, usize)| {
            !rim.touch(ring.corner(), 0.001)
                && ring
                    .edges()
                    .all(|edge| all.hits(edge).all(|(_, other)| other == *tag))
        };
        let islands = rings
            .iter()
            .zip(0..)
            .filter(is_island)
            .flat_map(|(ring, _)| ring.rings().cloned());
        let holes = Area::even_odd(&Vec::from_iter(islands));
        if !holes.is_empty() {
            notes.add(
                NoteKind::Assumed,
                "outlines inside the walkable area's outline are holes in it",
            );
        }
        whole.minus(&holes)
    }

    /// Reports the lines that enclose nothing as left out.
    pub(super) fn note_loose(&self, sheet: &Sheet, notes: &mut Notes) {
        for (kind, is_long) in [(NoteKind::Repaired, false), (NoteKind::Trouble, true)] {
            let found = self
                .loose
                .iter()
                .filter(|(path, _)| (path_length(path) > DEBRIS) == is_long)
                .map(|(path, layer)| {
                    let (layer, ends) = (
                        &sheet.layers[*layer].name,
                        span([path[0], path[path.len() - 1]]),
                    );
                    (
                        path[0],
                        format!(
                            "left out a line on layer \"{layer}\" that encloses nothing, {ends}"
                        ),
                    )
                });
            notes.mark_each(kind, "lines that enclose nothing were left out", found);
        }
    }
}
