//! `outflow merge`

use crate::{
    batch::{self, Output},
    failure::Failure,
};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folders of all the shards of a batch or a sweep, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub(crate) fn execute(args: Args) -> Result<(), Failure> {
    batch::merge(&args.shards, &args.output)
}
