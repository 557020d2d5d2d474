//! `play --text` on a terminal, which tmux provides.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::fixtures::{HAS_TORCH, castle};
use crate::sandbox::Sandbox;

/// A tmux server of its own, whose one pane runs the game and then reports how it left.
struct Terminal(Sandbox);

impl Terminal {
    fn open(game: &Path, environment: &str, options: &str) -> Option<Self> {
        Self::run("", game, environment, options)
    }

    /// The program's process id is in the file `pid`.
    fn run(command: &str, game: &Path, environment: &str, options: &str) -> Option<Self> {
        let terminal = pawprint_corpus::has_tool("tmux").then(|| Self(Sandbox::new()))?;
        let script = format!(
            "read go; before=$(stty -g); PAWPRINT_DATA=data {environment} \
             sh -c 'echo $$ > pid; exec \"$@\"' sh \"$0\" {command} \"$1\" {options}; \
             echo \"status $?\"; [ $before = $(stty -g) ] && echo as it was; read end"
        );
        let program = ["sh", "-c", &script, env!("CARGO_BIN_EXE_pawprint"), game.to_str().unwrap()];
        terminal.tmux(&[&["new-session", "-d", "-x", "60", "-y", "100"], &program[..]].concat());
        let raw = format!("cat > '{}'", terminal.0.path("raw").display());
        terminal.tmux(&["pipe-pane", &raw]);
        terminal.press(&["Enter"]);
        Some(terminal)
    }

    fn command(&self) -> Command {
        let mut tmux = Command::new("tmux");
        tmux.args(["-u", "-f", "/dev/null", "-S"]).arg(self.0.path("socket"));
        tmux.current_dir(self.0.path("")).env_remove("NO_COLOR").env_remove("TMUX");
        tmux
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let output = self.command().args(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn press(&self, keys: &[&str]) {
        self.tmux(&[&["send-keys"], keys].concat());
    }

    fn screen_once(&self, is_ready: impl Fn(&str) -> bool) -> String {
        let end = Instant::now() + Duration::from_secs(60);
        loop {
            let screen = self.tmux(&["capture-pane", "-p"]).trim_end().to_owned();
            if is_ready(&screen) {
                return screen;
            }
            assert!(Instant::now() < end, "the screen stays as:\n{screen}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// The screen, once it has `text` and asks for a command.
    fn prompt_after(&self, text: &str) -> String {
        self.screen_once(|screen| screen.contains(text) && screen.ends_with("\n>"))
    }

    /// Every byte that was written.
    fn leave_with(&self, key: &str) -> String {
        self.press(&[key]);
        self.screen_once(|screen| screen.ends_with("\nstatus 0\nas it was"));
        let raw = || std::fs::read_to_string(self.0.path("raw")).unwrap_or_default();
        self.screen_once(|_| raw().contains("as it was"));
        raw()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.command().arg("kill-server").output();
    }
}

#[test]
fn lines_are_completed_recalled_and_wrapped() {
    let Some(terminal) = Terminal::open(castle(), "", "--text") else { return };
    terminal.prompt_after("courtyard");
    terminal.press(&["u", "Enter"]);
    terminal.prompt_after("high above the gatehouse,\noverlooking");
    terminal.press(&["get tor", "Tab", "Enter"]);
    terminal.prompt_after("> get torch\nYou take");
    terminal.press(&["Up", "Enter"]);
    terminal.prompt_after("> get torch\nYou have the unlit torch already");
    terminal.leave_with("C-c");
    assert!(terminal.0.path("data/games").exists(), "there is an autosave");
}

#[test]
fn completion_can_be_turned_off_and_lines_can_come_together() {
    let Some(terminal) = Terminal::open(castle(), "", "--text --no-completion") else { return };
    terminal.prompt_after("courtyard");
    terminal.press(&["get tor", "Tab", "Enter"]);
    terminal.prompt_after("> get tor\n");
    terminal.tmux(&["set-buffer", "u\nget torch", ";", "paste-buffer", "-p"]);
    terminal.press(&["Enter", "i", "Enter"]);
    terminal.prompt_after(HAS_TORCH);
    terminal.leave_with("C-d");
}

#[test]
fn a_hint_is_searched_for_and_ctrl_c_cancels_only_the_search() {
    let sandbox = Sandbox::new();
    let game = sandbox.write("dials.paw", pawprint_corpus::DIALS);
    let Some(terminal) = Terminal::open(&game, "", "--text") else { return };
    terminal.prompt_after("strongroom");
    // The second search is the longer.
    terminal.press(&["/winnable", "Enter"]);
    terminal.prompt_after("I don't know");
    terminal.press(&["/winnable", "Enter"]);
    terminal.screen_once(|screen| screen.ends_with("[Searching; Ctrl-C cancels]"));
    terminal.press(&["C-c"]);
    assert!(!terminal.prompt_after("The search is cancelled.").contains("Searching"));
    terminal.leave_with("C-d");
}

#[test]
fn plain_text_has_no_escape_codes_and_no_echo() {
    let Some(terminal) = Terminal::open(castle(), "", "--plain") else { return };
    terminal.prompt_after("courtyard");
    terminal.press(&["climb up", "Enter"]);
    terminal.prompt_after("> climb up\n");
    let raw = terminal.leave_with("C-d").replace("\r\n", "\n");
    assert!(!raw.contains(|it: char| it.is_control() && it != '\n'), "{raw:?}");
    assert_eq!(raw.to_lowercase().matches("climb up").count(), 1, "only the terminal's own echo");
}

#[test]
fn a_title_page_waits_for_a_key_and_can_be_left() {
    for goes_on in [true, false] {
        let Some(terminal) = Terminal::open(Path::new("demo"), "", "--text") else { return };
        let title = terminal.screen_once(|screen| screen.ends_with("Press a key to go on."));
        assert!(!title.contains("Kitchen"), "{title}");
        if goes_on {
            // Its code is three characters, of which none may reach the command line.
            terminal.press(&["Up"]);
            assert!(!terminal.prompt_after("Kitchen").contains("Press a key"));
        }
        terminal.leave_with("C-c");
    }
}

#[test]
fn the_games_colours_are_shown_unless_no_color_is_set() {
    for (environment, has_colour) in [("", true), ("NO_COLOR=1", false)] {
        let Some(terminal) = Terminal::open(castle(), environment, "--text") else { return };
        terminal.prompt_after("courtyard");
        terminal.press(&["u", "Enter"]);
        terminal.prompt_after("battlements");
        assert_eq!(terminal.leave_with("C-d").contains("\x1b[36mThe battlements"), has_colour);
    }
}

#[test]
fn time_passes_while_the_player_thinks() {
    let Some(terminal) = Terminal::open(castle(), "", "--text") else { return };
    terminal.prompt_after("/help");
    // The game's command for a time limit of about a second.
    terminal.press(&["fast", "Enter"]);
    terminal.prompt_after("A moment goes by");
    terminal.leave_with("C-c");
}

#[test]
fn a_signal_leaves_the_terminal_as_it_was() {
    let waits = [
        ("play", castle(), "--text --no-timeouts", "\n>"),
        ("play", Path::new("demo"), "--text", "Press a key to go on."),
        ("debug", castle(), "", "(paw)"),
    ];
    for (command, game, options, prompt) in waits {
        for (signal, status) in [("TERM", 143), ("HUP", 129)] {
            let Some(terminal) = Terminal::run(command, game, "", options) else { return };
            terminal.screen_once(|screen| screen.ends_with(prompt));
            let kill = format!("kill -{signal} $(cat pid)");
            let mut shell = Command::new("sh");
            assert!(
                shell
                    .args(["-c", &kill])
                    .current_dir(terminal.0.path(""))
                    .status()
                    .unwrap()
                    .success()
            );
            terminal.screen_once(|screen| screen.ends_with(&format!("status {status}\nas it was")));
            let raw = || std::fs::read_to_string(terminal.0.path("raw")).unwrap_or_default();
            terminal.screen_once(|_| raw().contains("as it was"));
            assert!(raw().rfind("\x1b[?2004h") <= raw().rfind("\x1b[?2004l"), "pasting is left on");
        }
    }
}

#[test]
fn the_status_has_a_line_over_the_prompt_and_leaves_no_trace() {
    let Some(terminal) = Terminal::open(castle(), "", "--text") else { return };
    terminal.prompt_after("Turns 0");
    terminal.press(&[&format!("u{}", " ".repeat(70)), "Enter"]);
    let screen = terminal.prompt_after("Turns 1\n>");
    assert!(screen.contains("door north.") && screen.contains("\n> u\n"), "{screen}");
    assert_eq!(screen.matches("Score 0").count(), 1, "{screen}");
}
