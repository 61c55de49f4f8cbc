//! The built-in types that have rigid bodies. `docs/mobility.md` gives the reasons for their figures.

use outflow_sdk::{Chassis, EVACUATION, Kinematics, NORMAL, Need, PedestrianType};

const WHEELCHAIR: Chassis = Chassis {
    width: 0.76,
    length: 1.2,
    speed: 0.7,
    acceleration: 1.0,
    turn_rate: 1.5,
    turning_radius: 0.6,
};

const BED: Chassis = Chassis {
    width: 1.0,
    length: 2.2,
    speed: 0.7,
    acceleration: 0.7,
    turn_rate: 0.7,
    turning_radius: 0.8,
};

const ROBOT: Chassis = Chassis {
    width: 0.4,
    length: 0.0,
    speed: 1.0,
    acceleration: f32::INFINITY,
    turn_rate: f32::INFINITY,
    turning_radius: 1.0,
};

pub(crate) fn all(adult: &PedestrianType) -> [PedestrianType; 4] {
    let idle = |name| {
        (PedestrianType::new(name).with(NORMAL, &["no_new_behaviour"]))
            .with(EVACUATION, &["no_new_behaviour"])
    };
    let mut evacuation = adult.collections[EVACUATION].clone();
    for entry in (evacuation.iter_mut()).filter(|entry| entry.behaviour == "take_refuge") {
        entry.need = Some(Need::Places);
    }
    let evacuee = |name| {
        let mut kind = idle(name);
        kind.collections
            .insert(EVACUATION.to_owned(), evacuation.clone());
        kind
    };
    let robot = idle("robot").with(EVACUATION, &["pre_movement", "dash", "no_new_behaviour"]);
    let rigid = |mut kind: PedestrianType, kinematics, chassis| {
        (kind.kinematics, kind.chassis) = (kinematics, Some(chassis));
        kind
    };
    [
        rigid(evacuee("wheelchair"), Kinematics::Diff, WHEELCHAIR),
        rigid(evacuee("bed"), Kinematics::Acker, BED),
        rigid(robot, Kinematics::Omni, ROBOT),
        rigid(
            idle("static"),
            Kinematics::Omni,
            Chassis {
                speed: 0.0,
                ..ROBOT
            },
        ),
    ]
}
