//! Optimal reciprocal collision avoidance (ORCA) for discs in a plane.
//!
//! After van den Berg, Guy, Lin and Manocha, "Reciprocal n-body collision avoidance" (2011).
//! Each neighbour and each wall forbids a half-plane of velocities, and a small linear program
//! finds the allowed velocity that is closest to the wanted one.

pub mod kernel;
