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
    time_gap: "s", 0.3..=3.0;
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
