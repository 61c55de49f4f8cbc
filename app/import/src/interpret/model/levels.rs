//! The heights at which people can stand, from the tops of slabs and landings.
//!
//! A model's storeys only give names: many have floors at other heights, or none at their own.

use super::{Findings, HEADROOM, STEP, flights::Flight, rakes};
use crate::{
    geometry::{Area, Edges, Face, boxes_meet, hull, middle, sides},
    model::{Element, Kind, Model},
    notes::{decimal, listed},
    occupancy::Use,
};
use glam::DVec2;

/// Metres of height within which faces are on one level wherever they lie.
const SAME: f64 = 0.03;
/// Metres between two faces that a wall or a doorway may fill.
const WALL: f64 = 0.6;

pub(super) struct Level<'a> {
    pub(super) z: f64,
    /// Its faces, and what of them has headroom.
    pub(super) faces: Vec<Face>,
    exposed: Area,
    pub(super) surface: Area,
    edges: Edges,
    /// The most telling source of its faces.
    pub(super) source: Source,
    /// The spaces that stand on it, in plan.
    pub(super) spaces: Vec<(&'a Element, Area)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    Roof,
    Landing,
    Slab,
    /// Spaces, where the model has no slab.
    Spaces,
}

impl Level<'_> {
    fn new(face: Face, source: Source) -> Self {
        Self {
            z: face.z,
            exposed: face.area.clone(),
            surface: face.area.clone(),
            edges: Edges::new([]),
            faces: vec![face],
            source,
            spaces: Vec::new(),
        }
    }

    pub(super) fn holds(&self, point: DVec2) -> bool {
        self.edges.contain(point)
    }

    pub(super) fn comes_near(&self, point: DVec2, reach: f64) -> bool {
        self.holds(point) || self.edges.touch(point, reach)
    }

    pub(super) fn extend(&mut self, more: &Area) {
        self.surface = self.surface.plus(more);
        self.edges = Edges::new(self.surface.edges());
    }
}

pub(super) fn find<'a>(
    model: &'a Model,
    landings: Vec<Face>,
    flights: &[Flight],
    findings: &mut Findings,
) -> Vec<Level<'a>> {
    let mut faces = Vec::from_iter(landings.into_iter().map(|face| (face, Source::Landing)));
    for (kind, source) in [(Kind::Slab, Source::Slab), (Kind::Roof, Source::Roof)] {
        let tops = model
            .with(kind)
            .flat_map(|own| own.body.top().faces(STEP, 0.05));
        faces.extend(tops.map(|face| (face, source)));
    }
    faces.extend(
        rakes::tiers(model)
            .into_iter()
            .map(|face| (face, Source::Slab)),
    );
    open_over_landings(&mut faces, flights, findings);
    let spaces = model
        .with(Kind::Space)
        .filter(|space| !space.body.is_empty());
    let mut spaces =
        Vec::from_iter(spaces.map(|space| (space, space.body.footprint().tidied(0.002))));
    spaces.sort_by(|a, b| a.0.body.low.z.total_cmp(&b.0.body.low.z));
    let bare = without_slabs(model, &spaces, &faces, flights, findings);
    faces.extend(bare.into_iter().map(|face| (face, Source::Spaces)));
    let mut levels = merged(by_height(faces));
    for (space, area) in spaces {
        place_space(space, area, &mut levels, findings);
    }
    levels
}

/// Cuts each slab that leaves no headroom over a landing between two flights.
fn open_over_landings(faces: &mut [(Face, Source)], flights: &[Flight], findings: &mut Findings) {
    let landings = faces.iter().filter(|own| own.1 == Source::Landing);
    for landing in Vec::from_iter(landings.map(|own| own.0.clone())) {
        let ends_here = |end: usize| {
            flights.iter().find(|own| {
                !own.is_guess
                    && (own.heights[end] - landing.z).abs() < STEP + SAME
                    && landing.area.contains(sides(own.ends()[end], 0.2)[0])
            })
        };
        let Some(stair) = ends_here(0).and(ends_here(1)).and_then(|own| own.element) else {
            continue;
        };
        let is_low = |(face, source): &&mut (Face, Source)| {
            *source == Source::Slab
                && (2.0 * STEP..HEADROOM).contains(&(face.z - landing.z))
                && boxes_meet(face.area.bounds(), landing.area.bounds(), 0.0)
                && face.area.within(&landing.area).size() > 0.8 * landing.area.size()
        };
        for (face, _) in faces.iter_mut().filter(is_low) {
            face.area = face.area.minus(&landing.area);
            let text = format!(
                "a slab leaves no headroom over the landing of {}; an opening is made",
                stair.label
            );
            let at = landing.area.inside().extend(face.z);
            findings.warn("slabs lie low over landings", at, text);
        }
    }
}

/// Whether a door leads into a space at its bottom, which no void has.
fn has_door(space: &Element, area: &Area, model: &Model) -> bool {
    let near = area.grown(WALL / 2.0);
    let mut doors = (model.with(Kind::Door)).flat_map(|door| [&door.opening, &door.body]);
    doors.any(|door| {
        !door.is_empty()
            && (door.low.z - space.body.low.z).abs() < STEP
            && near.contains(middle(door.bounds()))
    })
}

/// The bottoms of the spaces at heights where the model has next to no slab, and of rooms that have
/// a door and no slab, less the stairwells.
fn without_slabs(
    model: &Model,
    spaces: &[(&Element, Area)],
    faces: &[(Face, Source)],
    flights: &[Flight],
    findings: &mut Findings,
) -> Vec<Face> {
    let (mut found, mut heights) = (Vec::new(), Vec::new());
    let is_room =
        |own: &&(&Element, Area)| !matches!(own.0.used_as, Use::Void | Use::Outdoors | Use::Lift);
    for group in spaces.chunk_by(|a, b| b.0.body.low.z - a.0.body.low.z <= SAME) {
        let z = group[0].0.body.low.z;
        let near = |own: &(&Element, Area)| (own.0.body.low.z - z).abs() < 1.0;
        let rooms = Area::union(
            spaces
                .iter()
                .filter(|own| is_room(own) && near(own))
                .map(|own| &own.1),
        );
        let slabs = faces.iter().filter(|(face, _)| (face.z - z).abs() < 1.0);
        let slabs = Area::union(slabs.map(|(face, _)| &face.area));
        let mut bare = Vec::from_iter(group.iter().filter(is_room));
        if rooms.within(&slabs).size() >= 0.3 * rooms.size() {
            let edges = Edges::new(slabs.edges());
            bare.retain(|(space, area)| {
                space.used_as.holds_people()
                    && !edges.contain(area.inside())
                    && area.within(&slabs).size() < 0.1 * area.size()
                    && has_door(space, area, model)
            });
            for (space, _) in &bare {
                let text = format!(
                    "{} has a door but no slab, so its own bottom is its floor",
                    space.label
                );
                findings.warn("spaces have no slab", space.centre().extend(z), text);
            }
        } else if !bare.is_empty() {
            heights.push(decimal(z, 2).to_string());
        }
        if bare.is_empty() {
            continue;
        }
        let arriving = flights
            .iter()
            .filter(|own| (z - 3.0..z + STEP).contains(&own.heights[1]));
        let wells = arriving.map(|own| Area::ring(hull(own.lines.as_flattened())));
        let landings = faces.iter().filter(|(face, source)| {
            *source == Source::Landing && (z - 3.0..z - STEP).contains(&face.z)
        });
        let wells =
            Area::union(wells.chain(landings.map(|(face, _)| face.area.clone()))).closed(WALL);
        let area = Area::union(bare.iter().map(|own| &own.1));
        let area = area.closed(0.02).minus(&wells);
        if !area.is_empty() {
            found.push(Face { z, area });
        }
    }
    if !heights.is_empty() {
        let heights = listed(heights, 6);
        findings.general.push(format!("the model has no slabs at {heights} m, so its spaces are the floor there: check it for voids"));
    }
    found
}

/// A level for each height, from the lowest, unless others leave it no headroom.
fn by_height<'a>(mut faces: Vec<(Face, Source)>) -> Vec<Level<'a>> {
    faces.sort_by(|a, b| a.0.z.total_cmp(&b.0.z));
    let (mut levels, mut rest) = (Vec::new(), &faces[..]);
    while let Some((first, _)) = rest.first() {
        let group;
        (group, rest) = rest.split_at(rest.partition_point(|own| own.0.z <= first.z + SAME));
        let largest = group
            .iter()
            .map(|own| &own.0)
            .max_by(|a, b| a.area.size().total_cmp(&b.area.size()));
        let area = Area::union(group.iter().map(|own| &own.0.area));
        let source = group.iter().map(|own| own.1).max().unwrap_or(Source::Slab);
        let z = largest.unwrap_or(first).z;
        levels.push(Level::new(Face { z, area }, source));
    }
    for at in 0..levels.len() {
        let (level, higher) = (&levels[at], &levels[at + 1..]);
        let low = higher.iter().take_while(|own| own.z < level.z + HEADROOM);
        levels[at].exposed = level
            .surface
            .minus(&Area::union(low.map(|own| &own.surface)));
    }
    levels.retain(|level| level.exposed.size() > 0.1);
    levels
}

/// Joins each level to a larger one that it touches and that is within a step of it.
fn merged(mut heights: Vec<Level>) -> Vec<Level> {
    heights.sort_by(|a, b| b.exposed.size().total_cmp(&a.exposed.size()));
    let mut levels = Vec::<Level>::new();
    for mut own in heights {
        let touches = |level: &&mut Level| {
            (level.z - own.z).abs() <= STEP
                && boxes_meet(level.surface.bounds(), own.surface.bounds(), WALL)
                && !level.surface.within(&own.surface.grown(WALL)).is_empty()
        };
        if let Some(level) = levels.iter_mut().find(touches) {
            level.surface = level.surface.plus(&own.surface);
            level.exposed = level.exposed.plus(&own.exposed);
            level.source = level.source.max(own.source);
            level.faces.append(&mut own.faces);
        } else {
            levels.push(own);
        }
    }
    for level in &mut levels {
        // Slabs that are meant to meet often miss each other by a hair or a joint.
        level.extend(&level.surface.closed(0.06));
    }
    levels.sort_by(|a, b| a.z.total_cmp(&b.z));
    levels
}

/// A space stands on the level that has most of it, and on others that have a good part.
fn place_space<'a>(
    space: &'a Element,
    area: Area,
    levels: &mut [Level<'a>],
    findings: &mut Findings,
) {
    let (low, high) = (space.body.low.z, space.body.high.z);
    let heights = low - 0.6..(high - HEADROOM).clamp(low + 1.0, low + 2.0);
    let near = levels
        .iter_mut()
        .filter(|own| heights.contains(&own.z) && own.source != Source::Landing);
    let shares = Vec::from_iter(near.map(|level| (area.within(&level.exposed).size(), level)));
    let most = shares.iter().map(|own| own.0).fold(0.0, f64::max);
    if most < 0.1 * area.size() {
        if space.used_as.holds_people() {
            let text = format!("{} has no floor under it, and is left out", space.label);
            findings.warn("spaces have no floor", space.centre().extend(low), text);
        }
        return;
    }
    for (share, level) in shares {
        if share == most || share > (0.1 * area.size()).max(4.0) {
            level.spaces.push((space, area.clone()));
        }
    }
}
