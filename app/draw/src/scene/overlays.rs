//! Trails, paths, and the marks of the selected person.

use super::{Overlay, Scene};
use crate::{
    canvas::{Canvas, Colour, Polygons, Rect},
    record::{Dot, Frame, Inspection, Spot},
    theme,
};
use glam::{Vec2, vec2};

/// Seconds of track behind everyone while the overlay is on.
const TRAIL: f64 = 6.0;
/// Seconds in a straight piece of trail, unless it would have more than [`MOST_PIECES`].
const TRAIL_PIECE: f64 = 0.4;
const MOST_PIECES: f64 = 200.0;
/// The most people who leave a trail.
const MOST_TRAILS: usize = 2000;

pub(super) fn places(canvas: &mut dyn Canvas, scene: &Scene) {
    for place in &scene.run.model.setup().places {
        let Some(transform) = scene.layout.place(place.floor) else {
            continue;
        };
        let shape = scene.run.drawing.polygons(&place.area);
        let is_refuge = place.kind == outflow_sdk::PlaceKind::Refuge;
        canvas.fill(
            &shape,
            transform,
            if is_refuge {
                theme::REFUGE
            } else {
                theme::PLACE
            },
        );
        let bounds = transform.rect(Rect::around(shape.rings().flatten().copied()));
        if theme::SMALL.width(&place.name) < bounds.size().x && bounds.size().y > 14.0 {
            canvas.centred(bounds, &place.name, theme::SMALL);
        }
    }
}

fn smoke(canvas: &mut dyn Canvas, scene: &Scene) {
    let mut bands: [Vec<Rect>; 5] = Default::default();
    for strip in scene.frame.smoke.iter() {
        bands[strip.band].extend(
            scene
                .layout
                .place(strip.surface)
                .map(|it| it.rect(strip.area)),
        );
    }
    for (band, colour) in bands.iter().zip(theme::SMOKE) {
        canvas.rects(band, colour);
    }
}

pub(super) fn under_walls(canvas: &mut dyn Canvas, scene: &Scene) {
    smoke(canvas, scene);
    if scene.look.shows(Overlay::Paths) {
        for path in &scene.details.paths {
            way(canvas, scene, path, 1.0, theme::ACCENT.faded(0.3));
        }
    }
    let least = if scene.look.shows(Overlay::Trails) {
        TRAIL
    } else {
        0.0
    };
    for (index, appearance) in scene.run.appearances.iter().enumerate() {
        let seconds = appearance.trail.max(least);
        if seconds > 0.0 {
            trails(canvas, scene, index, seconds);
        }
    }
    if let Some((dot, inspection)) = inspected(scene)
        && let Some(transform) = scene.layout.place(dot.surface as usize)
    {
        let view = Polygons::ring(inspection.view.clone());
        canvas.fill(&view, transform, theme::SIGHT);
    }
}

/// The line between two spots, unless they are on different storeys or out of the picture.
fn piece(scene: &Scene, from: Spot, to: Spot) -> Option<[Vec2; 2]> {
    let (a, b) = (scene.layout.place(from.0)?, scene.layout.place(to.0)?);
    (a.origin == b.origin).then(|| [a.apply(from.1), b.apply(to.1)])
}

/// A path, with a ring at its goal.
fn way(canvas: &mut dyn Canvas, scene: &Scene, path: &[Spot], width: f32, colour: Colour) {
    let pieces = (path.windows(2)).filter_map(|pair| piece(scene, pair[0], pair[1]));
    canvas.lines(&pieces.collect::<Vec<_>>(), width, colour);
    if let Some([goal, _]) = path.last().and_then(|&goal| piece(scene, goal, goal)) {
        canvas.disc(goal, width * 2.5, colour);
    }
}

fn trails(canvas: &mut dyn Canvas, scene: &Scene, population: usize, seconds: f64) {
    let seconds = seconds.min(scene.frame.time);
    let stride = scene
        .run
        .tick_at(TRAIL_PIECE * (seconds / TRAIL_PIECE / MOST_PIECES).ceil().max(1.0));
    let every = scene.frame.total.div_ceil(MOST_TRAILS) as u32;
    let first = scene.run.tick_at(scene.frame.time - seconds) / stride;
    let mut frames: Vec<&Frame> = (first..=scene.frame.tick / stride)
        .filter_map(|piece| Some(&**scene.history.before(piece * stride)?))
        .chain([scene.frame])
        .collect();
    frames.dedup_by_key(|frame| frame.tick);
    let width = (scene.layout.scale * 0.08).clamp(1.0, 3.0);
    let followed = (scene.frame.people.iter()).filter(|dot| dot.population as usize == population);
    for dot in followed.filter(|dot| dot.id.is_multiple_of(every)) {
        let past = frames.iter().filter_map(|frame| frame.person(dot.id));
        let spots: Vec<Spot> = past.map(|then| (then.surface as usize, then.at)).collect();
        let moves = spots.windows(2).filter(|pair| pair[0] != pair[1]);
        let pieces: Vec<_> = (moves.filter_map(|pair| piece(scene, pair[0], pair[1]))).collect();
        canvas.lines(&pieces, width, scene.look.colouring.colour(dot).tint(0.4));
    }
}

fn inspected<'a>(scene: &Scene<'a>) -> Option<(&'a Dot, &'a Inspection)> {
    Some((scene.frame.person(scene.selected?)?, scene.inspection()?))
}

impl<'a> Scene<'a> {
    /// The selected person's inspection, unless it is of another moment than the frame.
    pub fn inspection(&self) -> Option<&'a Inspection> {
        let inspection = self.details.person.as_ref()?;
        (Some(inspection.id) == self.selected && self.details.tick == self.frame.tick)
            .then_some(inspection)
    }
}

pub(super) fn selection(canvas: &mut dyn Canvas, scene: &Scene) {
    let Some(dot) = scene.selected.and_then(|id| scene.frame.person(id)) else {
        return;
    };
    if let Some(inspection) = scene.inspection() {
        way(canvas, scene, &inspection.path, 2.0, theme::ACCENT);
    }
    let Some(disc) = scene.disc(dot) else {
        return;
    };
    // An arrow is the way that would be walked in a second, unless that is too short to read.
    let to_pixels = vec2(1.0, -1.0) * scene.layout.scale.max(30.0);
    if let Some(inspection) = scene.inspection() {
        let wanted = inspection.wanted_velocity * to_pixels;
        arrow(canvas, disc.centre, wanted, 4.0, theme::WANTED);
    }
    let actual = dot.velocity * to_pixels;
    arrow(canvas, disc.centre, actual, 1.8, theme::INK);
    canvas.discs(&[disc]);
    canvas.ring(disc.centre, disc.radius + 4.0, 2.0, theme::INK);
}

fn arrow(canvas: &mut dyn Canvas, from: Vec2, by: Vec2, width: f32, colour: Colour) {
    if by.length() > 4.0 {
        let (tip, back) = (from + by, by.normalize() * -7.0);
        let barb = |side: f32| [tip, tip + back + back.perp() * side];
        canvas.lines(&[[from, tip], barb(0.6), barb(-0.6)], width, colour);
    }
}
