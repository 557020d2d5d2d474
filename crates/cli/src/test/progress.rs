//! Runs a suite under a progress bar, and hands on its results as they come.

use std::collections::HashMap;
use std::io;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pawprint_testing::{Report, Suite, TestResult};

const TICK: Duration = Duration::from_millis(250);

/// `show` has each result once it has had all before it, so that the output never depends on
/// threads. The bar hides itself unless stderr is a terminal.
pub fn run(
    suite: &Suite,
    show: impl Fn(&TestResult) -> io::Result<()> + Sync,
) -> io::Result<Report> {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} tests, {elapsed} {msg}");
    let bar = ProgressBar::new(suite.len() as u64)
        .with_style(style.expect("the template is well formed"))
        .with_finish(ProgressFinish::AndClear);
    bar.tick();
    bar.enable_steady_tick(TICK);
    let (sender, results) = mpsc::channel::<TestResult>();
    thread::scope(|scope| {
        let printer = scope.spawn(|| {
            let (mut early, mut next) = (HashMap::new(), 0);
            for result in results {
                if !result.passed() {
                    bar.set_message("(failing)");
                }
                bar.inc(1);
                early.insert(result.number, result);
                while let Some(result) = early.remove(&next) {
                    bar.suspend(|| show(&result))?;
                    next += 1;
                }
            }
            Ok(())
        });
        let report = suite.run(move |result| drop(sender.send(result.clone())));
        printer.join().expect("printing does not panic").map(|()| report)
    })
}
