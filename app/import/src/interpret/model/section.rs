//! One level in plan: where people can walk, and what is indoors.

use super::{
    Findings, HEADROOM, STEP,
    doorways::{self, Doorway},
    joints::{GAP, Joint},
    levels::{Level, Source},
};
use crate::{
    geometry::{
        Area, Edges, Mesh, Oblong, Segment, boxes_meet, direction, enclose, hull, length, middle,
        strip,
    },
    model::{Element, Kind, Model},
    occupancy::Use,
};

/// Metres below which a strip of floor is left out, as between a stair and its wall.
pub(super) const SLIVER: f64 = 0.2;
/// Metres by which tidying may move a wall.
pub(super) const TIDY: f64 = 0.004;
/// Metres over the floor below which a wall is a parapet, and encloses nothing.
const PARAPET: f64 = 1.5;
/// Metres from the end of a flight within which all of a partition lies that bars it.
const PARTITION: f64 = 0.18;
/// Metres between rafters, under which nobody stands.
const RAFTERS: f64 = 1.0;

pub(super) struct Section<'a> {
    pub(super) floor: Area,
    /// What obstacles and the steps of tiers took of it.
    pub(super) furniture: Area,
    /// The edges of all that stands in the way, but for stairs.
    pub(super) walls: Edges,
    /// What the outer walls enclose, themselves included. None on a bare landing.
    pub(super) indoors: Option<Area>,
    pub(super) doorways: Vec<Doorway<'a>>,
}

/// What stands between a step and a head above a level, in plan.
#[derive(Default)]
struct Shadows {
    /// What may be outer wall.
    walls: Vec<Area>,
    parapets: Vec<Area>,
    overhead: Vec<Area>,
    /// What is beside a flight, and so gives way at its ends.
    railings: Vec<Area>,
    stairs: Vec<Area>,
    obstacles: Vec<Area>,
}

impl Shadows {
    /// Of the elements that come near one of some boxes.
    fn new(model: &Model, level: &Level, boxes: Option<&[Segment]>) -> Self {
        let z = level.z;
        let (mut shadows, band) = (Self::default(), [z + STEP + 0.01, z + HEADROOM]);
        for element in &model.elements {
            let solid = if element.body.is_empty() {
                &element.opening
            } else {
                &element.body
            };
            let is_near = |boxes: &[Segment]| {
                boxes
                    .iter()
                    .any(|&own| boxes_meet(own, solid.bounds(), 1.0))
            };
            if !solid.reaches(band) || !boxes.is_none_or(is_near) {
                continue;
            }
            let is_upright = length(solid.bounds()) < 0.6;
            let list = match element.kind {
                Kind::Wall | Kind::Window if solid.high.z < z + PARAPET => &mut shadows.parapets,
                Kind::Wall if is_garden_wall(element, level) => &mut shadows.parapets,
                Kind::Wall | Kind::Window => &mut shadows.walls,
                Kind::Beam if is_upright => &mut shadows.walls,
                Kind::Beam | Kind::Roof => &mut shadows.overhead,
                // It is cut, if it has no opening for its stair.
                Kind::Slab if level.source == Source::Landing && solid.low.z > z + 2.0 * STEP => {
                    continue;
                }
                Kind::Railing => &mut shadows.railings,
                Kind::Stair | Kind::Ramp | Kind::Escalator | Kind::Slab => &mut shadows.stairs,
                Kind::Obstacle => &mut shadows.obstacles,
                _ => continue,
            };
            list.push(shadow(element, model, band));
        }
        shadows
    }
}

/// Whether a wall is lower than a storey, and stands away from the floor.
fn is_garden_wall(wall: &Element, level: &Level) -> bool {
    wall.label.class.starts_with("IfcWall")
        && wall.body.high.z - wall.body.low.z < 2.3
        && !level.comes_near(wall.centre(), 3.0)
}

fn shadow(element: &Element, model: &Model, band: [f64; 2]) -> Area {
    let convex = || Area::ring(hull(&element.body.points()));
    match element.kind {
        Kind::Window if element.body.is_empty() => {
            doorways::in_plan(element, model).map_or(Area::default(), |own| own.area(0.0))
        }
        // Frames, handles and legs are many corners that nobody comes near.
        Kind::Window
            if Oblong::around(&element.body.points()).is_some_and(|own| own.depth < 0.6) =>
        {
            convex()
        }
        Kind::Obstacle | Kind::Wall | Kind::Beam if length(element.body.bounds()) < 0.6 => convex(),
        Kind::Obstacle if length(element.body.bounds()) < 2.5 => convex(),
        Kind::Railing | Kind::Obstacle => element.body.shadow(band).closed(0.3).tidied(0.01),
        _ => element.body.shadow(band),
    }
}

/// What a level needs of the rest of the model.
pub(super) struct Context<'a, 'm> {
    pub(super) model: &'m Model,
    pub(super) joints: &'a [Joint<'m>],
    pub(super) widest_opening: f64,
}

impl<'m> Context<'_, 'm> {
    /// `shut` is ground that nobody enters, such as lift shafts.
    pub(super) fn section(
        &self,
        number: usize,
        level: &Level,
        doorways: Vec<Doorway<'m>>,
        shut: &Area,
        findings: &mut Findings,
    ) -> Section<'m> {
        let is_bare = level.source == Source::Landing && doorways.is_empty();
        let boxes = Vec::from_iter(level.surface.parts().map(|part| part.bounds()));
        let shadows = Shadows::new(self.model, level, is_bare.then_some(&boxes));
        let doors = doorways.iter().filter(|own| own.is_door());
        let doors = Area::union(doors.map(|door| door.area(0.03)));
        let tall = Area::union(&shadows.walls);
        let overhead = Area::union(&shadows.overhead).closed(RAFTERS);
        // Walls that are meant to meet often miss each other by a hair.
        let walls =
            Area::union(shadows.parapets.iter().chain([&tall, &overhead, shut])).closed(0.02);
        let (walls, obstacles) = (walls.minus(&doors), Area::union(&shadows.obstacles));
        let steps = (self.joints.iter())
            .filter(|own| own.flight.element.is_none() && own.levels[1] == Some(number))
            .map(|own| Area::ring(hull(own.flight.lines.as_flattened())));
        let furniture = Area::union(steps.chain([obstacles.minus(&walls).within(&level.surface)]));
        let walls = walls.plus(&obstacles);
        let walls = self.clear_flights(number, level, walls, findings);
        let railings = Area::union(&shadows.railings);
        let in_the_way = Area::union(shadows.stairs.iter().chain([&railings])).minus(&doors);
        let floor = self.meet_flights(number, level, level.surface.minus(&in_the_way), findings);
        let indoors =
            (!is_bare).then(|| self.indoors(level, Area::union([&tall, &overhead, &doors])));
        Section {
            floor: floor.minus(&walls),
            furniture,
            walls: Edges::new(walls.plus(&railings).edges()),
            indoors,
            doorways,
        }
    }

    /// Opens each partition that is drawn right across the end of a flight, which nobody would build.
    fn clear_flights(
        &self,
        number: usize,
        level: &Level,
        walls: Area,
        findings: &mut Findings,
    ) -> Area {
        let (edges, mut cuts) = (Edges::new(walls.edges()), Vec::new());
        for Joint { flight, levels } in self.joints.iter().filter(|own| !own.flight.is_guess) {
            for end in
                (0..2).filter(|&end| levels[end] == Some(number) && levels[1 - end].is_some())
            {
                let (line, ahead) = (flight.ends()[end], direction(flight.ends()[end]).perp());
                let is_barred = [0.1, 0.3, 0.5, 0.7, 0.9].iter().all(|&share| {
                    let [from, to] = [-0.1, PARTITION]
                        .map(|metres| line[0].lerp(line[1], share) + ahead * metres);
                    edges.hits([from, to]).next().is_some()
                        && !edges.contain(to)
                        && level.holds(to + ahead * GAP)
                });
                if let Some(element) = flight.element.filter(|_| is_barred) {
                    let text = format!(
                        "a partition stands across the end of {}, and is opened (if the stair is walled off, --ignore it)",
                        element.label
                    );
                    findings.warn(
                        "partitions stand across stairs",
                        middle(line).extend(level.z),
                        text,
                    );
                    cuts.push(Area::ring(strip(line, -0.1, PARTITION)));
                }
            }
        }
        walls.minus(&Area::union(cuts))
    }

    /// Makes the floor end at the first riser of each flight, and reach up to it.
    fn meet_flights(
        &self,
        number: usize,
        level: &Level,
        floor: Area,
        findings: &mut Findings,
    ) -> Area {
        let (mut treads, mut aprons, mut notches) = (Vec::new(), Vec::new(), Vec::new());
        for Joint { flight, levels } in self.joints {
            for end in (0..2).filter(|&end| levels[end] == Some(number)) {
                let line = flight.ends()[end];
                let near = flight
                    .treads
                    .iter()
                    .filter(|own| (own.z - level.z).abs() < 1.5);
                let low = near.filter(|own| end == 1 || own.z < level.z + 0.6);
                let slope = flight.treads.is_empty().then(|| {
                    flight
                        .footprint
                        .within(&Area::ring(strip(line, -12.0, 0.0)))
                });
                let under = Area::union(low.map(|own| &own.area).chain(&slope)).closed(0.1);
                if let Some(element) = flight
                    .element
                    .filter(|_| end == 1 && !flight.treads.is_empty())
                    && under.size() > 1.0
                    && under.within(&level.surface).size() > 0.8 * under.size()
                {
                    let text = format!(
                        "the slab over {} has no opening for it; one is made",
                        element.label
                    );
                    findings.warn(
                        "slabs have no opening for their stair",
                        middle(line).extend(level.z),
                        text,
                    );
                }
                treads.push(under);
                aprons.push(Area::ring(strip(line, 0.0, GAP)));
                notches.push(Area::ring(strip(line, -0.15, 0.0)));
            }
        }
        let [treads, aprons, notches] = [treads, aprons, notches].map(Area::union);
        floor.minus(&treads).plus(&aprons).minus(&notches)
    }

    /// What the walls enclose in spite of their gaps, and the rooms.
    fn indoors(&self, level: &Level, walls: Area) -> Area {
        // Columns that stand free make a porch, and no room.
        let shell = walls
            .closed(0.2)
            .without_holes()
            .only(|part| length(part.bounds()) > 1.5)
            .tidied(0.01);
        let mesh = Mesh::new(&Vec::from_iter(shell.edges()), self.widest_opening);
        let enclosed = mesh.map(|mesh| enclose(&mesh, &Edges::new([]), self.widest_opening).area);
        let rooms = level
            .spaces
            .iter()
            .filter(|(space, _)| space.used_as != Use::Outdoors);
        let rooms = Area::union(rooms.map(|(_, area)| area)).grown(0.05);
        Area::union([&shell, &rooms].into_iter().chain(&enclosed))
            .closed(0.2)
            .without_holes()
    }
}
