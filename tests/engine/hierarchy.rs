use crate::scenes::start;
use outflow_engine::{Command, GateChange, Simulation, Status};
use outflow_sdk::{BehaviourDefinition, Catalogue, StrategyFactory};

/// The egress time of one person with a pre-movement time of 10 s, 10 m from the exit.
fn egress_time(order: &[&str]) -> Option<f64> {
    let order: Vec<_> = order
        .iter()
        .map(|name| format!("{{ behaviour = '{name}' }}"))
        .collect();
    let mut run = start(&format!(
        "simulation.max_time = 40
        floor = [{{ name = 'f', walkable = [[0, 0], [11, 0], [11, 2], [0, 2]] }}]
        exit = [{{ name = 'e', line = [[11, 0], [11, 2]] }}]
        type = [{{ name = 't', extends = 'adult', collections.evacuation = [{}] }}]
        population = [{{ name = 'p', type = 't', positions = [[1, 1]], speed = 1, pre_movement = 10 }}]",
        order.join(", ")
    ));
    while !run.is_over() {
        run.step().unwrap();
    }
    match run.outcomes().next().unwrap().status {
        Status::Out { egress_time, .. } => Some(egress_time.round()),
        _ => None,
    }
}

#[test]
fn the_order_of_strategies_drives_the_person() {
    let [wait, plan, leave, carry_on] = [
        "pre_movement",
        "path_creation",
        "leave_building",
        "no_new_behaviour",
    ];
    assert_eq!(egress_time(&[wait, plan, leave, carry_on]), Some(20.0));
    assert_eq!(egress_time(&[plan, leave, carry_on, wait]), Some(10.0));
    assert_eq!(egress_time(&[wait, leave, carry_on]), None);
    assert_eq!(egress_time(&[wait, plan, carry_on]), None);
    assert_eq!(egress_time(&[carry_on, wait, plan, leave]), None);
}

/// The built-in behaviours, none of which says that it is steady.
fn restless() -> Catalogue {
    let mut catalogue = outflow_behaviours::catalogue();
    for known in &mut catalogue.behaviours {
        let (given, defaults) = (known.clone(), known.defaults.clone());
        let configure = move |all: &_| {
            let mut factory = given.configure(all)?;
            if let StrategyFactory::Stateless { is_steady, .. } = &mut factory {
                *is_steady = false;
            }
            Ok(factory)
        };
        *known =
            BehaviourDefinition::untyped(&known.name, "", known.for_group, defaults, configure);
    }
    catalogue
}

#[test]
fn leaving_out_the_decisions_of_steady_strategies_changes_nothing() {
    let text = "format = 1
        simulation = { alarm = 2.2, max_time = 60 }
        floor = [{ name = 'f', walkable = [[0, 0], [20, 0], [20, 8], [0, 8]] }]
        exit = [{ name = 'w', line = [[0, 3], [0, 4]] }, { name = 'e', line = [[20, 3], [20, 4]] }]
        population = [{ name = 'p', count = 60, pre_movement = { distribution = 'uniform', min = 0, max = 20 } }]";
    let history = |catalogue| {
        let scenario = outflow_scenario::load_text(text, "s.toml".as_ref(), &[], &catalogue);
        let mut run = Simulation::new(&scenario.unwrap().model, 1, 1).unwrap();
        run.keep_decisions();
        for (time, open) in [(9.3, false), (14.1, true)] {
            run.schedule(GateChange {
                time,
                gate: 0,
                open,
            });
        }
        let mut decisions = Vec::new();
        for tick in 0.. {
            let command = match tick % 20 {
                3 => Some(Command::Wait),
                7 => Some(Command::Steer([0.0, 0.5].into())),
                _ => None,
            };
            // Refused for those who have left.
            let _ = run.command(&[(tick / 10 % 60 + 1, command)]);
            run.step().unwrap();
            decisions.extend(run.decisions().map(|it| format!("{it:?}")));
            if run.is_over() {
                break;
            }
        }
        assert_eq!(run.inside(), 0);
        (decisions, Vec::from_iter(run.outcomes()))
    };
    assert_eq!(
        history(outflow_behaviours::catalogue()),
        history(restless())
    );
}
