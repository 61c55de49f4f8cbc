use crate::{failure::Failure, stdout::print};

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn execute(_: Args) -> Result<(), Failure> {
    print(format!("{:#}", outflow_scenario::schema()))
}
