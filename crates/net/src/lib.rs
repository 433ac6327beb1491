//! Ordered byte streams over TCP, with TLS 1.3 or plain, by the ten thousand on one thread.
//!
//! A server takes sockets from a [`Listener`] and runs them in an [`Endpoint`]. A client opens a [`Link`].
//! Nothing here waits or wakes: the owner polls on its own schedule, which is what makes a tick cheap.
//! It knows no game and no message.

mod driver;
mod endpoint;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod invite;
mod link;
mod listener;
mod prefetch;
mod stream;
mod tls;

pub use driver::DriverKind;
pub use endpoint::{ConnId, Endpoint, EndpointConfig, Event};
pub use invite::{Fingerprint, Invite, InviteError};
pub use link::{Dialer, Link, LinkError};
pub use listener::{Accepted, Listener, ListenerLimits, Refusal, Refused};
pub use prefetch::prefetch;
pub use stream::StreamError;
pub use tls::{Identity, IdentityError, secret_seed};
