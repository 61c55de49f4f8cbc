//! Seats, stairwells and the phases of the alarm.

use super::{
    Resolver,
    range::{Range, TIME},
};
use crate::{
    format::{self, AlarmTime, Facing, Shape, Turn},
    key::{Fault, Key},
    limits::{FLIGHTS, VERTICES},
    names,
};
use outflow_building::{DVec2, Plan, SeatBlock, Shafts, StairwellEntry, StairwellShape};
use outflow_engine::AlarmPhase;

const WIDTH: Range = Range::new(0.6, 10.0, " m");
const RISER: Range = Range::new(0.1, 0.25, " m");
const GOING: Range = Range::new(0.15, 0.6, " m");
const SEATS: Range = Range::new(1.0, 1000.0, "");
const DEGREES: Range = Range::new(-360.0, 360.0, " degrees");
const COMPASS: [&str; 4] = ["east", "north", "west", "south"];

/// A unit vector.
pub(super) fn direction(facing: &Facing, at: &Key) -> Result<DVec2, Fault> {
    let degrees = match facing {
        Facing::Degrees(degrees) => DEGREES.check(*degrees, at)?,
        Facing::Compass(word) => match COMPASS.iter().position(|known| known == word) {
            Some(quarters) => 90.0 * quarters as f64,
            None => return Err(at.fault(names::unknown("direction", word, &COMPASS))),
        },
    };
    Ok(DVec2::from_angle(degrees.to_radians()))
}

impl Resolver<'_> {
    /// The floors that a list of names with `*` means, from the lowest.
    pub(super) fn floors_matching(
        &self,
        patterns: &[String],
        at: &Key,
        plan: &Plan,
    ) -> Result<Vec<usize>, Fault> {
        let mut floors = Vec::new();
        for (index, pattern) in patterns.iter().enumerate() {
            floors.extend(self.floors.matching(pattern, &at.index(index))?);
        }
        let height = |floor: &usize| plan.floors[*floor].elevation;
        floors.sort_by(|a, b| height(a).total_cmp(&height(b)).then(a.cmp(b)));
        floors.dedup();
        Ok(floors)
    }

    pub(super) fn add_seats(
        &mut self,
        all: &[format::Floor],
        plan: &mut Plan,
    ) -> Result<(), Fault> {
        for (floor, given) in all.iter().enumerate() {
            for (index, seats) in given.seats.iter().enumerate() {
                let at = Key::top("floor").index(floor).field("seats").index(index);
                let block = self.seat_block(seats, &at)?;
                VERTICES
                    .check(plan.seats.len() + block.rows * block.per_row)
                    .map_err(|limit| at.fault(limit))?;
                plan.add_seats(floor, &block).map_err(|(field, cause)| {
                    at.field(field)
                        .fault(format!("this block of seats {cause}"))
                })?;
            }
        }
        Ok(())
    }

    fn seat_block(&mut self, given: &format::Seats, at: &Key) -> Result<SeatBlock, Fault> {
        let (area, facing) = (at.field("area"), at.field("facing"));
        let parts = <[_; 1]>::try_from(self.area(&given.area, &area)?.0).ok();
        let whole = parts.filter(|[part]| part.interiors().is_empty());
        let [area] = whole.ok_or_else(|| area.must("be one polygon without holes"))?;
        Ok(SeatBlock {
            area,
            rows: SEATS.check(given.rows.into(), &at.field("rows"))? as usize,
            per_row: SEATS.check(given.per_row.into(), &at.field("per_row"))? as usize,
            facing: direction(&given.facing, &facing)?,
        })
    }

    pub(super) fn add_stairwells(
        &mut self,
        all: &[format::Stairwell],
        plan: &mut Plan,
    ) -> Result<(), Fault> {
        if all.is_empty() {
            return Ok(());
        }
        let shafts = Shafts::new(plan);
        let mut shafts = shafts.map_err(|it| Fault::Located(self.document.origins.locate(&it)))?;
        let drawn = plan.stairs.len();
        for (index, given) in all.iter().enumerate() {
            let at = Key::top("stairwell").index(index);
            let entry = self.stairwell(given, &at, plan)?;
            let added = plan.add_stairwell(entry, &mut shafts);
            added.map_err(|it| Fault::Located(self.document.origins.locate(&it)))?;
            self.close_doors(&given.closed, &at.field("closed"), plan)?;
            (FLIGHTS.check(plan.stairs.len() - drawn)).map_err(|limit| at.fault(limit))?;
        }
        Ok(())
    }

    /// Closes the latest stairwell's doors on some floors.
    fn close_doors(&self, floors: &[String], at: &Key, plan: &mut Plan) -> Result<(), Fault> {
        let doors = plan.stairwells[plan.stairwells.len() - 1].doors.clone();
        for (index, pattern) in floors.iter().enumerate() {
            let meant = self.floors.matching(pattern, &at.index(index))?;
            let own = plan.doors[doors.clone()].iter_mut();
            let closed = own.filter(|door| meant.contains(&door.floor));
            if closed.map(|door| door.open = false).count() == 0 {
                return Err(at
                    .index(index)
                    .must("name floors that are among its `floors`"));
            }
        }
        Ok(())
    }

    fn stairwell(
        &mut self,
        given: &format::Stairwell,
        at: &Key,
        plan: &Plan,
    ) -> Result<StairwellEntry, Fault> {
        let floors = self.floors_matching(&given.floors, &at.field("floors"), plan)?;
        let exit_width = WIDTH.optional(given.exit_width, at, "exit_width")?;
        let exit_level = match &given.exit_floor {
            None => 0,
            Some(_) if exit_width.is_none() => {
                return at.refuse("exit_floor", "needs `exit_width`");
            }
            Some(name) => {
                let floor = self.floors.find(name, &at.field("exit_floor"))?;
                (floors.iter().position(|&own| own == floor))
                    .ok_or_else(|| at.field("exit_floor").must("be one of its `floors`"))?
            }
        };
        let door_width = WIDTH.optional(given.door_width, at, "door_width")?;
        let line = self.line(given.line, door_width, &at.field("line"))?;
        let lowest = floors.first().map(|&floor| &plan.floors[floor]);
        if let Some(lowest) = lowest.filter(|_| exit_width.is_some() && given.exit_floor.is_none())
            && (floors.iter()).any(|&floor| plan.floors[floor].elevation == 0.0)
            && lowest.elevation < 0.0
        {
            self.warnings.push(format!(
                "stairwell `{}` has its exit below ground, on floor `{}`: give `exit_floor`",
                given.name, lowest.name
            ));
        }
        Ok(StairwellEntry {
            name: given.name.clone(),
            floors,
            line,
            width: WIDTH.check(given.width, &at.field("width"))?,
            shape: match given.shape {
                None | Some(Shape::DogLeg) => StairwellShape::DogLeg,
                Some(Shape::Straight) => StairwellShape::Straight,
                Some(Shape::Spiral) => StairwellShape::Spiral,
            },
            turns_left: given.turn == Some(Turn::Left),
            riser: RISER
                .optional(given.riser, at, "riser")?
                .unwrap_or(StairwellEntry::RISER),
            going: GOING
                .optional(given.going, at, "going")?
                .unwrap_or(StairwellEntry::GOING),
            landing: WIDTH.optional(given.landing, at, "landing")?,
            exit: exit_width.map(|width| (exit_level, width)),
            open: given.open.unwrap_or(true),
        })
    }

    pub(super) fn alarm(&mut self, given: &format::Alarm, at: &Key) -> Result<AlarmPhase, Fault> {
        if given.floors.is_empty() && given.rooms.is_empty() {
            return Err(at.fault("say who hears it, with `floors` or `rooms`"));
        }
        for (index, pattern) in given.floors.iter().enumerate() {
            (self.floors).matching(pattern, &at.field("floors").index(index))?;
        }
        let time = at.field("time");
        Ok(AlarmPhase {
            floors: given.floors.clone(),
            rooms: given.rooms.clone(),
            time: match given.time {
                AlarmTime::Seconds(seconds) => Some(TIME.check(seconds, &time)?),
                AlarmTime::Sounds(false) => None,
                AlarmTime::Sounds(true) => return Err(time.must("be seconds or `false`")),
            },
        })
    }
}
