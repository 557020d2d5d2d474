//! A cycle-exact Z80 over a generic bus.
