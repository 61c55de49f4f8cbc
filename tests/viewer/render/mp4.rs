//! Films that ffmpeg encodes.

use super::{picture, two_floors};
use crate::common::Sandbox;
use std::{fs, process::Command};

/// What `render` says, with only the sandbox's `bin` to look for programs in.
fn complaint(sandbox: &Sandbox) -> String {
    sandbox.write("old.mp4", "an earlier film");
    let mut command = sandbox.command();
    command.args(["render", "two.toml", "--time", "3", "--out", "old.mp4"]);
    let output = command.env("PATH", sandbox.path("bin")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(sandbox.read("old.mp4"), "an earlier film");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn without_ffmpeg_the_error_says_what_to_do() {
    let said = complaint(&two_floors());
    assert!(
        said.contains("needs the program ffmpeg") && said.contains(".gif"),
        "{said}"
    );
}

#[test]
#[cfg(unix)]
fn an_ffmpeg_that_fails_is_quoted() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = two_floors();
    sandbox.write(
        "bin/ffmpeg",
        "#!/bin/sh\necho Unknown encoder >&2\nexit 8\n",
    );
    fs::set_permissions(
        sandbox.path("bin/ffmpeg"),
        fs::Permissions::from_mode(0o755),
    )
    .unwrap();
    let said = complaint(&sandbox);
    assert!(
        said.contains("ffmpeg could not encode") && said.contains("Unknown encoder"),
        "{said}"
    );
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_film_of_any_size_and_name_plays_to_the_picture_of_its_last_moment() {
    let sandbox = two_floors();
    let name = if cfg!(windows) {
        "-a%d.MP4"
    } else {
        "-y rtp:a%d.MP4"
    };
    let words = "render two.toml --view 3d --time 24 --speed 24 --fps 5 --size 799x499 --out";
    let args = Vec::from_iter(words.split(' ').chain([name]));
    sandbox.outflow(&args).expect(0);
    fs::rename(sandbox.path(name), sandbox.path("film.mp4")).unwrap();
    let output = |words: &str| {
        let (program, words) = words.split_once(' ').unwrap();
        let mut command = Command::new(program);
        command.current_dir(sandbox.path("")).args(words.split(' '));
        command.output().unwrap().stdout
    };
    let entries = "stream=codec_name,width,height,pix_fmt,nb_frames";
    let facts = output(&format!(
        "ffprobe -v error -show_entries {entries} -of csv film.mp4"
    ));
    // A second of film, and the last frame for two more.
    assert_eq!(
        String::from_utf8_lossy(&facts).trim(),
        "stream,h264,800,500,yuv420p,15"
    );
    let bytes = fs::read(sandbox.path("film.mp4")).unwrap();
    let place = |tag: &[u8]| bytes.windows(4).position(|it| it == tag).unwrap();
    assert!(
        place(b"moov") < place(b"mdat"),
        "it cannot play while it loads"
    );

    let frames = output("ffmpeg -v error -i film.mp4 -f rawvideo -pix_fmt rgb24 -");
    let frames = Vec::from_iter(frames.chunks(800 * 500 * 3));
    let still = picture(&sandbox, "two.toml --view 3d --time 24");
    let unlike = |frame: &[u8]| {
        let pairs = frame.iter().zip(still.pixels.as_flattened());
        let in_view = pairs.enumerate().filter(|(index, _)| index / 3 % 800 < 600);
        in_view.filter(|(_, (a, b))| a.abs_diff(**b) > 100).count()
    };
    let [first, last] = [frames[0], frames[14]].map(unlike);
    assert!(2 * last < first, "{first} {last}");
}
