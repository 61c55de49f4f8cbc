//! Values as C sees them. Any bits are valid in these forms, so the other side cannot break ours.

use crate::{Destination, Kind, Kinematics, Motion, PlaceKind};
use glam::{DVec2, Vec2};
use std::ptr;

/// A `repr(C)` struct that can grow.
///
/// # Safety
/// It starts with its size as a `u32`, and is valid when all else is zero.
pub(super) unsafe trait Record: Copy {
    #[inline]
    fn blank() -> Self {
        // SAFETY: by the trait's contract.
        unsafe {
            let mut blank: Self = std::mem::zeroed();
            ptr::from_mut(&mut blank)
                .cast::<u32>()
                .write(size_of::<Self>() as u32);
            blank
        }
    }

    /// # Safety
    /// `from` points to a record of the size that it states.
    #[inline]
    unsafe fn read(from: *const Self) -> Self {
        // SAFETY: no more is read than both sides have.
        unsafe {
            let size = from.cast::<u32>().read() as usize;
            if size >= size_of::<Self>() {
                return from.read();
            }
            let mut record = Self::blank();
            ptr::copy_nonoverlapping(from.cast::<u8>(), ptr::from_mut(&mut record).cast(), size);
            record
        }
    }

    /// Fills in a record of the other side, which keeps its size.
    ///
    /// # Safety
    /// `to` points to a record of the size that it states.
    #[inline]
    unsafe fn write(&self, to: *mut Self) {
        // SAFETY: no more is written than both sides have.
        unsafe {
            let size = to.cast::<u32>().read();
            let shared = size_of::<Self>().min(size as usize);
            ptr::copy_nonoverlapping(ptr::from_ref(self).cast::<u8>(), to.cast(), shared);
            to.cast::<u32>().write(size);
        }
    }

    /// An element of an array of the other side, whose records may be longer or shorter.
    ///
    /// # Safety
    /// `first` points to more than `index` records of one size.
    #[inline]
    unsafe fn nth(first: *const Self, index: usize) -> *const Self {
        // SAFETY: by this function's contract.
        unsafe { first.byte_add(index * first.cast::<u32>().read() as usize) }
    }
}

pub trait Wire: Sized {
    type Raw: Copy + Default;

    fn to_raw(&self) -> Self::Raw;

    /// None for a kind that this side does not know.
    fn from_raw(raw: &Self::Raw) -> Option<Self>;
}

macro_rules! plain {
    ($($type:ty as $raw:ty),*) => {$(
        impl Wire for $type {
            type Raw = $raw;

            #[inline]
            fn to_raw(&self) -> $raw {
                (*self).into()
            }

            #[inline]
            fn from_raw(raw: &$raw) -> Option<Self> {
                Some((*raw).into())
            }
        }
    )*};
}
plain!(
    u32 as u32,
    f32 as f32,
    f64 as f64,
    Vec2 as [f32; 2],
    DVec2 as [f64; 2]
);

/// Values that are sent as their place in a list, which may only grow at its end.
macro_rules! numbered {
    ($($type:ty: $all:expr;)*) => {$(
        impl Wire for $type {
            type Raw = u32;

            #[inline]
            fn to_raw(&self) -> u32 {
                *self as u32
            }

            #[inline]
            fn from_raw(raw: &u32) -> Option<Self> {
                $all.get(*raw as usize).copied()
            }
        }
    )*};
}
numbered! {
    Kinematics: Kinematics::ALL;
    Kind: Kind::ALL;
    PlaceKind: [PlaceKind::Work, PlaceKind::Hospitality, PlaceKind::Recreation, PlaceKind::Shopping, PlaceKind::Refuge];
}

impl Wire for bool {
    type Raw = u32;

    #[inline]
    fn to_raw(&self) -> u32 {
        u32::from(*self)
    }

    #[inline]
    fn from_raw(raw: &u32) -> Option<Self> {
        Some(*raw != 0)
    }
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Maybe<T> {
    is_set: u32,
    value: T,
}

impl<T: Wire> Wire for Option<T> {
    type Raw = Maybe<T::Raw>;

    #[inline]
    fn to_raw(&self) -> Self::Raw {
        self.as_ref().map_or_else(Maybe::default, |value| Maybe {
            is_set: 1,
            value: value.to_raw(),
        })
    }

    #[inline]
    fn from_raw(raw: &Self::Raw) -> Option<Self> {
        if raw.is_set == 0 {
            Some(None)
        } else {
            T::from_raw(&raw.value).map(Some)
        }
    }
}

/// Up to 64 bytes of UTF-8, filled up with zeros.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Name([[u8; 32]; 2]);

impl Wire for String {
    type Raw = Name;

    fn to_raw(&self) -> Name {
        let mut name = Name::default();
        name.0
            .as_flattened_mut()
            .iter_mut()
            .zip(self.bytes())
            .for_each(|(to, byte)| *to = byte);
        name
    }

    fn from_raw(raw: &Name) -> Option<Self> {
        let text = raw.0.as_flattened().split(|&byte| byte == 0).next()?;
        Some(String::from_utf8_lossy(text).into_owned())
    }
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RawDestination {
    kind: u32,
    index: u32,
    hazards: u64,
    position: [f64; 2],
}

impl Wire for Destination {
    type Raw = RawDestination;

    #[inline]
    fn to_raw(&self) -> RawDestination {
        let rest = RawDestination::default();
        match *self {
            Self::NearestExit => rest,
            Self::Exit(index) => RawDestination {
                kind: 1,
                index,
                ..rest
            },
            Self::ExitAvoiding(hazards) => RawDestination {
                kind: 2,
                hazards,
                ..rest
            },
            Self::Place(index) => RawDestination {
                kind: 3,
                index,
                ..rest
            },
            Self::Point { floor, position } => RawDestination {
                kind: 4,
                index: floor,
                position: position.into(),
                ..rest
            },
            Self::Person(index) => RawDestination {
                kind: 5,
                index,
                ..rest
            },
            Self::Lift(index) => RawDestination {
                kind: 6,
                index,
                ..rest
            },
            Self::Waypoint(index) => RawDestination {
                kind: 7,
                index,
                ..rest
            },
            Self::Door(index) => RawDestination {
                kind: 8,
                index,
                ..rest
            },
            Self::Room(index) => RawDestination {
                kind: 9,
                index,
                ..rest
            },
        }
    }

    #[inline]
    fn from_raw(raw: &RawDestination) -> Option<Self> {
        Some(match raw.kind {
            0 => Self::NearestExit,
            1 => Self::Exit(raw.index),
            2 => Self::ExitAvoiding(raw.hazards),
            3 => Self::Place(raw.index),
            4 => Self::Point {
                floor: raw.index,
                position: raw.position.into(),
            },
            5 => Self::Person(raw.index),
            6 => Self::Lift(raw.index),
            7 => Self::Waypoint(raw.index),
            8 => Self::Door(raw.index),
            9 => Self::Room(raw.index),
            _ => return None,
        })
    }
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RawMotion {
    kind: u32,
    vector: [f32; 2],
}

impl Wire for Motion {
    type Raw = RawMotion;

    #[inline]
    fn to_raw(&self) -> RawMotion {
        let (kind, vector) = match *self {
            Self::Wait => (0, [0.0; 2]),
            Self::FollowPath => (1, [0.0; 2]),
            Self::Veer(direction) => (2, direction.into()),
            Self::Steer(velocity) => (3, velocity.into()),
            Self::Drive { speed, turn_rate } => (4, [speed, turn_rate]),
            Self::Exact(velocity) => (5, velocity.into()),
        };
        RawMotion { kind, vector }
    }

    #[inline]
    fn from_raw(&RawMotion { kind, vector }: &RawMotion) -> Option<Self> {
        Some(match kind {
            0 => Self::Wait,
            1 => Self::FollowPath,
            2 => Self::Veer(vector.into()),
            3 => Self::Steer(vector.into()),
            4 => Self::Drive {
                speed: vector[0],
                turn_rate: vector[1],
            },
            5 => Self::Exact(vector.into()),
            _ => return None,
        })
    }
}
