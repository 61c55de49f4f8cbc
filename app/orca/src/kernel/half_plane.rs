use outflow_simd::{Pair, Real};

/// The velocities `v` for which `v · normal <= limit`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HalfPlane<R> {
    /// The unit vector towards the forbidden velocities.
    pub normal: Pair<R>,
    /// The greatest speed along `normal`.
    pub limit: R,
}

/// An agent and one neighbour.
#[derive(Clone, Copy, Debug)]
pub struct Encounter<R> {
    /// From the agent's centre to the neighbour's; not zero.
    pub offset: Pair<R>,
    /// The agent's velocity.
    pub velocity: Pair<R>,
    /// The neighbour's velocity.
    pub their_velocity: Pair<R>,
    /// The two radii together.
    pub clearance: R,
    /// The part of the avoidance that the agent takes: a half between equals.
    pub share: R,
}

impl<R: Real> Encounter<R> {
    /// The first half of [`HalfPlane::of_neighbour`]: a vector into the velocity obstacle at the
    /// nearest point of its boundary, and whether that is on its disc.
    #[inline(always)]
    pub fn nearest_boundary(&self, rate: R) -> (Pair<R>, R::Mask) {
        let (offset, clearance) = (self.offset, self.clearance);
        let leg_squared = offset.dot(offset) - clearance * clearance;

        // The velocity obstacle is a cone whose tip is cut off by a disc.
        let from_disc = self.velocity - self.their_velocity - offset * rate;
        let (along, squared) = (from_disc.dot(offset), from_disc.dot(from_disc));
        let faces_disc = along.under(0.0) & (clearance * clearance * squared).below(along * along);
        let on_disc = faces_disc | !leg_squared.over(0.0);

        // Otherwise one of the cone's legs is nearest. A dead heat passes on the right.
        let leg = leg_squared.at_least(0.0).sqrt();
        let leg = R::select(offset.cross(from_disc).over(0.0), leg, -leg);
        let into_cone = offset * clearance - offset.left() * leg;
        let into_disc = Pair::select(squared.over(1e-12), -from_disc, offset);
        (Pair::select(on_disc, into_disc, into_cone), on_disc)
    }
}

impl<R: Real> HalfPlane<R> {
    /// Allows everything.
    #[inline(always)]
    pub fn open() -> Self {
        Self {
            normal: Pair::splat([1.0, 0.0]),
            limit: R::splat(1e18),
        }
    }

    /// `yes` where the mask holds, else `no`.
    #[inline(always)]
    pub fn select(mask: R::Mask, yes: &Self, no: &Self) -> Self {
        Self {
            normal: Pair::select(mask, yes.normal, no.normal),
            limit: R::select(mask, yes.limit, no.limit),
        }
    }

    /// Keeps clear of a neighbour for the time `horizon` (section 4.2 of the paper).
    /// Discs that overlap part within that time.
    #[inline(always)]
    pub fn of_neighbour(encounter: &Encounter<R>, horizon: R) -> Self {
        let rate = horizon.inverse();
        Self::beyond(encounter.nearest_boundary(rate), encounter, rate)
    }

    /// The second half of [`Self::of_neighbour`], where `rate` is one over the horizon. A processor
    /// overlaps more of the work on many neighbours if each half is a loop of its own.
    #[inline(always)]
    pub fn beyond(boundary: (Pair<R>, R::Mask), encounter: &Encounter<R>, rate: R) -> Self {
        let (normal, on_disc) = (boundary.0.unit(), boundary.1);
        let closing = encounter.velocity - encounter.their_velocity;
        let boundary = ((encounter.offset.dot(normal) - encounter.clearance) * rate).only(on_disc);
        let limit =
            encounter.velocity.dot(normal) + encounter.share * (boundary - closing.dot(normal));
        Self { normal, limit }
    }

    /// Keeps `radius` clear of a wall for the time `horizon` (section 5.4). The wall's nearest
    /// point is `distance` away along the unit vector `towards`. Standing still is always allowed.
    #[inline(always)]
    pub fn of_wall(towards: Pair<R>, distance: R, radius: R, horizon: f32) -> Self {
        Self {
            normal: towards,
            limit: (distance - radius).at_least(0.0) * (1.0 / horizon),
        }
    }
}
