//! `outflow sweep`

use crate::{
    batch::{self, Options, Slurm, Sweep, Variation},
    failure::Failure,
    input::ScenarioArgs,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// A key as for --set and its values, such as exit.north.width=1,1.5,2; may repeat
    #[arg(long, value_name = "KEY=A,B,…", required = true)]
    vary: Vec<Variation>,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    slurm: Slurm,
}

pub(crate) fn execute(args: Args) -> Result<(), Failure> {
    args.options.check()?;
    args.options.limit_threads()?;
    let sweep = Sweep {
        scenario: &args.scenario,
        manifest: batch::combine(&args.vary)?,
        options: &args.options,
    };
    if args.slurm.is_wanted() {
        return args.slurm.submit_sweep(&sweep);
    }
    sweep.run().map_err(batch::die_if_interrupted)
}
