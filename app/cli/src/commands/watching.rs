//! What `view` and `render` share: which run to show, and how.

use crate::arguments::ScenarioArgs;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use outflow_building::Building;
use outflow_draw::{
    axonometric::Camera,
    plan::Drawing,
    scene::{Colouring, Look, Overlay, View},
};
use outflow_study::{Error, Input, Result, folder::StoredRun};
use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

const SIDES: RangeInclusive<u32> = 320..=8192;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Which run of the batch to show [default: the first]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    run: Option<u64>,
    /// The storeys side by side in plan, or stacked in 3D
    #[arg(long, value_name = "VIEW", default_value = "plan", ignore_case = true,
          value_parser = one_of(&View::ALL, View::name))]
    view: View,
    /// Show only this floor; in 3D, hide those above it [default: all]
    #[arg(long, value_name = "NAME")]
    floor: Option<String>,
    /// In 3D, the side to look from: 0 is south, 90 east [default: the long side, turned a little]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true,
          value_parser = within(-360.0_f32..=360.0))]
    azimuth: Option<f32>,
    /// In 3D, how steeply to look down, from 5 to 80 [default: less for a taller building]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true,
          value_parser = within(Camera::TILTS))]
    tilt: Option<f32>,
    /// In 3D, pull the storeys this many times as far apart; 1 is to scale [default: enough to see each]
    #[arg(long, value_name = "N", allow_negative_numbers = true,
          value_parser = within(Camera::SPREADS))]
    spread: Option<f32>,
    /// What people's colours mean [default: speed, or the scenario's own colours]
    #[arg(long, alias = "color", value_name = "BY",
          value_parser = one_of(&Colouring::ALL, Colouring::name))]
    colour: Option<Colouring>,
    /// Draw more under the people; may repeat
    #[arg(long, value_name = "NAME", value_delimiter = ',',
          value_parser = one_of(&Overlay::ALL, Overlay::name))]
    overlay: Vec<Overlay>,
    /// Width and height in pixels, such as 1280x720
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
}

fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&it| name(it))).try_map(move |word| {
        (all.iter()
            .copied()
            .find(|&it| name(it).eq_ignore_ascii_case(&word)))
        .ok_or("unknown name")
    })
}

pub(super) fn within<T: FromStr + PartialOrd + Display + Clone>(
    range: RangeInclusive<T>,
) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
    }
}

pub(super) fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|it| SIDES.contains(it));
    (text.split_once(['x', 'X', '×']))
        .and_then(|(width, height)| Some([side(width)?, side(height)?]))
        .ok_or_else(|| "give a width and a height from 320 to 8192, such as 1280x720".into())
}

impl Args {
    /// The scenario to show. If the argument is a result folder, that is the one that it keeps,
    /// with its seed.
    pub fn open(&mut self) -> Result<(Input, Option<StoredRun>)> {
        let mut input = self.scenario.input()?;
        let stored = (input.path.as_ref()).map(|path| StoredRun::find(path, self.run));
        let Some(stored) = stored.transpose()?.flatten() else {
            return Ok((input, None));
        };
        self.run = Some(stored.number);
        input.seed.get_or_insert(stored.seed);
        input.path = Some(stored.scenario.clone());
        Ok((input, Some(stored)))
    }

    pub fn number(&self) -> u64 {
        self.run.unwrap_or(1)
    }

    pub fn look(&self, appearances: &[outflow_engine::Appearance]) -> Look {
        Look {
            colouring: self.colour.unwrap_or(Colouring::usual(appearances)),
            overlays: self.overlay.clone(),
        }
    }

    /// The camera of `--view 3d`, which hides what is above `storey`; none for the plan.
    pub fn camera(&self, drawing: &Drawing, storey: Option<usize>) -> Result<Option<Camera>> {
        let given = [
            ("azimuth", self.azimuth),
            ("tilt", self.tilt),
            ("spread", self.spread),
        ];
        if self.view == View::Plan {
            return match given.iter().find(|flag| flag.1.is_some()) {
                Some((name, _)) => Err(Error::input(format!("--{name} needs --view 3d"))),
                None => Ok(None),
            };
        }
        let mut camera = Camera::looking(drawing, storey, self.azimuth, self.tilt);
        camera.spread = self.spread.unwrap_or(camera.spread);
        Ok(Some(camera))
    }

    /// The storey that holds the floor of `--floor`.
    pub fn storey(&self, building: &Building, drawing: &Drawing) -> Result<Option<usize>> {
        let Some(name) = &self.floor else {
            return Ok(None);
        };
        let floors = building.plan().floors.iter();
        let names: Vec<&str> = floors.map(|floor| floor.name.as_str()).collect();
        let floor = names.iter().position(|known| known == name);
        let unknown = || Error::input(outflow_scenario::unknown("floor", name, &names));
        Ok(drawing.storey_of(floor.ok_or_else(unknown)?))
    }
}
