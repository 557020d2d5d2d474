//! Assembles `z80/` once for each language, into a `Runtime` expression that the library includes.

mod assembler;

use std::path::Path;
use std::{env, fs, io};

use assembler::{Image, assemble};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=z80");
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let read = |name: &str| fs::read_to_string(Path::new("z80").join(name));
    for (language, spanish) in [("english", 0), ("spanish", 1)] {
        match assemble("main.asm", &read, &[("SPANISH", spanish)]) {
            Ok(image) => {
                fs::write(Path::new(&out).join(language).with_extension("rs"), expression(&image))?
            }
            Err(errors) => {
                errors.iter().for_each(|error| println!("cargo::error={language}: z80/{error}"));
                break;
            }
        }
    }
    Ok(())
}

fn expression(Image { origin, bytes, symbols }: &Image) -> String {
    let globals = symbols.iter().filter(|(name, _)| !name.contains('.'));
    let labels: Vec<_> = globals.map(|(name, &value)| (name, value as u16)).collect();
    let [flags, extvec, load_and_start, start, ramtop] =
        ["FLAGS", "EXTVEC", "extvec_load", "start", "HIGHEST_CLEAR"].map(|name| symbols[name]);
    format!(
        "Runtime {{ origin: {origin}, bytes: &{bytes:?}, flags: {flags}, extvec: {extvec}, \
         load_and_start: {load_and_start}, start: {start}, ramtop: {ramtop}, labels: &{labels:?} }}"
    )
}
