//! Parameters that are checked as they are read.

use serde::{Deserialize, Serialize};

/// A length, a time or a weight: from 0.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "f32")]
pub(crate) struct Amount(pub f32);

/// More than 0.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "f32")]
pub(crate) struct Positive(pub f32);

/// From 0 to 1.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "f32")]
pub(crate) struct Share(pub f32);

macro_rules! checked {
    ($($type:ident: $range:expr, $words:literal;)*) => {$(
        impl TryFrom<f32> for $type {
            type Error = String;

            fn try_from(number: f32) -> Result<Self, String> {
                let checked = $range.contains(&number).then_some(Self(number));
                checked.ok_or_else(|| format!("must be {}, not {number}", $words))
            }
        }
    )*};
}
checked! {
    Amount: 0.0..=1e9, "from 0 to 1e9";
    Positive: 1e-6..=1e9, "more than 0, up to 1e9";
    Share: 0.0..=1.0, "from 0 to 1";
}
