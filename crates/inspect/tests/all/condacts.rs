//! The map and the cross-references read a condact as the database does.

use pawprint_database::{Access, flag};
use pawprint_inspect::{Item, Map, Xref};

use crate::sketch::sketch;

#[test]
fn the_map_has_no_move_that_cannot_run() {
    let cases = [
        ("a plain move", "AT 0 GOTO 2", true),
        ("INVEN ends the table", "AT 0 INVEN GOTO 2", false),
        ("SAVE ends the table", "AT 0 SAVE GOTO 2", false),
        ("the same preposition, tested in both ways", "AT 0 PREP 5 EQ 43 5 GOTO 2", true),
        ("two prepositions at once", "AT 0 PREP 5 EQ 43 6 GOTO 2", false),
    ];
    for (why, condacts, moves) in cases {
        let map = Map::new(&sketch(&format!("room A cellar; verb JUMP 30; 0 30 _: {condacts}")));
        assert_eq!(map.ways().iter().any(|way| way.to == 2), moves, "{why}");
    }
}

#[test]
fn quit_writes_the_flag_that_marks_a_timeout() {
    let xref = Xref::new(&sketch("0 30 _: QUIT").game.database);
    let uses = xref.uses(Item::Flag(flag::INPUT_CONTROL)).iter();
    let uses: Vec<_> = uses.map(|it| (it.access, it.implicit)).collect();
    assert_eq!(uses, [(Access::Write, true)]);
}
