//! The layout of each record. A new field goes at the end, here and in `outflow.h`, and its zero
//! must mean "not given".

use super::wire::{Record, Wire};
use crate::{
    Destination, Door, Doorway, Ending, Exit, Hazard, Intent, Kinematics, Lift, Member, Motion,
    Neighbour, Patient, Pedestrian, Place, PlaceKind, Room, Sign, Wall, Way,
};
use glam::{DVec2, Vec2};

macro_rules! records {
    ($($raw:ident of $type:ty { $($field:ident: $kind:ty,)* })*) => {
        $(
            #[repr(C)]
            #[derive(Clone, Copy)]
            pub struct $raw {
                size: u32,
                $($field: <$kind as Wire>::Raw,)*
            }

            // SAFETY: it starts with its size, and any bits are valid in the rest.
            unsafe impl Record for $raw {}

            impl $raw {
                #[inline]
                pub(super) fn of(value: &$type) -> Self {
                    let mut raw = Self::blank();
                    $(raw.$field = value.$field.to_raw();)*
                    raw
                }

                /// Says whether every field was understood; the others stay as they were.
                #[inline]
                pub(super) fn fill(&self, value: &mut $type) -> bool {
                    let mut understood = true;
                    $(match Wire::from_raw(&self.$field) {
                        Some(field) => value.$field = field,
                        None => understood = false,
                    })*
                    understood
                }
            }
        )*

        /// Each record's name and size, and its fields' names and offsets, to hold the header to.
        pub const LAYOUTS: &[(&str, usize, &[(&str, usize)])] = &[$((
            stringify!($raw),
            size_of::<$raw>(),
            &[$((stringify!($field), std::mem::offset_of!($raw, $field))),*],
        )),*];
    };
}

records! {
    RawPedestrian of Pedestrian {
        id: u32,
        time: f64,
        time_step: f64,
        alarm: f64,
        pre_movement: f64,
        position: DVec2,
        velocity: Vec2,
        heading: Vec2,
        population: u32,
        floor: u32,
        radius: f32,
        speed: f32,
        kinematics: Kinematics,
        max_turn_rate: f32,
        max_acceleration: f32,
        goal_threshold: f32,
        goal: Option<DVec2>,
        destination: Option<Destination>,
        motion: Motion,
        alerted: bool,
        cut_off: bool,
        group: Option<u32>,
        group_size: u32,
        leader: u32,
        people: u32,
        extinction: f32,
        warning: Option<f32>,
        waypoint: Option<Destination>,
        at_waypoint: bool,
        free_speed: f32,
    }
    RawIntent of Intent {
        drop_path: bool,
        destination: Option<Destination>,
        next_decision: Option<f64>,
        motion: Option<Motion>,
        pace: Option<f32>,
        alert_within: Option<f32>,
        take_alarm: bool,
        collection: Option<String>,
        arrive: bool,
        roam_to: Option<DVec2>,
        detour: Option<f32>,
        warn_within: Option<f32>,
    }
    RawNeighbour of Neighbour {
        id: u32,
        position: DVec2,
        velocity: Vec2,
        radius: f32,
        population: u32,
        exit: Option<u32>,
        in_pre_movement: bool,
        holds_ground: bool,
        is_obstacle: bool,
    }
    RawMember of Member {
        id: u32,
        position: DVec2,
        destination: Option<Destination>,
        velocity: Vec2,
        speed: f32,
        exit: Option<u32>,
        behind: Option<f32>,
        in_pre_movement: bool,
        in_sight: bool,
        floor: u32,
        population: u32,
        on_wheels: bool,
        has_arrived: bool,
        cut_off: bool,
    }
    RawExit of Exit {
        index: u32,
        position: DVec2,
        width: f32,
        distance: f32,
        queue: f32,
        smoke: f32,
        in_sight: bool,
        familiar: bool,
        delay: f32,
    }
    RawPlace of Place {
        index: u32,
        spot: DVec2,
        dwell: f64,
        kind: PlaceKind,
        floor: u32,
        area: f32,
        inside: bool,
    }
    RawHazard of Hazard {
        index: u32,
        distance: f32,
        direction: Vec2,
        extinction: f32,
    }
    RawRoom of Room {
        index: u32,
        position: DVec2,
        floor: u32,
        area: f32,
    }
    RawDoorway of Doorway {
        index: u32,
        position: DVec2,
        width: f32,
        capacity: f32,
        queue: Option<f32>,
        beyond: Option<u32>,
        open: bool,
    }
    RawLift of Lift {
        index: u32,
        position: DVec2,
        distance: f32,
        rides: u32,
        is_preferred: bool,
        patience: f32,
        waited: f32,
        is_boarding: bool,
    }
    RawPatient of Patient {
        id: u32,
        position: DVec2,
        height: f32,
        priority: u32,
        vacancies: u32,
        is_awaiting: bool,
        is_ready: bool,
    }
    RawSign of Sign {
        index: u32,
        position: DVec2,
        distance: f32,
        exit: u32,
        compliance: f32,
    }
    RawDoor of Door {
        index: u32,
        position: DVec2,
        floor: u32,
        width: f32,
        open: bool,
        in_sight: bool,
    }
    RawWall of Wall {
        from: DVec2,
        to: DVec2,
        nearest: DVec2,
    }
    RawEnding of Ending {
        id: u32,
        time: f64,
        exit: Option<u32>,
        left_at: Option<f64>,
    }
    RawWay of Way {
        heading: Vec2,
        straight: f32,
        distance: f32,
        smoke: f32,
        exit: Option<u32>,
        smoke_distance: f32,
        extinction: f32,
        obscuration: f32,
    }
}
