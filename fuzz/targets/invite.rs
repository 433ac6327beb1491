//! An invite.
#![no_main]

use libfuzzer_sys::fuzz_target;
use madang_net::Invite;

fuzz_target!(|text: &str| {
    if let Ok(invite) = format!("madang://{text}").parse::<Invite>() {
        assert_eq!(invite.to_string().parse(), Ok(invite));
    }
});
