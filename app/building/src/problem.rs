/// An entry of the input, by its kind and its index among those of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// No single entry.
    Whole,
    /// The settings of the simulation.
    Settings,
    /// A floor.
    Floor(usize),
    /// An exit.
    Exit(usize),
    /// A door.
    Door(usize),
    /// A stair.
    Stair(usize),
    /// A stairwell.
    Stairwell(usize),
    /// A named room.
    Room(usize),
    /// A population.
    Population(usize),
    /// A type of person.
    Type(usize),
    /// A timed event.
    Event(usize),
    /// A phase of the alarm.
    Alarm(usize),
    /// A place of ordinary life.
    Place(usize),
    /// A source of smoke.
    Hazard(usize),
    /// A line or an area at which the crowd is measured.
    Gauge(usize),
    /// A sign that points to an exit.
    Sign(usize),
    /// The computed fire.
    Fire,
}

/// Something wrong with the input, and where, so that a reader of files can show the line.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    /// The entry at fault.
    pub item: Item,
    /// The field at fault, such as `line`; empty for the entry as a whole.
    pub field: &'static str,
    /// The element at fault, where the field is a list.
    pub element: Option<usize>,
    /// A whole sentence that names the thing and the cause.
    pub message: String,
}

impl Problem {
    /// A problem with one field of an entry.
    pub fn new(item: Item, field: &'static str, message: impl Into<String>) -> Self {
        Self {
            item,
            field,
            element: None,
            message: message.into(),
        }
    }

    /// Narrows the place to one element of a list.
    #[must_use]
    pub fn at(self, element: usize) -> Self {
        Self {
            element: Some(element),
            ..self
        }
    }
}
