//! Being asked to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Set by Ctrl-C, SIGTERM and SIGHUP.
#[derive(Clone, Debug)]
pub struct StopSignal(Arc<AtomicBool>);

impl StopSignal {
    /// Takes over the signals, which a process can do once. A second signal ends the process at once.
    pub fn install() -> anyhow::Result<Self> {
        let signal = Self(Arc::default());
        let flag = signal.0.clone();
        ctrlc::set_handler(move || {
            if flag.swap(true, Relaxed) {
                std::process::exit(1);
            }
        })?;
        Ok(signal)
    }

    /// Also stops when standard input ends, as it does when the parent that holds it dies.
    pub fn watch_stdin(&self) {
        let flag = self.0.clone();
        std::thread::spawn(move || {
            let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
            flag.store(true, Relaxed);
        });
    }

    /// Whether it is time to stop.
    pub fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }
}
