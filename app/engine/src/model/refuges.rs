//! How many people a refuge holds.

use crate::{environment::Places, setup::Setup};
use glam::DVec2;
use outflow_building::{Region, geometry::Segment};
use outflow_sdk::PlaceKind;
use std::{collections::BTreeMap, sync::Arc};

/// Metres by which a body may overhang a refuge, which is as far as drawings are exact.
const OVERHANG: f64 = 0.02;
/// The longest sides of a refuge, along which rows of bodies are tried.
const SIDES: usize = 8;

/// For each population, the share of each place that one of its members takes up. It is infinite
/// where none fits, and there is none for those who walk unaided.
pub(super) fn shares(setup: &Setup, places: &Places, counts: &[usize]) -> Vec<Arc<[f32]>> {
    let length = |index: usize| {
        let population = &setup.populations[index];
        let device = (population.assistance.as_ref()).map(|it| it.device.length());
        let chassis = setup.types[population.pedestrian_type].chassis;
        chassis.map(|chassis| f64::from(chassis.length)).or(device)
    };
    let vehicles = (0..counts.len()).filter_map(|index| length(index).map(|_| counts[index]));
    // Beyond this, all of them together take up next to nothing.
    let (most, mut known) = (100 * vehicles.sum::<usize>(), BTreeMap::new());
    let of = |index: usize| {
        let width = 2.0 * setup.populations[index].radius.quantile(0.5, 0.5);
        let size = DVec2::new(length(index)?.max(width), width);
        let shares =
            (setup.places.iter().zip(&places.areas)).map(|(place, area)| match place.kind {
                PlaceKind::Refuge => {
                    1.0 / place
                        .capacity
                        .unwrap_or_else(|| fits(&area.region, size, most))
                        as f32
                }
                _ => 0.0,
            });
        let key = size.to_array().map(f64::to_bits);
        Some(Arc::clone(
            known.entry(key).or_insert_with(|| shares.collect()),
        ))
    };
    (0..counts.len())
        .map(of)
        .map(Option::unwrap_or_default)
        .collect()
}

/// How many rectangles fit in rows that start from one of the region's corners, up to `most`.
fn fits(region: &Region, size: DVec2, most: usize) -> usize {
    let mut sides: Vec<_> = Segment::around(region.shape()).collect();
    sides.sort_by(|a, b| b.length().total_cmp(&a.length()));
    let rows = |side: &Segment, cell: DVec2| {
        let (along, step) = (side.direction(), cell - OVERHANG);
        let places = sides
            .iter()
            .map(|it| DVec2::new(along.dot(it.a - side.a), side.offset(it.a)) / step);
        let (low, high) = places.fold((DVec2::ZERO, DVec2::ZERO), |(low, high), at| {
            (low.min(at), high.max(at))
        });
        let (low, high) = (low.ceil().as_ivec2(), high.floor().as_ivec2());
        let is_inside = |corner: &DVec2| {
            let shares =
                (0..9).map(|at| DVec2::new(f64::from(at % 3), f64::from(at / 3)) * 0.495 + 0.005);
            shares
                .map(|share| side.a + along.rotate((*corner + share) * step))
                .all(|at| region.contains(at.as_vec2()))
        };
        let corners = (low.x..high.x)
            .flat_map(|x| (low.y..high.y).map(move |y| DVec2::new(x.into(), y.into())));
        corners.filter(is_inside).take(most).count()
    };
    let either_way = |side| [size, DVec2::new(size.y, size.x)].map(|cell| rows(side, cell));
    sides
        .iter()
        .take(SIDES)
        .flat_map(either_way)
        .max()
        .unwrap_or(0)
}
