//! Velocity obstacles (Fiorini and Shiller, 1998), reciprocal (van den Berg, Lin and Manocha,
//! 2008) and hybrid (Snape, van den Berg, Guy and Manocha, 2011), by sampling.

use super::{Amount, Positive, ROLES, Roles, homing};
use outflow_sdk::{
    BehaviourDefinition, BehaviourStrategy, Intent, Kinematics, Neighbour, Pedestrian, Vec2,
};
use serde::{Deserialize, Serialize};

/// Samples to each side of the present velocity, along each axis.
const SAMPLES: i8 = 8;
/// Metres kept on top of the radii.
const MARGIN: f32 = 0.05;
/// The share of a metre a second by which passing on the right is preferred.
const KEEP_RIGHT: f32 = 0.1;

pub(super) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::of::<Rvo>(
        "rvo",
        "Makes for the goal round the velocity obstacles of its neighbours.",
    )
    .supports(&[Kinematics::Omni, Kinematics::Diff])
    .parameter("vxmax", "The most metres a second east or west.")
    .parameter("vymax", "The most metres a second north or south.")
    .parameter(
        "acce",
        "The most metres a second by which one choice changes either.",
    )
    .parameter(
        "factor",
        "The weight of a coming collision; more is more careful.",
    )
    .parameter("mode", "The kind of obstacle: rvo, hrvo or vo.")
    .parameter(
        "neighbor_threshold",
        "Metres within which it avoids others.",
    )
    .parameter("target_roles", ROLES)
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Mode {
    Rvo,
    Hrvo,
    Vo,
}

#[derive(Clone, Deserialize, Serialize)]
struct Rvo {
    vxmax: Positive,
    vymax: Positive,
    acce: Positive,
    factor: Amount,
    mode: Mode,
    neighbor_threshold: Amount,
    target_roles: Roles,
    #[serde(skip)]
    cones: Vec<Cone>,
}

impl Default for Rvo {
    fn default() -> Self {
        Self {
            vxmax: Positive(1.5),
            vymax: Positive(1.5),
            acce: Positive(1.0),
            factor: Amount(1.0),
            mode: Mode::Rvo,
            neighbor_threshold: Amount(3.0),
            target_roles: Roles::All,
            cones: Vec::new(),
        }
    }
}

impl BehaviourStrategy for Rvo {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        me.goal.is_some()
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        let near = me.neighbours(self.neighbor_threshold.0);
        let near = near.filter(|other| self.target_roles.include(other));
        self.cones.clear();
        self.cones
            .extend(near.map(|other| Cone::new(me, &other, self.mode)));
        intent.steer(self.choose(me));
        intent.decide_again_at(me.time + me.time_step);
    }
}

impl Rvo {
    /// The velocity within reach that has the least penalty (equation 3 of the 2008 paper).
    fn choose(&self, me: &Pedestrian) -> Vec2 {
        let most = Vec2::new(self.vxmax.0, self.vymax.0);
        let wanted = homing(me, me.speed);
        let wanted = wanted / (wanted.abs() / most).max_element().max(1.0);
        let to_go = me.goal.map_or(0.0, |goal| me.offset_to(goal).length());
        let [low, high] =
            [-1.0, 1.0].map(|side| (me.velocity + side * self.acce.0).clamp(-most, most));
        let penalty = |velocity: Vec2| {
            let soonest = self.cones.iter().fold(f32::INFINITY, |time, cone| {
                time.min(cone.time_to_hit(velocity))
            });
            // What lies beyond the goal is never reached.
            let danger = if soonest * velocity.length() > to_go {
                0.0
            } else {
                self.factor.0 / soonest.max(1e-3)
            };
            let leftward = wanted.normalize_or_zero().perp_dot(velocity).max(0.0);
            danger + velocity.distance(wanted) + KEEP_RIGHT * leftward
        };
        let first = wanted.clamp(low, high);
        if self
            .cones
            .iter()
            .all(|cone| cone.time_to_hit(first).is_infinite())
        {
            return first;
        }
        let shares = || (-SAMPLES..=SAMPLES).map(|at| 0.5 + f32::from(at) / f32::from(2 * SAMPLES));
        let samples =
            shares().flat_map(|x| shares().map(move |y| low + (high - low) * Vec2::new(x, y)));
        let samples = samples
            .chain([first])
            .map(|velocity| velocity.clamp_length_max(me.speed));
        let best = samples
            .map(|velocity| (penalty(velocity), velocity))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or(first, |(_, velocity)| velocity)
    }
}

/// The velocities that lead into one neighbour.
#[derive(Clone)]
struct Cone {
    apex: Vec2,
    offset: Vec2,
    clearance: f32,
    /// How much faster the two close in than a velocity lies from the apex.
    gain: f32,
}

impl Cone {
    fn new(me: &Pedestrian, other: &Neighbour, mode: Mode) -> Self {
        let offset = me.offset_to(other.position);
        let clearance = (me.radius + other.radius + MARGIN).min(offset.length() * 0.999);
        let shared = me.velocity.midpoint(other.velocity);
        let (apex, gain) = match mode {
            _ if other.holds_ground => (other.velocity, 1.0),
            Mode::Vo => (other.velocity, 1.0),
            Mode::Rvo => (shared, 2.0),
            Mode::Hrvo => {
                // The reciprocal leg on the side that it is passing on, and the plain one opposite.
                let side = if offset.perp_dot(me.velocity - other.velocity) > 0.0 {
                    1.0
                } else {
                    -1.0
                };
                let along = (offset.length_squared() - clearance * clearance).sqrt();
                let [own, far] =
                    [side, -side].map(|side| offset * along + offset.perp() * clearance * side);
                let share = (other.velocity - shared).perp_dot(far) / own.perp_dot(far);
                (
                    shared + own * if share.is_finite() { share } else { 0.0 },
                    2.0,
                )
            }
        };
        Self {
            apex,
            offset,
            clearance,
            gain,
        }
    }

    /// Seconds; infinite outside the cone.
    fn time_to_hit(&self, velocity: Vec2) -> f32 {
        let closing = (velocity - self.apex) * self.gain;
        let (along, aside) = (closing.dot(self.offset), closing.perp_dot(self.offset));
        let depth = self.clearance * self.clearance * closing.length_squared() - aside * aside;
        if along <= 0.0 || depth <= 0.0 {
            return f32::INFINITY;
        }
        (along - depth.sqrt()) / closing.length_squared()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Head on at 1 m/s each and 4 m apart, a sidestep of 0.23 m/s between them just clears.
    #[test]
    fn the_modes_differ_in_who_takes_the_sidestep() {
        let (mut me, mut other) = (Pedestrian::default(), Neighbour::default());
        (me.velocity, other.velocity) = (Vec2::X, -Vec2::X);
        (other.position.x, other.radius) = (4.0, 0.2);
        let clears = |mode, north| {
            Cone::new(&me, &other, mode)
                .time_to_hit(Vec2::new(1.0, north))
                .is_infinite()
        };
        assert!(!clears(Mode::Vo, -0.15) && clears(Mode::Vo, -0.25));
        assert!(clears(Mode::Rvo, -0.15) && clears(Mode::Rvo, 0.15) && !clears(Mode::Rvo, 0.1));
        assert!(clears(Mode::Hrvo, -0.15) && !clears(Mode::Hrvo, 0.15) && clears(Mode::Hrvo, 0.25));
    }
}
