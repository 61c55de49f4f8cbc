//! The built-in scenarios of the outflow evacuation simulator.
