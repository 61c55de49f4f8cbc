//! Runs a batch into a result folder.
