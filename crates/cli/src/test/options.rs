//! The arguments of `pawprint test`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use pawprint_testing::{CoverageFormat, RunOptions};

use crate::game::GameOptions;

#[derive(clap::Args)]
pub struct Test {
    /// Test files, or folders to search for *.test
    #[arg(value_name = "PATH", default_value = ".")]
    pub(super) paths: Vec<PathBuf>,

    /// Write the golden files that are missing or differ
    #[arg(long)]
    update: bool,

    /// Show each difference from the recorded checks, and ask whether to accept it
    #[arg(long, conflicts_with_all = ["accept", "watch"])]
    pub(super) review: bool,

    /// Rewrite every recorded check that fails, to say what the game now does
    #[arg(long, conflicts_with = "watch")]
    pub(super) accept: bool,

    /// Run the tests on this version of their game
    #[arg(long, value_name = "GAME")]
    pub(super) game: Option<PathBuf>,

    /// Run only the tests with this text in their name or their file's path
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    filter: Option<String>,

    /// Run this many tests at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Run only share I of N, counting from 1
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<(usize, usize)>,

    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE.xml", value_parser = parse_junit)]
    pub(super) junit: Option<PathBuf>,

    /// Put each test's time in the XML, in place of 0; its bytes then differ from run to run
    #[arg(long, requires = "junit")]
    pub(super) junit_times: bool,

    /// Write what the tests reached, as .html, .json or .lcov; may be repeated
    #[arg(long, value_name = "FILE", value_parser = parse_coverage)]
    pub(super) coverage: Vec<(PathBuf, CoverageFormat)>,

    /// Fail if under this percentage of the condacts ran
    #[arg(long, value_name = "N", value_parser = parse_percentage, conflicts_with = "shard")]
    pub(super) min_coverage: Option<f64>,

    /// Where failures leave snapshots and pictures [default: failures, beside each test file]
    #[arg(long, value_name = "DIR")]
    failures: Option<PathBuf>,

    /// Run again whenever a test, or a file that one reads, changes
    #[arg(long, conflicts_with = "update")]
    pub(super) watch: bool,

    /// Another ROM: 16K of BASIC, or the 128K's pair as 32K
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,

    /// The encoding of source or a listing, for tests with no "** encoding:"
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,

    /// Set a switch for the source's #ifdef, besides those of "** define:"; may be repeated
    #[arg(short = 'D', long, value_name = "NAME")]
    define: Vec<String>,
}

impl Test {
    pub(super) fn run_options(&self) -> Result<RunOptions> {
        let mut options = RunOptions::default();
        options.update = self.update;
        options.coverage = !self.coverage.is_empty() || self.min_coverage.is_some();
        options.filter = self.filter.clone();
        options.shard = self.shard;
        options.jobs = self.jobs;
        options.artefacts = self.failures.clone();
        let (rom, encoding, define) =
            (self.rom.clone(), self.encoding.clone(), self.define.clone());
        options.loader = GameOptions { rom, encoding, define, ..Default::default() }
            .options_for(pawprint::demo::NAME.as_ref())?;
        Ok(options)
    }
}

fn parse_shard(text: &str) -> Result<(usize, usize), &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    let shard = text.split_once('/').and_then(|(index, count)| number(index).zip(number(count)));
    shard
        .filter(|&(index, count)| (1..=count).contains(&index))
        .ok_or("give a share from 1 to N and then N, such as 2/4")
}

/// In `--junit a.test b.test`, the first would otherwise be overwritten.
fn parse_junit(text: &str) -> Result<PathBuf, &'static str> {
    let is_xml = text.to_lowercase().ends_with(".xml");
    is_xml.then(|| text.into()).ok_or("the name must end in .xml")
}

fn parse_coverage(text: &str) -> Result<(PathBuf, CoverageFormat), &'static str> {
    let format = CoverageFormat::of(text.as_ref());
    Ok((text.into(), format.ok_or("the name must end in .html, .json or .lcov")?))
}

fn parse_percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().trim_end_matches('%').parse().ok();
    number.filter(|number| (0.0..=100.0).contains(number)).ok_or("give a number from 0 to 100")
}
