/// This crate's own files by path, which `outflow plugin new` copies so that a plugin needs no
/// checkout.
macro_rules! files {
    ($($path:literal),* $(,)?) => { &[$(($path, include_str!($path))),*] };
}

#[doc(hidden)]
pub const SOURCES: &[(&str, &str)] = files![
    "abi/actions.rs",
    "abi/export.rs",
    "abi/import.rs",
    "abi/mod.rs",
    "abi/records.rs",
    "abi/senses.rs",
    "abi/wire.rs",
    "action.rs",
    "catalogue.rs",
    "intent.rs",
    "lib.rs",
    "order.rs",
    "pedestrian.rs",
    "percept.rs",
    "senses.rs",
    "shipped.rs",
    "sources.rs",
    "strategy.rs",
];

#[doc(hidden)]
pub const C_HEADER: &str = include_str!("../include/outflow.h");

#[doc(hidden)]
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
