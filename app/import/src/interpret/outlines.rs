//! Areas from outlines that may be in pieces, not quite closed, or mixed with debris.

use crate::{
    drawing::{Drawing, Feature},
    geometry::{Area, Chain, Edges, Segment, chains, length, middle, segments, signed_area},
    notes::{NoteKind, Notes, distance, place, span},
    role::Role,
};
use glam::DVec2;
use outflow_formats::Geometry;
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

/// The areas that some features of one role enclose.
pub(super) fn collect<'a>(
    drawing: &Drawing,
    features: impl IntoIterator<Item = &'a Feature>,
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
    for feature in features {
        match &feature.geometry {
            Geometry::Polygon(rings) if !rings.is_empty() => {
                add(filled(rings), &rings[0], feature.name.clone(), false)
            }
            Geometry::Line(path) if path.len() > 1 => paths
                .entry((feature.layer, feature.role))
                .or_default()
                .push(path.clone()),
            _ => {}
        }
    }
    for ((layer, role), paths) in paths {
        let (rings, open) = close(&paths, role, &drawing.layers[layer].name, notes);
        for ring in rings {
            add(Area::ring(ring.clone()), &ring, None, true);
        }
        let open = open.into_iter().map(|path| (path, layer));
        outlines.loose.extend(open);
    }
    let text = |at| format!("the outline at {at} crosses itself; all its loops are taken");
    notes.warn_each("outlines cross themselves", crossed, text);
    outlines
}

/// A polygon's holes may overlap each other, while a hatch's loops may lie side by side.
fn filled(rings: &[Vec<DVec2>]) -> Area {
    let outer = Area::ring(rings[0].clone());
    if rings.len() == 1 {
        return outer;
    }
    let holes = Area::union(rings[1..].iter().cloned().map(Area::ring));
    let rest = outer.minus(&holes);
    let are_inside = !rest.is_empty() && outer.size() - rest.size() > holes.size() / 2.0;
    match are_inside {
        true => rest,
        false => Area::even_odd(rings),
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
    let mut open = Vec::from_iter(open.into_iter().map(|chain| chain.points));
    open.retain(|path| !path.is_empty());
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
    let gaps = rings.iter().flat_map(|ring| &ring.gaps);
    note_gaps(&Vec::from_iter(gaps.map(|&gap| (gap, layer))), notes);
    (rings.into_iter().map(|ring| ring.points).collect(), open)
}

/// Reports gaps that were closed, each with its layer.
pub(super) fn note_gaps(gaps: &[(Segment, &str)], notes: &mut Notes) {
    let (mut small, mut large) = (Vec::new(), Vec::new());
    for &(gap, layer) in gaps.iter().filter(|(gap, _)| length(*gap) >= 0.0003) {
        let (at, width) = (middle(gap), distance(length(gap)));
        if length(gap) < SMALL_GAP + 1e-6 {
            let text = format!(
                "closed a gap of {width} on layer \"{layer}\" at {}",
                place(at)
            );
            small.push((at, text));
        } else {
            let text = format!("layer \"{layer}\" has a gap of {width} {}", span(gap));
            large.push((at, text + "; it is closed with a wall"));
        }
    }
    notes.mark_each(NoteKind::Repaired, "small gaps were closed", small);
    notes.mark_each(NoteKind::Trouble, "gaps were closed with walls", large);
}

impl Outlines {
    pub(super) fn union(&self) -> Area {
        Area::union(self.areas.iter().map(|outline| &outline.area))
    }

    /// The union, less the rings that lie inside another and touch none.
    pub(super) fn with_holes(&self, notes: &mut Notes) -> Area {
        let rings = self.areas.iter().filter(|outline| outline.from_lines);
        let rings = Vec::from_iter(rings.map(|outline| &outline.area).zip(0..));
        let whole = self.union();
        if rings.len() < 2 {
            return whole;
        }
        let edges = rings
            .iter()
            .flat_map(|(ring, tag)| ring.edges().map(|edge| (edge, *tag)));
        let (all, rim) = (Edges::tagged(edges), Edges::new(whole.edges()));
        let islands = rings.iter().filter(|(ring, tag)| {
            let is_alone = |edge| all.hits(edge).all(|(_, other)| other == *tag);
            !rim.touch(ring.corner(), 0.001) && ring.edges().all(is_alone)
        });
        let islands = islands.flat_map(|(ring, _)| ring.rings().cloned());
        let holes = Area::even_odd(&Vec::from_iter(islands));
        if !holes.is_empty() {
            notes.assume("outlines inside the walkable area's outline are holes in it");
        }
        whole.minus(&holes)
    }

    /// Reports the lines that enclose nothing as left out.
    pub(super) fn note_loose(&self, drawing: &Drawing, notes: &mut Notes) {
        for (kind, is_long) in [(NoteKind::Repaired, false), (NoteKind::Trouble, true)] {
            let loose = self.loose.iter();
            let loose = loose.filter(|(path, _)| (path_length(path) > DEBRIS) == is_long);
            let found = loose.map(|(path, layer)| {
                let (ends, layer) = (
                    [path[0], path[path.len() - 1]],
                    &drawing.layers[*layer].name,
                );
                let text = format!("left out a line on layer \"{layer}\" that encloses nothing");
                (path[0], format!("{text}, {}", span(ends)))
            });
            notes.mark_each(kind, "lines that enclose nothing were left out", found);
        }
    }
}
