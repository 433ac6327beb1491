//! TLS 1.3 records after the handshake (RFC 8446, sections 4.6.3 and 5), sealed and opened in place by ring.
//!
//! A record costs no allocation and no copy, and a connection's keys lie inside it, where the processor can
//! fetch them ahead. The tests run it against unmodified rustls.

use super::{ALERT, CIPHERTEXT_MAX, DATA, HANDSHAKE, HEADER, PLAINTEXT_MAX, record_len};
use crate::StreamError;
use ring::aead::{self, Aad, LessSafeKey, Nonce, UnboundKey};
use rustls::client::ClientConnectionData;
use rustls::kernel::KernelConnection;
use rustls::server::ServerConnectionData;
use rustls::{ConnectionTrafficSecrets, ExtractedSecrets};

const TAG: usize = 16;
const NEW_SESSION_TICKET: u8 = 4;
const KEY_UPDATE: u8 = 24;
const CLOSE_NOTIFY: [u8; 2] = [1, 0];
const BAD_RECORD_MAC: [u8; 2] = [2, 20];
/// New keys cost as much as many records, so a peer must have sent this many for each change after its first few.
const RECORDS_PER_UPDATE: u32 = 32;
const UPDATES_FREE: u32 = 8;
/// AES-GCM is proven safe for 2^24 full records a key. At 20 a second, this many take five days.
const RECORDS_PER_KEY: u64 = if cfg!(test) { 50 } else { 1 << 23 };

/// What rustls keeps in order to derive the next keys.
pub(super) enum Secrets {
    Client(KernelConnection<ClientConnectionData>),
    Server(KernelConnection<ServerConnectionData>),
}

impl Secrets {
    fn next_sending(&mut self) -> Result<Direction, StreamError> {
        Direction::new(match self {
            Self::Client(secrets) => secrets.update_tx_secret()?,
            Self::Server(secrets) => secrets.update_tx_secret()?,
        })
    }

    fn next_receiving(&mut self) -> Result<Direction, StreamError> {
        Direction::new(match self {
            Self::Client(secrets) => secrets.update_rx_secret()?,
            Self::Server(secrets) => secrets.update_rx_secret()?,
        })
    }
}

struct Direction {
    key: LessSafeKey,
    iv: [u8; aead::NONCE_LEN],
    sequence: u64,
}

impl Direction {
    fn new((sequence, secrets): (u64, ConnectionTrafficSecrets)) -> Result<Self, StreamError> {
        let (algorithm, key, iv) = match &secrets {
            ConnectionTrafficSecrets::Aes128Gcm { key, iv } => (&aead::AES_128_GCM, key, iv),
            ConnectionTrafficSecrets::Chacha20Poly1305 { key, iv } => (&aead::CHACHA20_POLY1305, key, iv),
            _ => return Err(StreamError::Corrupt),
        };
        let key = UnboundKey::new(algorithm, key.as_ref()).map_err(|_| StreamError::Corrupt)?;
        let iv = iv.as_ref().try_into().map_err(|_| StreamError::Corrupt)?;
        Ok(Self { key: LessSafeKey::new(key), iv, sequence })
    }

    #[inline]
    fn next_nonce(&mut self) -> Nonce {
        let mut nonce = self.iv;
        nonce[4..].iter_mut().zip(self.sequence.to_be_bytes()).for_each(|(byte, count)| *byte ^= count);
        self.sequence += 1;
        Nonce::assume_unique_for_key(nonce)
    }

    /// Turns `out[start..]`, which is room for a header and then the content, into a record.
    #[inline]
    fn seal(&mut self, out: &mut Vec<u8>, start: usize, kind: u8) {
        out.push(kind);
        let (header, body) = out[start..].split_at_mut(HEADER);
        let [high, low] = ((body.len() + TAG) as u16).to_be_bytes();
        header.copy_from_slice(&[DATA, 3, 3, high, low]);
        let nonce = self.next_nonce();
        let tag = self.key.seal_in_place_separate_tag(nonce, Aad::from(&*header), body);
        out.extend_from_slice(tag.expect("a record is far below the cipher's limit").as_ref());
    }

    fn seal_whole(&mut self, out: &mut Vec<u8>, kind: u8, content: &[u8]) {
        let start = begin_record(out);
        out.extend_from_slice(content);
        self.seal(out, start, kind);
    }

    /// Returns the record's type and content.
    fn open<'a>(&mut self, record: &'a mut [u8]) -> Option<(u8, &'a [u8])> {
        let (header, body) = record.split_at_mut(HEADER);
        let nonce = self.next_nonce();
        let padded = self.key.open_in_place(nonce, Aad::from(&*header), body).ok()?;
        let end = padded.iter().rposition(|&byte| byte != 0).filter(|&end| end <= PLAINTEXT_MAX)?;
        Some((padded[end], &padded[..end]))
    }
}

fn begin_record(out: &mut Vec<u8>) -> usize {
    out.extend_from_slice(&[0; HEADER]);
    out.len() - HEADER
}

pub(crate) struct Records {
    sending: Direction,
    /// The peer has asked for new keys.
    owes_update: bool,
    receiving: Direction,
    update_credit: u32,
    /// The start of a record whose end has not come.
    partial: Vec<u8>,
    secrets: Box<Secrets>,
}

impl Records {
    pub(super) fn new(keys: ExtractedSecrets, secrets: Secrets) -> Result<Self, StreamError> {
        let (sending, receiving) = (Direction::new(keys.tx)?, Direction::new(keys.rx)?);
        Ok(Self {
            sending,
            owes_update: false,
            receiving,
            update_credit: UPDATES_FREE * RECORDS_PER_UPDATE,
            partial: Vec::new(),
            secrets: Box::new(secrets),
        })
    }

    /// Appends `parts` to `out` in as few records as hold them.
    #[inline]
    pub fn seal<'a>(&mut self, parts: impl Iterator<Item = &'a [u8]>, out: &mut Vec<u8>) {
        if self.owes_update || self.sending.sequence >= RECORDS_PER_KEY {
            self.update_sending_key(out);
        }
        let mut start = begin_record(out);
        for mut part in parts {
            while let Some((fill, rest)) = part.split_at_checked(start + HEADER + PLAINTEXT_MAX - out.len()) {
                out.extend_from_slice(fill);
                self.sending.seal(out, start, DATA);
                (start, part) = (begin_record(out), rest);
            }
            out.extend_from_slice(part);
        }
        if out.len() > start + HEADER { self.sending.seal(out, start, DATA) } else { out.truncate(start) }
    }

    #[cold]
    fn update_sending_key(&mut self, out: &mut Vec<u8>) {
        self.sending.seal_whole(out, HANDSHAKE, &[KEY_UPDATE, 0, 0, 1, 0]);
        self.sending = self.secrets.next_sending().expect("TLS 1.3 can always derive the next key");
        self.owes_update = false;
    }

    /// Appends the record that ends the stream.
    pub fn close(&mut self, corrupt: bool, out: &mut Vec<u8>) {
        self.sending.seal_whole(out, ALERT, if corrupt { &BAD_RECORD_MAC } else { &CLOSE_NOTIFY });
    }

    /// Hands `deliver` the content of each record that `bytes` complete.
    pub fn open(&mut self, bytes: &mut [u8], mut deliver: impl FnMut(&[u8])) -> Result<(), StreamError> {
        if self.partial.is_empty() {
            let used = self.open_whole(bytes, &mut deliver)?;
            self.partial.extend_from_slice(&bytes[used..]);
            return Ok(());
        }
        let mut joined = std::mem::take(&mut self.partial);
        joined.extend_from_slice(bytes);
        let used = self.open_whole(&mut joined, &mut deliver)?;
        self.partial = if used == 0 { joined } else { joined[used..].to_vec() };
        Ok(())
    }

    /// Returns how many bytes were whole records.
    fn open_whole(
        &mut self,
        bytes: &mut [u8],
        deliver: &mut impl FnMut(&[u8]),
    ) -> Result<usize, StreamError> {
        let mut used = 0;
        while let Some(len) = record_len(&bytes[used..]) {
            if bytes[used] != DATA || len > HEADER + CIPHERTEXT_MAX {
                return Err(StreamError::Corrupt);
            }
            let Some(record) = bytes.get_mut(used..used + len) else { break };
            match self.receiving.open(record).ok_or(StreamError::Corrupt)? {
                (DATA, content) => {
                    self.update_credit = self.update_credit.saturating_add(1);
                    deliver(content);
                }
                (HANDSHAKE, &[KEY_UPDATE, 0, 0, 1, requested @ (0 | 1)]) => {
                    self.update_credit =
                        self.update_credit.checked_sub(RECORDS_PER_UPDATE).ok_or(StreamError::Corrupt)?;
                    self.receiving = self.secrets.next_receiving()?;
                    self.owes_update |= requested == 1;
                }
                // A proxy in front of a server may offer tickets. We never resume.
                (HANDSHAKE, [NEW_SESSION_TICKET, ..]) if matches!(*self.secrets, Secrets::Client(_)) => {}
                (ALERT, alert) if alert == CLOSE_NOTIFY => return Err(StreamError::Closed),
                _ => return Err(StreamError::Corrupt),
            }
            used += len;
        }
        Ok(used)
    }
}
