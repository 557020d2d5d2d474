//! Tests of the reports.

mod diff;
mod lint;
mod listing;
mod map;
mod sketch;
