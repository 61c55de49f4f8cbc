//! Result folders: batches, statistics, trajectories, pages, shards and the cluster.

#[path = "../common/mod.rs"]
mod common;

mod damaged;
mod designs;
mod discount;
mod folders;
mod hand;
mod hard_cases;
mod library;
mod names;
mod outside;
mod overwrite;
mod pages;
mod report;
mod resume;
mod rooms;
mod scenes;
mod shards;
mod sizing;
#[cfg(unix)] // Slurm's scripts need sh
mod slurm;
mod statistics;
mod storeys;
mod study;
mod sweeps;
mod tracks;
mod trajectories;
mod verdict;
