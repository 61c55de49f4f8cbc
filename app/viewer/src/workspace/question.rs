//! What must be answered before the work goes on.

use super::{Chooser, shortened};
use outflow_editor::Abandoned;
use std::path::PathBuf;

pub(crate) enum Question {
    Choose(Chooser),
    /// This document is about to be left with unsaved changes.
    Unsaved(String),
    /// It is about to be left while its batch runs.
    Running,
    /// Saving would replace this file.
    Replace(PathBuf),
    /// Something else has changed these files, and whether the user is saving.
    Changed(Vec<PathBuf>, bool),
    Recover(Box<Abandoned>),
    /// What could not be done, and why.
    Failed(&'static str, String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Answer {
    Save,
    SaveAs,
    /// To give up what would be lost.
    Discard,
    Replace,
    Reload,
    Restore,
    Cancel,
}

impl Question {
    /// Its heading, and the rest.
    pub fn words(&self) -> (String, String) {
        let named = |path: &PathBuf| shortened(path).display().to_string();
        let (heading, rest) = match self {
            Self::Choose(chooser) => (chooser.purpose.heading().into(), ""),
            Self::Unsaved(title) => (
                format!("Save the changes to {title}?"),
                "They are lost if you do not.",
            ),
            Self::Running => (
                "Cancel the batch?".into(),
                "It is still running, and would give no figures or report.",
            ),
            Self::Replace(path) => (
                format!("Replace {}?", named(path)),
                "That file exists, and what it holds would be lost.",
            ),
            Self::Changed(paths, _) => {
                let names = Vec::from_iter(paths.iter().map(named)).join(" and ");
                (
                    format!("Another program has changed {names}"),
                    "If you load it, undo brings back what you have here.",
                )
            }
            Self::Recover(work) => {
                let name = work.path.as_ref().map_or(work.title.clone(), named);
                let minutes = work.time.elapsed().unwrap_or_default().as_secs() / 60;
                let age = match minutes {
                    ..2 => "a moment".into(),
                    2..120 => format!("{minutes} minutes"),
                    120..2880 => format!("{} hours", minutes / 60),
                    _ => format!("{} days", minutes / 1440),
                };
                let rest =
                    format!("A window closed without saving it. It was last changed {age} ago.");
                return (format!("Recover the unsaved work on {name}?"), rest);
            }
            Self::Failed(what, why) => ((*what).into(), why.as_str()),
        };
        (heading, rest.into())
    }

    /// Its buttons.
    pub fn answers(&self) -> &'static [(&'static str, Answer)] {
        use Answer::*;
        match self {
            Self::Choose(_) => &[("Cancel", Cancel)],
            Self::Unsaved(_) => &[("Save", Save), ("Don't save", Discard), ("Cancel", Cancel)],
            Self::Running => &[("Let it run", Cancel), ("Cancel the batch", Discard)],
            Self::Replace(_) => &[
                ("Choose another name", SaveAs),
                ("Replace", Replace),
                ("Cancel", Cancel),
            ],
            Self::Changed(_, false) => &[("Load it", Reload), ("Keep mine", Cancel)],
            Self::Changed(_, true) => &[
                ("Save mine as…", SaveAs),
                ("Load it", Reload),
                ("Replace it", Replace),
                ("Cancel", Cancel),
            ],
            Self::Recover(_) => &[
                ("Recover", Restore),
                ("Delete it", Discard),
                ("Not now", Cancel),
            ],
            Self::Failed(..) => &[("Close", Cancel)],
        }
    }

    /// What Enter answers. It loses nothing, and a question that interrupts typing has none.
    pub fn usual(&self) -> Option<Answer> {
        match self {
            Self::Choose(_) | Self::Changed(_, false) => None,
            _ => Some(self.answers()[0].1),
        }
    }
}
