//! Tests of the reports.

mod condacts;
mod diff;
mod html;
mod lint;
mod listing;
mod map;
mod names;
mod roles;
mod sketch;
