//! Whether a member of a group is among others.

use outflow_sdk::Pedestrian;

/// Metres within which others make a crowd.
const NEAR: f32 = 1.5;

/// Whether more people are close by than the person's own group could account for.
pub(crate) fn is_in_crowd(me: &Pedestrian) -> bool {
    me.neighbours(NEAR).nth(me.group_size as usize).is_some()
}
