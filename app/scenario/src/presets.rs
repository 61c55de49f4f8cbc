//! Published speeds, pre-movement times and occupant loads. docs/scenario.md says where each was read.

use crate::limits::MAX_TIME;
use outflow_engine::{Placement, Population, Quantity};

pub(crate) type Presets = Vec<(&'static str, Quantity)>;

/// A class of people: its name, its weight in the standard mix, and the least and greatest speed
/// in m/s on the level, down a stair and up a stair.
type Class = (&'static str, f64, [[f64; 2]; 3]);

/// The passengers of IMO MSC.1/Circ.1533, with their percentages.
#[rustfmt::skip]
const IMO: [Class; 10] = [
    ("imo-women-under-30",   7.0,  [[0.93, 1.55], [0.56, 0.94], [0.47, 0.79]]),
    ("imo-women-30-50",      7.0,  [[0.71, 1.19], [0.49, 0.81], [0.44, 0.74]]),
    ("imo-women-over-50",    16.0, [[0.56, 0.94], [0.45, 0.75], [0.37, 0.61]]),
    ("imo-women-impaired-1", 10.0, [[0.43, 0.71], [0.34, 0.56], [0.28, 0.46]]),
    ("imo-women-impaired-2", 10.0, [[0.37, 0.61], [0.29, 0.49], [0.23, 0.39]]),
    ("imo-men-under-30",     7.0,  [[1.11, 1.85], [0.76, 1.26], [0.50, 0.84]]),
    ("imo-men-30-50",        7.0,  [[0.97, 1.62], [0.64, 1.07], [0.47, 0.79]]),
    ("imo-men-over-50",      16.0, [[0.84, 1.40], [0.50, 0.84], [0.38, 0.64]]),
    ("imo-men-impaired-1",   10.0, [[0.64, 1.06], [0.38, 0.64], [0.29, 0.49]]),
    ("imo-men-impaired-2",   10.0, [[0.55, 0.91], [0.33, 0.55], [0.25, 0.41]]),
];

/// RiMEA's classes, with its mean speeds on interior stairs. The weights are the classes' shares
/// of its standard ages: normal with mean 50 and standard deviation 20, cut to 10 … 85.
#[rustfmt::skip]
const RIMEA: [Class; 4] = [
    ("rimea-under-30",         14.5, [[0.58, 1.61], [0.76; 2], [0.55; 2]]),
    ("rimea-30-50",            36.4, [[1.41, 1.54], [0.65; 2], [0.50; 2]]),
    ("rimea-over-50",          49.1, [[0.68, 1.41], [0.55; 2], [0.42; 2]]),
    ("rimea-reduced-mobility", 0.0,  [[0.46, 0.76], [0.42; 2], [0.32; 2]]),
];

/// Weibull's scale in seconds and shape, as fitted by Lovreglio, Kuligowski, Gwynne and Boyce (2019).
const PRE_MOVEMENT: [(&str, f64, f64); 7] = [
    ("office", 139.3, 1.195),
    ("lecture-hall", 28.9, 1.127),
    ("library", 84.4, 1.798),
    ("theatre", 61.0, 2.579),
    ("hotel", 90.5, 1.79),
    ("residential", 102.5, 0.767),
    ("residential-poor-alarm", 724.6, 0.978),
];

/// Occupant loads: square metres for each person, and whether that is of the gross area. They are
/// those of IBC 2021, table 1004.5, and of Approved Document B, volume 2, table D1.
#[rustfmt::skip]
pub(crate) const LOADS: [(&str, f64, bool); 26] = [
    ("ibc-standing",    5.0 * SQUARE_FOOT, false),
    ("ibc-chairs",      7.0 * SQUARE_FOOT, false),
    ("ibc-dining",     15.0 * SQUARE_FOOT, false),
    ("ibc-concourse", 100.0 * SQUARE_FOOT, true),
    ("ibc-classroom",  20.0 * SQUARE_FOOT, false),
    ("ibc-museum",     30.0 * SQUARE_FOOT, false),
    ("ibc-shop",       60.0 * SQUARE_FOOT, true),
    ("ibc-office",    150.0 * SQUARE_FOOT, true),
    ("ibc-library",    50.0 * SQUARE_FOOT, false),
    ("ibc-kitchen",   200.0 * SQUARE_FOOT, true),
    ("ibc-dormitory",  50.0 * SQUARE_FOOT, true),
    ("ibc-dwelling",  200.0 * SQUARE_FOOT, true),
    ("ibc-hospital",  120.0 * SQUARE_FOOT, true),
    ("ibc-warehouse", 500.0 * SQUARE_FOOT, true),
    ("adb-standing",   0.3, false),
    ("adb-chairs",     0.5, false),
    ("adb-dining",     1.0, false),
    ("adb-concourse",  0.7, false),
    ("adb-museum",     5.0, false),
    ("adb-shop",       2.0, false),
    ("adb-office",     6.0, false),
    ("adb-library",    1.0, false),
    ("adb-kitchen",    7.0, false),
    ("adb-dormitory",  5.0, false),
    ("adb-dwelling",   8.0, false),
    ("adb-warehouse", 30.0, false),
];
const SQUARE_FOOT: f64 = 0.3048 * 0.3048;

/// The square metres for each person of an occupant load, such as `ibc-office`.
pub fn load_preset(name: &str) -> Option<f64> {
    LOADS.iter().find(|load| load.0 == name).map(|load| load.1)
}

pub(crate) const SOURCE_OF_PRE_MOVEMENT: &str = "a fit to drills and fires by Lovreglio, Kuligowski, \
    Gwynne and Boyce, Fire Safety Journal 105 (2019)";

/// The work that a preset of speeds comes from.
pub(crate) fn source_of_speed(name: &str) -> &'static str {
    match name.to_ascii_lowercase() {
        name if name.starts_with("imo") => "the passengers of IMO MSC.1/Circ.1533",
        name if name.starts_with("rimea") => "RiMEA 3.0 on the level, and RiMEA 4.1.1 on stairs",
        _ => "the mean and the spread of Weidmann (1993)",
    }
}

/// The work that an occupant load comes from.
pub(crate) fn source_of_load(name: &str) -> &'static str {
    match name.to_ascii_lowercase().starts_with("ibc") {
        true => "IBC 2021, table 1004.5",
        false => "Approved Document B, volume 2, table D1",
    }
}

/// The names of the presets that a population's key takes.
pub fn presets_for(key: &str) -> Vec<&'static str> {
    let presets = match key {
        "load" => return LOADS.map(|load| load.0).into(),
        "speed" => level_speeds(),
        "speed_down" => speeds_down(),
        "speed_up" => speeds_up(),
        "pre_movement" => pre_movement(),
        _ => Vec::new(),
    };
    presets.into_iter().map(|preset| preset.0).collect()
}

/// Whether a name that was typed means a preset.
pub(crate) fn is_named(known: &str, name: &str) -> bool {
    known.eq_ignore_ascii_case(&name.replace(['_', ' '], "-"))
}

pub(crate) fn level_speeds() -> Presets {
    let weidmann = Population::new("", Placement::Count(0)).speed;
    [vec![("weidmann", weidmann)], speeds(0)].concat()
}

pub(crate) fn speeds_down() -> Presets {
    speeds(1)
}

pub(crate) fn speeds_up() -> Presets {
    speeds(2)
}

fn speeds(column: usize) -> Presets {
    let quantity = |class: &Class| match class.2[column] {
        [min, max] if min == max => Quantity::Fixed(min),
        [min, max] => Quantity::Uniform { min, max },
    };
    let mut presets = Vec::new();
    for (name, classes) in [("imo", &IMO[..]), ("rimea", &RIMEA[..])] {
        let parts = classes.iter().filter(|class| class.1 > 0.0);
        let parts = parts.map(|class| (class.1 / 100.0, quantity(class)));
        presets.push((name, Quantity::Mixture(parts.collect())));
        presets.extend(classes.iter().map(|class| (class.0, quantity(class))));
    }
    presets
}

pub(crate) fn pre_movement() -> Presets {
    let (min, max) = (0.0, MAX_TIME);
    let weibull = |scale, shape| Quantity::Weibull {
        scale,
        shape,
        min,
        max,
    };
    let presets = PRE_MOVEMENT.map(|(name, scale, shape)| (name, weibull(scale, shape)));
    presets.into()
}
