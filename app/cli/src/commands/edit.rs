//! `outflow edit`

use super::watching;
use crate::{arguments::PluginArgs, summary, terminal};
use outflow_editor::{Document, Recovery};
use outflow_study::{Error, Result};
use outflow_viewer::Editing;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(id = "edit")]
pub(crate) struct Args {
    /// A scenario, a name from `outflow example`, or a plan that `import` reads [default: nothing]
    file: Option<PathBuf>,
    /// Width and height in pixels, such as 1280x720
    #[arg(long, value_name = "WxH", value_parser = watching::size)]
    size: Option<[u32; 2]>,
    #[command(flatten)]
    plugins: PluginArgs,
    /// Print nothing but errors
    #[arg(long)]
    quiet: bool,
}

pub(crate) fn execute(mut args: Args) -> Result {
    let plugins = args.plugins.load()?;
    let is_new = |path: &mut PathBuf| {
        let is_toml = (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        is_toml && matches!(path.try_exists(), Ok(false))
    };
    let new_file = args.file.take_if(is_new);
    let document = match (&args.file, &new_file) {
        (Some(file), _) => Document::open(file, &plugins),
        (None, Some(file)) => Document::untitled(file, Document::BLANK),
        (None, None) => Ok(Document::new()),
    };
    let editing = Editing {
        document: document.map_err(Error::input)?,
        new_file,
        plugins,
        recovery: Recovery::default_folder(),
        log: if args.quiet { |_| () } else { terminal::note },
        summarise: summary::batch_lines,
    };
    outflow_viewer::edit(editing, args.size.map(Into::into)).map_err(|error| {
        Error::runtime(format!(
            "{error}\nA scenario is a text file, which any editor can change and `outflow check` checks"
        ))
    })
}
