//! Who is counted, where they start and when they set off.

use super::{
    LeftOut,
    network::{Network, Rules, Walk, Ways},
};
use outflow_building::{GateKind, PassageId, SpaceId};
use outflow_engine::{Model, Population, Quantity, Start, sfpe::STAIR_SPEED};
use std::collections::BTreeMap;

/// With more people than this, those of one room go in parties.
const MOST_PARTIES: usize = 10_000;
/// Multiples of it fall evenly between whole numbers, in no order.
const GOLDEN: f64 = 0.618_033_988_75;

/// People who set off together from one place; mostly just one.
pub(super) struct Party {
    pub people: u32,
    /// Seconds from the first alarm to theirs.
    pub alarm: f64,
    pub pre_movement: f64,
    /// The ways out of their space.
    pub first_walks: Vec<(PassageId, Walk)>,
    /// Indices among [`Parties::ways`]: they take the first that gets them out.
    pub ways: Vec<usize>,
    /// Metres a second along the slope.
    pub stair_speed: f64,
    /// Seconds that their way out takes if nobody is in it.
    free_walk: f64,
}

#[derive(Default)]
pub(super) struct Parties {
    /// In the order in which they would be out if nobody were in their way.
    pub list: Vec<Party>,
    pub ways: Vec<Ways>,
    pub left_out: Vec<LeftOut>,
    /// How many could take steps, and yet have no way out.
    pub cut_off: u64,
    known_rules: BTreeMap<Rules, usize>,
}

impl Parties {
    pub fn new(model: &Model, network: &Network) -> Self {
        let (counts, mut parties) = (model.head_counts(), Self::default());
        let size = counts.iter().sum::<usize>().div_ceil(MOST_PARTIES).max(1);
        for (index, population) in model.setup().populations.iter().enumerate() {
            let why = if population.journey.is_obstacle {
                continue;
            } else if population.journey.goals.is_some() {
                "have a goal and no need of an exit"
            } else if population.source.is_some() {
                "come from a source"
            } else if !population.journey.stops.is_empty() {
                "follow a journey"
            } else if population.assistance.is_some() {
                "are moved by staff"
            } else if !population.assists.is_empty() {
                "fetch others"
            } else {
                parties.add(model, network, index, size);
                continue;
            };
            parties.leave_out(population, counts[index], why, true);
        }
        let out = |it: &Party| it.alarm + it.pre_movement + it.free_walk;
        parties.list.sort_by(|a, b| out(a).total_cmp(&out(b)));
        parties
    }

    fn leave_out(&mut self, population: &Population, people: usize, why: &str, has_to_leave: bool) {
        self.left_out.extend((people > 0).then(|| LeftOut {
            population: population.name.clone(),
            people: people as u64,
            why: why.to_owned(),
            has_to_leave,
        }));
    }

    fn add(&mut self, model: &Model, network: &Network, index: usize, size: usize) {
        let (setup, mut starts) = (model.setup(), model.even_starts(index));
        let (population, all) = (&setup.populations[index], starts.len());
        if let Some(arrival) = &population.arrival {
            let times = quantiles(arrival, all, all);
            let inside = times.partition_point(|&time| time < setup.settings.alarm);
            starts = (0..inside).map(|it| starts[it * all / inside]).collect();
            self.leave_out(
                population,
                all - inside,
                "are not yet in at the alarm",
                false,
            );
        }
        let inside = starts.len();
        starts.retain(|start| start.alarm.is_finite());
        self.leave_out(population, inside - starts.len(), "stay put", false);

        let takes_steps = setup.types[population.pedestrian_type].chassis.is_none();
        let ways = self.ways_of(population, takes_steps, network);
        let mut own = gather(network, &starts, size);
        for party in &mut own {
            party.ways.clone_from(&ways);
            let free_walks = ways.iter().map(|&ways| free_walk(party, &self.ways[ways]));
            party.free_walk = { free_walks }
                .find(|it| it.is_finite())
                .unwrap_or(f64::INFINITY);
        }
        own.retain(|party| party.free_walk.is_finite());
        let people = own.iter().map(|party| party.people as usize).sum();
        match takes_steps {
            true => self.cut_off += (starts.len() - people) as u64,
            false => {
                let why = "have no way out without steps";
                self.leave_out(population, starts.len() - people, why, true);
            }
        }
        deal_pre_movement(&mut own, &population.pre_movement, people);
        self.list.append(&mut own);
    }

    /// A `via` lapses for whoever cannot follow it, and `exits` once all of them are shut.
    fn ways_of(&mut self, people: &Population, takes_steps: bool, network: &Network) -> Vec<usize> {
        let strict = Rules {
            takes_steps,
            exits: people.exits.clone(),
            via: people.via.clone(),
            avoid: people.avoid.clone(),
        };
        let mut lapsed = Rules {
            via: Vec::new(),
            ..strict.clone()
        };
        let mut all = vec![strict, lapsed.clone()];
        let stays_open = network.limits.list.iter().any(|limit| {
            let is_theirs = |gate| {
                let gate = network.building.gate(gate);
                gate.kind == GateKind::Exit && people.exits.contains(&gate.index)
            };
            limit.shut.is_empty()
                && limit.max_people.is_none()
                && limit.gates.iter().copied().any(is_theirs)
        });
        if !stays_open {
            lapsed.exits.clear();
            all.push(lapsed);
        }
        all.dedup();
        let index = |rules| {
            *self.known_rules.entry(rules).or_insert_with_key(|rules| {
                self.ways.push(network.ways(rules));
                self.ways.len() - 1
            })
        };
        all.into_iter().map(index).collect()
    }
}

/// Parties of up to `size` who share a space and an alarm. Whoever is in no space is in none.
fn gather(network: &Network, starts: &[Start], size: usize) -> Vec<Party> {
    let mut spaces = BTreeMap::<(SpaceId, u64), Vec<_>>::new();
    for start in starts {
        if let Some(space) = network.mesh.space_at(start.sheet, start.at) {
            let key = (space, start.alarm.to_bits());
            spaces.entry(key).or_default().push(start.at);
        }
    }
    let mut parties = Vec::new();
    for ((space, alarm), points) in spaces {
        let places = Vec::from_iter(points.chunks(size).map(|party| party[0]));
        let walks = (network.mesh).walks(space, &places, network.ways_on(space));
        for (members, walks) in points.chunks(size).zip(walks) {
            let walk = |(id, metres): (_, f32)| (id, network.on_floor(space, metres.into()));
            parties.push(Party {
                people: members.len() as u32,
                alarm: f64::from_bits(alarm),
                pre_movement: 0.0,
                first_walks: walks.into_iter().map(walk).collect(),
                ways: Vec::new(),
                stair_speed: STAIR_SPEED,
                free_walk: 0.0,
            });
        }
    }
    parties
}

fn free_walk(party: &Party, ways: &Ways) -> f64 {
    (party.first_walks.iter())
        .map(|(id, walk)| walk.level_seconds + f64::from(ways.to_go[id.index()]))
        .fold(f64::INFINITY, f64::min)
}

/// As in a sum by hand, the nearest sets off first and the furthest last. The rest are mixed.
fn deal_pre_movement(parties: &mut [Party], pre_movement: &Quantity, people: usize) {
    let out = |it: &Party| it.alarm + it.free_walk;
    parties.sort_by(|a, b| out(a).total_cmp(&out(b)));
    let turn = |index: usize| match index + 1 == parties.len() {
        true => 1.0,
        false => (index as f64 * GOLDEN).fract(),
    };
    let mut order = Vec::from_iter(0..parties.len());
    order.sort_by(|&a, &b| turn(a).total_cmp(&turn(b)));
    let times = quantiles(pre_movement, order.len(), people);
    for (index, time) in order.into_iter().zip(times) {
        parties[index].pre_movement = time.max(0.0);
    }
}

/// Cuts so many people into equal shares, and gives the value of the last of each, in rising order.
fn quantiles(quantity: &Quantity, shares: usize, people: usize) -> Vec<f64> {
    let value = |index: usize| {
        let share = (index + 1) as f64 / shares as f64 - 0.5 / people as f64;
        quantity.quantile((0.5 + index as f64 * GOLDEN).fract(), share)
    };
    let mut values = Vec::from_iter((0..shares).map(value));
    values.sort_by(f64::total_cmp);
    values
}
