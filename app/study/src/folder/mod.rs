//! Result folders: their files, how they are written and replaced, and how they are read back.

pub(crate) mod claim;
pub(crate) mod files;
mod manifest;
mod replace;
mod rows;
mod stored;
mod writer;

pub use claim::Output;
pub use files::REPORT;
pub use stored::{Stored, StoredRun};

pub(crate) use claim::Folder;
pub(crate) use manifest::{Manifest, fingerprint};
pub(crate) use writer::Writer;
