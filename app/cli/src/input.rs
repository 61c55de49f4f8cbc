//! From the command line to a loaded scenario.
