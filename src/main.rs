use std::process::ExitCode;

use mimalloc::{MiMalloc, sys};

// A run is short and fills fresh memory, so glibc's page faults would be a fifth of its time.
#[global_allocator]
static ALLOCATOR: MiMalloc = MiMalloc;

fn main() -> ExitCode {
    // Give back blocks of 2 MiB at once, or the buffers that a long index outgrew add to the peak.
    mimalloc::option_set(sys::mi_option_arena_purge_immediate_size, 2048);
    adrgate::run()
}
