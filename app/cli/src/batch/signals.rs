//! Lets a batch stop in good order when it is interrupted.

use crate::failure::Failure;
use signal_hook::{consts, flag, low_level};
use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, AtomicUsize, Ordering},
};

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(|| {
    let (received, again) = (Arc::default(), Arc::<AtomicBool>::default());
    // Without these handlers a signal ends the process at once, which loses nothing either.
    for signal in [consts::SIGINT, consts::SIGTERM] {
        let _ = flag::register_conditional_default(signal, Arc::clone(&again));
        let _ = flag::register(signal, Arc::clone(&again));
        let _ = flag::register_usize(signal, Arc::clone(&received), signal as usize);
    }
    // A limit on the size of files then shows as a failed write, like a full disk.
    #[cfg(unix)]
    let _ = flag::register(consts::SIGXFSZ, Arc::default());
    received
});

/// From now on the first signal only asks us to stop; a second ends the process at once.
pub(super) fn listen() {
    LazyLock::force(&RECEIVED);
}

/// Whether a signal has asked us to stop.
pub(crate) fn interrupted() -> bool {
    RECEIVED.load(Ordering::Relaxed) != 0
}

/// If a signal caused the failure, says so and dies of the signal, so that the calling shell
/// stops too.
pub(crate) fn die_if_interrupted(failure: Failure) -> Failure {
    if let (true, Failure::Runtime(message)) = (interrupted(), &failure) {
        super::terminal::note(message);
        let _ = low_level::emulate_default_handler(RECEIVED.load(Ordering::Relaxed) as i32);
    }
    failure
}
