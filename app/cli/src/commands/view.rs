//! `outflow view`

use super::watching;
use crate::terminal;
use outflow_study::{Error, Result};
use outflow_viewer::{Options, Source};

#[derive(clap::Args)]
#[group(id = "window")]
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
    let source = Source {
        input,
        study: None,
        number: args.shown.number(),
        stored,
        log: if args.quiet { |_| () } else { terminal::note },
    };
    let first = source.load(None)?;
    first.run.note.iter().for_each(|note| terminal::note(note));
    let storey = (args.shown).storey(first.run.model.building(), &first.run.drawing)?;
    let options = Options {
        look: args.shown.look(&first.run.appearances),
        storey,
        orbit: args.shown.camera(&first.run.drawing, storey)?,
        paused: args.paused,
    };
    outflow_viewer::show(source, first, options, args.shown.size.map(Into::into)).map_err(|error| {
        Error::runtime(format!(
            "{error}\n`outflow render SCENARIO --out run.gif` draws a film or a picture without one"
        ))
    })
}
