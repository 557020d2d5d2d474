//! Benchmarks of pawprint beside its peers.
