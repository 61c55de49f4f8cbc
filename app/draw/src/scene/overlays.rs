//! Smoke, trails, paths, and the marks of the selected person.

use super::{Overlay, Scene, density};
use crate::{
    canvas::{Canvas, Colour, Disc, Polygons, Rect},
    plan::Underfoot,
    record::{Dot, Frame, Inspection, Spot},
    theme,
};
use glam::Vec2;

/// Seconds of track behind everyone while the overlay is on.
const TRAIL: f64 = 6.0;
/// Seconds in a straight piece of trail, unless it would have more than [`MOST_PIECES`].
const TRAIL_PIECE: f64 = 0.4;
const MOST_PIECES: f64 = 200.0;
/// The most people who leave a trail.
const MOST_TRAILS: usize = 2000;

fn smoke(ground: &mut dyn Underfoot, scene: &Scene) {
    for strips in scene.frame.smoke.chunk_by(|a, b| a.surface == b.surface) {
        let mut bands: [Vec<Rect>; 5] = Default::default();
        strips.iter().for_each(|it| bands[it.band].push(it.area));
        for (band, colour) in bands.iter().zip(theme::SMOKE) {
            ground.cells(strips[0].surface, band, colour);
        }
    }
}

/// All that lies on the floors and the flights, under the walls and the people.
pub(super) fn lay(ground: &mut dyn Underfoot, scene: &Scene) {
    let (drawing, setup) = (&scene.run.drawing, scene.run.model.setup());
    drawing.lay_places(ground, setup);
    if scene.look.shows(Overlay::Density) {
        density::lay(ground, scene);
    }
    smoke(ground, scene);
    drawing.lay_gauges(ground, setup);
    if scene.look.shows(Overlay::Paths) {
        for path in &scene.details.paths {
            way(ground, path, 1.0, theme::ACCENT.faded(0.3));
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
            trails(ground, scene, index, seconds);
        }
    }
    if let Some((dot, inspection)) = inspected(scene) {
        let view = Polygons::ring(inspection.view.clone());
        ground.fill(dot.surface as usize, &view, theme::SIGHT);
    }
}

/// A path, with a disc at its goal.
fn way(ground: &mut dyn Underfoot, path: &[Spot], width: f32, colour: Colour) {
    ground.way(path, width, colour);
    if let Some(&goal) = path.last() {
        ground.disc(goal, width * 2.5, colour);
    }
}

fn trails(ground: &mut dyn Underfoot, scene: &Scene, population: usize, seconds: f64) {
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
    let width = (ground.scale() * 0.08).clamp(1.0, 3.0);
    let followed = (scene.frame.people.iter()).filter(|dot| dot.population as usize == population);
    for dot in followed.filter(|dot| dot.id.is_multiple_of(every)) {
        let past = frames.iter().filter_map(|frame| frame.person(dot.id));
        let spots = Vec::from_iter(past.map(Dot::spot));
        ground.way(&spots, width, scene.look.colouring.colour(dot).tint(0.4));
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

pub(super) fn selected_path(ground: &mut dyn Underfoot, scene: &Scene) {
    if let Some((_, inspection)) = inspected(scene) {
        way(ground, &inspection.path, 2.0, theme::ACCENT);
    }
}

/// Marks the selected person. `to_pixels` turns a vector of the plan into the picture's directions,
/// in which a metre is `scale` pixels.
pub(super) fn selection(
    canvas: &mut dyn Canvas,
    scene: &Scene,
    (dot, disc): (&Dot, Disc),
    (scale, to_pixels): (f32, impl Fn(Vec2) -> Vec2),
) {
    // An arrow is the way that would be walked in a second, unless that is too short to read.
    let to_pixels = |velocity| to_pixels(velocity) * scale.max(30.0);
    if let Some(inspection) = scene.inspection() {
        let wanted = to_pixels(inspection.wanted_velocity);
        arrow(canvas, disc.centre, wanted, 4.0, theme::WANTED);
    }
    let actual = to_pixels(dot.velocity);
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
