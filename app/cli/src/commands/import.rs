//! `outflow import`: a floor plan in, and a map and its picture out.

use crate::{arguments::PluginArgs, terminal};
use indicatif::{ProgressBar, ProgressStyle};
use outflow_import::{Code, Import, Options, Role, Unit};
use outflow_scenario::Draft;
use outflow_study::{
    Error, Input, Plugins, Result,
    folder::{make_room, write_file},
};
use std::{
    cell::Cell,
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

const SILENCE: Duration = Duration::from_secs(3);
const LAYERS: &str = "Layers (also blocks, GeoJSON types, and IFC classes, names and GlobalIds; any case, `*` for any letters)";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// An IFC, WKT, DXF, GeoJSON, JuPedSim XML, FDS .smv or IR-SIM YAML file; a folder of floors; or a file for each floor,
    /// from the lowest up
    #[arg(value_name = "PLAN", required = true)]
    plans: Vec<PathBuf>,
    /// The map to write; its picture goes beside it, ending in .import.svg
    #[arg(long, value_name = "FILE", required_unless_present = "list_layers")]
    out: Option<PathBuf>,
    /// Write a scenario with so many people
    #[arg(long, value_name = "N")]
    people: Option<usize>,
    /// Write a scenario whose rooms are filled by their use, with the loads of `ibc` or `adb`
    #[arg(long, value_name = "PRESET", conflicts_with = "people")]
    load: Option<Code>,
    /// Make obstacles of the furniture
    #[arg(long)]
    furniture: bool,
    /// Take the stairs as the exits, for the drawing of an upper floor
    #[arg(long)]
    stair_exits: bool,
    /// Replace the map and its picture if they exist
    #[arg(long)]
    overwrite: bool,
    /// Add an exit, in the map's metres; may repeat
    #[arg(long, value_name = "X1,Y1,X2,Y2", value_parser = line, allow_hyphen_values = true)]
    exit: Vec<[f64; 4]>,
    /// The plan's unit: m, cm, mm, in, ft, us-ft, deg, or the metres in one unit
    #[arg(long, alias = "units")]
    unit: Option<Unit>,
    /// The widest gap in the outer wall that is an opening, and not open ground
    #[arg(long, value_name = "METRES", default_value_t = Options::default().widest_opening)]
    widest_opening: f64,
    /// From floor to floor, where the plan gives no heights
    #[arg(long, value_name = "METRES", default_value_t = Options::default().storey_height)]
    storey_height: f64,
    /// Show each layer's role and what it holds, and write nothing
    #[arg(long, help_heading = LAYERS)]
    list_layers: bool,
    #[command(flatten)]
    plugins: PluginArgs,
    #[command(flatten, next_help_heading = LAYERS)]
    layers: Layers,
}

#[derive(clap::Args)]
struct Layers {
    /// Lines and hatches that nobody passes
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    walls: Vec<String>,
    /// Outlines of where people can be
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    walkable: Vec<String>,
    /// Outlines and furniture to take out of the floor
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    obstacles: Vec<String>,
    /// Doors, which open walls
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    doors: Vec<String>,
    /// Windows, which close gaps in walls
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    windows: Vec<String>,
    /// Lines, areas and doors that people leave by
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    exits: Vec<String>,
    /// Footprints of stairs
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    stairs: Vec<String>,
    /// Areas that people start in
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    starts: Vec<String>,
    /// What to leave out
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    ignore: Vec<String>,
}

fn line(text: &str) -> Result<[f64; 4], &'static str> {
    let numbers: Option<Vec<_>> = text
        .split(',')
        .map(|number| number.trim().parse().ok())
        .collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or("give four numbers, such as 0,4,0,5.2")
}

impl Args {
    fn options(&self) -> Options {
        let layers = &self.layers;
        let roles = [
            (Role::Ignored, &layers.ignore),
            (Role::Wall, &layers.walls),
            (Role::Walkable, &layers.walkable),
            (Role::Obstacle, &layers.obstacles),
            (Role::Door, &layers.doors),
            (Role::Window, &layers.windows),
            (Role::Exit, &layers.exits),
            (Role::Stair, &layers.stairs),
            (Role::Start, &layers.starts),
        ];
        let mut options = Options::default();
        for (role, names) in roles {
            options
                .roles
                .extend(names.iter().map(|name| (role, name.clone())));
        }
        options.exits.clone_from(&self.exit);
        (options.unit, options.people) = (self.unit, self.people);
        (options.widest_opening, options.storey_height) = (self.widest_opening, self.storey_height);
        (options.load, options.furniture) = (self.load, self.furniture);
        options.stair_exits = self.stair_exits;
        options
    }

    /// `inputs` are the files that were read.
    fn may_write(&self, path: &Path, inputs: &[PathBuf]) -> Result {
        make_room(path, inputs)?;
        let cause = if path.is_dir() {
            "is a folder: --out names a file, such as map.toml"
        } else if !self.overwrite && holds_anything(path) {
            "exists, and may hold your edits: choose another --out, or give --overwrite"
        } else {
            return Ok(());
        };
        Err(Error::Input(format!("{} {cause}", path.display())))
    }

    /// An IR-SIM world is a whole scenario already.
    fn import_world(&self, world: &Path, out: &Path) -> Result {
        if self.options().has_people() || !self.exit.is_empty() || self.unit.is_some() {
            return Err(Error::input(
                "--people, --load, --exit and --unit are not for an IR-SIM world",
            ));
        } else if outflow_import::is_world(out) {
            return Err(Error::input(
                "a scenario is TOML: give an --out such as world.toml",
            ));
        }
        let input = Input {
            path: Some(world.into()),
            plugins: self.plugins.load()?,
            ..Input::default()
        };
        let study = input.load()?;
        self.may_write(out, &study.files())?;
        write_file(out, study.scenario.text.as_bytes(), &[])?;
        for warning in &study.scenario.warnings {
            terminal::note(&format!("warning: {warning}"));
        }
        terminal::print(format!(
            "Wrote {0}. Next: `outflow run {0}`.",
            out.display()
        ))
    }
}

fn holds_anything(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0)
}

pub(crate) fn execute(args: Args) -> Result {
    let options = args.options();
    let Some(out) = args.out.as_deref().filter(|_| !args.list_layers) else {
        return terminal::print(
            outflow_import::list_layers(&args.plans, &options).map_err(Error::input)?,
        );
    };
    if let [world] = &args.plans[..]
        && outflow_import::is_world(world)
    {
        return args.import_world(world, out);
    }
    let import = with_progress(&args.plans, &options)?;
    let plugins = Plugins::default();
    let draft = Draft::from_text(&import.text, out, &[], plugins.catalogue())?;
    let (picture, inputs) = (
        out.with_extension("import.svg"),
        [&args.plans[..], &import.files].concat(),
    );
    args.may_write(out, &inputs)?;
    // The user did not name this file, so --overwrite does not speak for it.
    if holds_anything(&picture)
        && !fs::read_to_string(&picture).is_ok_and(|old| Import::is_picture(&old))
    {
        let why =
            "outflow did not write it, and would replace it; move it away, or choose another --out";
        return Err(Error::in_file(&picture, why));
    }
    write_file(&picture, import.picture.as_bytes(), &inputs)?;
    write_file(out, import.text.as_bytes(), &inputs)?;
    terminal::print(report(&import, out, &picture, options.has_people()))?;
    if import.has_exit && options.has_people() {
        // The file is there to be edited if its people do not fit.
        draft.build(plugins.catalogue())?;
        if let Some(floor) = import.cut_off_floors.first() {
            return Err(Error::input(format!(
                "floor \"{floor}\" has no way out, and no way down or up to a floor that has one, so nobody would start on it: give it a [[stair]] or an [[exit]] in {}",
                out.display()
            )));
        }
    }
    Ok(())
}

/// Shows a bar on a terminal. Elsewhere, an import that takes long says what it is doing.
fn with_progress(plans: &[PathBuf], options: &Options) -> Result<Import> {
    let (bar, said) = (ProgressBar::new(0), Cell::new(Instant::now()));
    bar.set_style(
        ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%")
            .unwrap_or_else(|_| bar.style()),
    );
    let import = outflow_import::import(plans, options, &|stage, done, steps| {
        bar.set_message(stage);
        bar.set_length(steps as u64);
        bar.set_position(done as u64);
        if bar.is_hidden() && said.get().elapsed() > SILENCE {
            said.set(Instant::now());
            terminal::note(&format!("{stage}: {}%", 100 * done / steps.max(1)));
        }
    });
    bar.finish_and_clear();
    import.map_err(Error::input)
}

fn report(import: &Import, out: &Path, picture: &Path, has_people: bool) -> String {
    let notes: String = import
        .notes
        .iter()
        .map(|note| format!("{note}\n"))
        .collect();
    let (out, picture) = (out.display(), picture.display());
    let next = match (import.has_exit, has_people) {
        (false, _) => format!("add an exit with `outflow edit {out}`"),
        (true, false) => "add a [[population]], or import with --people or --load".to_owned(),
        (true, true) => format!("`outflow run {out}`"),
    };
    format!(
        "{notes}Wrote {out}: {}.\nLook at {picture}, then {next}.",
        import.summary
    )
}
