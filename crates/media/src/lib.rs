//! ZX Spectrum snapshots, tapes and screens, read from and written to bytes.
