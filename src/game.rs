//! A game being played in memory.

use pawprint_database::flag;
use pawprint_session::{Options, Reply, Session};

use crate::{Error, Wait, demo};

/// A game, stopped where it waits for a line. Waits for a key, and pauses, are passed.
pub struct Game {
    session: Session,
    text: String,
}

impl Game {
    /// Starts the demo adventure, *The Moon is Late*.
    pub fn demo() -> Result<Self, Error> {
        Self::start(demo::load()?)
    }

    /// Starts a snapshot, a tape, a +3 disk, a zip of one, PAW source or a BASIC listing, known by
    /// its content.
    pub fn open(bytes: &[u8]) -> Result<Self, Error> {
        let mut options = pawprint_loader::Options::default();
        options.skip_editor = true;
        Self::start(pawprint_session::Game::load("game".as_ref(), bytes, &options)?)
    }

    fn start(game: pawprint_session::Game) -> Result<Self, Error> {
        let (session, opening) = Session::start(game, Options::default())?;
        let mut game = Self { session, text: String::new() };
        game.show(opening);
        Ok(game)
    }

    /// Types a line, and returns what the game printed. One that starts with a slash is
    /// pawprint's, as in the terminal: `/hint` returns the next grade of a hint.
    pub fn play(&mut self, line: &str) -> Result<&str, Error> {
        let reply = self.session.line(line)?;
        Ok(self.show(reply))
    }

    /// The latest reply, or at first the game's opening.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Takes back a turn or a restore, and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        let reply = self.session.line("/undo").ok().filter(|reply| reply.turn.is_some());
        reply.map(|reply| self.show(reply)).is_some()
    }

    /// The game as it stands, as an .szx snapshot that other emulators open too.
    pub fn save(&self) -> Result<Vec<u8>, Error> {
        self.session.export()
    }

    /// Goes back to what [`Self::save`] gave.
    pub fn restore(&mut self, saved: &[u8]) -> Result<(), Error> {
        let reply = self.session.import(saved)?;
        self.show(reply);
        Ok(())
    }

    /// What the game waits for.
    pub fn wait(&self) -> Wait {
        *self.session.wait()
    }

    /// Where the player is, as an index of [`Self::rooms`], while a PAW game runs.
    pub fn location(&self) -> Option<u8> {
        self.flag(flag::LOCATION)
    }

    /// One of PAW's 256 flags, while a PAW game runs.
    pub fn flag(&self, number: u8) -> Option<u8> {
        self.session.driver().flag(number)
    }

    /// The description of every location in the game's database.
    pub fn rooms(&self) -> Vec<String> {
        let driver = self.session.driver();
        let locations = driver.database().into_iter().flat_map(|database| &database.locations);
        locations.map(|location| driver.charmap().plain(&location.text)).collect()
    }

    fn show(&mut self, reply: Reply) -> &str {
        let listing = reply.listing.map(|listing| listing.to_string());
        let remarks = || reply.notes.into_iter().chain(listing).collect::<Vec<_>>().join("\n");
        self.text = reply.turn.map_or_else(remarks, |turn| turn.output.text());
        &self.text
    }
}
