//! Tests of the public interface.

mod syntax;
