//! The panels round a document that is edited.

mod bars;
mod batch;
mod command;
mod dialogs;
mod entries;
mod keys;
mod plan;
mod problems;
mod welcome;

use crate::{
    screen::{Content, Gpu},
    session::Session,
    watch::{Request, Viewer},
    widgets::{self, PlanArea},
    workspace::{Next, Workspace},
};
use command::Command;
use egui_macroquad::egui::Context;
use outflow_draw::{
    axonometric::Camera,
    scene::{Colouring, Look},
};
use outflow_editor::{EntryId, Proposal};
use std::sync::Arc;

/// The run that plays in place of the tools.
struct Playing {
    viewer: Viewer,
    /// The scenario's own.
    seed: u64,
    /// That of the document which it is of.
    revision: u64,
}

pub(crate) struct Editor {
    workspace: Workspace,
    playing: Option<Playing>,
    /// How the last run was shown.
    look: Option<Look>,
    area: PlanArea,
    /// Whether the document has been fitted to that.
    is_fitted: bool,
    clicks: plan::Clicks,
    /// The camera of the 3D view, while that is shown.
    orbit: Option<Camera>,
    hides_above: bool,
    keys: keys::Panel,
    batch: batch::Panel,
    /// The import's proposals, and the revision that they are of.
    proposals: (u64, Vec<Proposal>),
    /// The workspace's count of documents, when this last looked.
    opened: usize,
}

impl Editor {
    pub fn new(workspace: Workspace) -> Self {
        Self {
            workspace,
            playing: None,
            look: None,
            area: PlanArea::default(),
            clicks: plan::Clicks::default(),
            orbit: None,
            hides_above: false,
            is_fitted: false,
            keys: keys::Panel::default(),
            batch: batch::Panel::default(),
            proposals: (u64::MAX, Vec::new()),
            opened: 0,
        }
    }

    /// The entry whose keys are shown.
    fn selected(&self) -> Option<EntryId> {
        let last = self.workspace.tools.selection().last().map(|it| it.entry);
        last.filter(|&it| self.workspace.document.contains(it))
    }

    fn select(&mut self, entry: EntryId) {
        let workspace = &mut self.workspace;
        workspace.tools.cancel(&mut workspace.document);
        workspace.tools.select(&workspace.document, entry);
    }

    /// Forgets what belonged to a document that has gone.
    fn follow_document(&mut self) {
        if std::mem::replace(&mut self.opened, self.workspace.opened) != self.opened {
            (self.playing, self.orbit, self.look, self.is_fitted) = (None, None, None, false);
            (self.keys, self.batch) = Default::default();
        }
    }

    fn editing_panels(&mut self, context: &Context, is_listening: bool) {
        self.toolbar(context);
        self.keys_panel(context);
        self.entries_panel(context);
        self.problems_panel(context);
        self.hint(context);
        let gestures = self.area.show(context);
        self.workspace.tools.set_view(self.area.view);
        if !std::mem::replace(&mut self.is_fitted, true) {
            self.workspace.tools.fit();
        }
        for gesture in gestures.into_iter().filter(|_| is_listening) {
            self.follow(gesture);
        }
        self.welcome(context);
        let notice = match self.workspace.is_starting() {
            true => Some("Checking, and placing the people…"),
            false => self.workspace.notice.current(),
        };
        (notice.into_iter()).for_each(|it| widgets::notice(context, it, self.area.view));
    }

    fn playing_panels(&mut self, context: &Context, is_listening: bool) {
        let Some(Playing { viewer, seed, .. }) = &mut self.playing else {
            return;
        };
        viewer.session.notice.take_over(&mut self.workspace.notice);
        viewer.show_panels(context, is_listening);
        match viewer.request.take() {
            Some(Request::Back) => self.stop_playing(),
            Some(Request::Quit) => self.close(),
            Some(Request::Save) => {
                let (run, changes) = (&viewer.session.player.run, viewer.session.changes());
                let seed = Some(run.seed).filter(|it| it != seed);
                if changes.is_empty() {
                    viewer.session.notice.tell(Session::NO_CHANGES);
                } else {
                    self.workspace.add_events(&changes, seed);
                    self.stop_playing();
                }
            }
            None => {}
        }
    }

    fn stop_playing(&mut self) {
        if let Some(Playing { viewer, .. }) = self.playing.take() {
            (self.orbit, self.look) = (viewer.orbit, Some(viewer.look));
            self.workspace.log("Editing");
        }
    }
}

impl Content for Editor {
    fn panels(&mut self, context: &Context) {
        self.follow_document();
        // The key that raises a question must not answer it, nor one that answers go on to the plan.
        let is_listening = !self.workspace.is_waiting();
        if is_listening {
            self.shortcuts(context);
        }
        self.top_bar(context);
        match self.playing {
            Some(_) => self.playing_panels(context, is_listening),
            None => self.editing_panels(context, is_listening),
        }
        self.batch_window(context);
        if !is_listening {
            self.dialogs(context);
        }
        self.workspace.follow_document();
    }

    fn advance(&mut self, elapsed: f64) {
        let is_unwatched = self.workspace.is_running() && !self.batch.is_open;
        self.workspace.update();
        if is_unwatched && !self.workspace.is_running() {
            (self.workspace.notice).tell("The batch has ended: Ctrl+R shows how");
        }
        let revision = self.workspace.document.revision();
        if (self.playing.as_ref()).is_some_and(|it| it.revision != revision) {
            self.stop_playing();
        }
        if let Some((first, source)) = self.workspace.take_run() {
            let look = self.look.clone().unwrap_or(Look {
                colouring: Colouring::usual(&first.run.appearances),
                overlays: Vec::new(),
            });
            let seed = first.run.seed;
            let storey = self.orbit.and_then(|it| it.top);
            let session = Session::new(Arc::new(source), first, false);
            self.playing = Some(Playing {
                viewer: Viewer::new(session, look, storey, self.orbit),
                seed,
                revision,
            });
            self.batch.is_open = false;
            self.workspace.log("Playing");
        } else if let Some(Playing { viewer, .. }) = &mut self.playing {
            viewer.advance(elapsed);
        }
    }

    fn paint(&mut self, canvas: &mut Gpu) {
        match &mut self.playing {
            Some(Playing { viewer, .. }) => viewer.paint(canvas),
            None => self.paint_plan(canvas),
        }
    }

    fn is_still(&self) -> bool {
        // What waits for another thread gains nothing from quick frames, which would slow that.
        self.playing.as_ref().is_none_or(|it| it.viewer.is_still())
    }

    fn close(&mut self) {
        self.keys.commit(&mut self.workspace);
        self.workspace.leave(Next::Quit);
    }

    fn is_closed(&self) -> bool {
        self.workspace.is_closed()
    }
}
