//! The crowd, as one batch of discs.

use super::Scene;
use crate::{
    canvas::{Canvas, Disc},
    record::{Dot, Figure, Trouble},
    theme,
};
use glam::Vec2;

/// Pixels: the least radius at which a person can still be seen.
const SMALLEST: f32 = 1.3;

impl Scene<'_> {
    /// A person's disc, if they are in view.
    #[inline]
    pub fn disc(&self, dot: &Dot) -> Option<Disc> {
        let transform = self.layout.place(dot.surface as usize)?;
        let centre = transform.apply(dot.at + dot.velocity * self.ahead);
        let radius = (dot.radius * transform.scale).max(SMALLEST);
        (self.layout.view.grown(radius).contains(centre)).then(|| Disc {
            centre,
            radius,
            colour: self.look.colouring.colour(dot),
        })
    }
}

pub(super) fn paint(canvas: &mut dyn Canvas, scene: &Scene) {
    let people = &scene.frame.people;
    let mut discs = Vec::with_capacity(people.len());
    // Those who wait are as grey as thick smoke.
    if !scene.frame.smoke.is_empty() {
        let waiting = people.iter().filter(|dot| dot.is_waiting);
        discs.extend(waiting.filter_map(|dot| scene.disc(dot)).map(|disc| Disc {
            radius: disc.radius + 1.0,
            colour: theme::WHITE,
            ..disc
        }));
    }
    for dot in people {
        if let Some(trouble) = dot.trouble
            && let Some(disc) = scene.disc(dot)
        {
            discs.extend(halo(disc.centre, disc.radius, trouble));
        }
    }
    discs.extend(people.iter().filter_map(|dot| scene.disc(dot)));
    let holds = scene.frame.figures.iter().filter_map(|it| hold(scene, it));
    canvas.lines(
        &Vec::from_iter(holds),
        (scene.layout.scale * 0.08).max(1.0),
        theme::INK,
    );
    canvas.discs(&discs);
    for figure in &scene.frame.figures {
        if let Some(dot) = scene.frame.person(figure.id) {
            goal(canvas, scene, dot, figure);
            body(canvas, scene, dot, figure);
            device(canvas, scene, dot, figure);
        }
    }
    let fallen = people
        .iter()
        .filter(|it| it.trouble == Some(Trouble::Fallen));
    let cross = |disc: Disc| {
        [Vec2::ONE, Vec2::new(1.0, -1.0)]
            .map(|way| [-1.0, 1.0].map(|end| disc.centre + way * end * (disc.radius + 1.0)))
    };
    let crosses = fallen.filter_map(|dot| scene.disc(dot)).flat_map(cross);
    canvas.lines(&Vec::from_iter(crosses), 1.5, theme::INK);
    if scene.layout.scale > 30.0 {
        canvas.lines(&noses(scene), scene.layout.scale * 0.04, theme::WHITE);
    }
}

fn goal(canvas: &mut dyn Canvas, scene: &Scene, dot: &Dot, figure: &Figure) -> Option<()> {
    let (surface, at) = figure.goal?;
    let centre = scene.layout.place(surface)?.apply(at.truncate());
    let colour = scene.look.colouring.colour(dot).faded(0.6);
    canvas.ring(
        centre,
        (dot.radius * scene.layout.scale).max(3.0),
        1.5,
        colour,
    );
    Some(())
}

/// The line from one of the staff to their patient, where the two are drawn together.
fn hold(scene: &Scene, figure: &Figure) -> Option<[Vec2; 2]> {
    let [own, patient] = [
        scene.frame.person(figure.id)?,
        scene.frame.person(figure.patient?)?,
    ];
    let ends = [scene.disc(own)?.centre, scene.disc(patient)?.centre];
    (ends[0].distance(ends[1]) < (own.at.distance(patient.at) + 0.5) * scene.layout.scale)
        .then_some(ends)
}

/// A dark rim, and a cross.
fn device(canvas: &mut dyn Canvas, scene: &Scene, dot: &Dot, figure: &Figure) -> Option<()> {
    let Disc { centre, radius, .. } = scene.disc(dot).filter(|_| figure.is_in_device)?;
    canvas.ring(centre, radius, (radius * 0.2).max(1.2), theme::INK);
    let arms = [Vec2::X, Vec2::Y].map(|way| [-0.45, 0.45].map(|end| centre + way * end * radius));
    canvas.lines(&arms, radius * 0.25, theme::WHITE);
    Some(())
}

/// A rigid body, with a stroke towards its front.
fn body(canvas: &mut dyn Canvas, scene: &Scene, dot: &Dot, figure: &Figure) -> Option<()> {
    let (footprint, disc) = (figure.footprint?, scene.disc(dot)?);
    let facing = footprint.facing * Vec2::new(1.0, -1.0);
    let half = facing * (footprint.length / 2.0 - dot.radius) * scene.layout.scale;
    let spine = [[disc.centre - half, disc.centre + half + facing * 0.01]];
    canvas.lines(&spine, 2.0 * disc.radius + 1.0, theme::INK);
    canvas.lines(&spine, 2.0 * disc.radius - 1.0, disc.colour);
    if footprint.kinematics != outflow_sdk::Kinematics::Omni {
        let front = disc.centre + half + facing * disc.radius * 0.6;
        canvas.lines(
            &[[disc.centre, front]],
            (disc.radius * 0.25).max(1.0),
            theme::WHITE,
        );
    }
    Some(())
}

/// A ring that goes under a person. Its shape marks them, whatever colours one can tell.
pub(super) fn halo(centre: Vec2, radius: f32, trouble: Trouble) -> [Disc; 2] {
    [(3.5, trouble.colour()), (1.2, theme::WHITE)].map(|(more, colour)| Disc {
        centre,
        radius: radius + more,
        colour,
    })
}

/// Lines that show which way people move, once they are large enough.
fn noses(scene: &Scene) -> Vec<[Vec2; 2]> {
    let moving = (scene.frame.people.iter()).filter(|dot| dot.velocity.length() > 0.1);
    let figures = &scene.frame.figures;
    let nose = |dot: &Dot| {
        let is_plain = figures.binary_search_by_key(&dot.id, |it| it.id).is_err();
        let disc = scene.disc(dot).filter(|_| is_plain)?;
        let way = dot.velocity.normalize() * Vec2::new(disc.radius, -disc.radius);
        Some([disc.centre + way * 0.2, disc.centre + way * 0.75])
    };
    moving.filter_map(nose).collect()
}
