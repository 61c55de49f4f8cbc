//! `outflow view`

use super::watching;
use crate::terminal;
use outflow_draw::record::{Playback, Run};
use outflow_engine::GateChange;
use outflow_scenario::Draft;
use outflow_study::{At, Error, Input, Result, folder::StoredRun};
use outflow_viewer::{Loaded, Options, Source};
use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};
use toml::Value;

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

pub(crate) fn execute(mut args: Args) -> Result {
    let (input, stored) = args.shown.open()?;
    let source = Arc::new(Shown {
        args,
        input,
        stored,
    });
    let (args, first) = (&source.args, source.start(None)?);
    let options = Options {
        size: args.shown.size.unwrap_or([1280, 800]).into(),
        look: args.shown.look(&first.run.appearances),
        storey: (args.shown).storey(first.run.model.building(), &first.run.drawing)?,
        paused: args.paused,
    };
    outflow_viewer::show(source, first, options).map_err(|error| {
        Error::runtime(format!(
            "{error}\n`outflow render SCENARIO --out run.gif` draws a film or a picture without one"
        ))
    })
}

struct Shown {
    args: Args,
    input: Input,
    stored: Option<StoredRun>,
}

impl Shown {
    fn start(&self, seed: Option<u64>) -> Result<Loaded> {
        let mut input = self.input.clone();
        input.seed = seed.or(input.seed);
        let scenario = input.load()?.scenario;
        let run = self.args.shown.run(&scenario);
        Ok(Loaded {
            playback: Playback::new(&run).map_err(|problem| scenario.locate(&problem))?,
            recorded: (self.stored.as_ref())
                .filter(|it| it.seed == run.seed && input.overrides.is_empty())
                .map(|it| it.egress_time),
            text: scenario.text,
            run,
        })
    }

    /// Writes a new file beside the scenario, or here for a result folder. None is ever replaced.
    fn write_beside(&self, text: &str) -> Result<PathBuf> {
        let scenario = self.input.path();
        let folder = scenario.parent().filter(|_| self.stored.is_none());
        let stem = scenario.file_stem().unwrap_or_default().to_string_lossy();
        let mut count = 0;
        loop {
            count += 1;
            let path =
                (folder.unwrap_or(Path::new(""))).join(format!("{stem}-events-{count}.toml"));
            match File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
                Ok(()) => return Ok(path),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error).at(&path),
            }
        }
    }

    fn with_events(&self, text: &str, run: &Run, events: &[GateChange]) -> Result<String> {
        let seed = [format!("simulation.seed={}", run.seed)];
        let catalogue = self.input.plugins.catalogue();
        let mut text = Draft::from_text(text, Path::new(&run.name), &seed, catalogue)?.text;
        for event in events {
            let verb = if event.open { "open" } else { "close" };
            let name = Value::from(run.drawing.gates[event.gate].name.as_str());
            text += &format!("\n[[event]]\ntime = {}\n{verb} = {name}\n", event.time);
        }
        Ok(text)
    }
}

impl Source for Shown {
    fn load(&self, seed: Option<u64>) -> Result<Loaded, String> {
        self.start(seed).map_err(|error| error.to_string())
    }

    fn files(&self) -> Vec<PathBuf> {
        self.input.files()
    }

    fn save(&self, text: &str, run: &Run, events: &[GateChange]) -> Result<String, String> {
        let text = self
            .with_events(text, run, events)
            .map_err(|error| error.to_string())?;
        let path = self
            .write_beside(&text)
            .map_err(|error| error.to_string())?;
        Ok(format!("Saved {}", path.display()))
    }

    fn log(&self, line: &str) {
        if !self.args.quiet {
            terminal::note(line);
        }
    }
}
