//! Storeys are often alike, and one search then serves them all.

use crate::{
    mesh::Mesh,
    search::{Funnels, Place, Seed},
};
use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

/// About how many bytes are kept. Beyond that it starts again.
const MOST_BYTES: usize = 16 << 20;
/// A mesh with fewer is searched as soon as it is looked up.
const FEWEST_TRIANGLES: usize = 24;

/// Every bit that a search reads of a mesh.
#[derive(PartialEq, Eq, Hash)]
struct Shape {
    corners: Vec<[u64; 2]>,
    triangles: Vec<[u32; 3]>,
}

#[derive(Default)]
pub(crate) struct SearchCache {
    shapes: Mutex<HashMap<Shape, u32>>,
    searches: Mutex<Searches>,
}

#[derive(Default)]
struct Searches {
    by_start: HashMap<(u32, Vec<[u64; 10]>), Arc<Funnels>>,
    bytes: usize,
}

impl SearchCache {
    /// The same number for meshes that are alike, if their searches are worth keeping.
    pub fn shape_of(&self, mesh: &Mesh) -> Option<u32> {
        if mesh.triangles.len() < FEWEST_TRIANGLES {
            return None;
        }
        let shape = Shape {
            corners: (mesh
                .corners
                .iter()
                .map(|at| at.to_array().map(f64::to_bits)))
            .collect(),
            triangles: mesh.triangles.iter().map(|it| it.corners).collect(),
        };
        let mut shapes = self.shapes.lock().unwrap_or_else(PoisonError::into_inner);
        let next = shapes.len() as u32;
        Some(*shapes.entry(shape).or_insert(next))
    }

    pub fn search(&self, mesh: &Mesh, shape: Option<u32>, seeds: &[Seed]) -> Arc<Funnels> {
        let Some(shape) = shape else {
            return Arc::new(Funnels::search(mesh, seeds));
        };
        let key = (shape, Vec::from_iter(seeds.iter().map(bits)));
        let searches = || self.searches.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = searches().by_start.get(&key) {
            return known.clone();
        }
        let funnels = Arc::new(Funnels::search(mesh, seeds));
        let mut searches = searches();
        if searches.bytes > MOST_BYTES {
            *searches = Searches::default();
        }
        searches.bytes += funnels.bytes() + size_of_val(&key.1[..]);
        searches.by_start.insert(key, funnels.clone());
        funnels
    }
}

fn bits(seed: &Seed) -> [u64; 10] {
    let (funnel, pair) = (seed.funnel, |a, b| u64::from(a) << 32 | u64::from(b));
    let place = match seed.place {
        Place::Side(side) => u32::from(side),
        Place::Inside => 3,
        Place::Corner => 4,
    };
    let [[a, b], [c, d], [e, f]] =
        [funnel.apex, funnel.window.a, funnel.window.b].map(|at| at.to_array().map(f64::to_bits));
    let onward = pair(funnel.onward.x.to_bits(), funnel.onward.y.to_bits());
    let (start, beyond) = (pair(seed.triangle, place), funnel.beyond.to_bits());
    [
        a,
        b,
        c,
        d,
        e,
        f,
        onward,
        start,
        beyond,
        funnel.ending.into(),
    ]
}
