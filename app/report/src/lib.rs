//! Statistics, tables and pages of the outflow evacuation simulator.
