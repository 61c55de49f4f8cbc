//! A picture with its title, legend, caption and numbers.

use super::{Colour, Csv, Text, put};

/// A picture with its title, legend and caption.
pub struct Figure(pub(super) String);

/// The share of the page's width that a figure takes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Width {
    Quarter,
    Half,
    Whole,
}

impl Width {
    /// Of its picture.
    pub fn pixels(self) -> f32 {
        match self {
            Self::Quarter => 212.0,
            Self::Half => 448.0,
            Self::Whole => 920.0,
        }
    }
}

/// The class and the colour of an entry in a legend.
#[derive(Clone, Copy)]
pub(crate) struct Swatch(pub &'static str, pub Colour);

impl Figure {
    /// `picture` is markup.
    pub(crate) fn new(
        width: Width,
        [title, caption]: [&str; 2],
        picture: &str,
        legend: &[(String, Swatch)],
        numbers: Option<&Csv>,
    ) -> Self {
        let class = match width {
            Width::Quarter => " class=\"small\"",
            Width::Half => "",
            Width::Whole => " class=\"wide\"",
        };
        let link = numbers.map_or(String::new(), |csv| csv.link(title));
        Self(format!(
            "<figure{class}>{link}<h4>{}</h4>{picture}{}<figcaption>{}</figcaption></figure>",
            Text(title),
            self::legend(legend),
            Text(caption)
        ))
    }
}

pub(super) fn legend(entries: &[(String, Swatch)]) -> String {
    let mut out = String::from("<ul class=\"legend\">");
    for (label, Swatch(class, colour)) in entries {
        put!(
            out,
            "<li><i class=\"{class}\" style=\"color:{colour}\"></i>{}</li>",
            Text(label)
        );
    }
    out + "</ul>"
}
