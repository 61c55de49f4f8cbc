//! A display of a test's own, with the window on it.

use crate::{common::Sandbox, image::Image};
use std::{
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::mpsc::{Receiver, channel},
    time::{Duration, Instant},
};

pub const SIZE: [usize; 2] = [900, 600];
const EDITOR_SIZE: [usize; 2] = [1280, 720];
/// Notes the address that it is given, in the folder that it is started in.
const BROWSER: &str = "echo \"$1\" > opening && mv opening opened\n";
/// Generous, since a busy machine draws in software: only a failure waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Ends with the test, even a failed one.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // Asked to end, Xvfb removes its socket and its shared memory.
        if self.0.try_wait().is_ok_and(|status| status.is_none()) {
            let script = format!("kill {}", self.0.id());
            let _ = Command::new("sh").args(["-c", &script]).status();
            let _ = self.0.wait();
        }
    }
}

pub struct Desktop {
    viewer: Process,
    _server: Process,
    display: String,
    size: [usize; 2],
    framebuffer: PathBuf,
    log: Receiver<String>,
}

impl Desktop {
    pub fn view(sandbox: &Sandbox, args: &[&str]) -> Self {
        Self::open(sandbox, "view", SIZE, args)
    }

    pub fn edit(sandbox: &Sandbox, args: &[&str]) -> Self {
        Self::open(sandbox, "edit", EDITOR_SIZE, args)
    }

    fn open(sandbox: &Sandbox, command: &str, pixels: [usize; 2], args: &[&str]) -> Self {
        let size = format!("{}x{}", pixels[0], pixels[1]);
        let mut server = Command::new("Xvfb");
        (server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-nocursor",
            "-noreset",
        ]))
        .args(["-screen", "0", &format!("{size}x24"), "-fbdir"])
        .arg(sandbox.path(""));
        let mut server = Process(server.stdout(Stdio::piped()).spawn().expect("Xvfb"));
        let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines();
        let display = format!(":{}", lines.next().unwrap().unwrap());

        let mut viewer = sandbox.command();
        viewer.args([command, "--size", &size]).args(args);
        sandbox.write("browser.sh", BROWSER);
        viewer.env("BROWSER", "sh browser.sh");
        viewer.env("OUTFLOW_RECOVERY", sandbox.path("recovery"));
        viewer.env("DISPLAY", &display).stderr(Stdio::piped());
        let mut viewer = Process(viewer.spawn().unwrap());
        let (lines, (send, log)) = (BufReader::new(viewer.0.stderr.take().unwrap()), channel());
        std::thread::spawn(move || {
            lines
                .lines()
                .map_while(Result::ok)
                .try_for_each(|it| send.send(it))
        });
        let desktop = Self {
            viewer,
            _server: server,
            display,
            size: pixels,
            framebuffer: sandbox.path("Xvfb_screen0"),
            log,
        };
        let paper = outflow_draw::theme::PAPER;
        desktop.until("the window opens", |screen| !screen.find(paper).is_empty());
        desktop.xdotool("search --name ^outflow$");
        desktop.xdotool("mousemove 2 40");
        desktop
    }

    pub fn xdotool(&self, words: &str) {
        let mut command = Command::new("xdotool");
        command.args(words.split(' ')).env("DISPLAY", &self.display);
        assert!(
            command.output().expect("xdotool").status.success(),
            "{words}"
        );
    }

    /// Clicks, and takes the pointer out of the way.
    pub fn click(&self, [x, y]: [usize; 2]) {
        self.xdotool(&format!("mousemove {x} {y} click 1 mousemove 2 40"));
    }

    pub fn drag(&self, from: [usize; 2], to: [usize; 2]) {
        let [from, to] = [from, to].map(|[x, y]| format!("mousemove {x} {y}"));
        self.xdotool(&format!("{from} mousedown 1 {to} mouseup 1"));
    }

    /// Types a text, and Enter.
    pub fn enter(&self, text: &str) {
        let mut command = Command::new("xdotool");
        command.args(["type", "--delay", "1", text]);
        assert!(
            command
                .env("DISPLAY", &self.display)
                .status()
                .unwrap()
                .success()
        );
        self.xdotool("key Return");
    }

    /// The screen, which Xvfb keeps as an XWD file that ends in its pixels.
    pub fn screen(&self) -> Image {
        let file = fs::read(&self.framebuffer).unwrap();
        let [width, height] = self.size;
        let mut image = Image::rgba(width, &file[file.len() - width * height * 4..]);
        image.pixels.iter_mut().for_each(|pixel| pixel.swap(0, 2));
        image
    }

    #[track_caller]
    pub fn until(&self, what: &str, holds: impl Fn(&Image) -> bool) -> Image {
        let start = Instant::now();
        loop {
            let screen = self.screen();
            if holds(&screen) {
                return screen;
            }
            let log = || self.log.try_iter().collect::<Vec<_>>();
            assert!(start.elapsed() < PATIENCE, "never: {what}; {:?}", log());
            std::thread::sleep(Duration::from_millis(150));
        }
    }

    /// The screen, once it has not changed for half a second.
    #[track_caller]
    pub fn settled(&self) -> Image {
        self.until("the picture stands still", |before| {
            std::thread::sleep(Duration::from_millis(500));
            self.screen() == *before
        })
    }

    /// The rest of the next line that the viewer prints with this start.
    #[track_caller]
    pub fn says(&self, start: &str) -> String {
        let mut others = Vec::new();
        while let Ok(line) = self.log.recv_timeout(PATIENCE) {
            match line.strip_prefix(start) {
                Some(rest) => return rest.to_owned(),
                None => others.push(line),
            }
        }
        panic!("the viewer never said `{start}`, only {others:?}");
    }

    pub fn quit(self) {
        self.xdotool("key q");
        self.closes();
    }

    pub fn closes(mut self) {
        while self.log.recv_timeout(PATIENCE).is_ok() {}
        self.until("the window closes", |it| {
            it.pixels.iter().all(|it| *it == [0; 3])
        });
        assert!(self.viewer.0.wait().unwrap().success());
    }
}
