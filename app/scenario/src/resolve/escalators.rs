//! Escalators that run, and the events that stop them.

use super::{
    Resolver,
    range::{Range, TIME},
};
use crate::{
    format,
    key::{Fault, Key},
    names,
};
use outflow_building::{Drive, Plan, fits};
use outflow_engine::{EscalatorStop, Settings};

const SPEED: Range = Range::new(0.1, 1.0, " m/s");
const SHARE: Range = Range::new(0.0, 1.0, "");
/// Metres of width beyond which a stair is not one escalator.
const WIDEST: f64 = 1.3;

impl Resolver<'_> {
    pub(super) fn drive(
        &mut self,
        stair: &format::Stair,
        at: &Key,
    ) -> Result<Option<Drive>, Fault> {
        let walk_share = SHARE.optional(stair.walk_share, at, "walk_share")?;
        let Some(speed) = SPEED.optional(stair.speed, at, "speed")? else {
            return match walk_share {
                Some(_) => at.refuse("walk_share", "is for an escalator that has a `speed`"),
                None => Ok(None),
            };
        };
        if !matches!(stair.kind, Some(format::StairKind::Escalator)) {
            return at.refuse("speed", "is for `kind = \"escalator\"`");
        } else if stair.one_way.is_none() {
            return at.refuse(
                "speed",
                "needs `one_way`, to say whether it runs \"up\" or \"down\"",
            );
        } else if !stair.through.is_empty() {
            return at.refuse(
                "through",
                "is for stairs and ramps: an escalator runs straight",
            );
        }
        let [a, b] = stair
            .bottom
            .line
            .0
            .map(|end| outflow_building::DVec2::from(end.0));
        if stair.width.unwrap_or(a.distance(b)) > WIDEST {
            self.warnings.push(format!(
                "escalator `{}` carries no more than one that is 1 m wide: give each of a bank an entry of its own",
                stair.name
            ));
        }
        Ok(Some(Drive {
            speed,
            walk_share: walk_share.unwrap_or(0.25),
        }))
    }

    pub(super) fn escalator_stops(
        &mut self,
        events: &[format::Event],
        settings: &Settings,
        plan: &Plan,
    ) -> Result<Vec<EscalatorStop>, Fault> {
        let running = (plan.stairs.iter().enumerate()).filter(|it| it.1.drive.is_some());
        let running = Vec::from_iter(running.map(|(index, stair)| (index, stair.name.as_str())));
        let mut stops = Vec::new();
        for (index, event) in events.iter().enumerate() {
            let Some(pattern) = &event.stop else { continue };
            let at = Key::top("event").index(index);
            let time = TIME.check(event.time, &at.field("time"))?;
            let mut meant = running.iter().filter(|it| fits(pattern, it.1)).peekable();
            if meant.peek().is_none() {
                let known = Vec::from_iter(running.iter().map(|it| it.1));
                let message = names::unknown("escalator with a `speed`:", pattern, &known);
                return Err(at.field("stop").fault(message));
            }
            stops.extend(meant.map(|&(stair, _)| EscalatorStop { time, stair }));
            if time > settings.max_time {
                self.warnings.push(format!(
                    "the event at {time} s never happens: `max_time` ends the run at {} s",
                    settings.max_time
                ));
            }
        }
        Ok(stops)
    }
}
