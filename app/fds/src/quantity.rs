//! Which slices are of use, and what their numbers mean.

use crate::Files;
use outflow_fire::dose::Gas;
use outflow_formats::fds::{Case, Slice};

/// FDS's default extinction of soot, in m²/kg, and its default density of solid soot in kg/m³.
pub(crate) const SOOT_EXTINCTION: f32 = 8700.0;
const SOLID_SOOT: f32 = 1800.0;
/// Metres at which FDS cuts visibility off by default: a value that stands for clear air.
const CLEAR: f32 = 30.0;
/// Grams a mole of air, which smoke is near enough to.
const AIR: f32 = 28.85;
/// Metres further from head height that a slice counts as: for giving only visibility, and for
/// having under half the frames of another, as a volume does by default.
const ONLY_VISIBILITY: f64 = 0.3;
const FEW_FRAMES: f64 = 0.5;
/// The same for one that is just second best, so that it loses a tie.
const SECOND_BEST: f64 = 0.002;

/// FDS's name for each gas, and its grams a mole.
pub(crate) const GASES: [(Gas, &str, f32); 12] = [
    (Gas::Co, "CARBON MONOXIDE", 28.01),
    (Gas::O2, "OXYGEN", 32.0),
    (Gas::Hcn, "HYDROGEN CYANIDE", 27.03),
    (Gas::Co2, "CARBON DIOXIDE", 44.01),
    (Gas::No, "NITRIC OXIDE", 30.01),
    (Gas::No2, "NITROGEN DIOXIDE", 46.01),
    (Gas::Hcl, "HYDROGEN CHLORIDE", 36.46),
    (Gas::Hbr, "HYDROGEN BROMIDE", 80.91),
    (Gas::Hf, "HYDROGEN FLUORIDE", 20.01),
    (Gas::So2, "SULFUR DIOXIDE", 64.06),
    (Gas::Acrolein, "ACROLEIN", 56.06),
    (Gas::Formaldehyde, "FORMALDEHYDE", 30.03),
];

/// What a slice tells, in the units of [`outflow_fire::Air`]; gases are shares by volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Extinction,
    /// By mass, which gives the extinction together with the temperature.
    SootShare,
    Temperature,
    Radiation,
    Gas(Gas),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Conversion {
    Times(f32),
    FromVisibility,
}

/// A horizontal plane or a volume of a quantity that matters to people.
#[derive(Clone, Copy)]
pub(crate) struct Usable {
    /// Its index in the case.
    pub slice: usize,
    pub measure: Measure,
    pub conversion: Conversion,
    /// Metres that are added to its distance from head height.
    pub handicap: f64,
    /// How many its file has; 0 if that is missing.
    pub frames: usize,
}

impl Measure {
    /// In words.
    pub fn name(self) -> String {
        match self {
            Self::Extinction | Self::SootShare => "soot".into(),
            Self::Temperature => "temperature".into(),
            Self::Radiation => "radiation".into(),
            Self::Gas(gas) => (GASES.iter().filter(|known| known.0 == gas))
                .map(|known| known.1.to_lowercase())
                .collect(),
        }
    }
}

impl Conversion {
    #[inline]
    pub fn apply(self, value: f32, visibility_factor: f32) -> f32 {
        match self {
            Self::Times(factor) => value * factor,
            Self::FromVisibility if (value - CLEAR).abs() < 1e-3 => 0.0,
            Self::FromVisibility => visibility_factor / value.clamp(0.01, f32::MAX),
        }
    }
}

/// Whether a name is this one, which some versions of FDS cut off after 30 letters.
fn is(name: &str, whole: &str) -> bool {
    name == whole || name.len() >= 29 && whole.starts_with(name)
}

fn recognise(slice: &Slice) -> Option<(Measure, Conversion, f64)> {
    use Conversion::{FromVisibility, Times};
    let name = slice.quantity.to_uppercase();
    let unit = match slice.unit.to_lowercase().as_str() {
        "ppm" | "mg/m3" => 1e-6,
        "%" => 1e-2,
        _ => 1.0,
    };
    for (gas, species, grams) in GASES {
        if is(&name, &format!("{species} VOLUME FRACTION")) {
            return Some((Measure::Gas(gas), Times(unit), 0.0));
        } else if is(&name, &format!("{species} MASS FRACTION")) {
            return Some((Measure::Gas(gas), Times(unit * AIR / grams), SECOND_BEST));
        }
    }
    // The species that obscures is the user's to name.
    let is_soot = name.contains("SOOT") || name.contains("SMOKE");
    let handicap = |rank: f64| (rank + if is_soot { 0.0 } else { 4.0 }) * SECOND_BEST;
    let soot = |conversion, handicap| Some((Measure::Extinction, conversion, handicap));
    match name.as_str() {
        "TEMPERATURE" => Some((Measure::Temperature, Times(1.0), 0.0)),
        // What falls on a body's surface, if it comes evenly from all sides.
        "INTEGRATED INTENSITY" => Some((Measure::Radiation, Times(0.25), 0.0)),
        _ if name.ends_with("EXTINCTION COEFFICIENT") => soot(Times(1.0), handicap(0.0)),
        _ if name.ends_with("OPTICAL DENSITY") => soot(Times(2.3), handicap(1.0)),
        _ if name.ends_with("VISIBILITY") => soot(FromVisibility, handicap(0.0) + ONLY_VISIBILITY),
        "SOOT DENSITY" | "SMOKE DENSITY" => soot(Times(unit * SOOT_EXTINCTION), handicap(2.0)),
        "SOOT AEROSOL VOLUME FRACTION" => {
            soot(Times(unit * SOLID_SOOT * SOOT_EXTINCTION), handicap(3.0))
        }
        "SOOT MASS FRACTION" | "SMOKE MASS FRACTION" => {
            Some((Measure::SootShare, Times(unit), 0.0))
        }
        _ => None,
    }
}

/// Fails if there is none.
pub(crate) fn usable(case: &Case, files: &Files) -> Result<Vec<Usable>, String> {
    let (mut usable, mut has_upright) = (Vec::new(), false);
    for (index, slice) in case.slices.iter().enumerate() {
        let Some((measure, conversion, handicap)) = recognise(slice) else {
            continue;
        };
        let is_upright = slice.block[..2].iter().any(|[first, last]| first == last);
        has_upright |= is_upright;
        if !is_upright && !slice.indices(2).is_empty() {
            let size = files.size(&slice.file);
            usable.push(Usable {
                slice: index,
                measure,
                conversion,
                handicap: handicap
                    + if slice.is_cell_centred {
                        0.0
                    } else {
                        10.0 * SECOND_BEST
                    },
                frames: size.map_or(0, |bytes| slice.frames_in(bytes) as usize),
            });
        }
    }
    if usable.is_empty() {
        return Err(format!(
            "the fire has no horizontal or 3D slice of soot, temperature, radiation or gases{}; \
             add lines such as `&SLCF PBZ=1.8, QUANTITY='EXTINCTION COEFFICIENT' /` and run FDS again",
            if has_upright {
                ", only upright ones"
            } else {
                ""
            }
        ));
    }
    let most = usable.iter().map(|it| it.frames).max().unwrap_or(0);
    // A plane with few frames has been cut short, and must not be passed over unnoticed.
    let is_volume = |it: &Usable| case.slices[it.slice].counts()[2] > 1;
    for sparse in (usable.iter_mut()).filter(|it| is_volume(it) && 2 * it.frames < most) {
        sparse.handicap += FEW_FRAMES;
    }
    Ok(usable)
}
