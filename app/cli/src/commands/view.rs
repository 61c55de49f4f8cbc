//! `outflow view`

use super::watching;
use crate::{batch::terminal, failure::Failure};
use outflow_draw::record::{Run, Take};
use outflow_engine::GateChange;
use outflow_scenario::Draft;
use outflow_viewer::{Loaded, Options, Source};
use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};
use toml::{Table, Value};

#[derive(clap::Args)]
#[group(id = "view")]
pub(crate) struct Args {
    #[command(flatten)]
    shown: watching::Args,
    /// Wait at the start
    #[arg(long)]
    paused: bool,
    /// Print nothing but errors
    #[arg(long)]
    quiet: bool,
}

pub(crate) fn execute(mut args: Args) -> Result<(), Failure> {
    args.shown.open_results()?;
    let first = args.start(None)?;
    let options = Options {
        size: args.shown.size.unwrap_or([1280, 800]).into(),
        look: args.shown.look(first.run.model.setup()),
        level: (args.shown).level(first.run.model.building(), &first.run.drawing)?,
        paused: args.paused,
    };
    outflow_viewer::show(Arc::new(args), first, options).map_err(|error| {
        Failure::runtime(format!(
            "{error}\n`outflow render SCENARIO --out run.gif` draws a film or a picture without one"
        ))
    })
}

impl Args {
    fn start(&self, seed: Option<u64>) -> Result<Loaded, Failure> {
        let mut input = self.shown.input.clone();
        input.seed = seed.or(input.seed);
        let scenario = input.load()?;
        let run = self.shown.run(&scenario);
        Ok(Loaded {
            take: Take::new(&run).map_err(|problem| scenario.locate(&problem))?,
            recorded: self.shown.recorded(&run),
            text: scenario.text,
            run,
        })
    }

    /// Writes a new file beside the scenario, or here for a result folder. None is ever replaced.
    fn write_beside(&self, text: &str) -> Result<PathBuf, Failure> {
        let scenario = self.shown.input.scenario.as_deref();
        let scenario = scenario.unwrap_or(Path::new(outflow_maps::DEFAULT.name));
        let folder = scenario.parent().filter(|_| !self.shown.is_replay());
        let stem = scenario.file_stem().unwrap_or_default().to_string_lossy();
        let mut count = 0;
        loop {
            count += 1;
            let path =
                (folder.unwrap_or(Path::new(""))).join(format!("{stem}-events-{count}.toml"));
            match File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
                Ok(()) => return Ok(path),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(Failure::io(&path, &error)),
            }
        }
    }

    fn with_events(&self, text: &str, run: &Run, events: &[GateChange]) -> Result<String, Failure> {
        let seed = [format!("simulation.seed={}", run.seed)];
        let catalogue = self.shown.input.catalogue()?;
        let mut text = Draft::from_text(text, Path::new(&run.name), &seed, &catalogue)?.text;
        for event in events {
            let verb = if event.open { "open" } else { "close" };
            let name = Value::from(run.drawing.gates[event.gate].name.as_str());
            text += &format!("\n[[event]]\ntime = {}\n{verb} = {name}\n", event.time);
        }
        Ok(text)
    }
}

impl Source for Args {
    fn load(&self, seed: Option<u64>) -> Result<Loaded, String> {
        self.start(seed).map_err(message)
    }

    fn files(&self) -> Vec<PathBuf> {
        let mut files = Vec::from_iter(self.shown.input.scenario.clone());
        // The scenario may name a map, and either may name plans and tables.
        for _ in 0..2 {
            let named: Vec<_> = files.iter().flat_map(|file| named_by(file)).collect();
            files.extend(named);
            files.sort();
            files.dedup();
        }
        files
    }

    fn save(&self, text: &str, run: &Run, events: &[GateChange]) -> Result<String, String> {
        let text = self.with_events(text, run, events).map_err(message)?;
        let path = self.write_beside(&text).map_err(message)?;
        Ok(format!("Saved {}", path.display()))
    }

    fn log(&self, line: &str) {
        if !self.quiet {
            terminal::note(line);
        }
    }
}

fn message(failure: Failure) -> String {
    match failure {
        Failure::Runtime(message) | Failure::Input(message) => message,
        Failure::Incomplete => "someone did not get out".into(),
    }
}

/// The files that a TOML file names by `map` or `file`.
fn named_by(path: &Path) -> Vec<PathBuf> {
    let text = outflow_formats::text::read(path).ok();
    let table = text.and_then(|text| text.parse::<Table>().ok());
    let (mut pending, mut files) = (Vec::from_iter(table.map(Value::Table)), Vec::new());
    while let Some(value) = pending.pop() {
        match value {
            Value::Array(items) => pending.extend(items),
            Value::Table(table) => {
                let names = ["map", "file"].map(|key| table.get(key).and_then(Value::as_str));
                let folder = path.parent().unwrap_or(Path::new(""));
                files.extend(names.into_iter().flatten().map(|name| folder.join(name)));
                pending.extend(table.into_iter().map(|(_, value)| value));
            }
            _ => {}
        }
    }
    files
}
