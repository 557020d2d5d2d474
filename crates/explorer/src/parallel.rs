//! Shares lists of jobs among threads.

use rayon::prelude::*;

/// If the host refuses the threads, rayon's own do the work.
pub(crate) struct Pool(Option<rayon::ThreadPool>);

impl Pool {
    /// 0 threads are one a core.
    pub fn new(threads: usize) -> Self {
        Self(rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok())
    }

    /// Whatever `work` hands to rayon runs on these threads.
    pub fn run<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// The results are in the order of the jobs, however many threads there are.
    pub fn map<J: Sync, R: Send>(&self, jobs: &[J], work: impl Fn(&J) -> R + Sync) -> Vec<R> {
        self.run(|| jobs.par_iter().map(&work).collect())
    }
}
