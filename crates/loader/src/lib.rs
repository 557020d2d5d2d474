//! Turns any supported file into a started ZX Spectrum.
