//! Optimal reciprocal collision avoidance (ORCA) for discs in a plane.
