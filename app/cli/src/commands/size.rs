//! `outflow size`

use crate::{
    arguments::{BatchArgs, ScenarioArgs, SlurmArgs},
    progress::Bar,
    summary,
    terminal::print,
};
use outflow_study::{
    Result,
    size::{Range, Sizing},
};
use serde_json::json;

#[derive(clap::Args)]
#[command(
    mut_arg("runs", |arg| arg.default_value("auto").help("The runs that the answer must pass with, or `auto` to go on until it is certain; other values get fewer")),
    mut_arg("precision", |arg| arg.help("For `--runs auto`: also stop at a value whose intervals are this narrow, such as 2% or 3s")),
    mut_arg("max_runs", |arg| arg.help("For `--runs auto`: the most runs for one value [default: 200]")),
    mut_arg("shard", |arg| arg.hide(true)),
    mut_arg("slurm", |arg| arg.help("Refused: each value depends on the last, so run `size` as one job")),
    mut_arg("shards", |arg| arg.hide(true)),
    mut_arg("sbatch", |arg| arg.hide(true)),
    mut_arg("wait", |arg| arg.hide(true)),
)]
pub(crate) struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// A key as for --set and its range, such as exit.north.width=0.8..3
    #[arg(long, value_name = "KEY=LOW..HIGH")]
    vary: Range,
    /// Between two values [default: 1 for a count; else a power of ten, for 10 to 100 steps]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    step: Option<f64>,
    /// Find the greatest value that passes, as for a number of people
    #[arg(long)]
    most: bool,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    slurm: SlurmArgs,
}

pub(crate) fn execute(args: Args) -> Result {
    if args.slurm.slurm().is_some() {
        return Err(Sizing::not_on_a_cluster("--slurm"));
    }
    let (options, quiet) = (args.batch.options()?, args.batch.output.quiet);
    let input = args.scenario.input()?;
    let sizing = Sizing::new(&input, &args.vary, args.step, args.most, &options)?;
    let (answer, sweep) = sizing.run(&Bar::new(quiet))?;
    if args.json {
        let mut fields = json!(answer);
        fields["folder"] = json!(sweep.folder.to_string_lossy());
        return print(format!("{fields:#}"));
    }
    summary::of_sizing(&answer, &sweep, quiet)
}
