//! Asking the processor for memory before it is needed.

/// Hints that `value` will soon be used. A pass over many connections can fetch the next while it waits for one.
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "stable Rust has no safe prefetch")]
#[inline]
pub fn prefetch<T>(value: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    for line in (0..size_of::<T>()).step_by(64) {
        // SAFETY: every x86-64 processor has SSE, and a prefetch is only a hint, whatever its address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast::<i8>().wrapping_add(line)) };
    }
}

/// Does nothing on this processor.
#[cfg(not(target_arch = "x86_64"))]
pub fn prefetch<T>(_: &T) {}
