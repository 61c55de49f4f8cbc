//! Keyed randomness: each draw depends on who it is for and why, and on nothing else.
//!
//! Adding a behaviour, closing a door or enlarging one population therefore leaves every other
//! draw alone, and two designs can be compared run by run.

use rand_pcg::Pcg64Mcg;

/// Names a stream of random numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Key(u64);

impl Key {
    pub fn of_run(seed: u64, run: u64) -> Self {
        Self(0).with(seed).with(run)
    }

    /// A stream within this one. The mixing is SplitMix64's.
    pub fn with(self, part: u64) -> Self {
        let mut bits = (self.0.rotate_left(23) ^ part).wrapping_add(0x9E37_79B9_7F4A_7C15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(bits ^ (bits >> 31))
    }

    /// A stream for a purpose or a name.
    pub fn named(self, name: &str) -> Self {
        // FNV-1a
        let hash = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        self.with(name.bytes().fold(0xCBF2_9CE4_8422_2325, hash))
    }

    pub fn generator(self) -> Pcg64Mcg {
        Pcg64Mcg::new(u128::from(self.0) << 64 | u128::from(self.with(0).0))
    }

    /// The stream's first even draw from 0..1.
    pub fn draw(self) -> f64 {
        rand::Rng::random(&mut self.generator())
    }
}
