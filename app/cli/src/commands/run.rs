//! `outflow run`

use crate::{
    batch::{self, Options, Study},
    failure::Failure,
    input::ScenarioArgs,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    options: Options,
}

pub(crate) fn execute(args: Args) -> Result<(), Failure> {
    args.options.check()?;
    let study = Study::new(args.scenario.load()?);
    let finished = batch::run(&study, &args.options).map_err(batch::die_if_interrupted)?;
    finished.announce(args.options.output.quiet)
}
