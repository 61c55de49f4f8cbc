//! What someone breathes, feels and sees through.

/// Extinction coefficient times the distance at which a lit object is just seen (Jin).
pub const VISIBILITY_FACTOR: f32 = 3.0;
/// The extinction coefficient in 1/m from which people take a haze for smoke: 30 m of visibility.
pub const NOTICED: f32 = 0.1;

/// The air at head height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Air {
    /// The extinction coefficient in 1/m.
    pub extinction: f32,
    /// °C.
    pub temperature: f32,
    /// The radiant flux in kW/m².
    pub radiation: f32,
    /// The dose that its gases give in a second.
    pub gas_rate: f32,
}

/// One of the fields of [`Air`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields describe them")]
pub enum Channel {
    Extinction,
    Temperature,
    Radiation,
    GasRate,
}

impl Channel {
    /// In the order of their numbers.
    pub const ALL: [Self; 4] = [
        Self::Extinction,
        Self::Temperature,
        Self::Radiation,
        Self::GasRate,
    ];

    /// Its value where there is no fire.
    pub const fn clean(self) -> f32 {
        match self {
            Self::Temperature => 20.0,
            _ => 0.0,
        }
    }
}

impl Air {
    /// Where there is no fire.
    pub const CLEAN: Self = Self {
        extinction: 0.0,
        temperature: Channel::Temperature.clean(),
        radiation: 0.0,
        gas_rate: 0.0,
    };

    /// Metres, up to the 30 at which FDS stops too.
    pub fn visibility(extinction: f32) -> f32 {
        (VISIBILITY_FACTOR / extinction.max(NOTICED)).min(30.0)
    }

    /// Where two fires reach one place their soot and gases add up, and the hotter counts.
    #[must_use]
    pub fn with(self, other: Self) -> Self {
        Self {
            extinction: self.extinction + other.extinction,
            temperature: self.temperature.max(other.temperature),
            radiation: self.radiation.max(other.radiation),
            gas_rate: self.gas_rate + other.gas_rate,
        }
    }
}
