//! The crowd, as one batch of discs.

use super::Scene;
use crate::{
    paint::{Canvas, Disc},
    record::{Dot, Trouble},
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
    for dot in people {
        if let Some(trouble) = dot.trouble
            && let Some(disc) = scene.disc(dot)
        {
            discs.extend(halo(disc.centre, disc.radius, trouble));
        }
    }
    discs.extend(people.iter().filter_map(|dot| scene.disc(dot)));
    canvas.discs(&discs);
    if scene.layout.scale > 30.0 {
        canvas.lines(&noses(scene), scene.layout.scale * 0.04, theme::WHITE);
    }
}

/// A ring that goes under a person. Its shape marks them, whatever colours one can tell.
pub(super) fn halo(centre: Vec2, radius: f32, trouble: Trouble) -> [Disc; 2] {
    let colour = match trouble {
        Trouble::CutOff => theme::ALERT,
        Trouble::Stuck | Trouble::Stalled => theme::INK,
    };
    [(3.5, colour), (1.2, theme::WHITE)].map(|(more, colour)| Disc {
        centre,
        radius: radius + more,
        colour,
    })
}

/// Lines that show which way people move, once they are large enough.
fn noses(scene: &Scene) -> Vec<[Vec2; 2]> {
    let moving = (scene.frame.people.iter()).filter(|dot| dot.velocity.length() > 0.1);
    let nose = |dot: &Dot| {
        let disc = scene.disc(dot)?;
        let way = dot.velocity.normalize() * Vec2::new(disc.radius, -disc.radius);
        Some([disc.centre + way * 0.2, disc.centre + way * 0.75])
    };
    moving.filter_map(nose).collect()
}
