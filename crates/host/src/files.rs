//! The limit on open files, which is a limit on sockets.

use madang_net::Listener;

/// Files that are not players' sockets: standard streams, rings, logs, and connections being refused.
const OTHER_FILES: u64 = 64 + Listener::REFUSED_MAX as u64;

/// Raises this process's limit on open files as far as it may, and returns how many sockets that leaves room for.
pub fn raise_file_limit() -> usize {
    let limit = rlimit::increase_nofile_limit(u64::MAX).unwrap_or(u64::MAX);
    limit.saturating_sub(OTHER_FILES).try_into().unwrap_or(usize::MAX)
}
