use crate::failure::Failure;

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn execute(_: Args) -> Result<(), Failure> {
    unimplemented!()
}
