//! Tells from their names alone which of several files comes first.

/// A run of letters or of digits. The derived order is the natural one: "2" before "10".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Token {
    Number(u64),
    Word(String),
}

pub(super) fn tokens(name: &str) -> Vec<Token> {
    let letters: Vec<char> = name.to_lowercase().chars().collect();
    let class = |letter: &char| (letter.is_ascii_digit(), letter.is_alphabetic());
    letters
        .chunk_by(|a, b| class(a) == class(b))
        .filter(|run| class(&run[0]) != (false, false))
        .map(|run| {
            let text: String = run.iter().collect();
            text.parse().map_or(Token::Word(text), Token::Number)
        })
        .collect()
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The file's name without its folder, split at the last dot.
pub(super) fn stem_and_extension(path: &str) -> (&str, &str) {
    let name = file_name(path);
    name.rsplit_once('.').unwrap_or((name, ""))
}

/// The place in a series that this token stands for.
fn place(token: &Token) -> Option<u64> {
    const SERIES: &[&[&str]] = &[
        &["a", "b", "c", "d", "e", "f"],
        &["i", "ii", "iii", "iv", "v", "vi"],
        &["one", "two", "three", "four", "five", "six"],
        &["uno", "dos", "tres", "cuatro"],
        &["first", "second", "third", "fourth"],
        &["primera", "segunda", "tercera", "cuarta"],
    ];
    match token {
        // Of a game's two editions, the 128K one is the fuller.
        Token::Number(128) => Some(100),
        Token::Number(48) => Some(101),
        Token::Number(number) => (*number < 48).then_some(*number),
        Token::Word(word) => {
            let index = SERIES.iter().find_map(|series| series.iter().position(|it| it == word));
            index.map(|index| index as u64 + 1)
        }
    }
}

/// The places of words such as "gamea" and "gameb", which differ only in their last letter.
fn places_by_last_letter(words: &[&Token]) -> Option<Vec<u64>> {
    let split = |token: &Token| match token {
        Token::Word(word) => {
            let stem = word.strip_suffix(|last| ('a'..='f').contains(&last))?;
            Some((stem.to_owned(), u64::from(word.as_bytes()[stem.len()] - b'a')))
        }
        Token::Number(_) => None,
    };
    let (stems, places): (Vec<_>, Vec<_>) =
        words.iter().map(|it| split(it)).collect::<Option<_>>()?;
    (stems.iter().all(|stem| *stem == stems[0]) && places.contains(&0)).then_some(places)
}

/// The indexes of the paths that name the first part, in any format or folder. `None` when the
/// names are not those of one game's parts, sides or editions.
pub(super) fn first_part(paths: &[&str]) -> Option<Vec<usize>> {
    let names: Vec<_> = paths.iter().map(|path| tokens(stem_and_extension(path).0)).collect();
    let mut left: Vec<usize> = (0..paths.len()).collect();
    let mut at = 0;
    loop {
        let column: Option<Vec<&Token>> = left.iter().map(|&index| names[index].get(at)).collect();
        let Some(column) = column.filter(|column| !column.is_empty()) else {
            // A bare name comes before the same with more to it: "Game", then "Game 2".
            left.retain(|&index| names[index].len() == at);
            return Some(left);
        };
        if column.iter().any(|token| *token != column[0]) {
            let places: Option<Vec<u64>> = column.iter().map(|token| place(token)).collect();
            let places = places.or_else(|| places_by_last_letter(&column))?;
            let first = *places.iter().min()?;
            let placed = left.into_iter().zip(places);
            left = placed.filter(|&(_, place)| place == first).map(|(index, _)| index).collect();
        }
        at += 1;
    }
}
