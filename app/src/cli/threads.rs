//! The `--threads` option of the commands that play or search many games.

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

#[derive(clap::Args)]
pub(super) struct Threads {
    /// The results are the same for any number [default: one a core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Threads {
    pub(super) fn pool(&self) -> Result<ThreadPool, ThreadPoolBuildError> {
        ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build()
    }
}
