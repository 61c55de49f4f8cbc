//! [`Action`]s as C sees them, and the texts in them.

use super::wire::{Record, Wire};
use crate::{Action, Kind};
use std::{
    borrow::Cow,
    ffi::{CStr, CString, c_char},
};

#[repr(C)]
#[derive(Clone, Copy)]
pub struct RawAction {
    size: u32,
    verb: u32,
    kind: u32,
    index: u32,
    name: *const c_char,
    value: f64,
}

// SAFETY: it starts with its size, and zero is valid in the rest.
unsafe impl Record for RawAction {}

impl RawAction {
    /// Calls `borrower` with an action, whose name is good for that long.
    pub(super) fn lend(action: &Action, borrower: impl FnOnce(&Self)) {
        let (verb, kind, index, name, value) = match *action {
            Action::Record { ref name, value } => (0, Kind::Exit, 0, &**name, value),
            Action::Alert(id) => (1, Kind::Exit, id, "", 0.0),
            Action::Tell {
                id,
                ref name,
                value,
            } => (2, Kind::Exit, id, &**name, value),
            Action::Operate { kind, index, open } => (4 - u32::from(open), kind, index, "", 0.0),
        };
        with_text(name, |name| {
            borrower(&Self {
                verb,
                kind: kind.to_raw(),
                index,
                name,
                value,
                ..Self::blank()
            })
        });
    }

    /// None for what this side does not know.
    ///
    /// # Safety
    /// Its name is null, or ends in a zero.
    pub(super) unsafe fn parse(&self) -> Option<Action> {
        // SAFETY: by this function's contract.
        let name = || unsafe { text(self.name) }.into_owned();
        let Self { index, value, .. } = *self;
        Some(match self.verb {
            0 => Action::Record {
                name: name(),
                value,
            },
            1 => Action::Alert(index),
            2 => Action::Tell {
                id: index,
                name: name(),
                value,
            },
            3 | 4 => Action::Operate {
                kind: Kind::from_raw(&self.kind)?,
                index,
                open: self.verb == 3,
            },
            _ => return None,
        })
    }
}

/// Calls `borrower` with a text that ends in a zero.
pub(super) fn with_text<T>(text: &str, borrower: impl FnOnce(*const c_char) -> T) -> T {
    let text = CString::new(text).or_else(|_| CString::new(text.replace('\0', " ")));
    borrower(text.unwrap_or_default().as_ptr())
}

/// # Safety
/// `text` is null, or ends in a zero and outlives the result.
pub(super) unsafe fn text<'a>(text: *const c_char) -> Cow<'a, str> {
    match text.is_null() {
        true => Cow::Borrowed(""),
        // SAFETY: by this function's contract.
        false => unsafe { CStr::from_ptr(text) }.to_string_lossy(),
    }
}
