//! Those who need assistance, and the staff who are with each.

use super::Person;
use crate::model::Model;

/// How far a team has got. Times are seconds from the start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Progress {
    /// Its staff are not all at hand.
    Gathering,
    Preparing {
        until: f64,
    },
    /// With the time since which the patient has been in a refuge.
    Moving {
        sheltered: Option<f64>,
    },
    /// The patient is out, in a refuge, or past help.
    Done,
}

/// People are named by their index.
pub(crate) struct Team {
    pub patient: usize,
    /// How many staff it takes, and those that it has.
    pub size: usize,
    pub staff: Vec<usize>,
    /// Seconds from the start at which the first of them joined.
    pub formed: f64,
    pub progress: Progress,
    /// Everyone who has moved the patient.
    pub helpers: Vec<usize>,
    /// Whether the patient would go, and whether their device has a way to where they would.
    pub is_ready: bool,
    pub has_way: bool,
}

impl Team {
    pub fn vacancies(&self) -> usize {
        match self.progress {
            Progress::Done => 0,
            _ => self.size - self.staff.len(),
        }
    }

    /// Whether some staff wait for more.
    pub fn is_short(&self) -> bool {
        !self.staff.is_empty() && self.vacancies() > 0
    }
}

/// One of the staff.
#[derive(Clone, Copy)]
pub(crate) struct Helper {
    pub index: usize,
    /// Their team's place among all.
    pub team: Option<usize>,
    /// Whether they are in a team or may yet join one.
    pub is_on_duty: bool,
}

pub(crate) struct Teams {
    /// Both in the order of their ids.
    pub all: Vec<Team>,
    pub staff: Vec<Helper>,
    /// By population, how many who assist it are on duty.
    pub on_duty: Vec<usize>,
}

impl Teams {
    pub fn new(model: &Model, people: &[Person]) -> Self {
        let (mut all, mut staff) = (Vec::new(), Vec::new());
        let mut on_duty = vec![0; model.setup().populations.len()];
        for (index, person) in people.iter().enumerate() {
            let population = person.population(model);
            all.extend(population.assistance.as_ref().map(|assistance| Team {
                patient: index,
                size: assistance.staff,
                staff: Vec::with_capacity(assistance.staff),
                formed: 0.0,
                progress: Progress::Gathering,
                helpers: Vec::with_capacity(assistance.staff),
                is_ready: false,
                has_way: true,
            }));
            staff.extend((!population.assists.is_empty()).then_some(Helper {
                index,
                team: None,
                is_on_duty: true,
            }));
            population.assists.iter().for_each(|&it| on_duty[it] += 1);
        }
        Self {
            all,
            staff,
            on_duty,
        }
    }

    /// The place among all of a patient's team.
    pub fn find(&self, patient: usize) -> Option<usize> {
        self.all
            .binary_search_by_key(&patient, |it| it.patient)
            .ok()
    }

    pub fn of_patient(&self, index: usize) -> Option<&Team> {
        Some(&self.all[self.find(index)?])
    }

    pub fn helper(&self, index: usize) -> Option<&Helper> {
        let at = self.staff.binary_search_by_key(&index, |it| it.index);
        Some(&self.staff[at.ok()?])
    }

    /// Whether someone is a patient who cannot move for want of their staff.
    pub fn holds(&self, index: usize) -> bool {
        self.of_patient(index)
            .is_some_and(|team| match team.progress {
                Progress::Moving { .. } => false,
                Progress::Done => team.helpers.is_empty(),
                _ => true,
            })
    }
}
