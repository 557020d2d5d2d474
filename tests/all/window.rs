//! The window, on an X server of each test's own, with keys from xdotool.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use pawprint_corpus::has_tool;
use tempfile::TempDir;

use crate::fixtures::castle;

const PAWPRINT: &str = env!("CARGO_BIN_EXE_pawprint");

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Asked and not killed, so that the X server removes its socket.
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
        let _ = self.0.wait();
    }
}

struct Desktop {
    pawprint: Option<Running>,
    _server: Running,
    display: String,
    home: TempDir,
}

impl Desktop {
    fn new(size: &str) -> Option<Self> {
        if !["Xvfb", "xdotool", "setxkbmap"].into_iter().all(has_tool) {
            return None;
        }
        let screen = format!("{size}x24");
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", &screen])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Running)
            .unwrap();
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim().parse::<u32>().expect("Xvfb did not start"));
        let home = TempDir::new().unwrap();
        // An ALSA with no devices, whatever this computer has.
        std::fs::write(home.path().join("alsa.conf"), "").unwrap();
        Some(Self { pawprint: None, _server: server, display, home })
    }

    fn tool(&self, name: &str, args: &[&str]) -> String {
        let output = Command::new(name).args(args).env("DISPLAY", &self.display).output().unwrap();
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    fn keys(&self, keys: &str) {
        self.tool("xdotool", &["key"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>());
    }

    /// Starts pawprint and returns its window's size.
    fn play(&mut self, args: &[&str]) -> String {
        self.pawprint = None;
        let geometry = ["search", "--onlyvisible", "--name", "pawprint", "getwindowgeometry"];
        wait_for("the last window to close", || self.tool("xdotool", &geometry), str::is_empty);
        let child = Command::new(PAWPRINT)
            .args(args)
            .env("DISPLAY", &self.display)
            .env("PAWPRINT_DATA", self.home.path().join("data"))
            .env("ALSA_CONFIG_PATH", self.home.path().join("alsa.conf"))
            .env("XMODIFIERS", "@im=not-running")
            .stderr(std::fs::File::create(self.home.path().join("stderr")).unwrap())
            .spawn();
        self.pawprint = Some(Running(child.unwrap()));
        let found = wait_for("a window", || self.tool("xdotool", &geometry), |it| !it.is_empty());
        found.split_whitespace().last().unwrap().to_owned()
    }

    /// Reads the screen from quick saves until it shows `text`.
    fn wait_for_text(&self, text: &str) {
        let screen = || {
            self.keys("F5");
            let Some(save) = find_file(self.home.path(), "save-quick.szx") else {
                return String::new();
            };
            let mut run = Command::new(PAWPRINT);
            run.arg("run").arg(save).args(["--frames", "1", "--screen-text"]);
            let output = run.env("PAWPRINT_DATA", self.home.path().join("data")).output().unwrap();
            String::from_utf8_lossy(&output.stdout).into_owned()
        };
        wait_for(text, screen, |screen| screen.contains(text));
    }

    fn start_128_basic(&mut self) {
        self.play(&["--no-game"]);
        self.wait_for_text("Tape Loader");
        self.keys("Down Return");
        self.wait_for_text(&format!("{}128 BASIC", "\n".repeat(20)));
    }
}

fn wait_for(what: &str, look: impl Fn() -> String, is_it: impl Fn(&str) -> bool) -> String {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        let seen = look();
        if is_it(&seen) {
            return seen;
        }
        assert!(Instant::now() < deadline, "waited in vain for {what}; last saw:\n{seen}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

fn find_file(folder: &Path, name: &str) -> Option<PathBuf> {
    std::fs::read_dir(folder)
        .ok()?
        .flatten()
        .map(|entry| entry.path())
        .find_map(|path| if path.ends_with(name) { Some(path) } else { find_file(&path, name) })
}

#[test]
fn fast_typing_arrives_whole_in_every_layout() {
    const SENTENCE: &str = r#"SAY "HELLO", GO N."#;
    // The keys at an American Q, Y and semicolon prove that the layout is in force.
    let cases = [
        ("us", "24 29 47", "qy;"),
        ("fr", "24 29 47 dead_circumflex e", "ayme"),
        ("es", "24 29 47 dead_acute o dead_circumflex space", "qyno↑"),
        ("de", "24 29 47 ssharp", "qzoss"),
    ];
    let check = |(layout, keys, typed): (&str, &str, &str)| {
        let Some(mut desktop) = Desktop::new("800x600") else { return };
        desktop.tool("setxkbmap", &[layout]);
        desktop.start_128_basic();
        desktop.tool("xdotool", &["type", "--delay", "1", &format!("{SENTENCE}x")]);
        desktop.keys(&format!("BackSpace {keys}"));
        desktop.wait_for_text(&format!("{SENTENCE}{typed}"));
    };
    std::thread::scope(|scope| drop(cases.map(|case| scope.spawn(move || check(case)))));
}

#[test]
fn a_dead_keys_letter_reaches_a_game_which_recalls_it_and_resumes() {
    let Some(mut desktop) = Desktop::new("800x600") else { return };
    let (game, log) = (castle(), desktop.home.path().join("log"));
    let args = [game.to_str().unwrap(), "--instant", "--transcript", log.to_str().unwrap()];
    let transcript = || std::fs::read_to_string(&log).unwrap_or_default().to_lowercase();
    desktop.tool("setxkbmap", &["es"]);
    desktop.play(&args);
    // The vocabulary has no accents, so the game wants a plain O.
    desktop.keys("c a m i dead_acute o n Return");
    wait_for("the command", transcript, |text| text.contains("> camion\n"));
    let autosave = || format!("{:?}", find_file(desktop.home.path(), "save-autosave.szx"));
    wait_for("an autosave", autosave, |found| found != "None");
    desktop.keys("Up x Return");
    wait_for("the recalled command", transcript, |text| text.contains("> camionx\n"));

    desktop.play(&[args[0], "--resume"]);
    desktop.wait_for_text("CAMION");
}

#[test]
fn the_raw_keyboard_has_both_shifts() {
    let Some(mut desktop) = Desktop::new("800x600") else { return };
    desktop.start_128_basic();
    // By key code: left Shift with A, then right Shift with P.
    desktop.keys("F2 50+38");
    desktop.wait_for_text("A\n");
    desktop.keys("62+33");
    desktop.wait_for_text("A\"");
}

#[test]
fn the_window_suits_the_screen_unless_told_a_scale() {
    let cases: [(&str, &[&str], &str); 3] = [
        ("1366x768", &[], "640x480"),
        ("3840x2160", &[], "2240x1680"),
        ("1366x768", &["play", "--scale", "3"], "960x720"),
    ];
    for (screen, args, expected) in cases {
        let Some(mut desktop) = Desktop::new(screen) else { return };
        assert_eq!(desktop.play(args), expected, "{screen} {args:?}");
    }
}

#[test]
fn with_no_sound_device_there_is_one_warning_and_beep_returns() {
    let Some(mut desktop) = Desktop::new("800x600") else { return };
    desktop.start_128_basic();
    desktop.tool("xdotool", &["type", "beep .2,0\n"]);
    desktop.wait_for_text("0 OK");
    let stderr = std::fs::read_to_string(desktop.home.path().join("stderr")).unwrap();
    assert!(stderr.lines().count() == 1 && stderr.contains("playing silently"), "{stderr}");
}

#[test]
fn with_no_display_the_message_says_what_to_use() {
    let home = TempDir::new().unwrap();
    let mut command = Command::new(PAWPRINT);
    let output = command.env_remove("DISPLAY").env("PAWPRINT_DATA", home.path()).output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2));
    assert!(stderr.contains("cannot open a window") && stderr.contains("pawprint run"), "{stderr}");
    assert_eq!(stderr.lines().count(), 1, "{stderr}");
}
