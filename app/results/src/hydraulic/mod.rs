//! The SFPE hydraulic method on the network of rooms and doorways, to set beside the simulation.
//!
//! It takes nothing from the runs. `limits` gives each narrow place its flow, `network` joins them
//! by walks, `parties` spreads the people, `schedule` sends each the way that gets them out first,
//! and `working` writes down the sum that governs.

mod limits;
mod network;
mod parties;
mod schedule;
mod timetable;
mod working;

use crate::text::{head_count, seconds, to_thousandth};
use network::Network;
use outflow_engine::Model;
use parties::Parties;
use schedule::Schedule;
use serde::{Deserialize, Serialize};

/// A simulation is far from the hand figure if one is this many times the other,
const FAR_RATIO: f64 = 1.25;
/// and they are this many seconds apart.
const FAR_SECONDS: f64 = 10.0;

/// The egress time by the SFPE hydraulic method.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HandCalculation {
    /// From the first alarm until the last who walks is out; none if someone has no way out on
    /// foot, or if nobody walks.
    pub seconds: Option<f64>,
    /// The name of the exit, door, stair or gap whose queue sets that time, or else the cause in words.
    pub governed_by: String,
    /// How many people it counts.
    pub people: u64,
    /// The terms that add up to `seconds`.
    pub working: Vec<Term>,
    /// The places that take longest to pass, the slowest first. One flight stands for a stairwell.
    pub bottlenecks: Vec<Bottleneck>,
    /// Who is not counted.
    pub left_out: Vec<LeftOut>,
    /// The runs' mean egress time of the populations that it counts, in seconds.
    pub simulated: Option<f64>,
}

/// One line of the sum.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Term {
    /// What takes the time.
    pub what: String,
    /// How long.
    pub seconds: f64,
}

/// What one exit, door, flight or gap allows, and who uses it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bottleneck {
    /// Its name, or where it is.
    pub name: String,
    /// Clear metres.
    pub width: f64,
    /// Metres, less the boundary layers.
    pub effective_width: f64,
    /// People a second.
    pub flow: f64,
    /// How many use it.
    pub people: u64,
    /// How many do in a run, if the runs count them there.
    pub simulated_people: Option<f64>,
    /// Seconds from the alarm at which the first steps in.
    pub first: f64,
    /// The same at which the last is through.
    pub last: f64,
    #[serde(skip)]
    pub(crate) gate: Option<usize>,
}

/// People whom the method does not count.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LeftOut {
    /// Their population's name.
    pub population: String,
    /// How many they are.
    pub people: u64,
    /// The end of a sentence that starts with "who".
    pub why: String,
    /// False for those who stay put or are not there, whom no run waits for either.
    pub has_to_leave: bool,
}

impl HandCalculation {
    /// Works it out, without the figures of any run.
    pub fn new(model: &Model) -> Self {
        let network = Network::new(model);
        let mut parties = Parties::new(model, &network);
        let mut schedule = Schedule::new(&network, &parties);
        // How fast a stair is walked depends on its flow, which only a first round can tell.
        if schedule.slow_down_on_stairs(&mut parties) {
            schedule = Schedule::new(&network, &parties);
        }
        let mut hand = Self {
            people: parties.list.iter().map(|it| u64::from(it.people)).sum(),
            bottlenecks: working::bottlenecks(&schedule),
            left_out: parties.left_out.clone(),
            ..Self::default()
        };
        match (parties.cut_off + schedule.cut_off, &schedule.last) {
            (0, Some(last)) => {
                hand.seconds = Some(to_thousandth(last.out));
                (hand.governed_by, hand.working) =
                    working::sum(&schedule, last, &parties.list[last.party]);
            }
            (0, None) => hand.governed_by = "nobody walks out unaided".to_owned(),
            (people, _) => hand.governed_by = format!("no way out on foot for {people}"),
        }
        hand
    }

    /// Says so, and why it may be, if the simulation is far from it.
    pub(crate) fn flag(&self, has_lifts: bool, has_fire: bool) -> Option<String> {
        let (by_hand, simulated) = self.seconds.zip(self.simulated)?;
        if !are_far(by_hand, simulated) {
            return None;
        }
        let difference = (simulated - by_hand).abs();
        let is_slower = simulated > by_hand;
        let mut causes = Vec::from_iter(match is_slower {
            true => [
                "people walk slower than its speeds",
                "they crowd one way out",
            ],
            false => [
                "doors and stairs pass more than its design flows",
                "people walk faster",
            ],
        });
        causes.extend(has_lifts.then_some("they take lifts"));
        causes.extend(has_fire.then_some(match is_slower {
            true => "smoke holds them up",
            false => "smoke sets them off early",
        }));
        let cause = (self.overused(difference).filter(|_| is_slower))
            .unwrap_or_else(|| format!("It may be that {}.", causes.join(", or that ")));
        let whose = match self.left_out.iter().any(|it| it.people > 0) {
            true => " for those whom both count",
            false => "",
        };
        Some(format!(
            "The simulation is far from the hand calculation: {} against {}{whose}, or {:.0}% {}. {cause}",
            seconds(simulated),
            seconds(by_hand),
            100.0 * difference / by_hand.max(0.1),
            if is_slower { "longer" } else { "shorter" },
        ))
    }

    /// Says so if those whom it leaves out take far longer, so that it checks little.
    pub(crate) fn overlooks(&self, egress_time: f64) -> Option<String> {
        let by_hand = (self.seconds).filter(|&it| it < egress_time && are_far(it, egress_time))?;
        let others = self.left_out.iter().filter(|it| it.has_to_leave);
        let names = Vec::from_iter(others.map(|it| it.population.as_str()).take(3));
        (!names.is_empty()).then(|| {
            format!(
                "The hand calculation, {}, is no check of the egress time of {}, which is set by people whom it leaves out, such as {}.",
                seconds(by_hand),
                seconds(egress_time),
                names.join(" and ")
            )
        })
    }

    /// The place whose extra users in the runs account for most of a difference in seconds.
    fn overused(&self, difference: f64) -> Option<String> {
        let extra =
            |it: &Bottleneck| (it.simulated_people.unwrap_or(0.0) - it.people as f64) / it.flow;
        let worst = (self.bottlenecks.iter()).max_by(|a, b| extra(a).total_cmp(&extra(b)))?;
        (extra(worst) > difference / 2.0).then(|| {
            format!(
                "In the runs {} people use {}, and by hand {}.",
                head_count(worst.simulated_people.unwrap_or(0.0)),
                worst.name,
                worst.people
            )
        })
    }
}

fn are_far(one: f64, other: f64) -> bool {
    let (short, long) = (one.min(other), one.max(other));
    long >= FAR_RATIO * short && long - short >= FAR_SECONDS
}
