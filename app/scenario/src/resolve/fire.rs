//! Hazards, FDS's results and the tenability limits.

use super::{
    Resolver,
    quantity::INCAPACITATION,
    range::{Range, TIME},
};
use crate::{
    format::{self, File, Incapacitation},
    key::{Fault, Key},
    limits::MAX_TIME,
    names::Names,
};
use outflow_building::Plan;
use outflow_engine::{Fire, Hazard};
use outflow_fds::{Alignment, Files, Results};
use outflow_fire::{
    Air, Limits,
    dose::{Gas, Mixture},
};
use outflow_formats::text;
use std::{path::Path, sync::Arc};

const EXTINCTION: Range = Range::new(0.0, 100.0, " per metre");
const SPREAD: Range = Range::new(0.0, 100.0, " m/s");
const TEMPERATURE: Range = Range::new(-50.0, 2000.0, " °C");
const RADIATION: Range = Range::new(0.0, 1000.0, " kW/m²");
const SHARE: Range = Range::new(0.0, 1.0, " (a share by volume: 0.001 is 1,000 ppm)");
const CLOCK: Range = Range::new(-MAX_TIME, MAX_TIME, " s");
const ROTATION: Range = Range::new(-360.0, 360.0, " degrees");
const OFFSET: Range = Range::new(-1e9, 1e9, " m");
const VISIBILITY_FACTOR: Range = Range::new(0.1, 100.0, "");
const HEAD_HEIGHT: Range = Range::new(0.1, 5.0, " m");
const VISIBILITY: Range = Range::new(0.0, 1000.0, " m");
const HOTTEST: Range = Range::new(20.0, 1e6, " °C");
const POSITIVE: Range = Range::new(1e-6, 1e6, "");

impl Resolver<'_> {
    pub(super) fn hazards(&mut self, file: &File, plan: &Plan) -> Result<Vec<Hazard>, Fault> {
        let surfaces = Names::new("floor or stair")
            .with("floor", plan.floors.iter().map(|it| &it.name))?
            .with("stair", plan.stairs.iter().map(|it| &it.name))?;
        self.each(&Key::top("hazard"), &file.hazard, |this, given, at| {
            let surface = match &given.floor {
                Some(name) => surfaces.find(name, &at.field("floor"))?,
                None => this.floor_of(None, at)?,
            };
            this.hazard(given, surface, at)
        })
    }

    fn hazard(
        &mut self,
        given: &format::Hazard,
        surface: usize,
        at: &Key,
    ) -> Result<Hazard, Fault> {
        let (mut mixture, mut unstated) = (Mixture::default(), Vec::new());
        let mut number = |range: Range, number: Option<f64>, key, name| {
            unstated.extend(number.is_none().then_some(name));
            range
                .optional(number, at, key)
                .map(|it| it.map(|it| it as f32))
        };
        let temperature = number(TEMPERATURE, given.temperature, "temperature", "temperature")?;
        let radiation = number(RADIATION, given.radiation, "radiation", "radiation")?;
        for (gas, share, key, name) in [
            (Gas::Co, given.co, "co", "carbon monoxide"),
            (Gas::Co2, given.co2, "co2", "carbon dioxide"),
            (Gas::O2, given.o2, "o2", "oxygen"),
            (Gas::Hcn, given.hcn, "hcn", "hydrogen cyanide"),
        ] {
            if let Some(share) = number(SHARE, share, key, name)? {
                mixture.set(gas, share);
            }
        }
        let extinction = EXTINCTION.optional(given.extinction, at, "extinction")?;
        Ok(Hazard {
            name: given.name.clone(),
            surface,
            area: self.area(&given.area, &at.field("area"))?,
            start: TIME.optional(given.start, at, "start")?.unwrap_or(0.0),
            air: Air {
                extinction: extinction.unwrap_or(1.0) as f32,
                temperature: temperature.unwrap_or(Air::CLEAN.temperature),
                radiation: radiation.unwrap_or(0.0),
                gas_rate: mixture.rate(),
            },
            unstated,
            spread: SPREAD.optional(given.spread, at, "spread")?.unwrap_or(0.0),
        })
    }

    pub(super) fn fire(&mut self, file: &File, plan: &Plan) -> Result<Fire, Fault> {
        let (given, at, mut fire) = (&file.fire, Key::top("fire"), Fire::default());
        let alignment = alignment(given, &at)?;
        match &given.fds {
            Some(name) => fire.source = Some(Arc::new(self.results(name, alignment, &at)?)),
            None if alignment != Alignment::default() => {
                return Err(
                    at.fault("`[fire]` says how FDS's results lie, and has no `fds` to name them")
                );
            }
            None => {}
        }
        match &given.incapacitation {
            None | Some(Incapacitation::Switch(true)) => {}
            Some(Incapacitation::Switch(false)) => fire.incapacitation = None,
            Some(Incapacitation::Dose(dose)) => {
                fire.incapacitation =
                    Some(INCAPACITATION.resolve(dose, &at, "fire", &mut self.warnings)?);
            }
        }
        fire.limits = limits(&file.tenability)?;
        for (index, room) in file.room.iter().enumerate() {
            let own = VISIBILITY.optional(
                room.visibility,
                &Key::top("room").index(index),
                "visibility",
            )?;
            fire.room_visibility
                .extend(own.map(|metres| (index, metres)));
        }
        if let Some(exit) = file.exit.iter().position(|it| it.stops_smoke.is_some()) {
            return Key::top("exit")
                .index(exit)
                .refuse("stops_smoke", "is for doors");
        }
        let doors = (0..file.door.len()).filter(|&it| file.door[it].stops_smoke == Some(true));
        let stairwells = (file.stairwell.iter().zip(&plan.stairwells))
            .filter(|(given, _)| given.stops_smoke != Some(false))
            .flat_map(|(_, built)| built.doors.clone());
        fire.smoke_doors = Vec::from_iter(doors.chain(stairwells).map(|it| plan.exits.len() + it));
        let has_fire = fire.source.is_some() || !file.hazard.is_empty();
        if !has_fire && (fire.limits != Limits::default() || !fire.room_visibility.is_empty()) {
            let idle = "the tenability limits have no effect without `fire.fds` or a `[[hazard]]`";
            self.warnings.push(idle.into());
        }
        Ok(fire)
    }

    /// Reads the `.smv` file. The scenario that results keep names it by its whole path.
    fn results(&mut self, name: &str, alignment: Alignment, at: &Key) -> Result<Results, Fault> {
        let at = at.field("fds");
        let (path, text, files) = if let Some(own) = name.strip_prefix(outflow_maps::BUILT_IN) {
            let found = outflow_maps::file(own);
            let (bytes, files) =
                found.ok_or_else(|| at.fault(format!("there is no built-in `{own}`")))?;
            let text = text::decode(bytes).map_err(|error| at.fault(error))?;
            (own.into(), text, Files::BuiltIn(files))
        } else {
            let source = self.document.open(&at, name)?;
            let whole = std::path::absolute(&source.path).map_err(|error| at.fault(error))?;
            self.document
                .inline(&at, whole.to_string_lossy().as_ref().into());
            let folder = source.path.parent().unwrap_or(Path::new("")).to_owned();
            (source.path, source.text, Files::Folder(folder))
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Results::new(&name, &text, files, alignment).map_err(|error| at.fault(error.in_file(&path)))
    }
}

fn alignment(given: &format::Fire, at: &Key) -> Result<Alignment, Fault> {
    let (usual, offset) = (Alignment::default(), given.offset.unwrap_or_default());
    for metres in offset {
        OFFSET.check(metres, &at.field("offset"))?;
    }
    let factor = VISIBILITY_FACTOR.optional(given.visibility_factor, at, "visibility_factor")?;
    let head_height = HEAD_HEIGHT.optional(given.head_height, at, "head_height")?;
    Ok(Alignment {
        time: CLOCK
            .optional(given.time, at, "time")?
            .unwrap_or(usual.time),
        rotation: (ROTATION.optional(given.rotation, at, "rotation")?).unwrap_or(usual.rotation),
        offset: offset.into(),
        visibility_factor: factor.unwrap_or(usual.visibility_factor),
        head_height: head_height.unwrap_or(usual.head_height),
    })
}

fn limits(given: &format::Tenability) -> Result<Limits, Fault> {
    let (usual, at) = (Limits::default(), Key::top("tenability"));
    let limit =
        |range: Range, number, key, usual| Ok(range.optional(number, &at, key)?.unwrap_or(usual));
    Ok(Limits {
        visibility: limit(VISIBILITY, given.visibility, "visibility", usual.visibility)?,
        temperature: limit(HOTTEST, given.temperature, "temperature", usual.temperature)?,
        radiation: limit(POSITIVE, given.radiation, "radiation", usual.radiation)?,
        fed: limit(POSITIVE, given.fed, "fed", usual.fed)?,
        fed_heat: limit(POSITIVE, given.fed_heat, "fed_heat", usual.fed_heat)?,
    })
}
