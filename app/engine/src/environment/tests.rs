use super::Gates;
use crate::{
    setup::{GateChange, Movement, Setup},
    tests::room,
};

fn gates(change: impl FnOnce(&mut Setup)) -> Gates {
    let (mut setup, building) = (Setup::default(), room());
    setup.plan = building.plan().clone();
    change(&mut setup);
    Gates::new(&setup, &building)
}

#[test]
fn a_gate_is_open_for_a_step_only_if_it_is_open_throughout() {
    let change = |time, open| GateChange {
        time,
        gate: 0,
        open,
    };
    let mut gates = gates(|setup| setup.events = vec![change(0.35, true), change(0.15, false)]);
    let steps = [0.0, 0.1, 0.2, 0.3, 0.4].map(|start| {
        gates.apply_changes(start, start + 0.1);
        (gates.open[0], gates.may_yet_open())
    });
    assert_eq!(steps.map(|step| step.0), [true, false, false, false, true]);
    assert_eq!(steps.map(|step| step.1), [true, true, true, true, false]);
}

#[test]
fn only_design_movement_meters_an_exit_without_a_limit() {
    for (movement, headway) in [
        (Movement::Observed, 0.0),
        (Movement::Design, 1.0 / (1.3 * 1.7)),
    ] {
        let mut gates = gates(|setup| setup.settings.movement = movement);
        gates.pass(0, 0, 5.0);
        assert!((gates.next_turn(0, 5.0) - 5.0 - headway).abs() < 1e-9);
    }
}
