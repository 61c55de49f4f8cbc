//! Puts names beside their things, where they hide neither each other nor the things.

use super::svg::Svg;
use crate::geometry::Segment;
use glam::DVec2;

/// Past so many, a panel's labels could not be read anyway.
const MOST: usize = 300;

pub(super) struct Labels {
    frame: Segment,
    taken: Vec<Segment>,
    wanted: Vec<(DVec2, String, &'static str)>,
}

fn overlap(a: Segment, b: Segment) -> bool {
    a[0].cmplt(b[1]).all() && b[0].cmplt(a[1]).all()
}

impl Labels {
    pub(super) fn new(frame: Segment) -> Self {
        Self {
            frame,
            taken: Vec::new(),
            wanted: Vec::new(),
        }
    }

    /// Asks for a label in a colour, for a line or a point in pixels.
    pub(super) fn add(&mut self, [a, b]: Segment, text: String, colour: &'static str) {
        if self.wanted.len() < MOST {
            self.taken.push([a.min(b) - 4.0, a.max(b) + 4.0]);
            self.wanted.push((a.midpoint(b), text, colour));
        }
    }

    pub(super) fn draw(mut self, svg: &mut Svg) {
        let mut boxes = Svg::default();
        for (at, text, colour) in std::mem::take(&mut self.wanted) {
            let half = DVec2::new(3.4 * text.chars().count() as f64 + 4.0, 8.5);
            let centre = self.free_place(at, half);
            let area = [centre - half, centre + half];
            self.taken.push([area[0] - 2.0, area[1] + 2.0]);
            svg.path(
                &format!("stroke=\"{colour}\" stroke-width=\"0.8\""),
                [[at, at.clamp(area[0], area[1])]],
                false,
            );
            boxes.rectangle(&format!("rx=\"3\" fill=\"#fff\" fill-opacity=\"0.9\" stroke=\"{colour}\" stroke-width=\"0.6\""), area);
            boxes.text(
                &format!("text-anchor=\"middle\" fill=\"{colour}\""),
                centre + DVec2::Y * 4.2,
                &text,
            );
        }
        svg.0 += &boxes.0;
    }

    fn free_place(&self, at: DVec2, half: DVec2) -> DVec2 {
        let sides = [
            (0, -1),
            (0, 1),
            (1, 0),
            (-1, 0),
            (1, -1),
            (-1, -1),
            (1, 1),
            (-1, 1),
        ];
        let ring = |step: u32| {
            sides
                .map(|(x, y)| at + DVec2::new(x.into(), y.into()) * (half + 12.0 * f64::from(step)))
        };
        let is_free = |&centre: &DVec2| {
            let area = [centre - half, centre + half];
            area[0].cmpge(self.frame[0]).all()
                && area[1].cmple(self.frame[1]).all()
                && !self.taken.iter().any(|&other| overlap(area, other))
        };
        (1..16).flat_map(ring).find(is_free).unwrap_or(at)
    }
}
