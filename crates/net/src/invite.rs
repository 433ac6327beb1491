//! One line that says where a server is and how to recognise it.

use data_encoding::HEXLOWER_PERMISSIVE as HEX;
use std::fmt;
use std::str::FromStr;

/// The SHA-256 of a certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint([u8; 32]);

impl Fingerprint {
    pub(crate) fn of(certificate: &[u8]) -> Self {
        let digest = ring::digest::digest(&ring::digest::SHA256, certificate);
        Self(digest.as_ref().try_into().expect("SHA-256 has 32 bytes"))
    }
}

/// `madang://HOST:PORT/FINGERPRINT`, or `madang://HOST:PORT/plain` for a server without TLS.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// A name or an IP address, and a port.
    pub address: String,
    /// The only certificate to accept, or `None` for no encryption.
    pub fingerprint: Option<Fingerprint>,
}

/// Text that is not an invite.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}; copy the whole line that the server printed, which reads madang://HOST:PORT/FINGERPRINT")]
pub struct InviteError(&'static str);

const SCHEME: &str = "madang://";
const PLAIN: &str = "plain";

impl FromStr for Invite {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Self, InviteError> {
        let rest = text.trim().strip_prefix(SCHEME).ok_or(InviteError("this is not an invite"))?;
        let (address, pin) = rest.split_once('/').ok_or(InviteError("the invite has no fingerprint"))?;
        if !address
            .rsplit_once(':')
            .is_some_and(|(host, port)| !host.is_empty() && port.parse::<u16>().is_ok())
        {
            return Err(InviteError("the invite has no host and port"));
        }
        let fingerprint = (pin != PLAIN).then(|| {
            let bytes = HEX.decode(pin.as_bytes()).ok().and_then(|bytes| bytes.try_into().ok());
            bytes.map(Fingerprint).ok_or(InviteError("the invite's fingerprint is not 64 hexadecimal digits"))
        });
        Ok(Self { address: address.to_owned(), fingerprint: fingerprint.transpose()? })
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pin = self.fingerprint.map_or(PLAIN.to_owned(), |fingerprint| HEX.encode(&fingerprint.0));
        write!(f, "{SCHEME}{}/{pin}", self.address)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invite_reads_back_and_a_cut_one_never_means_plain() {
        for (address, fingerprint) in [("[::1]:7777", Some(Fingerprint::of(b"x"))), ("play.example:1", None)]
        {
            let invite = Invite { address: address.into(), fingerprint };
            let text = invite.to_string();
            assert_eq!(format!(" {text}\r\n").parse(), Ok(invite));
            assert!((0..text.len()).all(|end| text[..end].parse::<Invite>().is_err()));
        }
    }
}
