//! The audit notices what it is there for. Each test audits a run against another plan than the
//! one that the people walk in.

use crate::{assert_between, exit, load, people, room};
use outflow_engine::Simulation;
use outflow_verify::Audit;

fn corridor(floor_keys: &str, exit_x: f64) -> String {
    room(10.0, 2.0)
        + floor_keys
        + &exit("east", exit_x, [0.0, 2.0])
        + &people("positions = [[1, 1]]")
}

fn audit_against(plan: &str) -> Audit {
    let mut audit = Audit::new(&load(plan).model);
    let mut simulation = Simulation::new(&load(&corridor("", 8.0)).model, 1, 1).unwrap();
    while !simulation.is_over() {
        simulation.step().unwrap();
        audit.see(&simulation);
    }
    audit
}

#[test]
fn a_stride_through_a_wall() {
    let audit = audit_against(&corridor("walls = [[[4, 0], [4, 1.4]]]\n", 8.0));
    assert_eq!(audit.walls_crossed, 1);
    assert_between(audit.deepest, 0.13, 0.2);
}

#[test]
fn someone_who_vanishes() {
    assert_eq!(audit_against(&corridor("", 10.0)).vanished, 1);
}

#[test]
fn a_stride_too_long() {
    assert_between(
        audit_against(&corridor("speed_factor = 0.5\n", 8.0)).fastest,
        1.9,
        2.01,
    );
}
