//! The tools, as a toolbar lists them.

/// What a click or a drag does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// Selects, moves and reshapes.
    #[default]
    Select,
    /// Draws a floor's outline.
    Floor,
    /// Draws walls without thickness.
    Wall,
    /// Draws an obstacle.
    Obstacle,
    /// Places a door.
    Door,
    /// Places an exit.
    Exit,
    /// Joins two floors by one flight.
    Stair,
    /// Places a stairwell.
    Stairwell,
    /// Places a lift.
    Lift,
    /// Names or declares a room.
    Room,
    /// Draws a block of seats.
    Seats,
    /// Fills an area with people.
    People,
    /// Places one person.
    Person,
    /// Draws a place of ordinary life.
    Place,
    /// Draws a hazard.
    Hazard,
    /// Scales and moves the picture under the plan.
    Scale,
}

impl Tool {
    /// In the toolbar's order.
    pub const ALL: [Self; 16] = [
        Self::Select,
        Self::Floor,
        Self::Wall,
        Self::Obstacle,
        Self::Door,
        Self::Exit,
        Self::Stair,
        Self::Stairwell,
        Self::Lift,
        Self::Room,
        Self::Seats,
        Self::People,
        Self::Person,
        Self::Place,
        Self::Hazard,
        Self::Scale,
    ];

    /// Its name on a button.
    pub fn name(self) -> &'static str {
        self.described().0
    }

    /// The capital of the letter that chooses it.
    pub fn shortcut(self) -> char {
        self.described().1
    }

    /// What it is for, in a sentence.
    pub fn help(self) -> &'static str {
        self.described().2
    }

    #[rustfmt::skip]
    fn described(self) -> (&'static str, char, &'static str) {
        match self {
            Self::Select => ("Select", 'S', "Select, move and reshape what is drawn."),
            Self::Floor => ("Floor", 'O', "Draw the outline of a floor, or add to one."),
            Self::Wall => ("Wall", 'W', "Draw walls without thickness."),
            Self::Obstacle => ("Obstacle", 'B', "Draw a thick wall, a column, a core or furniture."),
            Self::Door => ("Door", 'D', "Put a door in a wall or a doorway."),
            Self::Exit => ("Exit", 'E', "Put an exit in an outer wall: whoever crosses it is safe."),
            Self::Stair => ("Stair", 'T', "Join the edges of two floors by one flight."),
            Self::Stairwell => ("Stairwell", 'C', "Build a whole stair core behind a floor's edge."),
            Self::Lift => ("Lift", 'L', "Build a lift behind a floor's edge."),
            Self::Room => ("Room", 'R', "Name a room, or declare one that the walls do not show."),
            Self::Seats => ("Seats", 'A', "Fill an area with rows of seats."),
            Self::People => ("People", 'P', "Fill an area with people, at random in each run."),
            Self::Person => ("Person", 'I', "Put people at given points."),
            Self::Place => ("Place", 'G', "Draw a place that people go to before the alarm."),
            Self::Hazard => ("Hazard", 'H', "Draw where smoke starts."),
            Self::Scale => ("Scale", 'U', "Scale the picture under the plan by two points, or move it."),
        }
    }

    /// Whether it draws a rectangle or a polygon.
    pub(super) fn draws_area(self) -> bool {
        use Tool::*;
        matches!(
            self,
            Floor | Obstacle | Room | Seats | People | Place | Hazard
        )
    }

    /// Metres of the opening that it makes unless another width is typed.
    pub(super) fn usual_width(self) -> Option<f64> {
        match self {
            Self::Door => Some(0.9),
            Self::Stairwell => Some(1.0),
            Self::Lift => Some(1.1),
            Self::Exit | Self::Stair => Some(1.2),
            _ => None,
        }
    }
}
