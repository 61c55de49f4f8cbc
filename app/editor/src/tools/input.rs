//! From presses, moves and keys to clicks, drags and commands.

use super::{Event, Outcome, Stroke, Tool, Tools, edit::Drag, sketch::Hit, snap::Snap};
use crate::{Document, Floor};
use glam::{DVec2, Vec2};
use outflow_building::geometry::Segment;

/// Pixels that the pointer may wander in a click.
pub(super) const SLIP: f32 = 4.0;

/// The button while it is down.
#[derive(Clone, Copy)]
pub(super) struct Press {
    pixel: Vec2,
    pub point: DVec2,
    pub snap: Snap,
    pub hit: Option<Hit>,
    pub is_drag: bool,
}

/// What is under way.
#[derive(Default)]
pub(super) enum Gesture {
    #[default]
    Idle,
    /// The points that were clicked, and where the pointer really was at the last.
    Corners(Vec<DVec2>, DVec2),
    /// The first end of a stair, with its floor on the left.
    Flight(Floor, Segment),
    Drag(Box<Drag>),
    /// The picture is moved from where its corner was.
    Picture(DVec2),
}

impl Gesture {
    /// Whether it holds a step of the document's history open.
    pub fn is_editing(&self) -> bool {
        matches!(self, Self::Drag(_) | Self::Picture(_))
    }
}

impl Tools {
    /// Acts on one event.
    pub fn handle(&mut self, document: &mut Document, event: Event) {
        // A drag works from the sketch that it began with, so many moves cost one reading.
        if !self.gesture.is_editing() {
            self.refresh(document);
        }
        if let Event::Press(pixel, held) | Event::Move(pixel, held) | Event::Release(pixel, held) =
            event
        {
            if !pixel.is_finite() {
                return;
            }
            (self.pointer, self.modifiers) = (Some(pixel), held);
        }
        let outcome = match event {
            Event::Press(pixel, _) => self.pressed(document, pixel),
            Event::Move(..) => self.moved(document),
            Event::Release(..) => self.moved(document).and_then(|()| self.released(document)),
            Event::DoubleClick(pixel) if self.tool == Tool::Select && !self.is_busy() => {
                self.toggle_corner(document, self.view.point(pixel))
            }
            Event::Pan(pixels) if pixels.is_finite() => {
                self.view.pan(pixels);
                Ok(())
            }
            Event::Zoom(pixel, factor) if pixel.is_finite() && factor > 0.0 => {
                self.view.zoom(pixel, factor);
                Ok(())
            }
            Event::Leave if self.press.is_none() => {
                self.pointer = None;
                Ok(())
            }
            Event::Text(character) => {
                self.type_in(document, character);
                Ok(())
            }
            Event::Key(stroke) => self.struck(document, stroke),
            _ => Ok(()),
        };
        if outcome.is_err() && self.gesture.is_editing() {
            self.cancel(document);
        }
        self.report(outcome);
    }

    /// Where the pointer is in the plan, before it snaps.
    pub(super) fn raw(&self) -> Option<DVec2> {
        self.pointer.map(|pixel| self.view.point(pixel))
    }

    fn pressed(&mut self, document: &mut Document, pixel: Vec2) -> Outcome {
        // Its release was lost.
        if self.gesture.is_editing() {
            self.released(document)?;
        }
        self.press = None;
        if let Some((proposal, accepts)) = self.proposal_at(pixel) {
            match accepts {
                true => document.accept(proposal)?,
                false => document.reject(proposal)?,
            }
            self.refresh(document);
            return Ok(());
        }
        let point = self.view.point(pixel);
        let hit = (self.tool == Tool::Select)
            .then(|| self.hold(point))
            .flatten();
        self.press = self.aim().map(|snap| Press {
            pixel,
            point,
            snap,
            hit,
            is_drag: false,
        });
        Ok(())
    }

    fn moved(&mut self, document: &mut Document) -> Outcome {
        let (Some(press), Some(pixel)) = (&mut self.press, self.pointer) else {
            return Ok(());
        };
        let starts = !press.is_drag && press.pixel.distance(pixel) > SLIP;
        press.is_drag |= starts;
        let press = *press;
        match self.tool {
            Tool::Select if starts => self.start_drag(document, press),
            Tool::Scale if starts && matches!(self.gesture, Gesture::Idle) => {
                self.take_picture(document)
            }
            _ => {}
        }
        let point = self.view.point(pixel);
        match self.gesture {
            Gesture::Drag(_) => self.drag_to(document, point),
            Gesture::Picture(corner) => self.move_picture(document, corner + point - press.point),
            _ => Ok(()),
        }
    }

    fn released(&mut self, document: &mut Document) -> Outcome {
        let (aim, point, stretch) = (self.aim(), self.raw(), self.stretch());
        let (Some(press), Some(aim), Some(point)) = (self.press.take(), aim, point) else {
            return Ok(());
        };
        if self.gesture.is_editing() {
            self.finish_drag(document);
            Ok(())
        } else if self.tool == Tool::Select {
            self.select_by(press, point);
            Ok(())
        } else {
            self.take_setting()?;
            match stretch {
                Some(from) => self.draw_between(document, from, aim.at),
                None => self.draw_at(document, aim.at, point),
            }
        }
    }

    /// Where a shape that is being drawn by a drag began.
    pub(super) fn stretch(&self) -> Option<DVec2> {
        let stretches = !matches!(self.tool, Tool::Select | Tool::Person | Tool::Scale);
        let is_free = matches!(self.gesture, Gesture::Idle | Gesture::Flight(..));
        let press = self
            .press
            .filter(|press| press.is_drag && stretches && is_free)?;
        // An opening that is dragged to nothing was meant as a click.
        let is_click = self.tool.usual_width().is_some()
            && self
                .raw()
                .is_none_or(|point| point.distance(press.point) < 0.3);
        (!is_click).then_some(press.snap.at)
    }

    fn type_in(&mut self, document: &mut Document, character: char) {
        let capital = character.to_ascii_uppercase();
        if !self.typed.push(character)
            && let Some(tool) = Tool::ALL
                .into_iter()
                .find(|tool| tool.shortcut() == capital)
        {
            self.set_tool(document, tool);
        }
    }

    fn struck(&mut self, document: &mut Document, stroke: Stroke) -> Outcome {
        match (stroke, &mut self.gesture) {
            (Stroke::Escape, _) if !self.typed.is_empty() => self.typed.0.clear(),
            (Stroke::Backspace, _) if !self.typed.is_empty() => drop(self.typed.0.pop()),
            (Stroke::Enter, _) if !self.typed.is_empty() => {
                let outcome = match self.tool {
                    Tool::Select => self.edit_as_typed(document),
                    _ => self.draw_as_typed(document),
                };
                self.typed.0.clear();
                return outcome;
            }
            (Stroke::Enter, Gesture::Corners(..)) => return self.finish_corners(document),
            (Stroke::Backspace | Stroke::Delete, Gesture::Corners(corners, last)) => {
                corners.pop();
                match corners.last() {
                    Some(&corner) => *last = corner,
                    None => self.gesture = Gesture::Idle,
                }
            }
            (Stroke::Escape, Gesture::Idle) if self.press.is_none() => match self.tool {
                Tool::Select => self.selection.clear(),
                _ => self.set_tool(document, Tool::Select),
            },
            (Stroke::Escape, _) => self.leave_gesture(document),
            (_, Gesture::Idle) if self.press.is_none() => return self.command(document, stroke),
            _ => {}
        }
        Ok(())
    }

    fn command(&mut self, document: &mut Document, stroke: Stroke) -> Outcome {
        match stroke {
            Stroke::Backspace | Stroke::Delete => self.delete(document),
            Stroke::Left => self.nudge(document, DVec2::NEG_X),
            Stroke::Right => self.nudge(document, DVec2::X),
            Stroke::Up => self.nudge(document, DVec2::Y),
            Stroke::Down => self.nudge(document, DVec2::NEG_Y),
            Stroke::Copy => self.copy(document),
            Stroke::Cut => self.copy(document).and_then(|()| self.delete(document)),
            Stroke::Paste => self.paste(document),
            Stroke::Duplicate => self.duplicate(document),
            Stroke::SelectAll => {
                self.select_all();
                Ok(())
            }
            Stroke::Enter | Stroke::Escape => Ok(()),
        }
    }

    /// Ends whatever is under way. Walls are kept, since each piece of one is complete.
    pub(super) fn leave_gesture(&mut self, document: &mut Document) {
        if self.tool == Tool::Wall
            && matches!(&self.gesture, Gesture::Corners(all, _) if all.len() > 1)
        {
            let outcome = self.finish_corners(document);
            self.report(outcome);
        }
        self.cancel(document);
    }
}
