//! Ctrl-C, termination and hang-ups, which ask for a clean stop. A signal that the process ignores stays ignored.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::failure::{Failure, Outcome};

static STOPPING: AtomicBool = AtomicBool::new(false);

/// Fails once a signal has asked for a stop. Until the first call, signals end the process at once.
pub fn check_interrupt() -> Outcome {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| {
        // This declines if Ctrl-C is ignored.
        let _ = ctrlc::try_set_handler(stop_or_quit);
        #[cfg(unix)]
        listen_for_the_end();
    });
    if STOPPING.load(Ordering::Relaxed) { Err(Failure::Interrupted) } else { Ok(()) }
}

/// Whoever asks twice does not want to wait for the last checkpoint.
fn stop_or_quit() {
    static ASKED: AtomicBool = AtomicBool::new(false);
    STOPPING.store(true, Ordering::Relaxed);
    if ASKED.swap(true, Ordering::Relaxed) {
        crate::drafts::quit(130);
    }
}

#[cfg(unix)]
fn listen_for_the_end() {
    use signal_hook::consts::{SIGHUP, SIGTERM};

    // Only Linux tells safe code which signals are ignored. Elsewhere hang-ups are left alone, so that nohup works.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let is_heeded = |&signal: &i32| mask.map_or(signal != SIGHUP, |mask| mask >> (signal - 1) & 1 == 0);
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGHUP, SIGTERM].into_iter().filter(is_heeded)) else {
        return;
    };
    std::thread::spawn(move || {
        for signal in &mut signals {
            // A closing terminal and its shell each send a hang-up, and neither means haste.
            if signal == SIGHUP { STOPPING.store(true, Ordering::Relaxed) } else { stop_or_quit() }
        }
    });
}
