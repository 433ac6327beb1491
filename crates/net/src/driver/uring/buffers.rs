//! The ring of receive buffers that the kernel picks from, so that an idle socket holds none.

use io_uring::IoUring;
use io_uring::types::BufRingEntry;
use memmap2::{MmapMut, MmapRaw};
use std::io;
use std::sync::atomic::{AtomicU16, Ordering};

pub(super) const GROUP: u16 = 0;
/// Each is given back as soon as it has been read, so these need only cover the completions of one send phase.
pub(super) const COUNT: u16 = 2048;
const LEN: usize = 256;
const _: () = assert!(COUNT.is_power_of_two());

pub(super) struct Buffers {
    /// Raw mappings, since the kernel writes to them: no reference may cover more than what is ours just then.
    entries: MmapRaw,
    bytes: MmapRaw,
    tail: u16,
}

impl Buffers {
    /// # Safety
    /// The result must not be dropped while `ring` can still receive into it.
    pub unsafe fn register(ring: &IoUring) -> io::Result<Self> {
        let map = |item: usize| MmapMut::map_anon(usize::from(COUNT) * item).map(MmapRaw::from);
        let mut buffers = Self { entries: map(size_of::<BufRingEntry>())?, bytes: map(LEN)?, tail: 0 };
        let entries = buffers.entries.as_mut_ptr() as u64;
        // SAFETY: the mapping is page-aligned and holds `COUNT` entries, and the caller keeps it alive.
        unsafe { ring.submitter().register_buf_ring_with_flags(entries, COUNT, GROUP, 0)? };
        (0..COUNT).for_each(|id| buffers.provide(id));
        Ok(buffers)
    }

    /// Lends out the first `len` bytes of a buffer, then gives it back to the kernel.
    ///
    /// # Safety
    /// A completion must have named `id`, and it must not have been lent since.
    pub unsafe fn lend<T>(&mut self, id: u16, len: usize, read: impl FnOnce(&mut [u8]) -> T) -> T {
        assert!(id < COUNT && len <= LEN);
        // SAFETY: the range is within the mapping, and the kernel leaves this buffer alone until it is provided.
        let result = read(unsafe { std::slice::from_raw_parts_mut(self.start(id), len) });
        self.provide(id);
        result
    }

    fn start(&self, id: u16) -> *mut u8 {
        self.bytes.as_mut_ptr().wrapping_add(usize::from(id) * LEN)
    }

    fn provide(&mut self, id: u16) {
        let entries = self.entries.as_mut_ptr().cast::<BufRingEntry>();
        // SAFETY: the index is within the ring. There are as many entries as buffers and this buffer is ours, so
        // the kernel has consumed this entry; and it reads the ring only within this thread's system calls.
        let entry = unsafe { &mut *entries.add(usize::from(self.tail % COUNT)) };
        entry.set_addr(self.start(id) as u64);
        entry.set_len(LEN as u32);
        entry.set_bid(id);
        self.tail = self.tail.wrapping_add(1);
        // SAFETY: the tail is an aligned field within the ring's first entry, and only this thread writes it.
        unsafe { AtomicU16::from_ptr(BufRingEntry::tail(entries).cast_mut()) }
            .store(self.tail, Ordering::Release);
    }
}
