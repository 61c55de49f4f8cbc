//! The C boundary between the simulator and a plugin, as `outflow.h` describes it.
//!
//! Every record starts with its size and only ever grows at its end. Each side reads as much as
//! both know, and takes the rest as zero.
#![allow(unsafe_code, missing_docs)]

mod actions;
mod export;
mod import;
mod records;
mod senses;
mod wire;

pub use actions::RawAction;
pub use export::Exports;
pub use import::import;
pub use records::*;
pub use senses::RawSenses;

use std::ffi::{c_char, c_void};

/// Changes only if a plugin that was built before could no longer work.
pub const ABI_VERSION: u32 = 1;
/// The one symbol that a plugin exports: a [`RawPlugin`].
pub const SYMBOL: &str = "outflow_plugin";
/// Bytes in an error buffer, the closing zero included.
const ERROR_SIZE: usize = 512;

#[repr(C)]
pub struct RawPlugin {
    pub abi: u32,
    pub size: u32,
    /// Null past the last behaviour, and on an error.
    pub behaviour:
        Option<unsafe extern "C" fn(index: u32, error: *mut c_char) -> *const RawBehaviour>,
}

impl RawPlugin {
    pub const fn new(
        behaviour: unsafe extern "C" fn(u32, *mut c_char) -> *const RawBehaviour,
    ) -> Self {
        Self {
            abi: ABI_VERSION,
            size: size_of::<Self>() as u32,
            behaviour: Some(behaviour),
        }
    }
}

type Decide = unsafe extern "C" fn(
    state: *mut c_void,
    senses: *const RawSenses,
    members: *const RawPedestrian,
    intents: *mut RawIntent,
    count: u32,
    error: *mut c_char,
) -> u32;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct RawBehaviour {
    size: u32,
    for_group: u32,
    /// One bit a kind; 0 for all.
    kinematics: u32,
    name: *const c_char,
    about: *const c_char,
    defaults: *const c_char,
    meanings: *const c_char,
    data: *const c_void,
    configure:
        Option<unsafe extern "C" fn(*const c_void, *const c_char, *mut c_char) -> *mut c_void>,
    release: Option<unsafe extern "C" fn(*mut c_void)>,
    create: Option<unsafe extern "C" fn(*const c_void, *mut c_char) -> *mut c_void>,
    destroy: Option<unsafe extern "C" fn(*mut c_void)>,
    decide: Option<Decide>,
    end_run:
        Option<unsafe extern "C" fn(*mut c_void, *const RawSenses, *const RawEnding, *mut c_char)>,
    references: *const c_char,
    types: *const c_char,
    /// 0 for any.
    max_time_step: f64,
}

// SAFETY: the table and its texts never change, and the header lets any thread call its functions.
unsafe impl Send for RawBehaviour {}
// SAFETY: as for `Send`.
unsafe impl Sync for RawBehaviour {}
// SAFETY: it starts with its size, and zero is valid for pointers and optional functions.
unsafe impl wire::Record for RawBehaviour {}

/// Makes a crate of type `cdylib` a plugin that offers these
/// [`BehaviourDefinition`](crate::BehaviourDefinition)s.
#[macro_export]
macro_rules! export_behaviours {
    ($($definition:expr),+ $(,)?) => {
        #[cfg(panic = "abort")]
        compile_error!("an outflow plugin must unwind, so that a panic can be reported: remove `panic = \"abort\"`");

        const _: () = {
            static EXPORTS: $crate::abi::Exports = $crate::abi::Exports::new(|| vec![$($definition),+]);

            unsafe extern "C" fn behaviour(
                index: u32,
                error: *mut ::std::ffi::c_char,
            ) -> *const $crate::abi::RawBehaviour {
                // SAFETY: the simulator passes an error buffer.
                unsafe { EXPORTS.behaviour(index, error) }
            }

            #[unsafe(export_name = "outflow_plugin")]
            static PLUGIN: $crate::abi::RawPlugin = $crate::abi::RawPlugin::new(behaviour);
        };
    };
}
