//! Fractional effective doses (FED): at 1, half of all people are incapacitated.
//! The dose of gases and that of heat are never added.

use libm::{expf, logf};

/// The law of the gases, as results name it.
pub const GAS_MODEL: &str = "Purser's FED as FDS computes it, in light work";
/// The law of heat, as results name it.
pub const HEAT_MODEL: &str = "ISO 13571's FED for light clothing, with radiation until pain";

/// °C up to which air gives no dose. The law is a fit to hot air, and would fell people in a day at 20.
const HARMLESS_TEMPERATURE: f32 = 30.0;
/// kW/m² under which radiation gives none.
const HARMLESS_RADIATION: f32 = 2.5;

/// ppm under which a gas is passed over. A fire model leaves such traces everywhere.
const TRACE: f32 = 1e-3;

/// Of a positive base, without the cost of the last bits that `powf` gets right.
#[inline]
fn power(base: f32, exponent: f32) -> f32 {
    expf(exponent * logf(base))
}

/// A gas that has a part in the dose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are named by their formulas")]
pub enum Gas {
    Co,
    Co2,
    O2,
    Hcn,
    No,
    No2,
    Hcl,
    Hbr,
    Hf,
    So2,
    Acrolein,
    Formaldehyde,
}

/// The irritants, each with the ppm·min that are lethal.
const IRRITANTS: [(Gas, f32); 7] = [
    (Gas::Hcl, 114_000.0),
    (Gas::Hbr, 114_000.0),
    (Gas::Hf, 87_000.0),
    (Gas::So2, 12_000.0),
    (Gas::No2, 1900.0),
    (Gas::Acrolein, 4500.0),
    (Gas::Formaldehyde, 22_500.0),
];

/// The share by volume of each [`Gas`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mixture([f32; 12]);

impl Default for Mixture {
    /// Fresh air.
    fn default() -> Self {
        let mut air = Self([0.0; 12]);
        air.set(Gas::O2, 0.209);
        air
    }
}

impl Mixture {
    /// Gives one gas its share.
    #[inline]
    pub fn set(&mut self, gas: Gas, share: f32) {
        self.0[gas as usize] = share.max(0.0);
    }

    /// The dose that it gives in a second.
    pub fn rate(&self) -> f32 {
        let (ppm, percent) = (
            |gas: Gas| self.0[gas as usize] * 1e6,
            |gas: Gas| self.0[gas as usize] * 100.0,
        );
        let oxides = ppm(Gas::No) + ppm(Gas::No2);
        let mut toxic = oxides / 1500.0;
        if ppm(Gas::Co) > TRACE {
            toxic += 2.764_166_7e-5 * power(ppm(Gas::Co), 1.036);
        }
        // Oxides of nitrogen bind cyanide. The cap keeps the sum finite inside a flame.
        let cyanide = (ppm(Gas::Hcn) - oxides).min(1000.0);
        if cyanide > TRACE {
            toxic += libm::expm1f(cyanide / 43.0) / 220.0;
        }
        for (gas, lethal) in IRRITANTS {
            toxic += ppm(gas) / lethal;
        }
        if toxic > 0.0 && percent(Gas::Co2) > 0.0 {
            toxic *= expf(0.1903 * percent(Gas::Co2).min(100.0) + 2.0004) / 7.1;
        }
        let hypoxia = match percent(Gas::O2) {
            oxygen @ ..20.0 => expf(0.54 * (20.9 - oxygen) - 8.13),
            _ => 0.0,
        };
        (toxic + hypoxia) / 60.0
    }
}

/// The dose of heat in a second, at so many °C and kW/m².
#[inline]
pub fn heat_rate(temperature: f32, radiation: f32) -> f32 {
    let mut rate = 0.0;
    if temperature > HARMLESS_TEMPERATURE {
        rate += power(temperature, 3.4) / 5e7;
    }
    if radiation >= HARMLESS_RADIATION {
        rate += power(radiation, 1.9) / 4.2;
    }
    rate / 60.0
}

#[cfg(test)]
mod tests {
    use super::{Gas::*, *};

    /// The mixtures, in ppm, and the doses after 100 s are those of NIST's FED_FIC case.
    #[test]
    fn four_mixtures_give_nists_doses() {
        let gases = [
            O2,
            Co2,
            Co,
            Hcn,
            No,
            No2,
            Hcl,
            Hbr,
            Hf,
            So2,
            Acrolein,
            Formaldehyde,
        ];
        #[rustfmt::skip]
        let cases: [(&[f32], f32); 4] = [
            (&[97727.09, 34305.94, 3241.86], 0.5994),
            (&[90218.48, 19188.64, 2455.82, 265.33, 134.87], 0.97403),
            (&[209000.0, 0.0, 0.0, 0.0, 0.0, 1.14, 68.33, 68.33, 52.15, 7.19, 2.7, 13.49], 0.0082584),
            (&[103054.54, 7462.76, 1660.45, 203.96, 89.34, 0.57, 34.17, 34.17, 26.07, 3.6, 1.35, 6.74], 0.51369),
        ];
        for (ppm, expected) in cases {
            let mut mixture = Mixture::default();
            for (gas, ppm) in gases.into_iter().zip(ppm) {
                mixture.set(gas, ppm / 1e6);
            }
            let dose = 100.0 * mixture.rate();
            assert!(
                (dose / expected - 1.0).abs() < 1e-3,
                "{dose} for {expected}"
            );
        }
        assert_eq!(Mixture::default().rate(), 0.0);
    }

    #[test]
    fn heat_reaches_a_dose_of_one_when_the_standard_says() {
        assert!((heat_rate(100.0, 2.4).recip() - 475.5).abs() < 0.1);
        assert!((heat_rate(20.0, 5.0).recip() - 11.84).abs() < 0.01);
        assert_eq!(heat_rate(20.0, 0.42), 0.0);
    }
}
