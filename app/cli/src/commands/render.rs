//! `outflow render`

use super::watching::{self, within};
use crate::terminal::{self, print_lines};
use outflow_building::Building;
use outflow_draw::{Film, Format, Picture, plan::Drawing, record::Run};
use outflow_engine::Appearance;
use outflow_scenario::Draft;
use outflow_study::{Error, Result, Study, folder::write_file};
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(id = "render")]
pub(crate) struct Args {
    /// The file to write: .png, .svg, .gif, or .mp4 where ffmpeg is installed
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    out: PathBuf,
    /// Seconds from the start: the moment to draw [default: 0], or where a film ends
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = within(0.0..=86_400.0))]
    time: Option<f64>,
    /// A film's simulated seconds a second [default: enough for it to last 15 s]
    #[arg(long, value_name = "N", value_parser = within(0.01..=86_400.0))]
    speed: Option<f64>,
    /// A film's frames a second [default: 10 for a GIF, 25 for an MP4]
    #[arg(long, value_name = "N", value_parser = within(1.0..=50.0))]
    fps: Option<f64>,
    #[command(flatten)]
    shown: watching::Args,
    /// Print nothing but errors
    #[arg(long)]
    quiet: bool,
}

/// What the name of the file asks for.
#[derive(Clone, Copy)]
enum Kind {
    Still(Format),
    Gif,
    Mp4,
}

pub(crate) fn execute(mut args: Args) -> Result {
    let kind = args.kind()?;
    let (input, stored) = args.shown.open()?;
    let draft = input.draft(&[])?;
    let inputs = draft.files.clone();
    let (bytes, what) = match kind {
        Kind::Still(format) if draft.setup.populations.is_empty() => args.map(&draft, format)?,
        _ => {
            let study = input.build(draft)?;
            let run = match stored {
                Some(stored) => stored.shown(&study, &input)?,
                None => study.shown(args.shown.number()),
            };
            run.note.iter().for_each(|note| terminal::note(note));
            args.run(&study, &run, kind)?
        }
    };
    write_file(&args.out, &bytes, &inputs)?;
    print_lines((!args.quiet).then(|| format!("Drew {what} to {}", args.out.display())))
}

impl Args {
    fn kind(&self) -> Result<Kind> {
        let extension = self.out.extension().unwrap_or_default();
        match extension.to_ascii_lowercase().to_str() {
            Some("png") => Ok(Kind::Still(Format::Png)),
            Some("svg") => Ok(Kind::Still(Format::Svg)),
            Some("gif") => Ok(Kind::Gif),
            Some("mp4") => Ok(Kind::Mp4),
            _ => Err(Error::input(format!(
                "{}: the name must end in .png, .svg, .gif or .mp4",
                self.out.display()
            ))),
        }
    }

    fn picture(
        &self,
        looks: &[Appearance],
        (building, drawing): (&Building, &Drawing),
        kind: Kind,
    ) -> Result<Picture> {
        let usual = match kind {
            Kind::Still(_) => [1600, 900],
            Kind::Gif => [960, 540],
            Kind::Mp4 => [1280, 720],
        };
        let storey = self.shown.storey(building, drawing)?;
        Ok(Picture {
            size: self.shown.size.unwrap_or(usual).into(),
            look: self.shown.look(looks),
            camera: self.shown.camera(drawing, storey)?,
            storey,
        })
    }

    fn map(&self, draft: &Draft, format: Format) -> Result<(Vec<u8>, String)> {
        let building = draft.building()?;
        let drawing = Drawing::new(&building);
        let kind = Kind::Still(format);
        let picture = self.picture(&draft.appearances, (&building, &drawing), kind)?;
        let bytes = picture.map((&building, &drawing, &draft.setup), format);
        Ok((bytes.map_err(Error::runtime)?, "the map".into()))
    }

    fn run(&self, study: &Study, run: &Run, kind: Kind) -> Result<(Vec<u8>, String)> {
        let picture = self.picture(&run.appearances, (run.model.building(), &run.drawing), kind)?;
        let film = |usual| Film {
            fps: self.fps.unwrap_or(usual),
            speed: self.speed,
            until: self.time,
        };
        let (drawn, when) = match kind {
            Kind::Still(format) => (picture.still(run, self.time.unwrap_or(0.0), format), "at"),
            Kind::Gif => (picture.film(run, film(10.0)), "up to"),
            Kind::Mp4 => (picture.video(run, film(25.0)), "up to"),
        };
        let (bytes, time) = drawn.map_err(|error| study.explain(error))?;
        let is_early = self.time.is_some_and(|asked| time < asked - 1e-6);
        let why = if is_early { ", its end," } else { "" };
        Ok((bytes, format!("the run {when} {time} s{why}")))
    }
}
