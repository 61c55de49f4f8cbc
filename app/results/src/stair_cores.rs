//! The stairs of a building as an engineer counts them.

use outflow_building::{Building, Item, Stair, StairEnd};

/// Metres within which a flight goes on from where another ends on a floor.
const NEAR: f64 = 6.0;

/// A stairwell, or a chain of flights and landings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StairCore {
    /// The stairwell's name, or what the names of the flights have in common.
    pub name: String,
    /// Indices among the plan's stairs, from the lowest.
    pub flights: Vec<usize>,
    /// Indices among the plan's floors.
    pub landings: Vec<usize>,
    /// Its index among the plan's stairwells, if it is one.
    pub stairwell: Option<usize>,
}

/// The chains in the order of their first flights, and then the stairwells.
pub fn stair_cores(building: &Building) -> Vec<StairCore> {
    let plan = building.plan();
    let drawn = (plan.stairs.iter().enumerate())
        .take_while(|&(index, _)| plan.stairwell_of(Item::Stair(index)).is_none());
    let stairs = Vec::from_iter(drawn.map(|(_, stair)| stair));
    let mut is_landing = vec![true; plan.floors.len()];
    for floor in building.storeys().into_iter().flat_map(|it| it.floors) {
        is_landing[floor] = false;
    }
    let mut chains = Vec::from_iter(0..stairs.len());
    for (a, b) in joins(&stairs, &is_landing) {
        let (kept, dropped) = (chains[a].min(chains[b]), chains[a].max(chains[b]));
        (chains.iter_mut().filter(|it| **it == dropped)).for_each(|it| *it = kept);
    }
    let chain = |first: usize| {
        let mut flights = Vec::from_iter((0..stairs.len()).filter(|&it| chains[it] == first));
        let height = |flight: usize| plan.floors[stairs[flight].bottom.floor].elevation;
        flights.sort_by(|&a, &b| height(a).total_cmp(&height(b)));
        let ends = (flights.iter()).flat_map(|&it| [stairs[it].bottom.floor, stairs[it].top.floor]);
        let mut landings = Vec::from_iter(ends.filter(|&floor| is_landing[floor]));
        landings.sort_unstable();
        landings.dedup();
        StairCore {
            name: common_name(&Vec::from_iter(flights.iter().map(|&it| &*stairs[it].name))),
            flights,
            landings,
            stairwell: None,
        }
    };
    let stairwells = (plan.stairwells.iter().enumerate()).map(|(index, it)| StairCore {
        name: it.entry.name.clone(),
        flights: it.flights.clone().collect(),
        landings: it.landings.clone().collect(),
        stairwell: Some(index),
    });
    let firsts = (0..stairs.len()).filter(|&it| chains[it] == it);
    firsts.map(chain).chain(stairwells).collect()
}

/// Pairs of flights that share a landing, or of which each is the nearest to go on from the other.
fn joins(stairs: &[&Stair], is_landing: &[bool]) -> Vec<(usize, usize)> {
    let middle = |end: StairEnd| end.line[0].midpoint(end.line[1]);
    let gap = |lower: usize, upper: usize| {
        let (head, foot) = (stairs[lower].top, stairs[upper].bottom);
        let goes_on = head.floor == foot.floor && stairs[lower].kind == stairs[upper].kind;
        Some(middle(head).distance(middle(foot))).filter(|&gap| goes_on && gap < NEAR)
    };
    let nearest = |gap: &dyn Fn(usize) -> Option<f64>| {
        let gaps = (0..stairs.len()).filter_map(|other| Some((gap(other)?, other)));
        gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    };
    let (mut joins, mut first_at) = (Vec::new(), vec![None; is_landing.len()]);
    for (index, stair) in stairs.iter().enumerate() {
        for floor in [stair.bottom.floor, stair.top.floor] {
            if is_landing[floor] {
                joins.push((*first_at[floor].get_or_insert(index), index));
            }
        }
        let above = nearest(&|upper| gap(index, upper));
        let above = above.filter(|&upper| nearest(&|lower| gap(lower, upper)) == Some(index));
        joins.extend(above.map(|upper| (index, upper)));
    }
    joins
}

/// The words that all the names start with, or else the first and the last name.
fn common_name(names: &[&str]) -> String {
    let (first, last) = (names[0], names[names.len() - 1]);
    let is_break = |letter: char| matches!(letter, ' ' | '-' | '_');
    let breaks = first.rmatch_indices(is_break);
    let mut starts = breaks.map(|(at, mark)| &first[..at + mark.len()]);
    let common = starts.find(|start| names.iter().all(|name| name.starts_with(start)));
    match common.map(|start| start.trim_end_matches(is_break)) {
        _ if names.len() == 1 => first.to_owned(),
        Some(start) if !start.is_empty() => start.to_owned(),
        _ if names.len() == 2 => format!("{first} + {last}"),
        _ => format!("{first} … {last}"),
    }
}

#[cfg(test)]
mod tests {
    use super::common_name;

    #[test]
    fn a_chain_is_named_by_whole_words() {
        assert_eq!(common_name(&["west upper 1", "west lower 1"]), "west");
        assert_eq!(common_name(&["stair-1", "stair-12"]), "stair");
        assert_eq!(common_name(&["lower", "upper"]), "lower + upper");
        assert_eq!(common_name(&["main stair"]), "main stair");
    }
}
