//! The explorer in a browser. `page/site/worker.js` calls these functions, and `scripts/site` builds them.
//!
//! Orders and replies pass through one buffer: the worker asks for [`room`], writes an order there, calls [`answer`],
//! and reads the reply at [`reply`].
#![expect(unsafe_code, reason = "naming a symbol counts as unsafe; these clash with none, and pass only numbers")]

use std::cell::{OnceCell, RefCell};
use std::time::Duration;

use caracole::rule::RuleSpec;
use caracole_explorer::{Clock, Explorer, Settings, Ticket};

/// One page has no more long tasks at once: two boards, a pattern, a proof, and a card or an export.
const PARKED_TASKS: usize = 5;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    /// Tells a bug from a lack of memory, since both end in the same trap.
    safe fn panicked(message: *const u8, length: usize);
}

thread_local! {
    static EXPLORER: OnceCell<Explorer> = const { OnceCell::new() };
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

struct Worker;

impl Clock for Worker {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(milliseconds() / 1000.0)
    }

    /// A worker cannot see a new request until its slice ends.
    fn longest_slice(&self) -> Duration {
        Duration::from_millis(100)
    }
}

/// Comes first, with the memory ceiling.
#[unsafe(no_mangle)]
pub extern "C" fn start(bytes: u32) {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        panicked(message.as_ptr(), message.len());
    }));
    let mut opening = RuleSpec::default();
    opening.pieces = vec!["knight".to_owned(); 2];
    let settings = Settings { memory: bytes.into(), workers: 1, parked: PARKED_TASKS, opening, survey: None };
    EXPLORER.with(|explorer| {
        explorer.get_or_init(|| Explorer::new(settings));
    });
}

/// Where to write an order of so many bytes.
#[unsafe(no_mangle)]
pub extern "C" fn room(length: usize) -> *mut u8 {
    BUFFER.set(vec![0; length]);
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}

/// Works for one slice, and gives the length of the reply.
#[unsafe(no_mangle)]
pub extern "C" fn answer(slot: u64, serial: u64) -> usize {
    EXPLORER.with(|explorer| {
        let explorer = explorer.get().expect("the worker starts the explorer first");
        BUFFER.set(explorer.answer(Ticket { slot, serial }, &BUFFER.take(), &Worker));
        explorer.sweep(Worker.now());
    });
    BUFFER.with_borrow(Vec::len)
}

/// Where the reply is.
#[unsafe(no_mangle)]
pub extern "C" fn reply() -> *const u8 {
    BUFFER.with_borrow(Vec::as_ptr)
}
