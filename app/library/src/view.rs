//! Pictures and films.

use crate::{Error, layout::index_of};
use outflow_draw::{
    Format, Picture,
    record::Run,
    scene::{Colouring, Look, Overlay},
};
use std::{
    ops::RangeInclusive,
    sync::{Arc, atomic::AtomicBool},
};

/// What a picture shows, with the names that `outflow render` takes.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct View {
    size: [u32; 2],
    svg: bool,
    floor: Option<String>,
    colour: Option<String>,
    overlays: Vec<String>,
    pub(crate) cancelled: Arc<AtomicBool>,
}

impl View {
    /// Pixels across and down, each from 320 to 8192.
    pub fn new(size: [u32; 2]) -> Self {
        let size = size.map(|side| side.clamp(320, 8192));
        Self {
            size,
            ..Self::default()
        }
    }

    /// Whether a still picture is SVG, instead of PNG.
    pub fn svg(self, svg: bool) -> Self {
        Self { svg, ..self }
    }

    /// Shows only this floor.
    pub fn floor(self, name: &str) -> Self {
        let floor = Some(name.into());
        Self { floor, ..self }
    }

    /// What people's colours mean.
    pub fn colour(self, name: &str) -> Self {
        let colour = Some(name.into());
        Self { colour, ..self }
    }

    /// Draws one more thing under them.
    pub fn overlay(mut self, name: &str) -> Self {
        self.overlays.push(name.into());
        self
    }

    /// Gives up once this is set.
    pub fn cancel_by(self, cancelled: Arc<AtomicBool>) -> Self {
        Self { cancelled, ..self }
    }

    pub(crate) fn format(&self) -> Format {
        if self.svg { Format::Svg } else { Format::Png }
    }

    pub(crate) fn picture(&self, run: &Run) -> Result<Picture, Error> {
        let floors = run.model.building().plan().floors.iter();
        let floors = floors.map(|floor| floor.name.as_str());
        let floor = (self.floor.as_ref()).map(|name| index_of("floor", name, floors));
        let colourings = Colouring::ALL.map(Colouring::name).into_iter();
        let colouring = match &self.colour {
            Some(name) => Colouring::ALL[index_of("colouring", name, colourings)?],
            None => Colouring::usual(&run.appearances),
        };
        let overlay = |name: &String| {
            index_of("overlay", name, Overlay::ALL.map(Overlay::name).into_iter())
                .map(|index| Overlay::ALL[index])
        };
        Ok(Picture {
            size: self.size.into(),
            look: Look {
                colouring,
                overlays: self
                    .overlays
                    .iter()
                    .map(overlay)
                    .collect::<Result<_, _>>()?,
            },
            storey: (floor.transpose()?).and_then(|floor| run.drawing.storey_of(floor)),
            camera: None,
        })
    }
}

pub(crate) fn within(name: &str, value: f64, range: RangeInclusive<f64>) -> Result<f64, Error> {
    let (least, most) = (range.start(), range.end());
    let outside = || {
        Error::input(format!(
            "`{name}` must be from {least} to {most}, not {value}"
        ))
    };
    range.contains(&value).then_some(value).ok_or_else(outside)
}
