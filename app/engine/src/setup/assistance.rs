//! What it takes to move someone who cannot leave alone.

use super::Quantity;

/// The help that each of a population needs. Their speeds and radius are those of the device.
#[derive(Clone, Debug)]
pub struct Assistance {
    /// What they are moved in.
    pub device: Device,
    /// How many staff it takes.
    pub staff: usize,
    /// Seconds from when all of those are at hand until they set off.
    pub preparation: Quantity,
}

/// What someone is moved in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    /// A chair that slides down stairs on tracks.
    EvacuationChair,
    /// A chair that is carried on stairs.
    CarryChair,
    /// A stretcher.
    Stretcher,
    /// A sheet or a mattress that is dragged.
    RescueSheet,
    /// Their own wheelchair, bed or feet.
    Own,
}

impl Device {
    /// Its name in scenarios.
    pub fn name(self) -> &'static str {
        match self {
            Self::EvacuationChair => "evacuation-chair",
            Self::CarryChair => "carry-chair",
            Self::Stretcher => "stretcher",
            Self::RescueSheet => "rescue-sheet",
            Self::Own => "own",
        }
    }

    /// Metres from end to end; 0 for what adds nothing to the body.
    pub fn length(self) -> f64 {
        match self {
            Self::EvacuationChair | Self::CarryChair => 1.0,
            Self::Stretcher | Self::RescueSheet => 2.0,
            Self::Own => 0.0,
        }
    }

    /// Whether it goes up stairs as well as down.
    pub fn climbs(self) -> bool {
        !matches!(self, Self::EvacuationChair | Self::RescueSheet)
    }
}
