//! A free interpreter for PAW databases, in Z80 assembly.
