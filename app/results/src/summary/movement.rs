//! What a reader must know about the movement that was used.

use outflow_engine::{Movement, Parameter, Setup};

/// The movement in words: its name, the populations with another, and the values that were replaced.
pub fn describe_movement(setup: &Setup) -> String {
    let settings = &setup.settings;
    let meaning = match settings.movement {
        Movement::Hurried => "eager people in experiments",
        Movement::Observed => "orderly people in experiments",
        Movement::Drill => "the drill of a real building",
        Movement::Design => "SFPE design flows",
    };
    let mut parts = vec![format!("{} ({meaning})", settings.movement.name())];
    for movement in Movement::ALL
        .into_iter()
        .filter(|&it| it != settings.movement)
    {
        let own =
            (setup.populations.iter()).filter(|population| population.movement == Some(movement));
        let names: Vec<_> = own.map(|population| population.name.as_str()).collect();
        if !names.is_empty() {
            parts.push(format!("{} for {}", movement.name(), names.join(", ")));
        }
    }
    parts.extend(Parameter::ALL.iter().zip(settings.overrides.0).filter_map(
        |(parameter, value)| {
            let text = format!("{} = {} {}", parameter.key, value?, parameter.unit);
            Some(text.trim_end().to_owned())
        },
    ));
    parts.join("; ")
}

/// Says how far a real drill fell below the default, unless the scenario chose its movement.
pub(super) fn unnamed_warning(setup: &Setup) -> Option<String> {
    const WARNING: &str = "No `movement` is named, so people move as in laboratory experiments. In a real \
        office drill a door passed 30% fewer. Give `movement = \"drill\"` or `\"design\"` for a real building.";
    let by_default = setup.populations.iter().any(|it| it.movement.is_none());
    (by_default && !setup.settings.names_movement).then(|| WARNING.to_owned())
}
