//! Finds words that the author broke with a bare space, to fill a row to its margin.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use super::layout::{Cell, Layout, first_word};
use super::words::Words;
use crate::Text;
use crate::wrap::COLUMNS;

/// A game splits words by habit if this many are found split, at one margin in `RARITY`.
const FEWEST: usize = 3;
const RARITY: usize = 40;
/// The lists hold the common words of up to this many letters.
const SHORT: usize = 3;
const SPANISH: &str = "a e o u y ah al as ay da de di dé eh el en es fe ha he id ir ja la le lo me \
    mi mí ni no oh os oí se si su sé sí te ti tu tú té un va ve vi ya yo él acá ahí ajo ala ama amo \
    ara aro asa así ata aun ave aún año bar cae cal can col con coz dad dan dar das del den dio don \
    dos duo día eco eje era esa ese eso fan fea feo fin fue fui gas gel han has hay haz hoy hoz iba \
    ida ido ira las lea lee leo les ley los luz lío mal mar mas mes mil mis muy más mía mío nos oca \
    ojo ola ora oro osa oso oye oía oír pan par paz pez pie pon por pus púa que qué red res rey ron \
    ría ríe río sal sea sed ser sin sol son sos soy sur sus tal tan tea ten tez tos tus tía tío una \
    uno usa uso uva uña van vas vea ven veo ver ves vez vid vil vio vos voy voz vía zoo ésa ése";
const ENGLISH: &str = "a i o ah am an as at be by do eh er go ha he hi if in is it me my no of oh \
    ok on or ox so to up us we ye ace act add age ago aid aim air ale all and ant any ape apt arc \
    are ark arm art ash ask ate awe axe bad bag ban bar bat bay bed bee beg bet bid big bin bit bob \
    bog bow box boy bud bug bun bus but buy cab can cap car cat cod cog cot cow cry cub cue cup cut \
    dam day den dew did die dig dim din dip dog don dot dry due dug dye ear eat ebb eel egg ego elf \
    elm end era err etc eve ewe eye fan far fat fed fee fen few fig fin fir fit fix fly foe fog for \
    fox fro fry fun fur gag gap gas gay gem get gin god got gum gun gut guy had hag ham has hat hay \
    hem hen her hey hid him hip his hit hoe hog hop hot how hub hue hug hum hut ice icy ill imp ink \
    inn ire its ivy jab jam jar jaw jet jig job jog jot joy jug jut keg key kid kin kit lab lad lag \
    lap law lay led lee leg let lid lie lip lit log lot low mad man map mat maw may men met mid mix \
    mob mop mud mug nap nay net new nib nil nip nod nor not now nun nut oaf oak oar odd off oil old \
    one orb orc ore our out owe owl own pad pal pan par pat paw pay pea peg pen per pet pew pie pig \
    pin pit ply pod pop pot pry pub pup put rag ram ran rap rat raw ray red rib rid rig rim rip rob \
    rod rot row rub rug rum run rut rye sad sag sap sat saw say sea see set sew she shy sin sip sir \
    sit six ski sky sly sob sod son sow spy sty sub sum sun tab tag tan tap tar tax tea ten the thy \
    tie tin tip toe ton too top tor tow toy try tub tug two urn use van vat vet via vow wad wag war \
    was wax way web wed wee wet who why wig win wit woe won wry yak yes yet yew you zip zoo";
/// Longer endings that are no words.
const ENDINGS: &[&str] = &["ción", "cion", "sión", "ando", "endo", "ment", "ness", "sion", "tion"];

static SHORT_WORDS: LazyLock<[BTreeSet<&str>; 2]> =
    LazyLock::new(|| [ENGLISH, SPANISH].map(|list| list.split(' ').collect()));

/// Letters on both sides of a lone space that falls at the margin.
pub(super) struct Margin {
    /// Where the space is in its text.
    pub offset: usize,
    head: String,
    tail: String,
    is_name: bool,
    /// Whether the head, and the tail, cannot be a word of the language.
    are_odd: [bool; 2],
}

/// Whether enough of these have a half that is no word for the game to be worth a closer look.
pub(super) fn may_split(margins: &[Margin]) -> bool {
    let odd = margins.iter().filter(|it| it.are_odd[1] || it.are_odd[0] && !it.is_name).count();
    odd * RARITY > margins.len() || margins.iter().any(|it| it.are_odd == [true; 2])
}

pub(super) fn margins(text: &Text, layout: &Layout, is_spanish: bool) -> Vec<Margin> {
    let rows = layout.rows();
    let margin = |row: usize| {
        let width = rows[row].iter().rposition(|cell| !cell.is_blank())? + 1;
        if width < COLUMNS - 1 || !rows[row + 1].first()?.character.is_lowercase() {
            return None;
        }
        let offset = layout.offset(row, width - 1)? + 1;
        let is_letter = |cell: &Cell| cell.character.is_alphabetic();
        let start = rows[row][..width].iter().rposition(|cell| !is_letter(cell))? + 1;
        let (head, tail) = (first_word(&rows[row][start..]), first_word(rows[row + 1]));
        // What an apostrophe or a hyphen cuts off is no word, but was not split here.
        let beside = [rows[row].get(start - 1), rows[row + 1].get(tail.chars().count())];
        let is_whole = beside.iter().flatten().all(|cell| !"'’-".contains(cell.character));
        let is_lone =
            text.bytes.get(offset) == Some(&b' ') && layout.offset(row + 1, 0)? == offset + 1;
        let is_small = head.chars().skip(1).all(char::is_lowercase);
        (is_whole && is_lone && is_small && !head.is_empty()).then(|| {
            let (is_name, head) = (head.starts_with(char::is_uppercase), head.to_lowercase());
            let is_ending = ENDINGS.contains(&&*tail) || tail.starts_with("rr");
            let are_odd = [is_odd(&head, is_spanish), is_odd(&tail, is_spanish) || is_ending];
            Margin { offset, head, tail, is_name, are_odd }
        })
    };
    (0..rows.len() - 1).filter_map(margin).collect()
}

fn is_odd(word: &str, is_spanish: bool) -> bool {
    word.chars().count() <= SHORT && !SHORT_WORDS[usize::from(is_spanish)].contains(word)
}

/// How likely two halves are to be one word.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Evidence {
    None,
    /// Enough in a game that splits words by habit.
    Some,
    /// Shows the habit.
    Strong,
    Sure,
}

/// For each margin, whether it splits a word; and whether that is the author's habit.
pub(super) fn judge(margins: &[&Margin], words: &Words, is_spanish: bool) -> (Vec<bool>, bool) {
    let mut at_margin: HashMap<&str, usize> = HashMap::new();
    for half in margins.iter().flat_map(|margin| [&margin.head, &margin.tail]) {
        *at_margin.entry(half).or_default() += 1;
    }
    let evidence = |margin: &&Margin| {
        let Margin { head, tail, is_name, are_odd, .. } = margin;
        let [head_is_used, tail_is_used] =
            [head, tail].map(|it| words.count(it) > at_margin[&it[..]]);
        let is_fragment = [are_odd[0] && !head_is_used, are_odd[1] && !tail_is_used];
        let is_known = words.count(&format!("{head}{tail}")) > 0;
        let is_short_word = |half: &str| half.chars().count() <= SHORT && !is_odd(half, is_spanish);
        let head_is_word = head_is_used || is_short_word(head);
        let tail_is_word = tail_is_used || is_short_word(tail);
        let has_fragment = is_fragment.contains(&true);
        // Another form of the word, or the five letters that the vocabulary keeps of it.
        let has_stem = || {
            let stem: String = head.chars().chain(tail.chars().take(2)).collect();
            tail.chars().count() > 1
                && stem.chars().count() > SHORT + 1
                && words.any_starts_with(&stem)
        };
        // English makes many words of an article and another word: along, across, around.
        let has_article = !is_spanish && head == "a" && !are_odd[1];
        if head_is_word && tail_is_word || has_article {
            Evidence::None
        } else if has_fragment && is_known || is_fragment == [true; 2] && !is_name {
            Evidence::Sure
        } else if is_known || has_fragment && !head_is_word && !tail_is_word && !is_name {
            Evidence::Strong
        } else if is_fragment[1] && (is_spanish || !head_is_word)
            || is_fragment[0] && !is_name && (is_spanish || head.len() < SHORT)
            || are_odd[1] && !head_is_word && !is_name
            || has_fragment && has_stem()
            || !head_is_word && !tail_is_word && has_stem()
        {
            Evidence::Some
        } else {
            Evidence::None
        }
    };
    let evidence: Vec<Evidence> = margins.iter().map(evidence).collect();
    let strong = evidence.iter().filter(|&&it| it >= Evidence::Strong).count();
    let is_habit = strong >= FEWEST && strong * RARITY >= margins.len();
    let enough = if is_habit { Evidence::Some } else { Evidence::Sure };
    (evidence.into_iter().map(|it| it >= enough).collect(), is_habit)
}
