//! One line on what to do next.

use super::{Tool, Tools, draw::LOAD, geometry::shown, input::Gesture, sketch::Role};

impl Tools {
    /// What to do next, in a line.
    pub fn hint(&self) -> String {
        if !self.typed.is_empty() {
            return format!("{}   Enter takes it, and Esc clears it.", self.typed.0);
        }
        let next = self.next_step();
        let copies = Vec::from_iter(
            self.floors
                .iter()
                .filter(|it| self.floor.as_ref().is_some_and(|on| on.id == it.id)),
        );
        match (&copies[..], self.tool) {
            ([_, _, ..], Tool::Exit | Tool::Hazard | Tool::Stair) => {
                format!("On this storey only. {next}")
            }
            ([first, .., last], _) => format!(
                "Repeated: edits apply to {} to {}. {next}",
                first.name, last.name
            ),
            _ => next,
        }
    }

    fn next_step(&self) -> String {
        let width = shown(self.width());
        let accepts = self
            .pointer
            .and_then(|pixel| Some(self.proposal_at(pixel)?.1));
        let text = match (self.tool, &self.gesture) {
            (_, Gesture::Drag(_)) => {
                "Type a distance and Enter, hold Ctrl to stop snapping, or Esc to give up."
            }
            (Tool::Scale, Gesture::Corners(points, _)) if points.len() > 1 => {
                "Type the metres between the two points, and Enter."
            }
            (Tool::Scale, Gesture::Corners(..)) => "Click the other end of that length.",
            (Tool::Scale, _) if self.picture().is_none() => {
                "This floor has no picture under it: add a PNG or a JPEG."
            }
            (Tool::Scale, _) => {
                "Click one end of a length that you know, or drag the picture into place."
            }
            (Tool::Floor, Gesture::Idle) => {
                "Drag a rectangle or click each corner. For an exact size, type 20x10 and Enter."
            }
            _ if self.floor.is_none() && self.tool != Tool::Floor => {
                "Start with a floor: take the Floor tool (O) and drag a rectangle."
            }
            (Tool::Wall, Gesture::Corners(..)) => {
                "Click the next corner or type its distance (5, or 5<30). Double-click or Enter ends the wall."
            }
            (_, Gesture::Corners(..)) => {
                "Click the next corner, or type its distance (5, 5<30) or a size (20x10). Enter closes the shape."
            }
            (_, Gesture::Flight(floor, _)) => {
                return format!(
                    "Click the edge where the stair from {} arrives, on this floor or another.",
                    floor.name
                );
            }
            _ if accepts == Some(false) => "Click to reject this proposed exit.",
            _ if accepts == Some(true) => "Click to accept this opening as an exit.",
            (Tool::Select, _) => self.next_edit(),
            (Tool::Wall, _) => "Drag a wall, or click its corners. Ctrl stops snapping.",
            (Tool::Door, _) => {
                return format!(
                    "Click a wall or a doorway for a door of {width} m. Type another width first, or drag one."
                );
            }
            (Tool::Exit, _) => {
                return format!(
                    "Click an outer wall for an exit of {width} m. Type another width first, or drag one."
                );
            }
            (Tool::Stair | Tool::Stairwell | Tool::Lift, _) if self.floors.len() < 2 => {
                "It joins two floors or more: add a storey first."
            }
            (Tool::Stair, _) => {
                return format!(
                    "Click the edge of the floor, or of an obstacle in it, where a stair of {width} m starts."
                );
            }
            (Tool::Stairwell | Tool::Lift, _) => {
                "Click the floor's edge. It is built behind that, and serves every floor with the same edge."
            }
            (Tool::Room, _) => {
                "Double-click in a room to name it. To declare one, drag a rectangle or click its corners."
            }
            (Tool::Seats, _) => {
                "Drag from a front corner of the block to the far back one, or click its corners, the front first."
            }
            (Tool::People, _) => {
                let many = self
                    .setting
                    .map_or(format!("one person to {LOAD} m²"), |count| {
                        format!("{count} people")
                    });
                return format!(
                    "Drag an area for {many}, or double-click to fill the floor. Type another count first."
                );
            }
            (Tool::Person, _) => {
                "Click where someone stands. They join the person who is selected."
            }
            _ => "Drag a rectangle or click each corner. For an exact size, type 4x3 and Enter.",
        };
        text.to_owned()
    }

    fn next_edit(&self) -> &'static str {
        match (&self.selection[..], self.sole_figure().map(|it| it.1.role)) {
            ([], _) if !self.proposals.is_empty() => {
                "Accept or reject each proposed exit by its tick or its cross. A plus makes an exit of another opening."
            }
            ([], _) => "Click something to select it, or drag a box. Shift adds to the selection.",
            (_, Some(Role::Opening)) => {
                "Drag it along its wall, drag an end, or type its width. Delete removes it."
            }
            ([only], _) if only.entry.kind == "population" && only.piece.is_none() => {
                "Drag it or its handles, or type the number of people. Delete removes it."
            }
            (_, Some(Role::Outline | Role::Solid | Role::Wall | Role::Area | Role::Seats)) => {
                "Drag it or its handles. A double click adds a corner or removes one."
            }
            _ => {
                "Drag to move, or use the arrow keys. Ctrl+C and Ctrl+V copy, also to another floor."
            }
        }
    }
}
