//! `outflow run`, `sweep` and `merge`, which write result folders.

use crate::{
    arguments::{BatchArgs, OutputArgs, ScenarioArgs, SlurmArgs},
    progress::Bar,
    summary,
    terminal::print_lines,
};
use outflow_results::text::counted;
use outflow_study::{
    Result,
    batch::Job,
    folder::Stored,
    merge::{self, Merged},
    slurm::Submission,
    sweep::{Sweep, Variation},
};
use std::{path::PathBuf, process::ExitCode};

#[derive(clap::Args)]
pub(crate) struct RunArgs {
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    slurm: SlurmArgs,
}

#[derive(clap::Args)]
pub(crate) struct SweepArgs {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// A key as for --set and its values, such as exit.north.width=1,1.5,2; may repeat
    #[arg(long, value_name = "KEY=A,B,…", required_unless_present = "discount")]
    vary: Vec<Variation>,
    /// Also run with each exit and stair core shut in turn, or each of these, such as west,east
    #[arg(long, value_name = "NAMES", num_args = 0..)]
    discount: Option<Vec<String>>,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    slurm: SlurmArgs,
}

#[derive(clap::Args)]
pub(crate) struct MergeArgs {
    /// The folders of all the shards of a batch or a sweep, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: RunArgs) -> Result<ExitCode> {
    let (options, quiet) = (&args.batch.options()?, args.batch.output.quiet);
    let study = &args.scenario.input()?.load()?;
    let Some(slurm) = args.slurm.slurm() else {
        let batch = Job::new(study, options, &Bar::new(quiet)).run()?;
        return summary::of_batch(&batch, quiet);
    };
    match follow(slurm.submit_batch(study, options)?, args.slurm.wait, quiet)? {
        Some(folder) => summary::of_batch(&Stored::open(&folder)?, quiet),
        None => Ok(ExitCode::SUCCESS),
    }
}

pub(crate) fn sweep(args: SweepArgs) -> Result<ExitCode> {
    let (options, quiet) = (args.batch.options()?, args.batch.output.quiet);
    let input = args.scenario.input()?;
    let sweep = Sweep::new(&input, &args.vary, args.discount.as_deref(), &options)?;
    let Some(slurm) = args.slurm.slurm() else {
        return summary::of_sweep(&sweep.run(&Bar::new(quiet))?, quiet);
    };
    match follow(slurm.submit_sweep(&sweep)?, args.slurm.wait, quiet)? {
        Some(folder) => summary::of_sweep(&sweep.open(&folder)?, quiet),
        None => Ok(ExitCode::SUCCESS),
    }
}

pub(crate) fn merge(args: MergeArgs) -> Result<ExitCode> {
    match merge::merge(&args.shards, &args.output.output())? {
        Merged::Batch(batch) => summary::of_batch(&batch, args.output.quiet),
        Merged::Sweep(sweep) => summary::of_sweep(&sweep, args.output.quiet),
    }
}

/// Submits the merge of a job array. Gives the result folder, if the results are there.
fn follow(submission: Submission, wait: bool, quiet: bool) -> Result<Option<PathBuf>> {
    let array = match submission {
        Submission::Finished(folder) => return Ok(Some(folder)),
        Submission::Queued(array) => array,
    };
    let say = |text: String| print_lines((!quiet).then_some(text));
    let tasks = counted(array.tasks, "task", "tasks");
    say(format!("Submitted job array {} of {tasks}", array.id()))?;
    let merge = array.submit_merge(wait)?;
    if !wait {
        let (folder, logs) = (array.folder.display(), array.logs.display());
        say(format!(
            "Job {merge} will merge them into {folder}; the logs are in {logs}"
        ))?;
    }
    Ok(wait.then_some(array.folder))
}
