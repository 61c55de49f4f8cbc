//! The clock and the events.

use super::{
    Resolver,
    range::{Range, TIME},
};
use crate::{
    format,
    key::{Fault, Key},
};
use outflow_building::Plan;
use outflow_engine::{GateChange, MAX_TIME_STEP, Settings};

const TIME_STEP: Range = Range::new(
    0.001,
    MAX_TIME_STEP,
    " s (the limit within which people can react to each other)",
);

pub(super) fn settings(
    simulation: &format::Simulation,
    model: &format::ModelValues,
) -> Result<Settings, Fault> {
    let at = Key::top("simulation");
    let default = Settings::default();
    let max_time = TIME.optional(simulation.max_time, &at, "max_time")?;
    let time_step = TIME_STEP.optional(simulation.time_step, &at, "time_step")?;
    let alarm = TIME.optional(simulation.alarm, &at, "alarm")?;
    TIME.optional(simulation.available_time, &at, "available_time")?;
    if max_time == Some(0.0) {
        return Err(at.field("max_time").must("be more than 0"));
    }
    Ok(Settings {
        max_time: max_time.unwrap_or(default.max_time),
        time_step: time_step.unwrap_or(default.time_step),
        alarm: alarm.unwrap_or(default.alarm),
        movement: simulation.movement.map_or(default.movement, Into::into),
        names_movement: simulation.movement.is_some(),
        overrides: super::movement::overrides(model)?,
    })
}

impl Resolver<'_> {
    pub(super) fn events(
        &mut self,
        events: &[format::Event],
        settings: &Settings,
        plan: &Plan,
    ) -> Result<Vec<GateChange>, Fault> {
        let events = self.each(&Key::top("event"), events, Self::event)?;
        let max_time = settings.max_time;
        self.idle_events(&events, plan, max_time);
        let events = events.concat();
        if settings.alarm >= max_time {
            self.warnings.push(format!(
                "the alarm never sounds: `max_time` ends the run at {max_time} s"
            ));
        }
        if let Some(late) = events.iter().find(|event| event.time > max_time) {
            self.warnings.push(format!(
                "the event at {} s never happens: `max_time` ends the run at {max_time} s",
                late.time
            ));
        }
        Ok(events)
    }

    fn event(&mut self, event: &format::Event, at: &Key) -> Result<Vec<GateChange>, Fault> {
        let (field, name) = match (&event.close, &event.open, &event.stop) {
            (Some(name), None, None) => ("close", name),
            (None, Some(name), None) => ("open", name),
            (None, None, Some(_)) => return Ok(Vec::new()),
            _ => return Err(at.fault("give either `close` or `open`, or `stop` for an escalator")),
        };
        let (time, open) = (
            TIME.check(event.time, &at.field("time"))?,
            event.open.is_some(),
        );
        let gates = self.changed_gates(name, open, &at.field(field))?;
        Ok(gates
            .into_iter()
            .map(|gate| GateChange { time, gate, open })
            .collect())
    }
}
