//! The arguments that several commands share.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use outflow_results::TrajectoryFormat;
use outflow_study::{
    Error, Input, Plugins, Result,
    batch::{Options, Precision, Runs, Shard, frame_rate, run_count},
    folder::Output,
    slurm::Slurm,
};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct ScenarioArgs {
    /// A scenario file, or a name from `outflow example` [default: the built-in office]
    scenario: Option<PathBuf>,
    /// Override a value, such as population.staff.count=400; may repeat
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The seed of the batch [default: the scenario's, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    plugins: PluginArgs,
}

impl ScenarioArgs {
    pub(crate) fn input(&self) -> Result<Input> {
        Ok(Input {
            path: self.scenario.clone(),
            text: None,
            overrides: self.set.clone(),
            seed: self.seed,
            plugins: self.plugins.load()?,
        })
    }
}

#[derive(clap::Args)]
pub(crate) struct PluginArgs {
    /// Load behaviours from a shared library, which runs with your rights; may repeat
    #[arg(long, value_name = "LIB")]
    plugin: Vec<PathBuf>,
}

impl PluginArgs {
    pub(crate) fn load(&self) -> Result<Plugins> {
        Plugins::load(&self.plugin)
    }
}

#[derive(clap::Args)]
pub(crate) struct BatchArgs {
    /// Number of runs, or `auto` to go on until --precision is reached
    #[arg(long, value_name = "N|auto", default_value = "1")]
    runs: Runs,
    /// For `--runs auto`: how near both ends of the intervals of the mean and the 95th percentile
    /// must come, as a share (2%) or in seconds (3s) [default: 5%]
    #[arg(long)]
    precision: Option<Precision>,
    /// For `--runs auto`: give up after this many [default: 1000]
    #[arg(long, value_name = "N", value_parser = run_count)]
    max_runs: Option<u64>,
    /// Number of threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Also write trajectories [default: txt]
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, require_equals = true, default_missing_value = "txt", value_parser = formats())]
    trajectories: Option<TrajectoryFormat>,
    /// Frames a second of the trajectories
    #[arg(long, value_name = "N", default_value = "10", value_parser = frame_rate)]
    fps: f64,
    /// Also write decisions.csv: each change of a person's collection or strategy
    #[arg(long)]
    decisions: bool,
    /// Do only part I (from 1) of N of the runs; `outflow merge` joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Go on with what --out holds, even if --runs differs; do nothing if it is finished
    #[arg(long, requires = "out")]
    resume: bool,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl BatchArgs {
    /// Also keeps the work outside the runs, such as finding the routes, to `--threads`.
    pub(crate) fn options(&self) -> Result<Options> {
        let options = Options {
            runs: self.runs,
            precision: self.precision,
            max_runs: self.max_runs,
            threads: self.threads.map(usize::from),
            trajectories: self.trajectories.map(|format| (format, self.fps)),
            decisions: self.decisions,
            shard: self.shard,
            resume: self.resume,
            output: self.output.output(),
        };
        options.check()?;
        if let Some(threads) = options.threads {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
            pool.build_global().map_err(Error::runtime)?;
        }
        Ok(options)
    }
}

fn formats() -> impl TypedValueParser<Value = TrajectoryFormat> {
    PossibleValuesParser::new(["txt", "sqlite"]).map(|name| match name.as_str() {
        "txt" => TrajectoryFormat::Txt,
        _ => TrajectoryFormat::Sqlite,
    })
}

#[derive(clap::Args)]
pub(crate) struct OutputArgs {
    /// The result folder [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace earlier results in the folder, once the new ones are whole
    #[arg(long)]
    overwrite: bool,
    /// Skip report.html and what is gathered only for it
    #[arg(long)]
    no_report: bool,
    /// Print nothing but errors
    #[arg(long, short)]
    pub quiet: bool,
}

impl OutputArgs {
    pub(crate) fn output(&self) -> Output {
        Output {
            out: self.out.clone(),
            overwrite: self.overwrite,
            no_report: self.no_report,
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Cluster")]
pub(crate) struct SlurmArgs {
    /// Send the runs to Slurm as a job array, with a merge that waits for it
    #[arg(long, conflicts_with = "shard")]
    slurm: bool,
    /// How many shards each batch is cut into [default: enough for 16 tasks]
    #[arg(long, value_name = "N", requires = "slurm", value_parser = run_count)]
    shards: Option<u64>,
    /// An argument for sbatch, such as --sbatch=--time=30; may repeat
    #[arg(
        long,
        value_name = "ARG",
        requires = "slurm",
        allow_hyphen_values = true
    )]
    sbatch: Vec<String>,
    /// Wait for the merge, and print the summary
    #[arg(long, requires = "slurm")]
    pub wait: bool,
}

impl SlurmArgs {
    pub(crate) fn slurm(&self) -> Option<Slurm> {
        self.slurm.then(|| Slurm {
            shards: self.shards,
            arguments: self.sbatch.clone(),
            program: crate::PROGRAM.get().cloned(),
        })
    }
}
