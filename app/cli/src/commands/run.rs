//! `outflow run`

use crate::{
    batch::{self, Options, Slurm, Study},
    failure::Failure,
    input::ScenarioArgs,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    slurm: Slurm,
}

pub(crate) fn execute(args: Args) -> Result<(), Failure> {
    args.options.check()?;
    args.options.limit_threads()?;
    let study = Study::new(args.scenario.load()?);
    if args.slurm.is_wanted() {
        return args.slurm.submit_batch(&study, &args.options);
    }
    let finished = batch::run(&study, &args.options).map_err(batch::die_if_interrupted)?;
    finished.announce(args.options.output.quiet)
}
