//! Eight floats at a time, with the same bits on every processor.
