//! An MP4 film, which the program ffmpeg encodes.

use glam::UVec2;
use std::{
    fs::{self, File},
    io::{self, Write},
    process::{Child, Command, Stdio},
};
use tempfile::TempDir;

const FILM: &str = "film.mp4";
const LOG: &str = "ffmpeg.log";
/// What browsers and PowerPoint play: H.264 with even sides and halved colour, its index first.
/// The number of threads is fixed because it changes the bytes.
const ENCODING: &str = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white,\
    scale=out_color_matrix=bt709,format=yuv420p -colorspace bt709 -color_primaries bt709 \
    -color_trc iec61966-2-1 -c:v libx264 -preset fast -crf 18 -threads 2 -movflags +faststart";
/// The last lines of ffmpeg's complaint that are passed on.
const MOST_LINES: usize = 4;

/// It is written in a folder of its own, so ffmpeg sees neither the user's file nor its name.
pub(crate) struct Video {
    ffmpeg: Child,
    folder: TempDir,
}

impl Video {
    pub fn new(size: UVec2, fps: f64) -> io::Result<Self> {
        let folder = tempfile::tempdir()?;
        let ffmpeg = Command::new("ffmpeg")
            .args("-nostdin -v error -f rawvideo -pixel_format rgba".split(' '))
            .args(["-video_size", &format!("{}x{}", size.x, size.y)])
            .args(["-framerate", &fps.to_string(), "-i", "pipe:"])
            .args(ENCODING.split(' '))
            .arg(std::path::absolute(folder.path().join(FILM))?)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(File::create(folder.path().join(LOG))?)
            .spawn();
        let ffmpeg = ffmpeg.map_err(|error| {
            io::Error::other(format!(
                "an MP4 needs the program ffmpeg, which could not be started: {error}; \
                 install it and put it on the PATH, or write a .gif"
            ))
        })?;
        Ok(Self { ffmpeg, folder })
    }

    pub fn push(&mut self, rgba: &[u8]) -> io::Result<()> {
        let input = self
            .ffmpeg
            .stdin
            .as_mut()
            .ok_or(io::ErrorKind::BrokenPipe)?;
        // It has ended if it takes no more, and has said why.
        (input.write_all(rgba)).or_else(|error| self.wait().and(Err(failure(error))))
    }

    pub fn finish(mut self) -> io::Result<Vec<u8>> {
        self.wait()?;
        fs::read(self.folder.path().join(FILM)).map_err(failure)
    }

    fn wait(&mut self) -> io::Result<()> {
        let status = self.ffmpeg.wait()?;
        if status.success() {
            return Ok(());
        }
        let log = fs::read(self.folder.path().join(LOG))?;
        let log = String::from_utf8_lossy(&log);
        let lines = Vec::from_iter(log.lines());
        let said = lines[lines.len().saturating_sub(MOST_LINES)..].join("\n");
        Err(failure(format!("{status}\n{said}").trim_end()))
    }
}

fn failure(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("ffmpeg could not encode the film: {cause}"))
}

impl Drop for Video {
    fn drop(&mut self) {
        // Both do nothing once it has ended.
        let _ = self.ffmpeg.kill();
        let _ = self.ffmpeg.wait();
    }
}
