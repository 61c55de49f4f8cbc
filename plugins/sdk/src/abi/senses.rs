//! [`Senses`] as a table of functions, from both ends.

use super::{
    records::{
        RawDoorway, RawExit, RawHazard, RawLift, RawMember, RawNeighbour, RawPatient, RawPlace,
        RawRoom, RawSign, RawWay,
    },
    wire::{RawDestination, Record, Wire},
};
use crate::{
    Destination, Doorway, Exit, Hazard, Lift, Member, Neighbour, Patient, Place, Room, Senses,
    Sign, Way,
};
use glam::Vec2;
use std::{ffi::c_void, mem::offset_of, ptr};

type Context = *const c_void;
type List<T> = unsafe extern "C" fn(Context, u32, u32, *mut T) -> u32;

/// Good for one call of `decide`, on its thread. A function that is added later must be looked
/// for within `size`.
#[repr(C)]
pub struct RawSenses {
    size: u32,
    context: Context,
    neighbour: unsafe extern "C" fn(Context, u32, u32, f32, *mut RawNeighbour) -> u32,
    member: List<RawMember>,
    exit: List<RawExit>,
    place: List<RawPlace>,
    hazard: List<RawHazard>,
    way: unsafe extern "C" fn(Context, u32, *const RawDestination, *mut RawWay) -> u32,
    clearance: unsafe extern "C" fn(Context, u32, f32, f32, f32) -> f32,
    draw: unsafe extern "C" fn(Context, u32, u64) -> f64,
    room: List<RawRoom>,
    doorway: List<RawDoorway>,
    lift: List<RawLift>,
    patient: List<RawPatient>,
    sign: List<RawSign>,
}

/// # Safety
/// `context` is that of a table which is still good.
unsafe fn senses<'a>(context: Context) -> &'a dyn Senses {
    // SAFETY: `RawSenses::lend` made it from a reference to this.
    unsafe { *context.cast::<&dyn Senses>() }
}

/// # Safety
/// `out` points to a record of the size that it states.
unsafe fn answer<T: Record>(found: Option<T>, out: *mut T) -> u32 {
    // SAFETY: by this function's contract.
    found
        .inspect(|found| unsafe { found.write(out) })
        .is_some()
        .into()
}

/// The simulator's end of one function that fills in a record.
macro_rules! serve {
    ($name:ident($($argument:ident: $type:ty),*) -> $raw:ident) => {{
        unsafe extern "C" fn serve(context: Context, $($argument: $type,)* out: *mut $raw) -> u32 {
            // SAFETY: the header has plugins pass the table's context, and a record with its size.
            unsafe { answer(senses(context).$name($($argument),*).as_ref().map($raw::of), out) }
        }
        serve
    }};
}

unsafe extern "C" fn way(
    context: Context,
    id: u32,
    to: *const RawDestination,
    out: *mut RawWay,
) -> u32 {
    // SAFETY: the header has plugins pass the table's context, a destination and a record.
    unsafe {
        let found = Destination::from_raw(&*to).and_then(|to| senses(context).way(id, to));
        answer(found.as_ref().map(RawWay::of), out)
    }
}

unsafe extern "C" fn clearance(context: Context, id: u32, x: f32, y: f32, most: f32) -> f32 {
    // SAFETY: the header has plugins pass the table's context.
    unsafe { senses(context) }.clearance(id, Vec2::new(x, y), most)
}

unsafe extern "C" fn draw(context: Context, id: u32, stream: u64) -> f64 {
    // SAFETY: the header has plugins pass the table's context.
    unsafe { senses(context) }.draw(id, stream)
}

impl RawSenses {
    /// Calls `borrower` with a table that answers from `senses`.
    #[inline]
    pub(super) fn lend<T>(senses: &dyn Senses, borrower: impl FnOnce(&Self) -> T) -> T {
        borrower(&Self {
            size: size_of::<Self>() as u32,
            context: ptr::from_ref(&senses).cast(),
            neighbour: serve!(neighbour(id: u32, index: u32, metres: f32) -> RawNeighbour),
            member: serve!(member(id: u32, index: u32) -> RawMember),
            exit: serve!(exit(id: u32, index: u32) -> RawExit),
            place: serve!(place(id: u32, index: u32) -> RawPlace),
            hazard: serve!(hazard(id: u32, index: u32) -> RawHazard),
            way,
            clearance,
            draw,
            room: serve!(room(id: u32, index: u32) -> RawRoom),
            doorway: serve!(doorway(id: u32, index: u32) -> RawDoorway),
            lift: serve!(lift(id: u32, index: u32) -> RawLift),
            patient: serve!(patient(id: u32, index: u32) -> RawPatient),
            sign: serve!(sign(id: u32, index: u32) -> RawSign),
        })
    }
}

/// The plugin's end of one function that fills in a record.
macro_rules! ask {
    ($table:ident.$name:ident($($argument:expr),*) -> $raw:ident) => {{
        let (mut raw, mut value) = ($raw::blank(), Default::default());
        // SAFETY: a table can be had only while it is good, and the record states its size.
        let found = unsafe { ($table.$name)($table.context, $($argument,)* &mut raw) };
        raw.fill(&mut value);
        (found != 0).then_some(value)
    }};
}

impl Senses for RawSenses {
    fn neighbour(&self, id: u32, index: u32, metres: f32) -> Option<Neighbour> {
        ask!(self.neighbour(id, index, metres) -> RawNeighbour)
    }

    fn member(&self, id: u32, index: u32) -> Option<Member> {
        ask!(self.member(id, index) -> RawMember)
    }

    fn exit(&self, id: u32, index: u32) -> Option<Exit> {
        ask!(self.exit(id, index) -> RawExit)
    }

    fn place(&self, id: u32, index: u32) -> Option<Place> {
        ask!(self.place(id, index) -> RawPlace)
    }

    fn hazard(&self, id: u32, index: u32) -> Option<Hazard> {
        ask!(self.hazard(id, index) -> RawHazard)
    }

    fn room(&self, id: u32, index: u32) -> Option<Room> {
        (self.size as usize > offset_of!(Self, room))
            .then(|| ask!(self.room(id, index) -> RawRoom))?
    }

    fn doorway(&self, id: u32, index: u32) -> Option<Doorway> {
        (self.size as usize > offset_of!(Self, doorway))
            .then(|| ask!(self.doorway(id, index) -> RawDoorway))?
    }

    fn lift(&self, id: u32, index: u32) -> Option<Lift> {
        (self.size as usize > offset_of!(Self, lift))
            .then(|| ask!(self.lift(id, index) -> RawLift))?
    }

    fn patient(&self, id: u32, index: u32) -> Option<Patient> {
        (self.size as usize > offset_of!(Self, patient))
            .then(|| ask!(self.patient(id, index) -> RawPatient))?
    }

    fn sign(&self, id: u32, index: u32) -> Option<Sign> {
        (self.size as usize > offset_of!(Self, sign))
            .then(|| ask!(self.sign(id, index) -> RawSign))?
    }

    fn way(&self, id: u32, destination: Destination) -> Option<Way> {
        let to = destination.to_raw();
        ask!(self.way(id, &to) -> RawWay)
    }

    fn clearance(&self, id: u32, direction: Vec2, most: f32) -> f32 {
        // SAFETY: a table can be had only while it is good.
        unsafe { (self.clearance)(self.context, id, direction.x, direction.y, most) }
    }

    fn draw(&self, id: u32, stream: u64) -> f64 {
        // SAFETY: a table can be had only while it is good.
        unsafe { (self.draw)(self.context, id, stream) }
    }
}
