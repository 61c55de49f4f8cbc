//! The colours and the type of every picture.

use crate::canvas::{Colour, Font};

/// Around the building.
pub const PAPER: Colour = Colour::hex(0xedf0f4);
/// Floors and panels.
pub const WHITE: Colour = Colour::hex(0xffffff);
/// Obstacles, and whatever else a floor's outline encloses.
pub const SOLID: Colour = Colour::hex(0xc9cfd8);
/// Flights.
pub const FLIGHT: Colour = Colour::hex(0xf6f1e4);
/// Walls.
pub const WALL: Colour = Colour::hex(0x39424f);
/// Text.
pub const INK: Colour = Colour::hex(0x1c2430);
/// Lesser text.
pub const MUTED: Colour = Colour::hex(0x626d7c);
/// Text that must not be missed.
pub const NOTE: Colour = Colour::hex(0x96500a);
/// Rules and axes.
pub const RULE: Colour = Colour::hex(0xd7dce3);
/// What is chosen, and the curve.
pub const ACCENT: Colour = Colour::hex(0x1f5fa8);
/// Open exits.
pub const OPEN: Colour = Colour::hex(0x00805c);
/// Open doors.
pub const DOOR: Colour = Colour::hex(0x8fcdbb);
/// The doors of a lift, and its name.
pub const LIFT: Colour = Colour::hex(0x4d5fc1);
/// Its car.
pub const CAR: Colour = Colour::hex(0xdfe4fb);
/// Whatever is closed, which is also crossed out, and errors.
pub const CLOSED: Colour = Colour::hex(0xc8321e);
/// The ring of someone who is cut off or stuck.
pub const ALERT: Colour = Colour::hex(0xe0119d);
/// Smoke, from none to the thickest.
pub const SMOKE: [Colour; 5] = {
    let soot = Colour::hex(0x4a4038);
    [
        WHITE,
        soot.faded(0.15),
        soot.faded(0.3),
        soot.faded(0.45),
        soot.faded(0.6),
    ]
};
/// Places that people go to.
pub const PLACE: Colour = Colour::hex(0x8a6fc8).faded(0.1);
/// Where those who cannot take stairs wait.
pub const REFUGE: Colour = OPEN.faded(0.18);
/// Gauges, which are dashed.
pub const GAUGE: Colour = Colour::hex(0xa8590c);
/// Signs.
pub const SIGN: Colour = Colour::hex(0x3c7d14);
/// The faces of walls in 3D, in full light.
pub const PLASTER: Colour = Colour::hex(0xe4e9f0);
/// Flights and landings in 3D.
pub const STEP: Colour = Colour::hex(0xf3e2ba);
/// The edges of floors in 3D.
pub const SLAB: Colour = Colour::hex(0x9aa5b4);
/// Doorways in the network overlay.
pub const DOORWAY: Colour = Colour::hex(0x7a35b8);
/// Rooms in it.
pub const ROOMS: [Colour; 5] = [
    Colour::hex(0xdcebf7),
    Colour::hex(0xfcecc8),
    Colour::hex(0xd8f0e2),
    Colour::hex(0xf7e0ec),
    Colour::hex(0xe6e0f5),
];
/// What the selected person sees.
pub const SIGHT: Colour = Colour::hex(0xf5d442).faded(0.3);
/// The velocity that the selected person asks for.
pub const WANTED: Colour = Colour::hex(0xe69f00);
/// Someone to whom the colouring does not apply.
pub const IDLE: Colour = Colour::hex(0x8b95a3);

/// From free walking to a jam. Blue against red survives the common kinds of colour blindness.
pub const SCALE: [Colour; 5] = [
    Colour::hex(0x1f5fa8),
    Colour::hex(0x58a9dc),
    Colour::hex(0xe9bd3a),
    Colour::hex(0xe5712f),
    Colour::hex(0xa3122a),
];

/// Okabe and Ito's colours for categories, with the yellow darkened to show on white.
pub const CATEGORIES: [Colour; 8] = [
    Colour::hex(0x0072b2),
    Colour::hex(0xe69f00),
    Colour::hex(0x009e73),
    Colour::hex(0xcc79a7),
    Colour::hex(0x56b4e9),
    Colour::hex(0xd55e00),
    Colour::hex(0x000000),
    Colour::hex(0xe3d52c),
];

/// Ordinary text.
pub const BODY: Font = Font::new(13.0, INK);
/// Notes and axes.
pub const SMALL: Font = Font::new(12.0, MUTED);
/// The names of floors and of sections.
pub const HEADING: Font = Font::new(13.0, INK).bold();
