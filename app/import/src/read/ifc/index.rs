//! The products of an IFC file, and how they are related.

use ifc_lite_core::{DecodedEntity, EntityDecoder, EntityIndex, EntityScanner, IfcType};
use outflow_formats::{Error, Result};
use rustc_hash::FxHashMap;

/// Entities are known by their numbers in the file.
#[derive(Default)]
pub(super) struct Index {
    pub(super) project: Option<u32>,
    pub(super) products: Vec<DecodedEntity>,
    /// What each part is a part of.
    pub(super) wholes: FxHashMap<u32, u32>,
    /// What each opening is in.
    pub(super) hosts: FxHashMap<u32, u32>,
    /// The opening that each door or window fills.
    pub(super) openings: FxHashMap<u32, u32>,
    pub(super) types: FxHashMap<u32, u32>,
}

fn damaged(text: &str, offset: usize) -> Error {
    let before = text.as_bytes()[..offset].iter();
    let line = 1 + before.filter(|&&byte| byte == b'\n').count();
    Error::new(format!(
        "line {line}: the model is damaged: this entity cannot be read"
    ))
}

impl Index {
    pub(super) fn read(text: &str) -> Result<(Self, EntityDecoder<'_>)> {
        let (mut scanner, mut places) = (EntityScanner::new(text), EntityIndex::default());
        let (mut is_wanted, mut wanted) = (FxHashMap::default(), Vec::new());
        while let Some((id, class, start, end)) = scanner.next_entity() {
            places.insert(id, (start, end));
            if *is_wanted.entry(class).or_insert_with(|| matters(class)) {
                wanted.push((start, end));
            }
        }
        let too_large = scanner.skipped_oversized_id_starts().first().copied();
        if let Some(offset) = scanner.malformed_record_start().or(too_large) {
            return Err(damaged(text, offset));
        }
        let (mut index, decoder) = (Self::default(), EntityDecoder::with_index(text, places));
        for (start, end) in wanted {
            let entity = decoder.decode_at_uncached(start, end);
            index.add(entity.map_err(|_| damaged(text, start))?);
        }
        index.products.sort_by_key(|product| product.id);
        Ok((index, decoder))
    }

    /// A relation names its two sides in its fifth and sixth attributes.
    fn add(&mut self, entity: DecodedEntity) {
        let side = |at| {
            entity
                .get_refs(at)
                .unwrap_or(Vec::from_iter(entity.get_ref(at)))
        };
        let (relation, many, one) = match entity.ifc_type {
            IfcType::IfcRelAggregates => (&mut self.wholes, 5, 4),
            IfcType::IfcRelVoidsElement => (&mut self.hosts, 5, 4),
            IfcType::IfcRelFillsElement => (&mut self.openings, 5, 4),
            IfcType::IfcRelDefinesByType => (&mut self.types, 4, 5),
            IfcType::IfcProject => return self.project = self.project.or(Some(entity.id)),
            _ => return self.products.push(entity),
        };
        if let Some(one) = entity.get_ref(one) {
            relation.extend(side(many).into_iter().map(|id| (id, one)));
        }
    }

    pub(super) fn product(&self, id: u32) -> Option<&DecodedEntity> {
        let at = self.products.binary_search_by_key(&id, |own| own.id);
        Some(&self.products[at.ok()?])
    }

    /// The elements that a product is a part of, from the nearest.
    pub(super) fn wholes_of(&self, id: u32) -> impl Iterator<Item = &DecodedEntity> {
        let whole = |part: u32| self.product(*self.wholes.get(&part)?);
        let wholes = std::iter::successors(whole(id), move |part| whole(part.id));
        // A faulty file may make an element a part of itself.
        (wholes.take(8)).take_while(|own| own.ifc_type.is_subtype_of(IfcType::IfcElement))
    }
}

fn matters(class: &str) -> bool {
    use IfcType::*;
    let class = ifc_lite_core::ifc_type_from_keyword(class);
    class.is_subtype_of(IfcProduct)
        || matches!(
            class,
            IfcProject
                | IfcRelAggregates
                | IfcRelVoidsElement
                | IfcRelFillsElement
                | IfcRelDefinesByType
        )
}
