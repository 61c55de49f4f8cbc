//! What the user is told in passing.

use std::time::{Duration, Instant};

/// The last thing that was said. Everything that is said is also logged.
pub(crate) struct Notice {
    pub log: fn(&str),
    last: Option<(String, Instant)>,
}

impl Notice {
    pub fn new(log: fn(&str)) -> Self {
        Self { log, last: None }
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        let text = text.into();
        (self.log)(&text);
        let time_to_read = Duration::from_millis((60 * text.len() as u64).clamp(5000, 15_000));
        self.last = Some((text, Instant::now() + time_to_read));
    }

    /// Shows what another has last said, in place of that one.
    pub fn take_over(&mut self, other: &mut Self) {
        self.last = other.last.take().or(self.last.take());
    }

    pub fn current(&self) -> Option<&str> {
        let (text, until) = self.last.as_ref()?;
        (Instant::now() < *until).then_some(text)
    }
}
