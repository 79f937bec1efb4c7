//! Work on every core, where the `threads` feature allows it, and otherwise on one.

#[cfg(not(feature = "threads"))]
pub(crate) use one_core::{cores, map_with};
#[cfg(feature = "threads")]
pub(crate) use pool::{cores, map_with};

/// The results of `work` on each item, in order.
pub(crate) fn map<T: Send, R: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    map_with(items, || (), |(), item| work(item))
}

mod one_core {
    #[cfg(not(feature = "threads"))]
    pub(crate) fn cores() -> usize {
        1
    }

    pub(crate) fn map_with<T, S, R>(
        items: impl IntoIterator<Item = T>,
        scratch: impl Fn() -> S,
        work: impl Fn(&mut S, T) -> R,
    ) -> Vec<R> {
        let mut scratch = scratch();
        items.into_iter().map(|item| work(&mut scratch, item)).collect()
    }
}

#[cfg(feature = "threads")]
mod pool {
    use std::sync::{Mutex, PoisonError};

    use rayon::prelude::*;
    use rayon::{ThreadPool, ThreadPoolBuilder};

    /// How many items [`map_with`] works on at once.
    pub(crate) fn cores() -> usize {
        in_pool(rayon::current_num_threads).unwrap_or(1)
    }

    /// Like [`map`](super::map), with scratch space that serves many items.
    pub(crate) fn map_with<T: Send, S, R: Send>(
        items: impl IntoIterator<Item = T>,
        scratch: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, T) -> R + Sync,
    ) -> Vec<R> {
        let mut items: Vec<T> = items.into_iter().collect();
        let is_shared = items.len() > 1;
        let shared = || std::mem::take(&mut items).into_par_iter().map_init(&scratch, &work).collect();
        let results = if is_shared { in_pool(shared) } else { None };
        results.unwrap_or_else(|| super::one_core::map_with(items, scratch, work))
    }

    /// Works in the caller's pool if it has one, or else in ours. Does nothing if no thread can be started.
    fn in_pool<R: Send>(work: impl FnOnce() -> R + Send) -> Option<R> {
        if rayon::current_thread_index().is_some() { Some(work()) } else { Some(own_pool()?.install(work)) }
    }

    /// Threads do not survive a fork, so rayon's global pool would hang a child. Each process starts its own.
    fn own_pool() -> Option<&'static ThreadPool> {
        static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
        let mut pool = POOL.lock().unwrap_or_else(PoisonError::into_inner);
        if pool.is_none_or(|(process, _)| process != std::process::id()) {
            *pool = Some((std::process::id(), Box::leak(Box::new(ThreadPoolBuilder::new().build().ok()?))));
        }
        pool.map(|(_, pool)| pool)
    }
}
