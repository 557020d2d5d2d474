//! Shares a list of jobs among threads.

use rayon::prelude::*;

/// The results are in the order of the jobs, however many threads there are.
pub(super) fn map<J: Sync, R: Send>(
    jobs: &[J],
    threads: usize,
    work: impl Fn(&J) -> R + Sync,
) -> Vec<R> {
    match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
        Ok(pool) => pool.install(|| jobs.par_iter().map(&work).collect()),
        Err(_) => jobs.iter().map(work).collect(),
    }
}
