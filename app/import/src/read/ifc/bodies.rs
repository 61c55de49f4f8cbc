//! The bodies of products, as triangles in the model's metres.

use super::index::Index;
use crate::geometry::{Solid, Triangle};
use glam::DVec3;
use ifc_lite_core::{DecodedEntity, EntityDecoder, IfcType};
use ifc_lite_geometry::{
    GeometryRouter, Mesh, RouterConfig, TessellationQuality, kernel::budget, orient_mesh_outward,
    propagate_voids_via_aggregates,
};
use rustc_hash::{FxHashMap, FxHashSet};

/// The most decoded entities that are kept for the next product.
const CACHE: usize = 100_000;

pub(super) struct Mesher<'a> {
    pub(super) decoder: EntityDecoder<'a>,
    fine: GeometryRouter,
    coarse: GeometryRouter,
    /// What is taken from all coordinates while they are single floats.
    offset: DVec3,
    /// The openings to cut from each product.
    voids: FxHashMap<u32, Vec<u32>>,
}

/// A body, and why it may not be as the model means it.
#[derive(Default)]
pub(super) struct Body {
    pub(super) solid: Solid,
    pub(super) flaw: Option<&'static str>,
}

impl<'a> Mesher<'a> {
    pub(super) fn new(
        text: &str,
        index: &Index,
        mut decoder: EntityDecoder<'a>,
        unit: f64,
    ) -> Self {
        let far = GeometryRouter::with_scale(unit)
            .detect_rtc_offset_for_file(text.as_bytes(), &mut decoder);
        let offset = far.map(|verdict| verdict.offset()).unwrap_or_default();
        let router = |tessellation_quality| {
            GeometryRouter::from_config(RouterConfig {
                unit_scale: unit,
                rtc_offset: offset,
                tessellation_quality,
                local_frame: Some(true),
                ..RouterConfig::default()
            })
        };
        Self {
            decoder,
            fine: router(TessellationQuality::Medium),
            coarse: router(TessellationQuality::Lowest),
            offset: offset.into(),
            voids: empty_openings(index),
        }
    }

    /// Curves get few chords unless they are `fine`.
    pub(super) fn body(&mut self, product: &DecodedEntity, fine: bool) -> Body {
        if product.get_ref(6).is_none() {
            return Body::default();
        } else if self.decoder.cache_size() > CACHE {
            self.decoder.clear_cache();
        }
        // In a Reference View an opening is cut already, and ifc-lite gives no body for that class.
        let mut product = product.clone();
        if product.ifc_type.is_subtype_of(IfcType::IfcOpeningElement) {
            product.ifc_type = IfcType::IfcBuildingElementProxy;
        }
        let router = if fine { &self.fine } else { &self.coarse };
        let _budget = budget::enter_element();
        let meshes =
            router.process_element_with_voids_parts(&product, &mut self.decoder, &self.voids);
        let (uncut, unread) = (router.take_csg_failures(), router.take_unsupported_items());
        let flaw = match &meshes {
            Err(_) => Some("its body cannot be read"),
            _ if !unread.is_empty() => Some("a part of its body cannot be read"),
            _ if !uncut.is_empty() => Some("an opening or a cut in it could not be made exactly"),
            _ => None,
        };
        let meshes = meshes.unwrap_or_default().into_iter();
        let solid = Solid::new(
            meshes
                .flat_map(|mesh| triangles(mesh, self.offset))
                .collect(),
        );
        Body { solid, flaw }
    }

    /// The height of a product's origin.
    pub(super) fn height(&mut self, product: &DecodedEntity) -> Option<f64> {
        product.get_ref(5)?;
        let matrix = self
            .fine
            .resolve_scaled_placement(product, &mut self.decoder);
        Some(matrix.ok()?[14])
    }
}

/// Windows shut their openings again, and doors are cut in plan, which is far quicker.
fn empty_openings(index: &Index) -> FxHashMap<u32, Vec<u32>> {
    let filled = FxHashSet::from_iter(index.openings.values());
    let [mut voids, mut parts] = [(); 2].map(|()| FxHashMap::<_, Vec<_>>::default());
    for id in index.products.iter().map(|product| product.id) {
        if let Some(&host) = index.hosts.get(&id).filter(|_| !filled.contains(&id)) {
            voids.entry(host).or_default().push(id);
        }
        if let Some(&whole) = index.wholes.get(&id) {
            parts.entry(whole).or_default().push(id);
        }
    }
    propagate_voids_via_aggregates(&mut voids, &parts);
    voids
}

fn triangles(mut mesh: Mesh, offset: DVec3) -> Vec<Triangle> {
    orient_mesh_outward(&mut mesh);
    let origin = offset + DVec3::from(mesh.origin);
    let corners = mesh.positions.as_chunks::<3>().0;
    let corner = |at: u32| Some(origin + DVec3::from(corners.get(at as usize)?.map(f64::from)));
    let triangle = |&[a, b, c]: &[u32; 3]| Some([corner(a)?, corner(b)?, corner(c)?]);
    mesh.indices
        .as_chunks()
        .0
        .iter()
        .filter_map(triangle)
        .collect()
}
