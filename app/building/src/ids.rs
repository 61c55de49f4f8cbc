//! The numbers of a building's gates, portals, spaces and passages.

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            /// The one at this place in the building's list.
            #[inline]
            pub fn new(index: usize) -> Self {
                Self(index as u32)
            }

            /// Its place in that list.
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

id! {
    /// One of [`Building::gates`](crate::Building::gates).
    GateId
}
id! {
    /// One of [`Building::portals`](crate::Building::portals).
    PortalId
}
id! {
    /// One of [`Building::spaces`](crate::Building::spaces).
    SpaceId
}
id! {
    /// One of [`Building::passages`](crate::Building::passages).
    PassageId
}
