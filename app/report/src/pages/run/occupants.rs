//! The populations as they were given, with the source of each figure.

use super::{Batch, storeys};
use crate::html::{Page, Table};
use outflow_building::GateId;
use outflow_engine::{Placement, Population, Quantity, RouteChoice};
use outflow_results::text::{counted, head_count};
use outflow_sdk::ExitChoice;

/// Seconds: the cut that every time has, unless it is given a lower one.
const DAY: f64 = 86_400.0;

/// The sources that a table refers to by number.
#[derive(Default)]
struct Sources<'a>(Vec<&'a str>);

impl<'a> Sources<'a> {
    fn cite(&mut self, text: String, source: Option<&'a String>) -> String {
        let Some(source) = source else { return text };
        let index = self
            .0
            .iter()
            .position(|it| it == source)
            .unwrap_or_else(|| {
                self.0.push(source);
                self.0.len() - 1
            });
        format!("{text}\u{a0}[{}]", index + 1)
    }
}

pub(super) fn write(page: &mut Page, batch: Batch) {
    let (setup, results) = (batch.subject.model.setup(), &batch.summary.populations);
    let headings = [
        "Population",
        "People",
        "Where",
        "Speed (m/s)",
        "Pre-movement (s)",
        "Radius (m)",
        "Way out",
    ];
    let (mut table, mut sources) = (Table::new(&headings, &[]), Sources::default());
    let counts = batch.subject.model.head_counts();
    for (index, population) in setup.populations.iter().enumerate() {
        let own = batch.subject.sources.get(index);
        let mut cite = |text, key: &str| sources.cite(text, own.and_then(|it| it.get(key)));
        let kind = &setup.types[population.pedestrian_type].name;
        let people = head_count(counts[index] as f64);
        let people = match population.placement {
            Placement::Load { area_each, .. } => format!("{people}, at {area_each:.2} m² each"),
            Placement::Density(density) => format!("{people}, at {density} a m²"),
            Placement::Seated(_) => format!("{people}, seated"),
            _ => people,
        };
        let people = match &population.source {
            Some(it) => format!("{people}, at {} a second from {} s", it.rate, it.from),
            None => people,
        };
        table.row([
            cite(format!("{} ({kind})", population.name), "reference"),
            cite(people, "load"),
            place(batch, population),
            cite(speeds(population), "speed"),
            cite(describe(&population.pre_movement), "pre_movement"),
            describe(&population.radius),
            way_out(batch, population),
        ]);
    }
    page.subsection("People");
    page.long_table(["All populations", "largest"], &table, |row| {
        results[row].people
    });
    let cited = (sources.0.iter().zip(1..)).map(|(source, number)| format!("[{number}] {source}"));
    page.note(&Vec::from_iter(cited).join("\n"));
    page.note(
        "Other figures are the scenario's own, or the default radius of 0.2 m. Speeds on stairs, \
         unless shown, are a share of that on the level.",
    );
}

fn place(batch: Batch, population: &Population) -> String {
    let floor = match &population.each_floor[..] {
        [] => (population.floor).map(|floor| batch.surface_name(floor).to_owned()),
        floors => Some(format!("evenly on {}", storeys::named(batch, floors))),
    };
    match (floor, population.rooms.join(", ")) {
        (None, rooms) if rooms.is_empty() && population.area.is_some() => "a given area".into(),
        (None, rooms) if rooms.is_empty() => match population.placement {
            Placement::Positions(_) => "given points".into(),
            _ => "anywhere".into(),
        },
        (None, rooms) => rooms,
        (Some(floor), rooms) if rooms.is_empty() => floor,
        (Some(floor), rooms) => format!("{floor}: {rooms}"),
    }
}

fn speeds(population: &Population) -> String {
    let stairs = [
        ("down", &population.speed_down),
        ("up", &population.speed_up),
    ];
    let stairs = (stairs.into_iter())
        .filter_map(|(way, speed)| Some(format!("; {way} stairs {}", describe(speed.as_ref()?))));
    describe(&population.speed) + &String::from_iter(stairs)
}

fn way_out(batch: Batch, population: &Population) -> String {
    let (building, setup) = (batch.building(), batch.subject.model.setup());
    if population.journey.is_obstacle {
        return "none: they are obstacles".to_owned();
    } else if population.journey.goals.is_some() {
        return "to a goal of their own".to_owned();
    }
    let names = |gates: &[usize], lifts: &[usize]| {
        let gate = |&gate: &usize| match building.stairwell_of(GateId::new(gate)) {
            Some(stairwell) => setup.plan.stairwells[stairwell].entry.name.clone(),
            None => building.gates()[gate].name.clone(),
        };
        let lifts = lifts
            .iter()
            .map(|&lift| setup.plan.lifts[lift].name.clone());
        let mut names = Vec::from_iter(gates.iter().map(gate).chain(lifts));
        names.sort();
        names.dedup();
        Some(storeys::shortened(names)).filter(|names| !names.is_empty())
    };
    let exit = match population.exit_choice {
        ExitChoice::Quickest => "quickest exit",
        ExitChoice::Familiar => "familiar exit",
        ExitChoice::Follow => "the exit that others take",
        _ => "nearest exit",
    };
    let exits = population
        .exits
        .iter()
        .map(|&it| &*building.gates()[it].name);
    let exits = Some(Vec::from_iter(exits).join(", ")).filter(|names| !names.is_empty());
    let route = match population.route_choice {
        Some(RouteChoice::Shortest) => "shortest route",
        _ => "quickest route",
    };
    let lifts = &population.lifts;
    let stops = population.journey.stops.len() as u64;
    let parts = [
        (stops > 0).then(|| format!("a journey of {}", counted(stops, "stop", "stops"))),
        Some(exits.map_or(exit.to_owned(), |names| format!("{exit} of {names}"))),
        Some(route.to_owned()),
        names(&population.via, &lifts.via).map(|names| format!("via {names}")),
        names(&population.avoid, &lifts.avoid).map(|names| format!("not {names}")),
        (lifts.share).map(|share| format!("{:.0}% take a lift", 100.0 * share)),
        (lifts.patience.as_ref()).map(|it| format!("walk after {} s", describe(it))),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join("; ")
}

/// Some values have been through single precision, and others through a change of unit.
fn plain(value: f64) -> f32 {
    value as f32
}

fn describe(quantity: &Quantity) -> String {
    let cut = |min: f64, max: f64| match (min > 0.0, max < DAY) {
        (_, true) => format!(", from {} to {}", plain(min.max(0.0)), plain(max)),
        (true, false) => format!(", at least {}", plain(min)),
        (false, false) => String::new(),
    };
    let spread = |mean, sd| format!("{} ± {}", plain(mean), plain(sd));
    match *quantity {
        Quantity::Fixed(value) => plain(value).to_string(),
        Quantity::Uniform { min, max } => format!("uniform from {} to {}", plain(min), plain(max)),
        Quantity::Normal { mean, sd, min, max } => {
            format!("normal {}{}", spread(mean, sd), cut(min, max))
        }
        Quantity::LogNormal { mean, sd, min, max } => {
            format!("log-normal {}{}", spread(mean, sd), cut(min, max))
        }
        Quantity::Weibull {
            scale,
            shape,
            min,
            max,
        } => format!(
            "Weibull, scale {}, shape {}{}",
            plain(scale),
            plain(shape),
            cut(min, max)
        ),
        Quantity::Triangular { min, mode, max } => {
            let [min, mode, max] = [min, mode, max].map(plain);
            format!("triangular from {min} to {max}, most likely {mode}")
        }
        Quantity::Offset(offset, ref rest) => format!("{} + {}", plain(offset), describe(rest)),
        Quantity::Mixture(ref parts) => {
            let ends = |share| parts.iter().map(move |part| part.1.quantile(0.5, share));
            let (min, max) = (
                ends(0.0).fold(f64::MAX, f64::min),
                ends(1.0).fold(0.0, f64::max),
            );
            format!(
                "{} classes, from {} to {}",
                parts.len(),
                plain(min),
                plain(max)
            )
        }
    }
}
