//! Plays the commands given on the command line, and prints the transcript.
//!
//! `cargo run -p pawprint-driver --example play -- GAME "take lamp" north`

use pawprint_driver::{Driver, Options};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let file = std::fs::read(arguments.next().ok_or("usage: play GAME [COMMAND]...")?)?;
    let machine = pawprint_loader::load(&file, &Default::default())?.machine;

    let (mut game, opening) = Driver::start(machine, &Options::default())?;
    println!("{}", opening.output.text());
    for command in arguments {
        let turn = game.send_line(&command)?;
        println!("\n> {command}\n{}", turn.output.text());
        for error in turn.errors {
            println!("[{error}]");
        }
    }
    println!("\n[The game {}.]", game.wait());
    Ok(())
}
