//! IFC 2x3, 4 and 4.3 in the STEP form. Nothing outside this folder knows the ifc-lite crates.

mod bodies;
mod builder;
mod index;
mod kinds;
mod unpack;

pub(super) use unpack::is_model;

use super::Reader;
use crate::{
    model::Model,
    options::{Unit, unit_name},
};
use bodies::Mesher;
use ifc_lite_core::EntityDecoder;
use index::Index;
use outflow_formats::{Error, Result};

pub(super) fn read(bytes: Vec<u8>, reader: &mut Reader) -> Result<Model> {
    let text = unpack::text(bytes)?;
    let (index, mut decoder) = Index::read(&text)?;
    let Some(project) = index.project else {
        return Err(Error::new(
            "this STEP file is not an IFC model: it has no IfcProject",
        ));
    };
    let unit = unit(project, &mut decoder, reader)?;
    let mesher = Mesher::new(&text, &index, decoder, unit);
    builder::build(&index, mesher, unit, reader)
}

/// The metres in the model's unit of length.
fn unit(project: u32, decoder: &mut EntityDecoder, reader: &mut Reader) -> Result<f64> {
    match reader.options.unit {
        Some(Unit::Length(metres)) => Ok(metres),
        Some(Unit::Degrees) => Err(Error::new("an IFC model is not in degrees")),
        None => {
            let metres =
                ifc_lite_core::extract_length_unit_scale(decoder, project).map_err(|_| {
                    Error::new("the model's unit of length cannot be read: give --unit")
                })?;
            reader
                .notes
                .assume(format!("the model is in {}", unit_name(metres)));
            Ok(metres)
        }
    }
}
