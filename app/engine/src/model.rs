//! A setup that has been checked against its building.

use crate::{Setup, controller::Recipe, placing::Site, routes::Atlas};
use outflow_building::{Access, Building, Item, Network, Problem};
use outflow_sdk::Catalogue;
use std::sync::Arc;

/// A checked setup with its node network, shared by all runs.
pub struct Model {
    setup: Setup,
    building: Building,
    warnings: Vec<String>,
    pub(crate) atlas: Atlas,
    pub(crate) recipes: Vec<Recipe>,
    /// Where each population can stand.
    pub(crate) sites: Vec<Site>,
}

impl Model {
    /// Checks what needs the geometry or the catalogue.
    pub fn new(setup: Setup, catalogue: &Catalogue) -> Result<Self, Problem> {
        let building = Building::new(setup.plan.clone())?;
        let recipes = (setup.types.iter().enumerate())
            .map(|(index, kind)| Recipe::new(index, kind, catalogue))
            .collect::<Result<_, _>>()?;
        let (atlas, mut warnings) = (Atlas::default(), building.warnings().to_vec());
        let mut sites: Vec<Site> = Vec::new();
        let mut people: usize = 0;
        for (index, population) in setup.populations.iter().enumerate() {
            let site = Site::survey(&building, &atlas, index, population, &mut warnings)?;
            people = people.saturating_add(site.count);
            if people > crate::MAX_PEOPLE {
                let message = format!(
                    "population `{}` takes the scenario past the limit of 5 million people",
                    population.name
                );
                return Err(Problem::new(
                    Item::Population(index),
                    population.placement.field(),
                    message,
                ));
            }
            sites.push(site);
        }
        Ok(Self {
            setup,
            building,
            warnings,
            atlas,
            recipes,
            sites,
        })
    }

    /// The building.
    #[inline]
    pub fn building(&self) -> &Building {
        &self.building
    }

    /// The setup as it was given.
    #[inline]
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// How many people each population has.
    pub fn head_counts(&self) -> Vec<usize> {
        self.sites.iter().map(|site| site.count).collect()
    }

    /// What is doubtful but can be simulated, the building's warnings included.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The node network of someone on foot of `radius` metres, while the gates are as in `open`.
    pub fn network(&self, radius: f32, open: &[bool]) -> Arc<Network> {
        let access = Access {
            closed: crate::routes::closed(open),
            ..Access::on_foot(radius)
        };
        self.atlas.network(&self.building, &access)
    }
}
