//! `pawprint run`: any Spectrum program, for a number of frames, without a window.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use pawprint_machine::{Audio, Machine, Signals, Typist, Video};
use pawprint_media::{SnapshotFormat, Tape};
use pawprint_session::{SaveTape, TapeEvent};

use crate::files::Content as Output;
use crate::game::GameOptions;
use crate::store::Disk;
use crate::{files, note};

const SAMPLE_RATE: u32 = 44_100;
/// An hour, which makes 300 MiB of sound.
const MAX_SOUND_FRAMES: u64 = 180_000;
/// A program that ignores the keyboard for less is only printing or drawing.
const IGNORED_FRAMES: u32 = 250;

#[derive(clap::Args, Debug)]
pub struct Run {
    /// A snapshot, tape, disk, screen, zip, source file or BASIC listing, or "demo"
    file: PathBuf,

    /// How long to run after loading; a second is 50 frames
    #[arg(long, value_name = "N")]
    frames: u64,

    /// Text to type, each key when the program is ready for it; \n is ENTER
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    keys: Option<String>,

    /// Write the last frame, border included
    #[arg(long, value_name = "FILE.png", value_parser = |path: &str| ending_in(path, "png"))]
    screenshot: Option<PathBuf>,

    /// Write the machine (.z80, .sna, .szx), its screen (.scr) or what it SAVEd (.tap); may be repeated
    #[arg(long, value_name = "FILE", value_parser = Save::parse)]
    save: Vec<Save>,

    /// Write the sound of the frames run
    #[arg(long, value_name = "FILE.wav", value_parser = |path: &str| ending_in(path, "wav"))]
    wav: Option<PathBuf>,

    /// Print the text that is on the screen at the end
    #[arg(long)]
    screen_text: bool,

    #[command(flatten)]
    game: GameOptions,
}

#[derive(Clone, Debug)]
struct Save {
    path: PathBuf,
    content: Content,
}

#[derive(Clone, Copy, Debug)]
enum Content {
    Snapshot(SnapshotFormat),
    Screen,
    Tape,
}

impl Save {
    fn parse(path: &str) -> Result<Self> {
        let content = match extension(path).as_str() {
            "z80" => Content::Snapshot(SnapshotFormat::Z80),
            "sna" => Content::Snapshot(SnapshotFormat::Sna),
            "szx" => Content::Snapshot(SnapshotFormat::Szx),
            "scr" => Content::Screen,
            "tap" => Content::Tape,
            _ => bail!("the name must end in .z80, .sna, .szx, .scr or .tap"),
        };
        Ok(Self { path: writable(path)?, content })
    }

    fn output(&self) -> Output {
        match self.content {
            Content::Snapshot(_) => Output::LaterSnapshot,
            Content::Screen => Output::Screen,
            Content::Tape => Output::Tape,
        }
    }

    fn bytes(&self, machine: &Machine, saved: &[Vec<u8>]) -> Result<Vec<u8>> {
        Ok(match self.content {
            Content::Snapshot(format) => machine.snapshot().write(format)?,
            Content::Screen => machine.screen().to_vec(),
            Content::Tape => {
                ensure!(!saved.is_empty(), "the program did not SAVE anything in these frames");
                Tape::from_blocks(saved.iter().cloned()).to_tap()
            }
        })
    }
}

fn extension(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn ending_in(path: &str, wanted: &str) -> Result<PathBuf> {
    ensure!(extension(path) == wanted, "the name must end in .{wanted}");
    writable(path)
}

/// Catches a mistyped folder before the run, not after it.
fn writable(path: &str) -> Result<PathBuf> {
    let folder = files::folder_of(Path::new(path));
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    Ok(path.into())
}

/// Shells pass `\n` as two characters. `\\` is a backslash, and any other stands for itself.
fn unescape(keys: &str) -> String {
    let pieces: Vec<String> = keys
        .split(r"\\")
        .map(|piece| piece.replace(r"\r\n", "\n").replace(r"\n", "\n").replace("\r\n", "\n"))
        .collect();
    pieces.join(r"\")
}

pub fn run(arguments: Run) -> Result<ExitCode> {
    ensure!(
        arguments.wav.is_none() || arguments.frames <= MAX_SOUND_FRAMES,
        "--wav records at most {MAX_SOUND_FRAMES} frames, which is an hour"
    );
    let game = arguments.game.open_unattended(&arguments.file)?;
    let (mut saves, mut machine) = (SaveTape::new(Disk::Data.shared(), &game), game.machine);
    for path in arguments.screenshot.iter().chain(&arguments.wav) {
        files::check(path, Output::Other)?;
    }
    for save in &arguments.save {
        files::check(&save.path, save.output())?;
    }
    let given = arguments.game.charmap.as_ref();
    let mut keys = unescape(arguments.keys.as_deref().unwrap_or(""));
    if !keys.is_ascii()
        && let Some(charmap) = pawprint_loader::charmap(&machine, given)
    {
        keys = charmap.keys(&keys);
    }
    let mut typist = Typist::default();
    typist.type_text(&keys).context("--keys")?;
    saves.attach(&mut machine);

    let mut signals = Signals::default();
    let mut audio = arguments.wav.is_some().then(|| Audio::new(SAMPLE_RATE));
    let mut samples = Vec::new();
    for frames_left in (0..arguments.frames).rev() {
        typist.drive(&mut machine);
        if audio.is_some() || frames_left == 0 {
            machine.record_frame(&mut signals);
        } else {
            machine.run_frame();
        }
        if let Some(audio) = &mut audio {
            samples.extend_from_slice(audio.render(&machine, &signals));
        }
        match saves.after_frame(&mut machine)? {
            Some(TapeEvent::Saved(path)) => {
                note(format_args!("the program's SAVE is in {}", path.display()));
            }
            Some(TapeEvent::Wanted(text) | TapeEvent::Borrowed(text)) => note(text),
            Some(TapeEvent::Unrelated(save)) => {
                note(format_args!(
                    "{save} To load it all the same, give --tape {}",
                    save.file.display()
                ));
            }
            _ => {}
        }
    }
    if let left @ 1.. = typist.pending() {
        let cause = match typist.frames_ignored() {
            frames @ IGNORED_FRAMES.. => {
                format!(", as the program had not read the keyboard for {frames} frames")
            }
            _ => String::new(),
        };
        note(format_args!("{left} of the keys had not been typed yet{cause}; give more --frames"));
    }

    if let Some(path) = &arguments.screenshot {
        let mut video = Video::new();
        if arguments.frames == 0 {
            video.draw_still(&machine);
        } else {
            video.draw(&machine, &signals);
        }
        files::write(path, &video.image().to_png())?;
    }
    if let Some(path) = &arguments.wav {
        files::write(path, &pawprint_media::wav(&samples, SAMPLE_RATE))?;
    }
    for save in &arguments.save {
        let bytes = save.bytes(&machine, saves.saved_blocks());
        let bytes = bytes.with_context(|| format!("cannot write {}", save.path.display()))?;
        files::write_as(&save.path, &bytes, save.output())?;
    }
    if arguments.screen_text {
        io::stdout().write_all(pawprint_loader::screen_text_with(&machine, given).as_bytes())?;
    }
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    #[test]
    fn enter_may_be_written_as_shells_pass_it() {
        let cases = [
            (r"N\nS\n", "N\nS\n"),
            ("N\r\nS\n", "N\nS\n"),
            (r"N\r\n", "N\n"),
            (r"a\\n", r"a\n"),
            (r"NI\O", r"NI\O"),
        ];
        for (given, typed) in cases {
            assert_eq!(super::unescape(given), typed, "{given}");
        }
    }
}
