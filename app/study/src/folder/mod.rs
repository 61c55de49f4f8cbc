//! Result folders: their files, how they are written and replaced, and how they are read back.

mod checksum;
pub(crate) mod claim;
mod cross_check;
mod earlier;
pub(crate) mod files;
mod manifest;
pub(crate) mod page;
mod publish;
mod recording;
mod replace;
mod rows;
mod stored;
pub(crate) mod unfinished;
mod writer;

pub use claim::Output;
pub use files::{REPORT, VERIFY};
pub use page::has_report;
pub use publish::{PageFolder, create_file, make_room, write_file};
pub use stored::{Stored, StoredRun};

pub(crate) use checksum::{Checksum, Checksums};
pub(crate) use claim::{Folder, Request};
pub(crate) use manifest::{FIRST_VERSION, Manifest, fingerprint};
pub(crate) use writer::Writer;
