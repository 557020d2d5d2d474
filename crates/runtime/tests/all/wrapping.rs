//! Word wrap and scrolling, with the rows that Gilsoft's interpreter was seen to make.

use pawprint_loader::screen_text;
use pawprint_media::Model;

use crate::rig::Rig;

fn rows_after(text: &str, flags: &[(u16, u8)]) -> Vec<String> {
    let mut rig = Rig::bare(Model::Spectrum48);
    rig.call("clear_screen", 0).unwrap();
    flags.iter().for_each(|&(flag, value)| rig.machine.poke(rig.runtime.flags + flag, value));
    text.bytes().for_each(|code| rig.call("print_char", code).unwrap());
    rig.call("flush_word", 0).unwrap();
    screen_text(&rig.machine).trim_end().lines().map(|row| row.trim_end().to_owned()).collect()
}

#[test]
fn words_wrap_at_the_margin() {
    let [a29, a32] = [29, 32].map(|length| "a".repeat(length));
    let full = format!("{a29} bb");
    let cases: [(&str, String, &[&str]); 7] = [
        ("a word moves down whole", format!("{a29} bbb"), &[&a29, "bbb"]),
        ("spaces after a full row vanish", format!("{full}  c"), &[&full, "c"]),
        ("so do those of a tab", format!("{full}\x17\x04\0c"), &[&full, "c"]),
        ("a new line adds no row, and keeps them", format!("{full}\x07  c"), &[&full, "  c"]),
        ("a colour breaks a word", format!("{a29} b\x10\x02cc"), &[&full[..31], "cc"]),
        ("a long word is cut", format!("{a32}aa c"), &[&a32, "aa c"]),
        ("a moved word keeps its space", format!("b {a32} c"), &["b", &a32, " c"]),
    ];
    for (rule, text, rows) in cases {
        assert_eq!(rows_after(&text, &[]), rows, "{rule}");
    }
}

#[test]
fn only_modes_3_and_4_protect_rows() {
    let text: String = (0..22).map(|row| format!("{row}\x07")).collect();
    let (all, protected) = (["1", "2", "3"], ["0", "1", "3"]);
    for (mode, top) in [(0, all), (2, all), (3, protected), (4, protected)] {
        assert_eq!(rows_after(&text, &[(39, 22), (40, mode)])[..3], top, "mode {mode}");
    }
}
