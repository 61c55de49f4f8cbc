//! Transactions, undo and redo.

use super::{Document, State};
use crate::Result;
use std::sync::atomic::{AtomicU64, Ordering};

/// Earlier and later states, each with the name of the step that leads away from it or to it.
#[derive(Default)]
pub(crate) struct History {
    undo: Vec<(String, State)>,
    redo: Vec<(String, State)>,
    /// Where each open transaction began, the outermost first.
    open: Vec<(String, State)>,
    /// What to tell the user, each with the number of transactions that were open for it.
    notices: Vec<(usize, String)>,
}

impl History {
    pub fn states_mut(&mut self) -> impl Iterator<Item = &mut State> {
        let all = (self.undo.iter_mut().chain(&mut self.redo)).chain(&mut self.open);
        all.map(|(_, state)| state)
    }
}

pub(super) fn next_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

impl Document {
    /// Makes one step of all that `change` does, and none if it fails. Transactions may nest, and
    /// the outermost names the step, as in "Move exit".
    pub fn transaction<T>(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let depth = self.history.open.len();
        self.begin(label);
        let result = change(self);
        self.history.open.truncate(depth + 1);
        if result.is_ok() {
            self.commit();
        } else {
            self.cancel();
        }
        result
    }

    /// Opens a transaction that lasts, as for a drag, until [`Self::commit`] or [`Self::cancel`].
    pub fn begin(&mut self, label: &str) {
        (self.history.open).push((label.to_owned(), self.state.clone()));
    }

    /// Goes back to where the open transaction began, and leaves it open.
    pub fn rewind(&mut self) {
        let depth = self.history.open.len().max(1);
        self.history.notices.retain(|(own, _)| *own < depth);
        if let Some((_, start)) = self.history.open.last()
            && !start.is_shared_with(&self.state)
        {
            self.state = start.clone();
            self.touch();
        }
    }

    /// Ends the open transaction. One that changed nothing leaves no step.
    pub fn commit(&mut self) {
        let Some(start) = self.history.open.pop() else {
            return;
        };
        for (depth, _) in &mut self.history.notices {
            *depth = self.history.open.len().min(*depth);
        }
        if start.1.is_shared_with(&self.state) {
            return;
        }
        self.touch();
        let is_same = || start.1.scenario == self.state.scenario && start.1.map == self.state.map;
        if self.history.open.is_empty() && !is_same() {
            self.history.undo.push(start);
            self.history.redo.clear();
        }
    }

    /// Ends the open transaction, and takes back all that it did.
    pub fn cancel(&mut self) {
        self.rewind();
        self.history.open.pop();
    }

    /// Takes back the last step, or an open transaction. Gives whether there was one.
    pub fn undo(&mut self) -> bool {
        if !self.history.open.is_empty() {
            self.history.open.truncate(1);
            self.cancel();
            return true;
        }
        let Some((label, earlier)) = self.history.undo.pop() else {
            return false;
        };
        let later = std::mem::replace(&mut self.state, earlier);
        self.history.redo.push((label, later));
        self.touch();
        true
    }

    /// Does again what was last undone. Gives whether there was something.
    pub fn redo(&mut self) -> bool {
        let is_idle = self.history.open.is_empty();
        let Some((label, later)) = self.history.redo.pop_if(|_| is_idle) else {
            return false;
        };
        let earlier = std::mem::replace(&mut self.state, later);
        self.history.undo.push((label, earlier));
        self.touch();
        true
    }

    /// What the steps since the last call did beyond what they were asked, to tell the user.
    pub fn take_notices(&mut self) -> Vec<String> {
        let done = self
            .history
            .notices
            .extract_if(.., |(depth, _)| *depth == 0);
        done.map(|(_, notice)| notice).collect()
    }

    pub(crate) fn notify(&mut self, notice: String) {
        self.history.notices.push((self.history.open.len(), notice));
    }

    /// The name of the step that [`Self::undo`] would take back.
    pub fn undo_label(&self) -> Option<&str> {
        self.history.undo.last().map(|(label, _)| &**label)
    }

    /// The name of the step that [`Self::redo`] would do again.
    pub fn redo_label(&self) -> Option<&str> {
        self.history.redo.last().map(|(label, _)| &**label)
    }
}

impl State {
    /// Whether nothing has been rewritten between the two.
    fn is_shared_with(&self, other: &Self) -> bool {
        let maps = match (&self.map, &other.map) {
            (Some(own), Some(other)) => own.0 == other.0 && own.1.is_shared_with(&other.1),
            (own, other) => own.is_none() && other.is_none(),
        };
        maps && self.scenario.is_shared_with(&other.scenario)
    }
}
