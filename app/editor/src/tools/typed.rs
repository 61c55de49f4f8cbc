//! Lengths that are typed while drawing.

use super::Refusal;

/// The least and the most metres: a millimetre, and the widest plan.
const LENGTHS: std::ops::RangeInclusive<f64> = 0.001..=20_000.0;
const MOST_CHARACTERS: usize = 32;

/// What has been typed since the last Enter.
#[derive(Default)]
pub(super) struct Typed(pub String);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Measure {
    /// `5`: metres, or a count.
    Length(f64),
    /// `5<30`: metres, and degrees anticlockwise from east.
    Polar(f64, f64),
    /// `20x10`: metres along x and y.
    Size(f64, f64),
}

impl Typed {
    /// Takes a character if it can be a part of a measure, and says whether it did.
    pub fn push(&mut self, character: char) -> bool {
        let is_taken = match character {
            '0'..='9' | '.' | ',' => true,
            'x' | 'X' | '×' | '*' | '<' | '-' | ' ' | 'm' => !self.0.is_empty(),
            _ => false,
        };
        if is_taken && self.0.len() < MOST_CHARACTERS {
            self.0.push(character);
        }
        is_taken
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn measure(&self) -> Result<Measure, Refusal> {
        let text = self.0.as_str();
        let measure = if let Some((width, depth)) = text.split_once(['x', 'X', '×', '*']) {
            (length(width).zip(length(depth))).map(|(width, depth)| Measure::Size(width, depth))
        } else if let Some((metres, angle)) = text.split_once('<') {
            (length(metres).zip(number(angle))).map(|(metres, angle)| Measure::Polar(metres, angle))
        } else {
            length(text).map(Measure::Length)
        };
        measure.ok_or_else(|| {
            format!("`{text}` is no measure from 0.001 to 20000 m: type 5, 20x10 or 5<30.").into()
        })
    }

    /// The one number that was typed.
    pub fn number(&self) -> Result<f64, Refusal> {
        match self.measure()? {
            Measure::Length(number) => Ok(number),
            _ => Err(format!("Type one number here, not `{}`.", self.0).into()),
        }
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok()
}

fn length(text: &str) -> Option<f64> {
    let text = text.trim();
    number(text.strip_suffix('m').unwrap_or(text)).filter(|metres| LENGTHS.contains(metres))
}
