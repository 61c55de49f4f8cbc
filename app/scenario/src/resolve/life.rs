//! Places, and how a population comes, looks and chooses.

use super::{
    Resolver,
    quantity::{ARRIVAL, DWELL, GROUP_SIZE, LARGEST_GROUP},
    range::Range,
};
use crate::{
    format,
    key::{Fault, Key},
    limits::MAX_EXTENT,
};
use outflow_engine::{Place, Placement, Population, Quantity, RouteChoice, Setup};
use outflow_sdk::{ExitChoice, PlaceKind};

const FIELD_OF_VIEW: Range = Range::new(1.0, 360.0, " degrees");
const SIGHT: Range = Range::new(0.5, MAX_EXTENT, " m");

impl Resolver<'_> {
    pub(super) fn place(&mut self, given: &format::Place, at: &Key) -> Result<Place, Fault> {
        let dwell = given.dwell.as_ref();
        let dwell = dwell.map(|dwell| DWELL.resolve(dwell, at, &given.name, &mut self.warnings));
        if given.capacity.is_some() && !matches!(given.kind, Some(format::PlaceKind::Refuge)) {
            return Err(at
                .field("capacity")
                .fault("only a place of kind \"refuge\" has a capacity"));
        }
        Ok(Place {
            capacity: given.capacity.map(|people| people as usize),
            name: given.name.clone(),
            floor: self.floor_of(given.floor.as_deref(), at)?,
            area: self.area(&given.area, &at.field("area"))?,
            kind: match given.kind {
                None | Some(format::PlaceKind::Work) => PlaceKind::Work,
                Some(format::PlaceKind::Hospitality) => PlaceKind::Hospitality,
                Some(format::PlaceKind::Recreation) => PlaceKind::Recreation,
                Some(format::PlaceKind::Shopping) => PlaceKind::Shopping,
                Some(format::PlaceKind::Refuge) => PlaceKind::Refuge,
            },
            dwell: dwell.transpose()?.unwrap_or(Quantity::Fixed(300.0)),
        })
    }

    /// Fills in a population's keys on groups, arrival, sight and the choice of exits.
    pub(super) fn habits(
        &mut self,
        given: &format::Population,
        population: &mut Population,
        at: &Key,
    ) -> Result<(), Fault> {
        if let Some(size) = &given.group_size {
            if matches!(size, format::Quantity::Number(size) if size.fract() > 0.0) {
                return Err(at.field("group_size").must("be a whole number"));
            }
            population.group_size =
                Some(GROUP_SIZE.resolve(size, at, &given.name, &mut self.warnings)?);
        }
        if let Some(arrival) = &given.arrival {
            if given.positions.is_some() || given.area.is_some() {
                return Err(at.field("arrival").fault(
                    "people who arrive start at an entrance: leave out `positions` and `area`",
                ));
            }
            population.arrival =
                Some(ARRIVAL.resolve(arrival, at, &given.name, &mut self.warnings)?);
        }
        let field_of_view = FIELD_OF_VIEW.optional(given.field_of_view, at, "field_of_view")?;
        population.field_of_view = field_of_view.unwrap_or(population.field_of_view);
        let sight = SIGHT.optional(given.sight, at, "sight")?;
        population.sight = sight.unwrap_or(population.sight);
        population.familiar_exits = self
            .exits
            .find_all(&given.familiar_exits, &at.field("familiar_exits"))?;
        population.exit_choice = match given.exit_choice {
            None | Some(format::ExitChoice::Nearest) => ExitChoice::Nearest,
            Some(format::ExitChoice::Quickest) => ExitChoice::Quickest,
            Some(format::ExitChoice::Familiar) => ExitChoice::Familiar,
            Some(format::ExitChoice::Follow) => ExitChoice::Follow,
        };
        population.route_choice = given.route_choice.map(|choice| match choice {
            format::RouteChoice::Quickest => RouteChoice::Quickest,
            format::RouteChoice::Shortest => RouteChoice::Shortest,
        });
        population.avoid = self.doors_and_stairs(&given.avoid, &at.field("avoid"))?;
        population.via = self.doors_and_stairs(&given.via, &at.field("via"))?;
        population
            .via
            .retain(|gate| !population.avoid.contains(gate));
        population.lifts = self.lift_use(given, at)?;
        if population.via.is_empty() && population.lifts.via.is_empty() && !given.via.is_empty() {
            return at.refuse("via", "names nothing that is not in `avoid` too");
        }
        Ok(())
    }

    /// Makes one group of each run of populations that name the same.
    pub(super) fn join_groups(
        given: &[format::Population],
        populations: &mut [Population],
    ) -> Result<(), Fault> {
        let mut named = std::collections::BTreeSet::new();
        for (index, own) in given.iter().enumerate() {
            let Some(name) = &own.group else { continue };
            let at = Key::top("population").index(index).field("group");
            let joins = !named.insert(name);
            let people = match &populations[index].placement {
                Placement::Count(count) | Placement::Seated(Some(count)) => *count,
                Placement::Positions(positions) => positions.len(),
                _ => 0,
            };
            if !populations[index].each_floor.is_empty() {
                return Err(at.must("have `{floor}` in it, for a group on each floor"));
            }
            if own.group_size.is_some() || !(1..=LARGEST_GROUP).contains(&people) {
                return Err(at.fault(format!("`group` is for 1 to {LARGEST_GROUP} people, given by `count` or `positions`, without `group_size`")));
            }
            if joins && given[index - 1].group != own.group {
                return Err(at.fault(format!(
                    "the populations of group `{name}` must follow each other in the file"
                )));
            }
            if joins && populations[index - 1].arrival != populations[index].arrival {
                return Err(at.fault(format!(
                    "the populations of group `{name}` must have the same `arrival`"
                )));
            }
            populations[index].group_size = Some(Quantity::Fixed(people as f64));
            populations[index].joins_previous = joins;
        }
        Ok(())
    }

    /// Fills in the defaults that depend on other entries, and warns of those that matter.
    pub(super) fn complete_habits(&mut self, setup: &mut Setup) {
        for population in &mut setup.populations {
            let name = &population.name;
            if population.group_size.is_none()
                && let Some(sizes) = setup.types[population.pedestrian_type].group_size
            {
                let sizes = (sizes[0]..=sizes[1]).map(|size| (1.0, Quantity::Fixed(size.into())));
                population.group_size = Some(Quantity::Mixture(sizes.collect()));
            }
            if population.exit_choice == ExitChoice::Familiar
                && population.familiar_exits.is_empty()
                && population.arrival.is_none()
                && let Some(first) = setup.plan.exits.first()
            {
                population.familiar_exits.push(0);
                self.warnings.push(format!(
                    "population `{name}` has no `familiar_exits`, so the first exit, `{}`, is taken as the one that they know",
                    first.name
                ));
            }
            let arrival = population.arrival.as_ref();
            if arrival.is_some_and(|arrival| arrival.quantile(0.5, 0.99) >= setup.settings.alarm) {
                self.warnings.push(format!(
                    "people of population `{name}` who are due after the alarm at {} s never come in, and are not counted",
                    setup.settings.alarm
                ));
            }
        }
    }
}
