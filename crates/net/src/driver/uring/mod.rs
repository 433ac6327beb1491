//! The io_uring driver: each socket has a receive that stays armed, and sends go in batches.
//!
//! The ring has a single issuer and defers its work, so the kernel touches our memory only while this thread is
//! inside `io_uring_enter`, and input never interrupts or wakes it. Sends do not wait for room, and a flush
//! returns only when all of them have completed. No buffer is therefore borrowed beyond the call that lent it.

mod buffers;

use super::outbox::{BATCH_SENDS, Outbox};
use super::{Driver, Receiver};
use buffers::Buffers;
use io_uring::{EnterFlags, IoUring, cqueue, opcode, squeue, types};
use std::io;
use std::net::TcpStream;
use std::os::fd::AsRawFd;

/// A poll ends after this many completions, however fast more come.
const COMPLETIONS_PER_POLL: usize = 1 << 16;

/// A send's `user_data` is this plus its place in the batch. A receive's is its slot and generation.
const SEND: u64 = 1 << 63;
const CANCEL: u64 = 1 << 62;

fn receive_tag(slot: u32, generation: u16) -> u64 {
    u64::from(generation) << 32 | u64::from(slot)
}

#[derive(Default)]
struct Slot {
    socket: Option<TcpStream>,
    /// Changes when reading stops, so that completions still on their way are known to be stale.
    generation: u16,
    reading: bool,
}

pub(super) struct UringDriver {
    queues: Queues,
    buffers: Buffers,
    slots: Vec<Slot>,
    outbox: Outbox,
}

struct Queues {
    ring: IoUring,
    /// Completed receives that have not been handed over.
    received: Vec<cqueue::Entry>,
}

impl Queues {
    /// # Safety
    /// The memory that `entry` points to must stay valid until it completes.
    #[inline]
    unsafe fn push(&mut self, entry: &squeue::Entry) {
        // SAFETY: passed on to the caller.
        while unsafe { self.ring.submission().push(entry) }.is_err() {
            self.enter(0);
        }
    }

    /// Submits what is queued, runs deferred work, and waits until `completions` are ready.
    fn enter(&mut self, completions: u32) {
        let queued = self.ring.submission().len() as u32;
        let flags = EnterFlags::GETEVENTS.bits();
        // SAFETY: no argument is passed, and the entries were vouched for when they were pushed.
        let entered =
            unsafe { self.ring.submitter().enter::<libc::sigset_t>(queued, completions, flags, None) };
        if let Err(error) = entered {
            // Callers loop, and so retry. Anything else is our bug, and going on would leave buffers lent.
            let passing =
                matches!(error.raw_os_error(), Some(libc::EINTR | libc::EAGAIN | libc::EBUSY | libc::ENOMEM));
            assert!(passing, "io_uring_enter failed: {error}");
        }
    }

    /// Keeps completed receives, and passes each completed send's place and result to `sent`.
    #[inline]
    fn reap(&mut self, mut sent: impl FnMut(usize, i32)) {
        for done in self.ring.completion() {
            match done.user_data() {
                CANCEL => {}
                tag @ SEND.. => sent((tag - SEND) as usize, done.result()),
                _ => self.received.push(done),
            }
        }
    }
}

impl UringDriver {
    pub fn new(slots: usize) -> io::Result<Self> {
        let ring = IoUring::builder()
            .setup_single_issuer()
            .setup_defer_taskrun()
            .setup_submit_all()
            .setup_cqsize(2 * u32::from(buffers::COUNT))
            .build(BATCH_SENDS as u32)?;
        ring.submitter().register_files_sparse(slots as u32)?;
        // SAFETY: the ring receives only within `enter`, which nothing calls once the driver is being dropped.
        let buffers = unsafe { Buffers::register(&ring)? };
        Ok(Self {
            queues: Queues { ring, received: Vec::new() },
            buffers,
            slots: Vec::new(),
            outbox: Outbox::default(),
        })
    }

    fn arm(&mut self, slot: u32) {
        let tag = receive_tag(slot, self.slots[slot as usize].generation);
        let receive = opcode::RecvMulti::new(types::Fixed(slot), buffers::GROUP).build().user_data(tag);
        // SAFETY: the entry points to nothing; its buffers come from the registered ring.
        unsafe { self.queues.push(&receive) };
    }

    fn stop_reading(&mut self, slot: u32) {
        let own = &mut self.slots[slot as usize];
        if std::mem::take(&mut own.reading) {
            let cancel =
                opcode::AsyncCancel::new(receive_tag(slot, own.generation)).build().user_data(CANCEL);
            own.generation = own.generation.wrapping_add(1);
            // SAFETY: the entry points to nothing.
            unsafe { self.queues.push(&cancel) };
        }
    }

    fn send(&mut self, with_backlogs: bool) {
        let queues = &mut self.queues;
        self.outbox.drain(with_backlogs, |offers, offered| {
            for batch in offers.chunks_mut(BATCH_SENDS) {
                for (place, offer) in batch.iter().enumerate() {
                    let bytes = offered.bytes(offer);
                    let send =
                        opcode::Send::new(types::Fixed(offer.slot), bytes.as_ptr(), bytes.len() as u32);
                    let send = send.flags(libc::MSG_DONTWAIT | libc::MSG_NOSIGNAL).build();
                    // SAFETY: `offered` is borrowed until the loop below has seen this send complete.
                    unsafe { queues.push(&send.user_data(SEND + place as u64)) };
                }
                let mut pending = batch.len();
                while pending > 0 {
                    queues.enter(1);
                    queues.reap(|place, result| {
                        pending -= 1;
                        batch[place].taken = match -result {
                            libc::EAGAIN | libc::EINTR | libc::ENOMEM | libc::ENOBUFS => 0,
                            _ => usize::try_from(result).unwrap_or(usize::MAX),
                        };
                    });
                }
            }
        });
    }

    fn complete(&mut self, done: &cqueue::Entry, receiver: &mut Receiver) {
        let slot = done.user_data() as u32;
        let current = done.user_data() == receive_tag(slot, self.slots[slot as usize].generation);
        let len = usize::try_from(done.result()).unwrap_or(0);
        let wanted = cqueue::buffer_select(done.flags()).is_none_or(|buffer| {
            let read = |bytes: &mut [u8]| !current || len == 0 || receiver(slot, Some(bytes)).is_continue();
            // SAFETY: this completion names the buffer, and each completion is handled once.
            unsafe { self.buffers.lend(buffer, len, read) }
        });
        if !current {
            return;
        }
        // Running out of buffers loses nothing: the bytes wait in the socket until the receive is armed again.
        if len == 0 && done.result() != -libc::ENOBUFS {
            let _ = receiver(slot, None);
            self.stop_reading(slot);
        } else if !wanted {
            self.stop_reading(slot);
        } else if !cqueue::more(done.flags()) {
            self.arm(slot);
        }
    }
}

impl Driver for UringDriver {
    fn attach(&mut self, slot: u32, socket: TcpStream) -> io::Result<()> {
        self.queues.ring.submitter().register_files_update(slot, &[socket.as_raw_fd()])?;
        self.slots.resize_with(self.slots.len().max(slot as usize + 1), Slot::default);
        let own = &mut self.slots[slot as usize];
        (own.socket, own.reading) = (Some(socket), true);
        self.outbox.attach(slot);
        self.arm(slot);
        Ok(())
    }

    fn detach(&mut self, slot: u32) -> Option<TcpStream> {
        self.stop_reading(slot);
        // A receive that is still queued names the slot, and must not start on the slot's next socket.
        while !self.queues.ring.submission().is_empty() {
            self.queues.enter(0);
            self.queues.reap(|_, _| {});
        }
        self.outbox.detach(slot);
        let socket = self.slots[slot as usize].socket.take();
        self.queues.ring.submitter().register_files_update(slot, &[-1]).ok().and(socket)
    }

    #[inline]
    fn outbox(&mut self, slot: u32) -> &mut Vec<u8> {
        if self.outbox.is_due(slot) {
            self.send(false);
        }
        self.outbox.buffer(slot)
    }

    fn unsent(&self, slot: u32) -> usize {
        self.outbox.unsent(slot)
    }

    fn flush(&mut self) {
        self.send(true);
    }

    fn poll(&mut self, receiver: &mut Receiver) {
        let mut handled = 0;
        // One call runs only a few deferred receives.
        while handled < COMPLETIONS_PER_POLL {
            self.queues.enter(0);
            self.queues.reap(|_, _| {});
            let mut received = std::mem::take(&mut self.queues.received);
            let count = received.len();
            received.drain(..).for_each(|done| self.complete(&done, receiver));
            self.queues.received = received;
            if count == 0 {
                return;
            }
            handled += count;
        }
    }
}

impl Drop for UringDriver {
    fn drop(&mut self) {
        // A ring is torn down in the background. After these, that work can reach none of our memory or sockets.
        let _ = self.queues.ring.submitter().unregister_buf_ring(buffers::GROUP);
        let _ = self.queues.ring.submitter().unregister_files();
    }
}
