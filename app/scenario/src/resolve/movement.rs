//! The values in `[model]`.

use crate::{
    format::ModelValues,
    key::{Fault, Key},
    names::unknown,
};
use outflow_engine::{Overrides, Parameter};

pub(super) fn overrides(values: &ModelValues) -> Result<Overrides, Fault> {
    let keys: Vec<_> = Parameter::ALL.iter().map(|known| known.key).collect();
    let mut overrides = Overrides::default();
    for (key, &value) in &values.0 {
        let at = Key::top("model").field(key);
        let index = keys.iter().position(|known| known == key);
        let index = index.ok_or_else(|| at.fault(unknown("key", key, &keys)))?;
        let Parameter {
            range: [min, max],
            unit,
            ..
        } = Parameter::ALL[index];
        if !(min..=max).contains(&value) {
            let most = format!("{max} {unit}");
            return Err(at.must(format!("be from {min} to {}, not {value}", most.trim_end())));
        }
        overrides.0[index] = Some(value as f32);
    }
    Ok(overrides)
}
