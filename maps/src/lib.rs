//! The built-in scenarios of the outflow evacuation simulator.

/// A built-in scenario.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Example {
    /// The name that commands take.
    pub name: &'static str,
    /// One line for users.
    pub about: &'static str,
    /// The scenario as TOML. It names no other file.
    pub text: &'static str,
}

/// The scenario that runs when none is named.
pub const DEFAULT: Example = Example {
    name: "office",
    about: "Four storeys of rooms and desks, with two dog-leg stairs",
    text: include_str!("../office.toml"),
};

/// Every built-in scenario.
pub const ALL: &[Example] = &[
    DEFAULT,
    Example {
        name: "theatre",
        about: "A lecture theatre with twelve rows of seats, two aisles and a foyer",
        text: include_str!("../theatre.toml"),
    },
    Example {
        name: "station",
        about: "An underground platform, stairs and escalators, and a line of ticket gates",
        text: include_str!("../station.toml"),
    },
    Example {
        name: "hospital",
        about: "A ward of beds, wheelchairs and visitors, with a stair, a ramp and a refuge",
        text: include_str!("../hospital.toml"),
    },
];

/// The built-in scenario of this name.
pub fn find(name: &str) -> Option<&'static Example> {
    ALL.iter().find(|example| example.name == name)
}
