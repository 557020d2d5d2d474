//! Reads the command line. Since `play` may be left out, clap alone would take a command that is
//! misspelt, or that follows an option, for a game.

use std::ffi::OsString;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{Command, Error, Parser};
use pawprint_database::did_you_mean;

/// `words` begins with the program's name.
pub fn parse<T: Parser>(mut words: Vec<OsString>) -> Result<T, Error> {
    let mut program = T::command();
    program.build();
    if let Some(at) = first_operand(&program, &words) {
        if program.find_subcommand(&words[at]).is_some() {
            words[1..=at].rotate_right(1);
        } else if let Some(meant) = misspelt_command(&program, &words[at]) {
            let word = words[at].display();
            let message =
                format!("'{word}' is neither a command nor a file; did you mean '{meant}'?");
            return Err(program.error(ErrorKind::InvalidSubcommand, message));
        } else {
            words.insert(1, "play".into());
        }
    }
    T::try_parse_from(words)
}

/// Where the first word is that is neither an option of some command nor its value.
fn first_operand(program: &Command, words: &[OsString]) -> Option<usize> {
    let takes_next_word = |word: &str| {
        let mut options = program.get_subcommands().flat_map(Command::get_arguments);
        options.any(|option| {
            let is_named = option.get_long().is_some_and(|name| word == format!("--{name}"))
                || option.get_short().is_some_and(|name| word == format!("-{name}"));
            is_named && option.get_action().takes_values() && !option.is_require_equals_set()
        })
    };
    let mut at = 1;
    loop {
        match &*words.get(at)?.to_string_lossy() {
            "--" | "-V" | "--version" => return None,
            word if word.starts_with('-') => at += 1 + usize::from(takes_next_word(word)),
            _ => return Some(at),
        }
    }
}

fn misspelt_command(program: &Command, word: &OsString) -> Option<String> {
    let word = word.to_str().filter(|word| !word.contains('.') && !Path::new(word).exists())?;
    let names = program.get_subcommands().map(Command::get_name);
    did_you_mean(word, names).map(str::to_owned)
}
