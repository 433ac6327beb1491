//! A server's certificate and key.

use crate::Fingerprint;
use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a server proves itself with.
#[derive(Clone, Debug)]
pub struct Identity {
    pub(crate) config: Arc<ServerConfig>,
    fingerprint: Fingerprint,
}

/// Why there is no identity.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum IdentityError {
    #[error("cannot use {}: {}", .0.display(), .1)]
    File(PathBuf, io::Error),
    #[error("{} holds no certificate in PEM form", .0.display())]
    NoCertificate(PathBuf),
    #[error("{} holds no unencrypted private key in PEM form", .0.display())]
    NoKey(PathBuf),
    #[error("the key in {} does not serve the certificate: {}", .0.display(), .1)]
    Mismatch(PathBuf, String),
}

impl Identity {
    /// A new self-signed identity that is kept nowhere.
    pub fn generate() -> Self {
        let pem = new_pem();
        Self::from_pem((Path::new(""), pem.as_bytes()), (Path::new(""), pem.as_bytes()))
            .expect("it was just made")
    }

    /// The identity in the file at `path`, which is made on the first call, readable by its owner alone.
    pub fn load_or_create(path: &Path) -> Result<Self, IdentityError> {
        if !path.exists() {
            write_secret(path, &new_pem()).map_err(|error| IdentityError::File(path.to_owned(), error))?;
        }
        Self::load(path, path)
    }

    /// An operator's own certificate chain and key, from PEM files.
    pub fn load(chain: &Path, key: &Path) -> Result<Self, IdentityError> {
        let read =
            |path: &Path| std::fs::read(path).map_err(|error| IdentityError::File(path.to_owned(), error));
        Self::from_pem((chain, &read(chain)?), (key, &read(key)?))
    }

    fn from_pem(
        (chain_path, chain): (&Path, &[u8]),
        (key_path, key): (&Path, &[u8]),
    ) -> Result<Self, IdentityError> {
        let chain = CertificateDer::pem_slice_iter(chain).collect::<Result<Vec<_>, _>>().unwrap_or_default();
        let first = chain.first().ok_or_else(|| IdentityError::NoCertificate(chain_path.to_owned()))?;
        let fingerprint = Fingerprint::of(first);
        let key =
            PrivateKeyDer::from_pem_slice(key).map_err(|_| IdentityError::NoKey(key_path.to_owned()))?;
        let mut config = ServerConfig::builder_with_provider(super::provider())
            .with_protocol_versions(&[&rustls::version::TLS13])
            .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, key))
            .map_err(|error| IdentityError::Mismatch(key_path.to_owned(), error.to_string()))?;
        config.enable_secret_extraction = true;
        config.send_tls13_tickets = 0;
        Ok(Self { config: Arc::new(config), fingerprint })
    }

    /// What an invite pins.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }
}

fn new_pem() -> String {
    let made = rcgen::generate_simple_self_signed(["madang".to_owned()]).expect("the name is valid");
    made.cert.pem() + &made.signing_key.serialize_pem()
}

/// Written aside and then renamed, so that a crash leaves no half of a key.
fn write_secret(path: &Path, text: &str) -> io::Result<()> {
    let aside = path.with_extension("new");
    let mut options = std::fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create(true).truncate(true).open(&aside)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()?;
    std::fs::rename(aside, path)
}
