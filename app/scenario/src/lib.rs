//! The scenario file format of the outflow evacuation simulator.
