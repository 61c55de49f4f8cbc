//! The built-in scenarios of the outflow evacuation simulator.

/// A built-in scenario.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Example {
    /// The name that commands take.
    pub name: &'static str,
    /// One line for users.
    pub about: &'static str,
    /// The scenario as TOML. It names no other file than its own.
    pub text: &'static str,
    /// Those, each with its name.
    pub files: Files,
}

/// Names and contents.
pub type Files = &'static [(&'static str, &'static [u8])];

/// What stands before the name of an example's file in its text.
pub const BUILT_IN: &str = "built-in:";

macro_rules! files {
    ($folder:literal: $($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!(concat!("../", $folder, "/", $name)))),*]
    };
}

static FIRE_FILES: Files = files!("fire":
    "two_storey.fds",
    "two_storey.smv",
    "two_storey_1_1.sf",
    "two_storey_1_2.sf",
    "two_storey_1_3.sf",
    "two_storey_1_4.sf",
    "two_storey_1_5.sf",
    "two_storey_1_6.sf",
    "two_storey_2_1.sf",
    "two_storey_2_2.sf",
    "two_storey_2_3.sf",
    "two_storey_2_4.sf",
    "two_storey_2_5.sf",
    "two_storey_2_6.sf",
);

/// The scenario that runs when none is named.
pub const DEFAULT: Example = Example {
    name: "office",
    about: "Four storeys of rooms and desks, with two dog-leg stairs",
    text: include_str!("../office.toml"),
    files: &[],
};

/// Every built-in scenario.
pub static ALL: &[Example] = &[
    DEFAULT,
    Example {
        name: "theatre",
        about: "A lecture theatre with twelve rows of seats, two aisles and a foyer",
        text: include_str!("../theatre.toml"),
        files: &[],
    },
    Example {
        name: "station",
        about: "An underground platform, stairs and escalators, and a line of ticket gates",
        text: include_str!("../station.toml"),
        files: &[],
    },
    Example {
        name: "hospital",
        about: "A ward of beds, wheelchairs, visitors and staff, with a stair, a ramp and a refuge",
        text: include_str!("../hospital.toml"),
        files: &[],
    },
    Example {
        name: "tower",
        about: "Twelve storeys of offices, with two stairwells, two lifts and a phased alarm",
        text: include_str!("../tower.toml"),
        files: &[],
    },
    Example {
        name: "fire",
        about: "Two storeys and an open stair, with a fire that FDS has computed",
        text: include_str!("../fire.toml"),
        files: FIRE_FILES,
    },
];

/// The built-in scenario of this name.
pub fn find(name: &str) -> Option<&'static Example> {
    ALL.iter().find(|example| example.name == name)
}

/// The content of an example's file, and all that example's files.
pub fn file(name: &str) -> Option<(&'static [u8], Files)> {
    let own = |files: Files| Some((files.iter().find(|file| file.0 == name)?.1, files));
    ALL.iter().find_map(|example| own(example.files))
}
