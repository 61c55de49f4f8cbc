//! Draws the random cases. Everyone in them has a way to safety that their body fits.

use super::{assisted, mixed, storeys, tight};
use crate::builder::Builder;
use outflow_engine::Movement;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

type Draw = fn(Builder, &mut Pcg32) -> Builder;

pub(super) const KINDS: [(&str, Draw); 17] = [
    ("furniture", tight::furnished_room),
    ("seat-rows", tight::seat_rows),
    ("narrow-doors", tight::narrow_doors),
    ("sharp-corners", tight::sharp_corners),
    ("corridor-counterflow", tight::corridor_counterflow),
    ("stair-counterflow", tight::stair_counterflow),
    ("crossing-exits", mixed::crossing_exits),
    ("door-counterflow", mixed::door_counterflow),
    ("late-starters", mixed::late_starters),
    ("wheelchairs", mixed::wheelchairs),
    ("mixed-radii", mixed::mixed_radii),
    ("closing-doors", mixed::closing_doors),
    ("shut-stair", mixed::shut_stair),
    ("stairwells", storeys::stairwells),
    ("escalators", storeys::escalators),
    ("lifts", assisted::lifts),
    ("patients", assisted::patients),
];

/// Case `number`, from 1, and its kind.
pub(super) fn draw(number: u64) -> (&'static str, Builder) {
    let mut random = Pcg32::seed_from_u64(number);
    let (kind, draw) = KINDS[(number - 1) as usize % KINDS.len()];
    // Square plans are the commonest, and the ones with exact ties.
    let degrees = if random.random_bool(0.3) {
        0.0
    } else {
        random.random_range(0.0..360.0)
    };
    let round = (number - 1) / KINDS.len() as u64;
    let scenario = Builder::turned(degrees)
        .moving(Movement::ALL[(round + 1) as usize % Movement::ALL.len()].name())
        .setting("seed", number)
        .setting("max_time", 2400);
    // Every third round of the kinds has its people in groups.
    let in_groups = round % 3 == 1;
    let kind_of_people = in_groups.then_some("friends");
    (kind, draw(scenario.of_type(kind_of_people), &mut random))
}
