//! Tests of the reports.

mod listing;
