//! Colours.

use std::fmt;

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    /// For a chart's main result. Those named here stay apart for colour-blind readers.
    pub const BLUE: Self = Self::hex(0x0072b2);
    /// For a second result.
    pub const ORANGE: Self = Self::hex(0xe69f00);
    /// For a limit or a failure.
    pub const RED: Self = Self::hex(0xc8401a);
    /// For what is only a reference.
    pub const GREY: Self = Self::hex(0x6b7683);

    /// The colour of one of several series in a chart, never a limit's; they repeat after seven.
    pub fn nth(index: usize) -> Self {
        let more = [0x009e73, 0xcc79a7, 0x56b4e9, 0x222b35, 0x8c6d31].map(Self::hex);
        [&[Self::BLUE, Self::ORANGE][..], &more].concat()[index % 7]
    }

    /// An opaque colour from `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    /// The same with an opacity from 0 to 1.
    pub const fn faded(mut self, opacity: f32) -> Self {
        self.0[3] = (opacity * 255.0) as u8;
        self
    }

    /// An opaque mix of `share` of this with white.
    pub fn tint(self, share: f32) -> Self {
        Self(
            self.0
                .map(|part| 255 - (f32::from(255 - part) * share) as u8),
        )
    }

    /// The same in a light from 0, none, to 1.
    pub(crate) fn lit(self, light: f32) -> Self {
        self.under(Self::hex(0x101c30).faded(1.0 - light))
    }

    /// What shows of this through another, which may be faded.
    pub(crate) fn under(mut self, Self(cover): Self) -> Self {
        let share = u16::from(cover[3]);
        for (own, other) in self.0[..3].iter_mut().zip(cover) {
            *own = ((u16::from(*own) * (255 - share) + u16::from(other) * share) / 255) as u8;
        }
        self
    }
}

/// `#rrggbb`, without the opacity.
impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue, _] = self.0;
        write!(out, "#{red:02x}{green:02x}{blue:02x}")
    }
}
