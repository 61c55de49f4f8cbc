//! Finds the least or the greatest value of a key that passes.
//!
//! All values share a seed, so their runs are paired. The folder is that of a sweep of the values
//! that were tried, each with as many runs as it got.

mod answer;
mod range;
mod search;

pub use answer::{Answer, Tried};
pub use range::Range;

use crate::{
    Error, Input, Monitor, Progress, Result, Study,
    batch::{self, Earlier, Job, Options, Runs},
    folder::{
        Folder, Request, Stored,
        files::{self, REPORT, SWEEP_MANIFEST, SWEEP_TABLE},
        unfinished,
    },
    sweep::{Combination, SweepManifest, SweepResults},
};
use outflow_report::pages;
use range::Steps;
use search::{Evidence, Next, Search};
use serde_json::json;
use std::path::Path;

/// A scenario, and the values among which the one that just passes is to be found.
pub struct Sizing<'a> {
    input: &'a Input,
    steps: Steps,
    options: &'a Options,
}

impl<'a> Sizing<'a> {
    /// `options.runs` is the most that one value gets. Without a step, it is 1 for a key that takes
    /// only whole numbers.
    pub fn new(
        input: &'a Input,
        range: &Range,
        step: Option<f64>,
        most: bool,
        options: &'a Options,
    ) -> Result<Self> {
        if options.shard.is_some() {
            return Err(Self::not_on_a_cluster("--shard"));
        }
        let draft = |value: f64| input.draft(&[format!("{}={value}", range.key)]);
        draft(range.low)?;
        let is_whole = range.low.fract() == 0.0 && draft(range.low + 0.001).is_err();
        let step = match step {
            Some(step) if is_whole && step.fract() > 0.0 => {
                let why = format!("{} takes whole numbers, and so must --step", range.key);
                return Err(Error::input(why));
            }
            Some(step) => step,
            None if is_whole => 1.0,
            None => Steps::usual_step(range),
        };
        Ok(Self {
            input,
            steps: Steps::new(range, step, most)?,
            options,
        })
    }

    /// The refusal of a flag that would spread the work over machines.
    pub fn not_on_a_cluster(flag: &str) -> Error {
        Error::input(format!(
            "size does not work with {flag}, because each value that it tries depends on the last. \
             On Slurm, run it as one job with many threads, or use `outflow sweep --slurm`"
        ))
    }

    /// Searches, or goes on with a search.
    pub fn run(&self, monitor: &dyn Monitor) -> Result<(Answer, SweepResults)> {
        let root = self.options.output.out.as_deref();
        let mut request = self.request()?;
        request.resume |= root.map_or(Ok(false), unfinished::recover)?;
        let earlier = match root.filter(|_| request.resume) {
            Some(root) => self.earlier(root)?,
            None => Vec::new(),
        };
        request.extends = !earlier.is_empty();
        let folder = Folder::claim(&request)?;
        match self.fill(&folder.stage(), (root, &earlier), monitor) {
            Ok((answer, designs)) => {
                let folder = folder.publish()?;
                Ok((answer, SweepResults { folder, designs }))
            }
            Err(error) if files::names_in(&folder.stage()).next().is_none() => {
                Err(folder.discard(error))
            }
            Err(error) => Err(folder.with_advice(error, "The finished runs are")),
        }
    }

    /// Loads both ends of the range and places their people, so that a bad one is found first.
    fn request(&self) -> Result<Request<'a>> {
        let (options, steps) = (self.options, &self.steps);
        self.study(steps.count - 1)?.start(1)?;
        let study = self.study(0)?;
        study.start(1)?;
        let (scenario, model) = (&study.scenario, &study.scenario.model);
        let has_fire = model.computed_fire().is_some() || !model.setup().hazards.is_empty();
        if scenario.available_time.is_none() && !has_fire {
            return Err(Error::input(
                "size needs something to pass: give the scenario an available time, as with --set simulation.available_time=180",
            ));
        }
        let root = options.output.out.as_deref().unwrap_or(Path::new(""));
        let mut request = batch::request(&study, options, &root.join(self.combination(0).folder));
        request.name += " size";
        request.job["--vary, --step or --most"] =
            json!([steps.setting(0), steps.setting(steps.count - 1), steps.step]);
        request.files = [SWEEP_MANIFEST, SWEEP_TABLE].map(String::from).into();
        (request.files).extend(options.has_report().then(|| REPORT.into()));
        Ok(request)
    }

    /// The index and the runs of each value of a finished search that this one goes on from.
    fn earlier(&self, root: &Path) -> Result<Vec<(usize, u64)>> {
        let combinations = SweepManifest::read(root).map_or(Vec::new(), |it| it.combinations);
        let (mut found, mut options) = (Vec::new(), self.options.clone());
        options.runs = Runs::Auto;
        for Combination { folder, .. } in combinations {
            let Some(index) = self.index_of(&folder) else {
                return Ok(Vec::new());
            };
            match Earlier::find(&self.study(index)?, &options, &root.join(folder))? {
                Some(earlier) => found.push((index, earlier.batch.summary.runs)),
                None => return Ok(Vec::new()),
            }
        }
        Ok(found)
    }

    fn fill(
        &self,
        stage: &Path,
        (root, earlier): (Option<&Path>, &[(usize, u64)]),
        monitor: &dyn Monitor,
    ) -> Result<(Answer, Vec<pages::Design>)> {
        let mut search = Search::new(self.steps.count, self.options);
        for name in files::names_in(stage) {
            unfinished::recover(&stage.join(&name))?;
            if let Some((index, batch)) = self
                .index_of(&name)
                .zip(Stored::open(&stage.join(&name)).ok())
            {
                (search.tried).insert(index, Evidence::of(&batch.summary, self.options));
            }
        }
        let mut kept = Vec::from(earlier);
        kept.retain(|(index, _)| !search.tried.contains_key(index));
        // A value that gets more runs keeps its routes.
        let mut loaded: Option<(usize, Study)> = None;
        let found = loop {
            let (index, runs) = match (kept.pop(), search.next()) {
                (Some(next), _) => next,
                (_, Next::Try(index, runs)) => (index, runs),
                (_, Next::Answer(found)) => break found,
            };
            monitor.report(Progress::Value(self.steps.value(index)));
            let (name, mut options) = (self.combination(index).folder, self.options.clone());
            (options.runs, options.precision, options.max_runs) = (Runs::Count(runs), None, None);
            (options.output.overwrite, options.resume) = (true, true);
            options.output.out = Some(stage.join(&name));
            let elsewhere = root
                .filter(|_| !earlier.is_empty())
                .map(|root| root.join(&name));
            let study = (loaded.take().filter(|it| it.0 == index))
                .map_or_else(|| self.study(index), |it| Ok(it.1))?;
            let batch = Job::new(&study, &options, &Quiet(monitor))
                .run_or_keep(elsewhere.as_deref(), |_, error, _| error)?;
            loaded = Some((index, study));
            (search.tried).insert(index, Evidence::of(&batch.summary, self.options));
        };
        self.tabulate(stage, &search, found)
    }

    fn tabulate(
        &self,
        stage: &Path,
        search: &Search,
        found: Option<usize>,
    ) -> Result<(Answer, Vec<pages::Design>)> {
        let mut answer = Answer::new(&self.steps, &search.tried, found);
        let mut combinations = Vec::from_iter(search.tried.keys().map(|&it| self.combination(it)));
        if self.steps.most {
            combinations.reverse();
        }
        let manifest = SweepManifest::new(vec![answer.key.clone()], combinations);
        // Of the batches' own warnings, only those of the one that is quoted matter.
        let quoted = self.combination(found.unwrap_or(self.steps.count - 1));
        let summary = Stored::open(&stage.join(quoted.folder))?.summary;
        let own = summary.other_warnings().iter().cloned();
        let own = own.filter(|it| Some(it) != summary.few_runs_warning().as_ref());
        answer.warnings.extend(own.chain(summary.hand_flag()));
        let page = |values: &[Vec<String>], designs: &[pages::Design]| {
            let words = [answer.answer.as_str(), &answer.confidence];
            pages::sizing(&answer.key, values, designs, words, &answer.warnings)
        };
        let designs = manifest.tabulate_with(stage, self.options.has_report().then_some(&page))?;
        Ok((answer, designs))
    }

    fn study(&self, index: usize) -> Result<Study> {
        (self.input).build(self.input.draft(&[self.steps.setting(index)])?)
    }

    /// Its folder has the number that a full sweep would give it.
    fn combination(&self, index: usize) -> Combination {
        let values = vec![self.steps.value(index).to_string()];
        let manifest = SweepManifest::new(vec![self.steps.range.key.clone()], Vec::new());
        manifest.combination(values, None, [self.place(index) + 1, self.steps.count])
    }

    fn index_of(&self, folder: &str) -> Option<usize> {
        let number: usize = folder.split('-').next()?.parse().ok()?;
        let place = number.checked_sub(1).filter(|&it| it < self.steps.count)?;
        Some(self.place(place)).filter(|&index| self.combination(index).folder == folder)
    }

    /// Turns an index into a place in rising order, and back.
    fn place(&self, index: usize) -> usize {
        match self.steps.most {
            true => self.steps.count - 1 - index,
            false => index,
        }
    }
}

/// Adding runs to a value is no news here, as it is where a batch is resumed.
struct Quiet<'a>(&'a dyn Monitor);

impl Monitor for Quiet<'_> {
    fn report(&self, progress: Progress) {
        if !matches!(progress, Progress::Resumed(_)) {
            self.0.report(progress);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}
