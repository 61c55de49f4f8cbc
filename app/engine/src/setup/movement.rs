//! The movement model's parameters, and their named sets. `docs/model.md` has the equations.

/// A named set of the model's values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Movement {
    /// Eager people who close up, as in experiments that asked them to hurry.
    Hurried,
    /// As measured in orderly experiments.
    #[default]
    Observed,
    /// As measured in the drill of a real building.
    Drill,
    /// Capped at the SFPE design flows.
    Design,
}

impl Movement {
    /// All of them, from the fastest.
    pub const ALL: [Self; 4] = [Self::Hurried, Self::Observed, Self::Drill, Self::Design];

    /// Its name in a scenario.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hurried => "hurried",
            Self::Observed => "observed",
            Self::Drill => "drill",
            Self::Design => "design",
        }
    }
}

/// What a researcher is told of one parameter.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// Its key in `[model]`.
    pub key: &'static str,
    /// Empty for a pure number.
    pub unit: &'static str,
    /// What it does.
    pub meaning: &'static str,
    /// The least and the greatest value.
    pub range: [f64; 2],
}

/// Declares each parameter once: as a field for the kernel, and as a row of [`Parameter::ALL`].
macro_rules! parameters {
    ($($(#[doc = $meaning:literal])+ $key:ident: $unit:literal, $low:literal..=$high:literal;)*) => {
        /// A value for each parameter.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Parameters {
            $($(#[doc = $meaning])+ pub $key: f32,)*
        }

        impl Parameter {
            /// Every parameter.
            pub const ALL: &[Self] = &[$(Self {
                key: stringify!($key),
                unit: $unit,
                meaning: concat!($($meaning),+).trim_ascii(),
                range: [$low, $high],
            }),*];
        }

        impl Parameters {
            /// The values, in the order of [`Parameter::ALL`].
            pub fn values(&self) -> [f32; COUNT] {
                [$(self.$key),*]
            }

            fn of_values([$($key),*]: [f32; COUNT]) -> Self {
                Self { $($key),* }
            }
        }
    };
}

parameters! {
    /// The time that people keep to those ahead on the level. It sets the flow of doors.
    time_gap: "s", 0.3..=4.0;
    /// The headway, from centre to centre, at which people stand on the level.
    spacing: "m", 0.2..=1.0;
    /// How far a crowd that stands has squeezed its bodies, from not at all to their cores.
    compression: "", 0.0..=1.0;
    /// The time gap on steps and their landings.
    stair_time_gap: "s", 0.3..=4.0;
    /// The headway at which people stand on steps.
    stair_spacing: "m", 0.2..=1.0;
    /// How far the spacing on a landing has gone from that of the level to that of steps.
    landing_spacing: "", 0.0..=1.0;
    /// The speed at which people shuffle on in the densest crowd, where there is room for a body.
    creep: "m/s", 0.05..=0.3;
    /// The time in which speed adjusts.
    relaxation: "s", 0.2..=1.0;
    /// The weight of one's own body in the density ahead.
    own_weight: "", 0.0..=0.6;
    /// The weight in that density of someone who comes straight on, and so is soon past.
    oncoming_weight: "", 0.0..=1.0;
    /// The weight of someone who is bound elsewhere and crosses at a right angle.
    crossing_weight: "", 0.0..=1.0;
    /// The half-width of the strip in which someone with the right of way is followed, in spacings.
    follow_strip: "", 0.5..=1.5;
    /// The share of that leader's speed that is taken on trust.
    follow_trust: "", 0.0..=1.0;
    /// The mean gap that people like between their body and a wall beside them.
    wall_distance: "m", 0.0..=0.5;
    /// The turn at a standstill for each person a square metre by which one side is fuller.
    spread: "m²", 0.5..=6.0;
    /// The turn at a standstill away from a wall at one's side, for each person a square metre ahead.
    wall_weight: "m²", 0.0..=2.0;
    /// The tangent of the sharpest turn towards the emptier side, away from corners.
    turn_limit: "", 0.05..=1.0;
    /// The turn from behind someone, for each share of their own free speed by which that one is slower.
    overtaking: "", 0.0..=6.0;
    /// One over the density beside them at which people keep their lane round a corner in full.
    lane_keeping: "m²", 0.0..=8.0;
    /// The weight in that density of those on the outside of the bend.
    outside_weight: "", 0.0..=0.6;
    /// The distance behind a corner over which the turn round it wears off.
    bend_length: "m", 0.3..=3.0;
    /// The share of their free speed that people in company lose in a sharp bend.
    bend_cost: "", 0.0..=0.5;
    /// The turn for each oncoming person a square metre by which one side is fuller.
    dodge: "m²", 0.0..=8.0;
    /// The turn to the right for each oncoming person a square metre.
    keep_right: "m²", 0.0..=4.0;
    /// How far ahead ORCA avoids people.
    horizon: "s", 0.25..=2.0;
}

const COUNT: usize = Parameter::ALL.len();

/// The values that replace those of the named sets, in the order of [`Parameter::ALL`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overrides(pub [Option<f32>; COUNT]);

impl Default for Overrides {
    fn default() -> Self {
        Self([None; COUNT])
    }
}

impl Parameters {
    /// A named set, with some of its values replaced.
    pub fn new(movement: Movement, overrides: &Overrides) -> Self {
        let named = super::fitted::named(movement).values();
        Self::of_values(std::array::from_fn(|at| {
            overrides.0[at].unwrap_or(named[at])
        }))
    }
}
