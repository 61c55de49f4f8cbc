//! What the fire did to the people of a run, or of several.

use crate::text::to_thousandth;
use outflow_engine::{Exposure, PersonOutcome};
use outflow_fire::Limit;
use serde::{Deserialize, Serialize};

/// How many of the worst exposed are described; `people.csv` has everyone.
const WORST: usize = 10;

/// Sums over people and runs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Exposed {
    pub people: u64,
    /// Those who passed any limit or fell, those who passed each limit, and those who fell.
    pub over: u64,
    pub over_each: [u64; 5],
    pub fell: u64,
    pub least_margin: Option<f64>,
    /// The runs with anyone over, and those that went on after the end of the fire's data.
    pub runs_over: u64,
    pub runs_outlasting: u64,
    /// Those whose pre-movement was cut short, the seconds that they drew, and the seconds cut.
    pub hurried: u64,
    pub drawn: f64,
    pub cut: f64,
    /// The worst first.
    pub worst: Vec<ExposedPerson>,
}

/// One of those who were worst exposed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ExposedPerson {
    /// The run, from 1.
    pub run: u64,
    /// The person, from 1.
    pub id: u32,
    /// Their population's name.
    pub population: String,
    /// The floor or stair on which their air was worst.
    pub floor: String,
    /// Metres east.
    pub x: f64,
    /// Metres north.
    pub y: f64,
    /// Seconds from the alarm at which it was.
    pub time: f64,
    /// The greatest share of a limit that their air or their doses came to.
    pub severity: f64,
    /// Their dose of gases.
    pub fed: f64,
    /// Their dose of heat.
    pub fed_heat: f64,
    /// Metres.
    pub least_visibility: f64,
    /// °C.
    pub highest_temperature: f64,
    /// The names of the limits that they passed.
    pub over: Vec<String>,
    /// Seconds from the alarm at which they fell, if they did.
    pub fell: Option<f64>,
}

impl ExposedPerson {
    /// Whoever fell comes first, then whoever passed a limit, and then the greater dose.
    fn rank(&self) -> (bool, bool, f64, f64) {
        let dose = self.fed.max(self.fed_heat);
        (
            self.fell.is_some(),
            !self.over.is_empty(),
            dose,
            self.severity,
        )
    }
}

fn to_millionth(dose: f64) -> f64 {
    (dose * 1e6).round() / 1e6
}

impl Exposed {
    /// `names` are those of their population and of the surfaces.
    pub fn add_person(
        &mut self,
        run: u64,
        person: &PersonOutcome,
        own: &Exposure,
        names: (&str, &[String]),
    ) {
        let is_over = own.over.contains(&true) || own.fell.is_some();
        let is_hurried = own.pre_movement_cut > 0.0;
        let over = Limit::ALL
            .into_iter()
            .filter(|&limit| own.over[limit as usize]);
        let described = (is_over || own.severity > 0.0).then(|| ExposedPerson {
            run,
            id: person.id,
            population: names.0.to_owned(),
            floor: names.1[own.worst_place.surface].clone(),
            x: to_thousandth(own.worst_place.position.x),
            y: to_thousandth(own.worst_place.position.y),
            time: to_thousandth(own.worst_time),
            severity: to_thousandth(own.severity.into()),
            fed: to_millionth(own.fed),
            fed_heat: to_millionth(own.fed_heat),
            least_visibility: to_thousandth(own.least_visibility.into()),
            highest_temperature: to_thousandth(own.highest_temperature.into()),
            over: over.map(|limit| limit.name().to_owned()).collect(),
            fell: own.fell.map(to_thousandth),
        });
        self.add(Self {
            people: 1,
            over: is_over.into(),
            over_each: own.over.map(u64::from),
            fell: own.fell.is_some().into(),
            least_margin: own.margin.map(to_thousandth),
            hurried: is_hurried.into(),
            drawn: if is_hurried { person.pre_movement } else { 0.0 },
            cut: own.pre_movement_cut,
            worst: described.into_iter().collect(),
            runs_over: u64::from(is_over && self.over == 0),
            runs_outlasting: 0,
        });
    }

    pub fn add(&mut self, other: Self) {
        self.people += other.people;
        self.over += other.over;
        self.over_each = std::array::from_fn(|it| self.over_each[it] + other.over_each[it]);
        self.fell += other.fell;
        self.least_margin = self
            .least_margin
            .into_iter()
            .chain(other.least_margin)
            .reduce(f64::min);
        self.runs_over += other.runs_over;
        self.runs_outlasting += other.runs_outlasting;
        self.hurried += other.hurried;
        self.drawn += other.drawn;
        self.cut += other.cut;
        for person in other.worst {
            let at = self.worst.partition_point(|it| it.rank() >= person.rank());
            self.worst.insert(at, person);
            self.worst.truncate(WORST);
        }
    }
}
