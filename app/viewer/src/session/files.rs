//! Notices when a scenario's files are saved. Polling also sees an editor replace a file.

use super::Source;
use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, SystemTime},
};

const INTERVAL: Duration = Duration::from_millis(150);

pub(super) struct FileWatcher(Arc<AtomicBool>);

/// When each file was last changed, and its bytes.
pub(crate) type Stamps = Vec<Option<(SystemTime, u64)>>;

pub(crate) fn stamps(files: &[PathBuf]) -> Stamps {
    let stamp = |file: &PathBuf| {
        let metadata = file.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    };
    files.iter().map(stamp).collect()
}

impl FileWatcher {
    pub fn new(source: Arc<Source>) -> Self {
        let changed = Arc::new(AtomicBool::new(false));
        let flag = Arc::downgrade(&changed);
        let mut files = source.input.files();
        let mut loaded = stamps(&files);
        std::thread::spawn(move || {
            let mut last = loaded.clone();
            while let Some(flag) = flag.upgrade() {
                std::thread::sleep(INTERVAL);
                let now = stamps(&files);
                // A file that is still being written is left until it rests.
                if now != loaded && now == last {
                    files = source.input.files();
                    loaded = stamps(&files);
                    flag.store(true, Ordering::Relaxed);
                }
                last = now;
            }
        });
        Self(changed)
    }

    /// Whether anything was saved since the last call.
    pub fn has_changed(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}
