//! Patients, their devices and their staff.

use super::{Resolver, quantity::PREPARATION, range::Range};
use crate::{
    format,
    key::{Fault, Key},
    names::Names,
};
use outflow_engine::{Assistance, Device, Population, Quantity, Setup};
use outflow_sdk::Kinematics;

const STAFF: Range = Range::new(1.0, 8.0, "");

/// What a device is like unless the scenario says. `docs/assistance.md` gives the sources.
struct Defaults {
    staff: u32,
    /// Seconds.
    preparation: f64,
    /// Metres of width, and metres a second on the level and down a stair. None for one's own.
    body: Option<[f64; 3]>,
}

/// The share of their speed down a stair at which devices are carried up.
const UPWARDS: f64 = 0.7;

fn defaults(device: format::Device) -> (Device, Defaults) {
    let (device, staff, preparation, body) = match device {
        format::Device::EvacuationChair => {
            (Device::EvacuationChair, 2, 33.0, Some([0.6, 1.46, 0.83]))
        }
        format::Device::CarryChair => (Device::CarryChair, 3, 42.0, Some([0.7, 1.5, 0.58])),
        format::Device::Stretcher => (Device::Stretcher, 4, 78.0, Some([0.74, 1.04, 0.53])),
        format::Device::RescueSheet => (Device::RescueSheet, 2, 65.0, Some([0.74, 0.89, 0.67])),
        format::Device::Own => (Device::Own, 1, 30.0, None),
    };
    (
        device,
        Defaults {
            staff,
            preparation,
            body,
        },
    )
}

impl Resolver<'_> {
    /// Gives patients the bodies of their devices, and staff their patients.
    pub(super) fn add_assistance(
        &mut self,
        all: &[format::Population],
        setup: &mut Setup,
    ) -> Result<(), Fault> {
        let names = Names::new("population").with("population", all.iter().map(|it| &it.name))?;
        for (index, given) in all.iter().enumerate() {
            let at = Key::top("population").index(index);
            if let Some(assistance) = &given.assistance {
                self.patients(given, assistance, &at, setup, index)?;
            }
            let assists = &mut setup.populations[index].assists;
            for (place, pattern) in given.assists.iter().enumerate() {
                let at = at.field("assists").index(place);
                let mut found = names.matching(pattern, &at)?;
                found.retain(|&it| all[it].assistance.is_some());
                if found.is_empty() {
                    return Err(at.fault(format!(
                        "population `{pattern}` needs no staff: give it `assistance`"
                    )));
                }
                found.retain(|it| !assists.contains(it));
                assists.extend(found);
            }
        }
        Ok(())
    }

    fn patients(
        &mut self,
        given: &format::Population,
        assistance: &format::Assistance,
        at: &Key,
        setup: &mut Setup,
        index: usize,
    ) -> Result<(), Fault> {
        let population = &mut setup.populations[index];
        let rivals = [
            ("assists", !given.assists.is_empty()),
            ("arrival", given.arrival.is_some()),
            ("role", population.journey.is_obstacle),
        ];
        if let Some((key, _)) = rivals.iter().find(|rival| rival.1) {
            return at.refuse(key, "has no use with `assistance`: leave one out");
        }
        let (at, (device, defaults)) = (at.field("assistance"), defaults(assistance.device));
        let preparation = assistance.preparation.as_ref();
        let preparation =
            preparation.map(|it| PREPARATION.resolve(it, &at, &given.name, &mut self.warnings));
        // It takes two to push a bed.
        let kind = &setup.types[population.pedestrian_type];
        let usual = defaults.staff.max(if kind.kinematics == Kinematics::Acker {
            2
        } else {
            1
        });
        let staff = assistance.staff.unwrap_or(usual);
        population.assistance = Some(Assistance {
            device,
            staff: STAFF.check(staff.into(), &at.field("staff"))? as usize,
            preparation: preparation
                .transpose()?
                .unwrap_or(Quantity::Fixed(defaults.preparation)),
        });
        if let Some(body) = defaults.body {
            take_body(given, population, body);
            if kind.chassis.is_some() {
                // They leave their wheels behind, and keep their type's name and strategies.
                let mut kind = kind.clone();
                (kind.chassis, kind.kinematics) = (None, Kinematics::Omni);
                population.pedestrian_type = setup.types.len();
                setup.types.push(kind);
            }
        }
        Ok(())
    }
}

/// A population's own speeds and radius overrule the device's.
fn take_body(
    given: &format::Population,
    population: &mut Population,
    [width, level, down]: [f64; 3],
) {
    if given.radius.is_none() {
        population.radius = Quantity::Fixed(width / 2.0);
    }
    if given.speed.is_none() {
        population.speed = Quantity::Fixed(level);
    }
    // A team that is said to be slower on the level is no faster on stairs.
    let share = (population.speed.quantile(0.5, 0.5) / level).min(1.0);
    if given.speed_down.is_none() {
        population.speed_down = Some(Quantity::Fixed(down * share));
    }
    if given.speed_up.is_none() {
        population.speed_up = Some(Quantity::Fixed(down * share * UPWARDS));
    }
}
