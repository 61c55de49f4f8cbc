//! Result folders: batches, statistics, trajectories, pages, shards and the cluster.

#[path = "../common/mod.rs"]
mod common;

mod designs;
mod folders;
mod hard_cases;
mod library;
mod names;
mod outside;
mod pages;
mod scenes;
mod shards;
mod statistics;
mod study;
mod tracks;
mod trajectories;
mod verdict;
