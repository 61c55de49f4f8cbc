//! `outflow render`

use super::watching;
use crate::terminal::{self, print_lines};
use outflow_draw::{Film, Format, Picture, plan::Drawing, record::Run};
use outflow_scenario::Appearance;
use outflow_scenario::Draft;
use outflow_study::{Error, Result, Study, folder::write_file};
use std::{ops::RangeInclusive, path::PathBuf};

#[derive(clap::Args)]
#[group(id = "render")]
pub(crate) struct Args {
    /// The file to write: .png, .svg or .gif
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Seconds from the start: the moment to draw [default: 0], or where a GIF ends
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = within(0.0..=86_400.0))]
    time: Option<f64>,
    /// A GIF's simulated seconds a second [default: enough for a film of 15 s]
    #[arg(long, value_name = "N", value_parser = within(0.01..=86_400.0))]
    speed: Option<f64>,
    /// A GIF's frames a second
    #[arg(long, value_name = "N", default_value = "10", value_parser = within(1.0..=50.0))]
    fps: f64,
    #[command(flatten)]
    shown: watching::Args,
    /// Print nothing but errors
    #[arg(long)]
    quiet: bool,
}

fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
    }
}

pub(crate) fn execute(mut args: Args) -> Result {
    let format = args.format()?;
    let (input, stored) = args.shown.open()?;
    let draft = input.draft(&[])?;
    let inputs = draft.files.clone();
    let (bytes, what) = match format {
        Some(format) if draft.setup.populations.is_empty() => args.map(&draft, format)?,
        _ => {
            let study = input.build(draft)?;
            let run = match stored {
                Some(stored) => stored.shown(&study, &input)?,
                None => study.shown(args.shown.number()),
            };
            run.note.iter().for_each(|note| terminal::note(note));
            args.run(&study, &run, format)?
        }
    };
    write_file(&args.out, &bytes, &inputs)?;
    print_lines((!args.quiet).then(|| format!("Drew {what} to {}", args.out.display())))
}

impl Args {
    /// The kind of still picture that the file's name asks for; none for a film.
    fn format(&self) -> Result<Option<Format>> {
        let extension = self.out.extension().unwrap_or_default();
        match extension.to_ascii_lowercase().to_str() {
            Some("png") => Ok(Some(Format::Png)),
            Some("svg") => Ok(Some(Format::Svg)),
            Some("gif") => Ok(None),
            _ => Err(Error::input(format!(
                "{}: the name must end in .png, .svg or .gif",
                self.out.display()
            ))),
        }
    }

    fn picture(
        &self,
        looks: &[Appearance],
        storey: Option<usize>,
        format: Option<Format>,
    ) -> Picture {
        let usual = format.map_or([960, 540], |_| [1600, 900]);
        Picture {
            size: self.shown.size.unwrap_or(usual).into(),
            look: self.shown.look(looks),
            storey,
        }
    }

    fn map(&self, draft: &Draft, format: Format) -> Result<(Vec<u8>, String)> {
        let building = draft.building()?;
        let drawing = Drawing::new(&building);
        let picture = self.picture(
            &draft.appearances,
            self.shown.storey(&building, &drawing)?,
            Some(format),
        );
        let bytes = picture.map(&building, &drawing, format);
        Ok((bytes.map_err(Error::runtime)?, "the map".into()))
    }

    fn run(&self, study: &Study, run: &Run, format: Option<Format>) -> Result<(Vec<u8>, String)> {
        let storey = self.shown.storey(run.model.building(), &run.drawing)?;
        let picture = self.picture(&run.appearances, storey, format);
        let film = Film {
            fps: self.fps,
            speed: self.speed,
            until: self.time,
        };
        let drawn = match format {
            Some(format) => picture.still(run, self.time.unwrap_or(0.0), format),
            None => picture.film(run, film),
        };
        let (bytes, time) = drawn.map_err(|error| study.explain(error))?;
        let when = if format.is_some() { "at" } else { "up to" };
        let is_early = self.time.is_some_and(|asked| time < asked - 1e-6);
        let why = if is_early { ", its end," } else { "" };
        Ok((bytes, format!("the run {when} {time} s{why}")))
    }
}
