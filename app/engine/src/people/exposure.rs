//! What one person has breathed and felt, and how that stands against the limits.

use super::Person;
use crate::{
    environment::{Snapshot, Spot},
    model::Model,
    outcome::{Exposure, Location},
};
use outflow_fire::{Air, dose::heat_rate};

/// The air is taken to change evenly from one breath to the next.
#[derive(Clone)]
pub(crate) struct Breathing {
    /// The dose at which they fall.
    tolerance: f64,
    /// Seconds from the start at which they reached it, after which nothing changes.
    pub overcome: Option<f64>,
    /// Seconds from the start of their last breath; not a number before the first.
    time: f64,
    /// The extinction coefficient then, in 1/m, and the doses a second of gases and of heat.
    pub extinction: f32,
    rates: [f32; 2],
    doses: [f64; 2],
    /// The greatest of each quantity.
    peak: Air,
    /// By [`outflow_fire::Limit`].
    over: [bool; 5],
    /// When they fell or a dose passed its limit, and the least seconds that they were ahead of that
    /// or of untenable air.
    overdosed: f64,
    margin: f64,
    /// The greatest share of a limit that their air has had, and where and when.
    worst: (f32, Spot, f64),
}

impl Breathing {
    pub fn new(model: &Model, person: &Person) -> Self {
        let key = person.key.named("tolerance");
        let tolerance = (model.setup().fire.incapacitation.as_ref())
            .map(|dose| dose.quantile(key.named("kind").draw(), key.draw()));
        Self {
            tolerance: tolerance.unwrap_or(f64::INFINITY),
            overcome: None,
            time: f64::NAN,
            extinction: 0.0,
            rates: [0.0; 2],
            doses: [0.0; 2],
            peak: Air {
                temperature: f32::MIN,
                ..Air::CLEAN
            },
            over: [false; 5],
            overdosed: f64::INFINITY,
            margin: f64::INFINITY,
            worst: (0.0, person.start, 0.0),
        }
    }

    /// Takes in the air at a spot. If that fells them it gives the time, where their doses end.
    pub fn breathe(&mut self, model: &Model, now: &Snapshot, spot: Spot) -> Option<f64> {
        if self.overcome.is_some() {
            return self.overcome;
        }
        let (air, (number, limits)) = (now.air(spot), model.smoke.limits_at(spot));
        let rates = [air.gas_rate, heat_rate(air.temperature, air.radiation)];
        let (before, seconds) = match self.time.is_nan() {
            true => (now.time, 0.0),
            false => (self.time, (now.time - self.time).max(0.0)),
        };
        let gains = [0, 1].map(|it| f64::from(rates[it] + self.rates[it]) / 2.0 * seconds);
        // The share of these seconds after which a dose is reached.
        let reaching = |it: usize, dose: f64| match gains[it] > 0.0 {
            true => (dose - self.doses[it]) / gains[it],
            false => f64::INFINITY,
        };
        let standing = reaching(0, self.tolerance).min(reaching(1, self.tolerance));
        let fell = (standing <= 1.0).then_some(before + standing * seconds);
        let (share, time) = (standing.min(1.0), fell.unwrap_or(now.time));

        let dosed = [reaching(0, limits.fed), reaching(1, limits.fed_heat)];
        let [thick, hot, radiant] = limits.passed_by(&air);
        let over = [thick, hot, radiant, dosed[0] < share, dosed[1] < share];
        self.over = std::array::from_fn(|limit| self.over[limit] || over[limit]);
        if fell.is_some() || over[3] || over[4] {
            let since = before + dosed[0].min(dosed[1]).clamp(0.0, share) * seconds;
            self.overdosed = self.overdosed.min(since);
        }
        let untenable = (model.smoke)
            .untenable_from(spot, number, time + self.margin.max(0.0))
            .min(self.overdosed);
        let untenable = match over.contains(&true) {
            true => untenable.min(time),
            false => untenable,
        };
        self.margin = self.margin.min(untenable - time);

        let ambient = Air::CLEAN.temperature;
        let severity = (air.extinction / limits.extinction())
            .max((air.temperature - ambient) / (limits.temperature as f32 - ambient).max(1.0))
            .max(air.radiation / limits.radiation as f32)
            // The gases of a minute against the limit of their dose.
            .max(60.0 * air.gas_rate / limits.fed as f32);
        if severity > self.worst.0 {
            self.worst = (severity, spot, time);
        }
        self.peak = Air {
            extinction: self.peak.extinction.max(air.extinction),
            ..self.peak.with(air)
        };
        self.doses = [0, 1].map(|it| self.doses[it] + gains[it] * share);
        (self.time, self.extinction, self.rates) = (now.time, air.extinction.max(0.0), rates);
        self.overcome = fell;
        fell
    }

    /// For someone who has been inside.
    pub fn outcome(&self, model: &Model, locate: impl Fn(Spot) -> Location) -> Option<Exposure> {
        let (severity, spot, time) = self.worst;
        (!self.time.is_nan()).then(|| Exposure {
            fed: self.doses[0],
            fed_heat: self.doses[1],
            least_visibility: Air::visibility(self.peak.extinction),
            highest_temperature: self.peak.temperature,
            highest_radiation: self.peak.radiation,
            over: self.over,
            margin: Some(self.margin).filter(|margin| margin.is_finite()),
            severity,
            worst_place: locate(spot),
            worst_time: time - model.setup().settings.alarm,
            fell: None,
            pre_movement_cut: 0.0,
        })
    }
}
