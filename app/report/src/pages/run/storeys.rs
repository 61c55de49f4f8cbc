//! Storeys that repeat, and several floors in a few words.

use super::{Batch, refuges};
use outflow_building::{Item, Storey};
use outflow_engine::Model;

/// The most names that a cell lists in full.
const MOST_NAMED: usize = 4;

/// The storeys in groups that have the same walls, openings, stairs and refuges.
pub(super) fn alike(model: &Model, storeys: &[Storey]) -> Vec<Vec<usize>> {
    let plan = model.building().plan();
    let describe = |&floor: &usize| {
        let own = &plan.floors[floor];
        let openings = [&plan.exits, &plan.doors].map(|all| {
            let here = all.iter().filter(|it| it.floor == floor);
            Vec::from_iter(here.map(|it| (it.line, it.open)))
        });
        let flights = (plan.stairs.iter().enumerate()).filter(|&(index, stair)| {
            stair.top.floor == floor && plan.stairwell_of(Item::Stair(index)).is_none()
        });
        let refuges = refuges::among(&model.setup().places).filter(|it| it.1.floor == floor);
        (
            (&own.walkable, &own.obstacles, &own.walls),
            openings,
            Vec::from_iter(flights.map(|(_, stair)| (stair.top.line, stair.open))),
            Vec::from_iter(refuges.map(|it| &it.1.area)),
        )
    };
    let mut groups: Vec<(_, Vec<usize>)> = Vec::new();
    for (index, storey) in storeys.iter().enumerate() {
        let own = Vec::from_iter(storey.floors.iter().map(describe));
        match groups.iter_mut().find(|group| group.0 == own) {
            Some(group) => group.1.push(index),
            None => groups.push((own, vec![index])),
        }
    }
    groups.into_iter().map(|group| group.1).collect()
}

/// The floors of some storeys in a few words.
pub(super) fn named_storeys(batch: Batch, storeys: &[usize]) -> String {
    let floors = storeys
        .iter()
        .flat_map(|&it| &batch.drawing.storeys[it].floors);
    named(batch, &Vec::from_iter(floors.copied()))
}

/// Some floors in a few words, such as "L1 to L5, L8".
pub(super) fn named(batch: Batch, floors: &[usize]) -> String {
    let storeys = &batch.drawing.storeys;
    let storey = |floor: usize| storeys.iter().position(|it| it.floors == [floor]);
    let is_next = |&a: &usize, &b: &usize| {
        (storey(a).zip(storey(b))).is_some_and(|(below, above)| below + 1 == above)
    };
    let name = |floor: &usize| batch.surface_name(*floor).to_owned();
    let stretches = floors.chunk_by(is_next).flat_map(|stretch| match stretch {
        [first, _, .., last] => vec![format!("{} to {}", name(first), name(last))],
        _ => stretch.iter().map(name).collect(),
    });
    match Vec::from_iter(stretches) {
        few if few.len() <= MOST_NAMED => few.join(", "),
        _ => shortened(floors.iter().map(name).collect()),
    }
}

/// A list, without its middle if it is long.
pub(super) fn shortened(names: Vec<String>) -> String {
    match &names[..] {
        [first, second, .., last] if names.len() > MOST_NAMED => {
            format!("{first}, {second} … {last} ({} in all)", names.len())
        }
        _ => names.join(", "),
    }
}
