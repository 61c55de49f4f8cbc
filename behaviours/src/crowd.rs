//! How much room a member of a group has.

use outflow_sdk::{Destination, Member, Pedestrian, Vec2};

/// Metres within which others make a crowd.
const NEAR: f32 = 1.5;
/// Metres of passage in which people can pass someone, or walk side by side.
pub(crate) const ROOM_TO_PASS: f32 = 1.8;

/// Whether more people are close by than the person's own group could account for.
pub(crate) fn is_in_crowd(me: &Pedestrian) -> bool {
    me.neighbours(NEAR).nth(me.group_size as usize).is_some()
}

/// Whether the walls leave `width` metres across `heading`. They are looked for to both sides,
/// `slant` metres ahead for each metre aside.
pub(crate) fn has_width(me: &Pedestrian, heading: Vec2, slant: f32, width: f32) -> bool {
    let stretch = Vec2::new(slant, 1.0).length();
    let side = |side: Vec2| me.clearance(heading * slant + side, width * stretch) / stretch;
    side(heading.perp()) + side(-heading.perp()) >= width
}

/// Whether a member is bound for another stop of a journey, and so neither ahead nor behind.
pub(crate) fn is_on_another_leg(me: &Pedestrian, member: &Member) -> bool {
    let is_stop = |it| matches!(it, Some(Destination::Waypoint(_)));
    member.destination != me.destination && (is_stop(me.destination) || is_stop(member.destination))
}
