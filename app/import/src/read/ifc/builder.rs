//! Products become the storeys and elements of a model.

use super::{
    bodies::Mesher,
    index::Index,
    kinds::{self, Product},
};
use crate::{
    geometry::Solid,
    limits::TRIANGLES,
    model::{Element, Kind, Label, Model, Storey},
    notes::{Notes, count, listed},
    occupancy::Use,
    read::Reader,
    role::Role,
};
use ifc_lite_core::{DecodedEntity, IfcType};
use outflow_formats::{Error, Result, text::excerpt};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// `unit` is the file's unit of length in metres.
pub(super) fn build<'a>(
    index: &'a Index,
    mesher: Mesher<'a>,
    unit: f64,
    reader: &mut Reader,
) -> Result<Model> {
    let mut builder = Builder {
        mesher,
        filled: index.openings.values().copied().collect(),
        assemblies: index.wholes.values().copied().collect(),
        index,
        unit,
        model: Model::default(),
        numbers: FxHashMap::default(),
        ids: Vec::new(),
        triangles: 0,
        flaws: Vec::new(),
        unknown: Vec::new(),
    };
    builder.add_storeys();
    for (done, product) in index.products.iter().enumerate() {
        (reader.progress)("Reading elements", done, index.products.len());
        builder.add(product, reader)?;
    }
    Ok(builder.finish(reader.notes))
}

struct Builder<'a> {
    index: &'a Index,
    mesher: Mesher<'a>,
    unit: f64,
    /// The openings that hold a door or a window.
    filled: FxHashSet<u32>,
    /// The products that have parts.
    assemblies: FxHashSet<u32>,
    model: Model,
    /// Each product's place among the model's elements or storeys.
    numbers: FxHashMap<u32, usize>,
    /// Each element's product.
    ids: Vec<u32>,
    triangles: usize,
    flaws: Vec<String>,
    unknown: Vec<String>,
}

fn text_of(product: &DecodedEntity, at: usize) -> &str {
    product.get_string(at).unwrap_or_default().trim()
}

fn label(product: &DecodedEntity) -> Label {
    let name = text_of(product, 2);
    let name = match text_of(product, 7) {
        // A space's name is its number, and its long name says what it is.
        long if product.ifc_type == IfcType::IfcSpace && !long.contains(name) => {
            format!("{long} {name}")
        }
        long if product.ifc_type == IfcType::IfcSpace => long.to_owned(),
        _ => {
            // Revit names the family, the type, often the type again, and a number.
            let mut fields = Vec::from_iter(name.split(':'));
            fields.dedup();
            fields.join(":")
        }
    };
    Label {
        class: excerpt(product.ifc_type.name()),
        name: name.trim().chars().take(100).collect(),
        global_id: excerpt(text_of(product, 0)),
    }
}

impl Builder<'_> {
    fn add_storeys(&mut self) {
        let products = self.index.products.iter();
        for product in products.filter(|own| own.ifc_type == IfcType::IfcBuildingStorey) {
            let stated = product.get_float(9).map(|height| height * self.unit);
            let z = self.mesher.height(product).or(stated).unwrap_or(0.0);
            self.numbers.insert(product.id, self.model.storeys.len());
            self.model.storeys.push(Storey {
                name: label(product).or("storey").to_owned(),
                z,
                elevation: stated.unwrap_or(z),
            });
        }
    }

    fn describe<'p>(&mut self, product: &'p DecodedEntity, index: &'p Index) -> Product<'p> {
        let its_type = self.type_of(product);
        let attributes = [product]
            .into_iter()
            .chain(&its_type)
            .flat_map(|own| own.attributes.iter());
        Product {
            class: &product.ifc_type,
            name: text_of(product, 2),
            values: attributes
                .filter_map(|own| Some(own.as_enum()?.to_owned()))
                .collect(),
            wholes: index
                .wholes_of(product.id)
                .map(|own| &own.ifc_type)
                .collect(),
        }
    }

    fn add(&mut self, product: &DecodedEntity, reader: &Reader) -> Result {
        let (index, label) = (self.index, label(product));
        let described = self.describe(product, index);
        let names = [&label.global_id, &label.name, described.name, &label.class];
        let roles = names.map(|name| reader.given.role(name).filter(|_| !name.is_empty()));
        let of_whole = |whole| reader.given.role(text_of(whole, 0));
        let role = roles
            .into_iter()
            .flatten()
            .chain(index.wholes_of(product.id).filter_map(of_whole))
            .next();
        let kind = match (described.kind(), role) {
            (Kind::Passage, _) if !self.is_open_doorway(product.id) => return Ok(()),
            (kind, Some(role)) => kinds::overruled(kind, role),
            (Kind::Furniture, None) if reader.options.furniture => Kind::Obstacle,
            (kind, None) => kind,
        };
        let has_body = product.get_ref(6).is_some();
        if has_body || kind == Kind::Door {
            *self
                .model
                .classes
                .entry((label.class.clone(), kind))
                .or_default() += 1;
        }
        if kind == Kind::Unknown && has_body {
            self.unknown.push(label.or(&label.class).to_owned());
        }
        if !kind.is_read() {
            return Ok(());
        }
        let opening = match kind {
            Kind::Passage => Some(product),
            _ => index
                .openings
                .get(&product.id)
                .and_then(|&id| index.product(id)),
        };
        let opening = opening.map_or(Ok(Solid::default()), |own| self.body(own, kind, &label))?;
        let body = match kind {
            Kind::Window | Kind::Passage if !opening.is_empty() => Solid::default(),
            _ => self.body(product, kind, &label)?,
        };
        let storey = index
            .wholes
            .get(&product.id)
            .and_then(|&id| index.product(id));
        let storey = storey.filter(|own| own.ifc_type == IfcType::IfcBuildingStorey);
        let width = product
            .get_float(9)
            .filter(|_| product.ifc_type.is_subtype_of(IfcType::IfcDoor));
        let used_as = match kind {
            Kind::Space if described.says("EXTERNAL") => Use::Outdoors,
            Kind::Space => self.use_of(product, &label.name),
            _ => Use::Unknown,
        };
        self.numbers
            .entry(product.id)
            .or_insert(self.model.elements.len());
        self.model.elements.push(Element {
            kind,
            label,
            body,
            opening,
            host: None,
            width: width
                .map(|width| width * self.unit)
                .filter(|&width| width > 0.0),
            is_exit: role == Some(Role::Exit),
            used_as,
            storey: storey.map(|own| self.numbers[&own.id]),
        });
        self.ids.push(product.id);
        Ok(())
    }

    /// Where a space's name is only a number, its description or its type may say more.
    fn use_of(&mut self, space: &DecodedEntity, name: &str) -> Use {
        let its_type = self.type_of(space);
        let type_name = its_type.as_ref().map_or("", |own| text_of(own, 2));
        let uses = [name, text_of(space, 3), text_of(space, 4), type_name].map(Use::named);
        let mut uses = uses.into_iter().enumerate();
        // Only its name can keep people out of it.
        uses.find(|&(at, own)| own != Use::Unknown && (at == 0 || own < Use::Unknown))
            .map_or(Use::Unknown, |own| own.1)
    }

    fn type_of(&mut self, product: &DecodedEntity) -> Option<DecodedEntity> {
        let id = *self.index.types.get(&product.id)?;
        self.mesher.decoder.decode_by_id(id).ok()
    }

    fn is_open_doorway(&self, opening: u32) -> bool {
        let host = self
            .index
            .hosts
            .get(&opening)
            .and_then(|&id| self.index.product(id));
        !self.filled.contains(&opening)
            && host.is_some_and(|own| own.ifc_type.is_subtype_of(IfcType::IfcWall))
    }

    fn body(&mut self, product: &DecodedEntity, kind: Kind, label: &Label) -> Result<Solid> {
        use Kind::{Beam, Door, Lift, Obstacle, Railing, Window};
        let is_detailed = matches!(kind, Beam | Door | Lift | Obstacle | Railing | Window);
        let body = self.mesher.body(product, !is_detailed);
        let is_sane = |corner: &glam::DVec3| corner.abs().cmplt(glam::DVec3::splat(1e9)).all();
        if !body.solid.corners().iter().all(is_sane) {
            return Err(Error::new(format!(
                "{label} has a coordinate that is out of all range"
            )));
        }
        self.triangles += body.solid.len();
        TRIANGLES.check(self.triangles)?;
        // A door has its opening to go by.
        let is_spare = kind == Door && self.index.openings.contains_key(&product.id);
        let is_flat = matches!(
            kind,
            Kind::Wall | Kind::Slab | Kind::Stair | Kind::Ramp | Kind::Space
        ) && body.solid.is_empty()
            && (kind == Kind::Space || product.get_ref(6).is_some())
            && !self.assemblies.contains(&product.id);
        let flaw = body.flaw.filter(|_| !is_spare);
        let flaw = flaw.or(is_flat.then_some("it has no body, and is left out"));
        self.flaws
            .extend(flaw.map(|flaw| format!("{label}: {flaw}")));
        Ok(body.solid)
    }

    fn finish(mut self, notes: &mut Notes) -> Model {
        self.find_hosts();
        self.join_stairs();
        notes.warn_few(
            "elements have bodies that cannot be read in full",
            self.flaws,
        );
        if !self.unknown.is_empty() {
            let number = count(self.unknown.len(), "element");
            let names = BTreeSet::from_iter(self.unknown).into_iter();
            let names = listed(names.map(|name| format!("\"{name}\"")), 5);
            notes.warn(format!("left out {number} whose class and name do not say what they are (--obstacles NAME takes them in): {names}"));
        }
        if self
            .model
            .classes
            .keys()
            .any(|(_, kind)| *kind == Kind::Furniture)
        {
            notes.assume("furniture is left out (--furniture takes it in)");
        }
        self.model
    }

    fn find_hosts(&mut self) {
        for (element, id) in self.model.elements.iter_mut().zip(&self.ids) {
            let opening = self.index.openings.get(id).unwrap_or(id);
            let host = self
                .index
                .hosts
                .get(opening)
                .and_then(|&id| self.index.product(id));
            let host = host.filter(|own| own.ifc_type.is_subtype_of(IfcType::IfcElement));
            element.host = host.and_then(|own| self.numbers.get(&own.id)).copied();
        }
    }

    /// Gives each stair and ramp the bodies of its flights, landings and treads.
    fn join_stairs(&mut self) {
        let elements = &mut self.model.elements;
        let mut parts = FxHashMap::<_, Vec<_>>::default();
        for (number, &id) in self.ids.iter().enumerate() {
            let kind = elements[number].kind;
            let wholes = self
                .index
                .wholes_of(id)
                .filter_map(|own| self.numbers.get(&own.id));
            let whole = wholes.filter(|&&whole| elements[whole].kind == kind).last();
            if let Some(&whole) = whole.filter(|_| matches!(kind, Kind::Stair | Kind::Ramp)) {
                parts
                    .entry(whole)
                    .or_default()
                    .push(std::mem::take(&mut elements[number].body));
            }
        }
        for (whole, parts) in parts {
            elements[whole].body = Solid::union(parts.iter().chain([&elements[whole].body]));
        }
    }
}
