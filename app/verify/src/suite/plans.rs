//! Plans that several tests share. People walk east in all of them.

use crate::builder::{Builder, Point, across, rect};
use std::fmt::Display;

/// The 10 × 10 m room, about the x axis, from which crowds start.
pub(super) fn waiting_room() -> Vec<Point> {
    rect(-10.0, -5.0, 0.0, 5.0)
}

/// The waiting room with an exit, `door`, in its east wall.
pub(super) fn room_with_door(width: f64, people: usize, speed: &str) -> Builder {
    Builder::new()
        .floor("room", &waiting_room())
        .crowd("people", people, &waiting_room(), speed)
        .exit("door", across(0.0, 0.0, width))
}

/// A corridor from x = 0 along the x axis, with an exit, `east`, across its whole end.
pub(super) fn corridor(scenario: Builder, length: f64, width: f64) -> Builder {
    scenario
        .floor("corridor", &rect(0.0, 0.0, length, width))
        .exit("east", across(length, width / 2.0, width))
}

/// The outline of rooms and passages in a row along the x axis, each as its length and width.
pub(super) fn suite_of_rooms(start: f64, rooms: &[[f64; 2]]) -> Vec<Point> {
    let (mut south, mut x) = (Vec::new(), start);
    for [length, width] in rooms {
        south.extend([[x, -width / 2.0], [x + length, -width / 2.0]]);
        x += length;
    }
    let north = south.iter().rev().map(|&[x, y]| [x, -y]);
    south.iter().copied().chain(north).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Down,
    Up,
}

impl Display for Way {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(if *self == Self::Down { "down" } else { "up" })
    }
}

/// A straight flight, `stair`, from x = 0.
#[derive(Clone, Copy)]
pub(super) struct Flight {
    pub(super) way: Way,
    pub(super) width: f64,
    pub(super) run: f64,
    pub(super) rise: f64,
}

impl Flight {
    /// Its index among the surfaces.
    pub(super) const SURFACE: usize = 2;

    /// Eighteen steps of 7 by 11 inches.
    pub(super) fn ordinary(way: Way, width: f64) -> Self {
        Self {
            way,
            width,
            run: 5.03,
            rise: 3.2,
        }
    }

    /// The flight between a floor of the outline `before`, which ends at x = 0 and is the latest
    /// floor, and a passage 2 m long that leads to an exit.
    pub(super) fn after(self, before: &[Point]) -> Builder {
        let Self {
            way,
            width,
            run,
            rise,
        } = self;
        let (near, far) = (
            ("before", across(0.0, 0.0, width)),
            ("after", across(run, 0.0, width)),
        );
        let (bottom, top, elevation) = match way {
            Way::Up => (near, far, rise),
            Way::Down => (far, near, -rise),
        };
        Builder::new()
            .floor("after", &suite_of_rooms(run, &[[2.0, width]]))
            .with("elevation", elevation)
            .exit("end", across(run + 2.0, 0.0, width))
            .stair("stair", bottom, top)
            .floor("before", before)
    }

    /// A crowd that comes to the flight from a 10 × 10 m room, by a passage 2 m long.
    pub(super) fn with_crowd(self, people: usize, speed: impl Display) -> Builder {
        self.after(&suite_of_rooms(-12.0, &[[10.0, 10.0], [2.0, self.width]]))
            .crowd("people", people, &rect(-12.0, -5.0, -2.0, 5.0), speed)
    }
}
