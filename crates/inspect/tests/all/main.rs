//! Tests of the reports.

mod diff;
mod html;
mod lint;
mod listing;
mod map;
mod sketch;
