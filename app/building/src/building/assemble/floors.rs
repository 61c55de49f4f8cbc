//! What is walkable of each floor.

use super::{Draft, doubts};
use crate::{
    Floor, Ground, Item, Plan, Problem,
    geometry::{outline, point},
};
use geo::{Area, BooleanOps, BoundingRect, MultiPolygon, Orient, orient::Direction};
use glam::DVec2;

impl Floor {
    /// Its origin, and about that what is walkable before and after the obstacles are taken out.
    pub(crate) fn outlines(
        &self,
        index: usize,
    ) -> Result<(DVec2, MultiPolygon, MultiPolygon), Problem> {
        let name = &self.name;
        let problem = |field, message| Problem::new(Item::Floor(index), field, message);
        let origin = self
            .walkable
            .bounding_rect()
            .map_or(DVec2::ZERO, |bounds| point(bounds.center()).round());
        let walkable = outline::join(&self.walkable.0, origin).map_err(|(_, cause)| {
            problem("walkable", format!("the outline of floor `{name}` {cause}"))
        })?;
        let obstacles = outline::join(&self.obstacles, origin).map_err(|(at, cause)| {
            problem(
                "obstacles",
                format!("an obstacle of floor `{name}` {cause}"),
            )
            .at(at)
        })?;
        let mut outline = walkable.difference(&obstacles).orient(Direction::Default);
        outline.0.retain(|part| part.unsigned_area() > 1e-6);
        if outline.0.is_empty() {
            return Err(problem(
                "walkable",
                format!("floor `{name}` has no walkable area"),
            ));
        }
        Ok((origin, walkable, outline))
    }
}

pub(super) fn draft_floor(
    plan: &Plan,
    index: usize,
    warnings: &mut Vec<String>,
) -> Result<Draft, Problem> {
    let floor = &plan.floors[index];
    let (origin, walkable, mut outline) = floor.outlines(index)?;
    warnings.extend(doubts::floor(floor, &walkable, origin));
    let area = outline.unsigned_area();
    let own = plan.enclosures.iter().filter(|own| own.floor == index);
    let enclosures = own.map(|own| own.shape.orient(Direction::Default));
    let enclosures = outline::shifted(&enclosures.collect(), -origin);
    if !enclosures.0.is_empty() {
        outline = outline.union(&enclosures).orient(Direction::Default);
    }
    let ground = Ground::Level {
        elevation: floor.elevation,
        speed_factor: floor.speed_factor as f32,
    };
    Ok(Draft {
        ground,
        origin,
        outline,
        area,
        enclosures,
        edges: Vec::new(),
    })
}
