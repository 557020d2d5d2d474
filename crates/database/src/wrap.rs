//! PAW's word wrap, for whatever lays a game's text out. Not a stable interface.

/// The width of the screen, in characters.
pub const COLUMNS: usize = 32;

/// A surface that is printed on as the interpreter prints: a word is held back until it ends, and
/// starts a new row if it does not fit in this one.
pub trait WordWrap {
    type Letter;

    /// The cursor's column, which is [`COLUMNS`] while its row is full.
    fn column(&self) -> usize;
    /// The letters that are held back.
    fn word(&mut self) -> &mut Vec<Self::Letter>;
    /// Leaves a row in which the next word does not fit.
    fn wrap(&mut self);
    /// Prints a letter at the cursor, and moves it on.
    fn print(&mut self, letter: Self::Letter);

    /// Adds to the word. One that fills a row is broken there.
    fn letter(&mut self, letter: Self::Letter) {
        self.word().push(letter);
        if self.word().len() == COLUMNS {
            self.flush();
        }
    }

    /// Ends the word, as any control code does.
    fn flush(&mut self) {
        let mut word = std::mem::take(self.word());
        if self.column() + word.len() > COLUMNS {
            self.wrap();
        }
        word.drain(..).for_each(|letter| self.print(letter));
        *self.word() = word;
    }

    /// Ends the word at a space, and tells whether to print that: a full row swallows it.
    fn flush_at_space(&mut self) -> bool {
        self.flush();
        self.column() < COLUMNS
    }
}
