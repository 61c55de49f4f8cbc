//! Turns other tools' floor plans into maps.
