use crate::fixtures::castle;
use crate::sandbox::Sandbox;

#[test]
fn the_extension_picks_the_format_in_any_case() {
    let (sandbox, game) = (Sandbox::new(), castle());
    for (name, opening) in [("m.svg", "<svg"), ("m.DOT", "digraph"), ("m.Trizbort", "<?xml")] {
        let output = sandbox.pawprint(&["map", game.to_str().unwrap(), "-o", name]);
        assert_eq!(output.status, Some(0), "{}", output.stderr);
        assert!(sandbox.read(name).starts_with(opening.as_bytes()), "{name}");
    }
}

#[test]
fn an_unknown_extension_is_refused_with_the_known_ones() {
    let output = Sandbox::new().pawprint(&["map", "game.z80", "-o", "map.png"]);
    assert_eq!(output.status, Some(2));
    assert!(output.stderr.contains(".svg, .dot or .trizbort"), "{}", output.stderr);
}
