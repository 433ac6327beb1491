//! TLS 1.3. rustls does the handshake and all key derivation, then hands over the traffic keys through the
//! interface that it offers to kernel TLS. [`Records`] seals with them in place, in the buffer that is sent.

mod handshake;
mod identity;
mod pin;
mod records;

pub(crate) use handshake::{Handshake, Progress};
pub use identity::{Identity, IdentityError};
pub(crate) use pin::client_config;
#[cfg(test)]
pub(crate) use pin::preferring_chacha;
pub(crate) use records::Records;

use rustls::AlertDescription;
use rustls::crypto::{CryptoProvider, ring};
use std::sync::Arc;

/// A record's type, version and length.
const HEADER: usize = 5;
const PLAINTEXT_MAX: usize = 1 << 14;
const CIPHERTEXT_MAX: usize = PLAINTEXT_MAX + 256;

const RECORD_TYPES: std::ops::RangeInclusive<u8> = 20..=DATA;
const ALERT: u8 = 21;
const HANDSHAKE: u8 = 22;
const DATA: u8 = 23;

/// The length, with its header, of the record that `bytes` begin with, once the header is there.
fn record_len(bytes: &[u8]) -> Option<usize> {
    let &[_, _, _, high, low] = bytes.first_chunk()?;
    Some(HEADER + usize::from(u16::from_be_bytes([high, low])))
}

/// A fatal alert, as it is sent before there are keys.
pub(crate) fn plain_alert(description: AlertDescription) -> [u8; 7] {
    [ALERT, 3, 3, 0, 2, 2, description.into()]
}

#[expect(
    deprecated,
    reason = "ring has no post-quantum key exchange, but builds for every target with no more tools"
)]
fn provider() -> Arc<CryptoProvider> {
    // AES-128 is the faster wherever the processor has it, and a client chooses by this order.
    let cipher_suites = vec![
        ring::cipher_suite::TLS13_AES_128_GCM_SHA256,
        ring::cipher_suite::TLS13_CHACHA20_POLY1305_SHA256,
    ];
    Arc::new(CryptoProvider { cipher_suites, ..ring::default_provider() })
}

/// Bytes from the operating system's secure generator.
pub fn secret_seed() -> std::io::Result<[u8; 32]> {
    let random = ::ring::rand::generate(&::ring::rand::SystemRandom::new());
    Ok(random.map_err(|_| std::io::Error::other("the system has no source of randomness"))?.expose())
}
