use crate::scenes::start;
use outflow_engine::Status;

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
