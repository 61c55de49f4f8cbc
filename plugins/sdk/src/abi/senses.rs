//! [`Senses`] as a table of functions, from both ends.

use super::{
    actions::{RawAction, text, with_text},
    records::{
        RawDoor, RawDoorway, RawExit, RawHazard, RawLift, RawMember, RawNeighbour, RawPatient,
        RawPlace, RawRoom, RawSign, RawWall, RawWay,
    },
    wire::{RawDestination, Record, Wire},
};
use crate::{
    Action, Destination, Door, Doorway, Exit, Hazard, Kind, Lift, Member, Neighbour, Patient,
    Place, Room, Senses, Sign, Wall, Way,
};
use glam::{DVec2, Vec2};
use std::{
    cell::RefCell,
    ffi::{c_char, c_void},
    mem::offset_of,
    ptr,
};

type Context = *const c_void;
type List<T> = unsafe extern "C" fn(Context, u32, u32, *mut T) -> u32;
type Within<T> = unsafe extern "C" fn(Context, u32, u32, f32, *mut T) -> u32;

/// What a table's context points to.
struct Lent<'a> {
    senses: &'a dyn Senses,
    /// Each with the id of who does it; none for what is not understood.
    actions: RefCell<Vec<(u32, Option<Action>)>>,
}

/// Good for one call of `decide`, on its thread. A function that is added later must be looked
/// for within `size`.
#[repr(C)]
pub struct RawSenses {
    size: u32,
    context: Context,
    neighbour: Within<RawNeighbour>,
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
    other: Within<RawNeighbour>,
    wall: Within<RawWall>,
    door: List<RawDoor>,
    person: List<RawMember>,
    density: unsafe extern "C" fn(Context, u32, f32) -> f32,
    sees: unsafe extern "C" fn(Context, u32, f64, f64) -> u32,
    index_of: unsafe extern "C" fn(Context, u32, *const c_char, *mut u32) -> u32,
    name_of: unsafe extern "C" fn(Context, u32, u32, *mut c_char, u32) -> u32,
    value_of_person: unsafe extern "C" fn(Context, u32, *const c_char, *mut f64) -> u32,
    value_of: unsafe extern "C" fn(Context, u32, u32, *const c_char, *mut f64) -> u32,
    act: unsafe extern "C" fn(Context, u32, *const RawAction),
}

/// # Safety
/// `context` is that of a table which is still good.
unsafe fn senses<'a>(context: Context) -> &'a dyn Senses {
    // SAFETY: `RawSenses::lend` made it from a reference to this.
    unsafe { (*context.cast::<Lent>()).senses }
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

unsafe extern "C" fn density(context: Context, id: u32, metres: f32) -> f32 {
    // SAFETY: the header has plugins pass the table's context.
    unsafe { senses(context) }.density(id, metres)
}

unsafe extern "C" fn sees(context: Context, id: u32, x: f64, y: f64) -> u32 {
    // SAFETY: the header has plugins pass the table's context.
    unsafe { senses(context) }.sees(id, DVec2::new(x, y)).into()
}

/// # Safety
/// `out` points to a number of this type.
unsafe fn give<T: Copy>(found: Option<T>, out: *mut T) -> u32 {
    // SAFETY: by this function's contract.
    (found
        .inspect(|&found| unsafe { out.write(found) })
        .is_some())
    .into()
}

unsafe extern "C" fn index_of(
    context: Context,
    kind: u32,
    name: *const c_char,
    out: *mut u32,
) -> u32 {
    // SAFETY: the header has plugins pass the table's context, a text and a number.
    unsafe {
        let found =
            Kind::from_raw(&kind).and_then(|kind| senses(context).index_of(kind, &text(name)));
        give(found, out)
    }
}

unsafe extern "C" fn name_of(
    context: Context,
    kind: u32,
    index: u32,
    out: *mut c_char,
    room: u32,
) -> u32 {
    // SAFETY: the header has plugins pass the table's context, and `room` bytes.
    unsafe {
        let found = Kind::from_raw(&kind).and_then(|kind| senses(context).name_of(kind, index));
        let Some(name) = found else { return 0 };
        if name.len() < room as usize {
            ptr::copy_nonoverlapping(name.as_ptr(), out.cast(), name.len());
            out.add(name.len()).write(0);
        }
        name.len() as u32 + 1
    }
}

unsafe extern "C" fn value_of_person(
    context: Context,
    id: u32,
    name: *const c_char,
    out: *mut f64,
) -> u32 {
    // SAFETY: the header has plugins pass the table's context, a text and a number.
    unsafe { give(senses(context).value_of_person(id, &text(name)), out) }
}

unsafe extern "C" fn value_of(
    context: Context,
    kind: u32,
    index: u32,
    name: *const c_char,
    out: *mut f64,
) -> u32 {
    // SAFETY: the header has plugins pass the table's context, a text and a number.
    unsafe {
        let found = Kind::from_raw(&kind)
            .and_then(|kind| senses(context).value_of(kind, index, &text(name)));
        give(found, out)
    }
}

unsafe extern "C" fn act(context: Context, id: u32, action: *const RawAction) {
    // SAFETY: the header has plugins pass the table's context, and a record with its size.
    let (lent, action) = unsafe { (&*context.cast::<Lent>(), RawAction::read(action).parse()) };
    lent.actions.borrow_mut().push((id, action));
}

impl RawSenses {
    /// Calls `borrower` with a table that answers from `senses`, and also gives what it did.
    #[inline]
    pub(super) fn lend<T>(
        senses: &dyn Senses,
        borrower: impl FnOnce(&Self) -> T,
    ) -> (T, Vec<(u32, Option<Action>)>) {
        let actions = RefCell::default();
        let lent = Lent { senses, actions };
        let answer = borrower(&Self {
            size: size_of::<Self>() as u32,
            context: ptr::from_ref(&lent).cast(),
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
            other: serve!(other(id: u32, index: u32, metres: f32) -> RawNeighbour),
            wall: serve!(wall(id: u32, index: u32, metres: f32) -> RawWall),
            door: serve!(door(id: u32, index: u32) -> RawDoor),
            person: serve!(person(id: u32, other: u32) -> RawMember),
            density,
            sees,
            index_of,
            name_of,
            value_of_person,
            value_of,
            act,
        });
        (answer, lent.actions.into_inner())
    }

    /// Whether the simulator has the functions up to `act`, which came together.
    fn acts(&self) -> bool {
        self.size as usize > offset_of!(Self, act)
    }

    /// Hands over what the person with this id does.
    pub(super) fn send(&self, id: u32, actions: &[Action]) -> Result<(), String> {
        if !actions.is_empty() && !self.acts() {
            return Err("it records, tells or opens, which needs a later outflow".to_owned());
        }
        for action in actions {
            // SAFETY: a table can be had only while it is good, and the record states its size.
            RawAction::lend(action, |raw| unsafe { (self.act)(self.context, id, raw) });
        }
        Ok(())
    }

    /// The plugin's end of a function that takes a name and fills in a number.
    fn look_up<T: Default>(
        &self,
        name: &str,
        call: impl FnOnce(*const c_char, *mut T) -> u32,
    ) -> Option<T> {
        let mut found = T::default();
        (self.acts() && with_text(name, |name| call(name, &mut found)) != 0).then_some(found)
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

    fn other(&self, id: u32, index: u32, metres: f32) -> Option<Neighbour> {
        self.acts()
            .then(|| ask!(self.other(id, index, metres) -> RawNeighbour))?
    }

    fn wall(&self, id: u32, index: u32, metres: f32) -> Option<Wall> {
        self.acts()
            .then(|| ask!(self.wall(id, index, metres) -> RawWall))?
    }

    fn door(&self, id: u32, index: u32) -> Option<Door> {
        self.acts().then(|| ask!(self.door(id, index) -> RawDoor))?
    }

    fn person(&self, id: u32, other: u32) -> Option<Member> {
        self.acts()
            .then(|| ask!(self.person(id, other) -> RawMember))?
    }

    fn density(&self, id: u32, metres: f32) -> f32 {
        match self.acts() {
            // SAFETY: a table can be had only while it is good.
            true => unsafe { (self.density)(self.context, id, metres) },
            false => f32::NAN,
        }
    }

    fn sees(&self, id: u32, point: DVec2) -> bool {
        // SAFETY: a table can be had only while it is good.
        self.acts() && unsafe { (self.sees)(self.context, id, point.x, point.y) } != 0
    }

    fn index_of(&self, kind: Kind, name: &str) -> Option<u32> {
        // SAFETY: a table can be had only while it is good, and these are a text and a number.
        self.look_up(name, |name, out| unsafe {
            (self.index_of)(self.context, kind.to_raw(), name, out)
        })
    }

    fn name_of(&self, kind: Kind, index: u32) -> Option<String> {
        // SAFETY: a table can be had only while it is good, and it is told the buffer's length.
        let ask = |buffer: &mut [u8]| unsafe {
            (self.name_of)(
                self.context,
                kind.to_raw(),
                index,
                buffer.as_mut_ptr().cast(),
                buffer.len() as u32,
            )
        };
        let mut name = vec![0; self.acts().then(|| ask(&mut []))? as usize];
        ask(&mut name);
        name.pop().and_then(|_| String::from_utf8(name).ok())
    }

    fn value_of_person(&self, id: u32, name: &str) -> Option<f64> {
        // SAFETY: a table can be had only while it is good, and these are a text and a number.
        self.look_up(name, |name, out| unsafe {
            (self.value_of_person)(self.context, id, name, out)
        })
    }

    fn value_of(&self, kind: Kind, index: u32, name: &str) -> Option<f64> {
        // SAFETY: a table can be had only while it is good, and these are a text and a number.
        self.look_up(name, |name, out| unsafe {
            (self.value_of)(self.context, kind.to_raw(), index, name, out)
        })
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
