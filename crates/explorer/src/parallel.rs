//! Shares jobs among threads or, without the `threads` feature, does them one by one.

#[cfg(feature = "threads")]
use rayon::prelude::*;

pub(crate) struct Pool {
    /// If the host refuses the threads, the caller's does the work.
    #[cfg(feature = "threads")]
    threads: Option<rayon::ThreadPool>,
}

impl Pool {
    /// 0 threads are one a core.
    #[cfg_attr(not(feature = "threads"), expect(unused_variables))]
    pub fn new(threads: usize) -> Self {
        Self {
            #[cfg(feature = "threads")]
            threads: rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok(),
        }
    }

    /// The results are in the order of the jobs, however many threads there are.
    pub fn map<J: Sync, R: Send>(&self, jobs: &[J], work: impl Fn(&J) -> R + Sync) -> Vec<R> {
        #[cfg(feature = "threads")]
        if let Some(threads) = &self.threads {
            return threads.install(|| jobs.par_iter().map(&work).collect());
        }
        jobs.iter().map(work).collect()
    }

    /// Does `first`, and every job that `work` hands to its second argument, in any order.
    pub fn spread<J: Send>(&self, first: J, work: &Work<J>) {
        #[cfg(feature = "threads")]
        if let Some(threads) = &self.threads {
            return threads.scope(|scope| spawn(scope, first, work));
        }
        let mut jobs = vec![first];
        while let Some(job) = jobs.pop() {
            work(job, &mut |more| jobs.push(more));
        }
    }
}

type Work<'a, J> = dyn Fn(J, &mut dyn FnMut(J)) + Sync + 'a;

#[cfg(feature = "threads")]
fn spawn<'s, J: Send + 's>(scope: &rayon::Scope<'s>, job: J, work: &'s Work<J>) {
    scope.spawn(move |scope| work(job, &mut |more| spawn(scope, more, work)));
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[test]
    fn every_job_is_done_once_with_threads_or_without() {
        let alone = Pool {
            #[cfg(feature = "threads")]
            threads: None,
        };
        for pool in [alone, Pool::new(3)] {
            assert_eq!(pool.map(&[3, 1, 2], |job| job * 2), [6, 2, 4]);

            let done = Mutex::new(Vec::new());
            pool.spread(1, &|node, add| {
                done.lock().unwrap().push(node);
                [2 * node, 2 * node + 1].into_iter().filter(|&child| child < 100).for_each(add);
            });
            let mut done = done.into_inner().unwrap();
            done.sort_unstable();
            assert_eq!(done, Vec::from_iter(1..100));
        }
    }
}
