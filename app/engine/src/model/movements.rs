//! The model's values for each population.

use crate::setup::{Parameters, Setup};

pub(crate) struct Movements {
    /// Those of the first population. The named sets agree in all but the values of urgency.
    pub common: Parameters,
    /// Empty where all populations have the same.
    pub by_population: Vec<Parameters>,
}

impl Movements {
    pub fn new(setup: &Setup) -> Self {
        let settings = &setup.settings;
        let of =
            |own: Option<_>| Parameters::new(own.unwrap_or(settings.movement), &settings.overrides);
        let mut by_population: Vec<_> = setup.populations.iter().map(|p| of(p.movement)).collect();
        let common = by_population.first().copied().unwrap_or(of(None));
        if by_population.iter().all(|values| *values == common) {
            by_population.clear();
        }
        Self {
            common,
            by_population,
        }
    }

    #[inline]
    pub fn of(&self, population: u32) -> &Parameters {
        (self.by_population.get(population as usize)).unwrap_or(&self.common)
    }
}
