//! A client that has joined, and is then sent part of a real fight with changes, and then anything.
#![no_main]

use libfuzzer_sys::fuzz_target;
use madang_fuzz::{Edit, LINK};
use madang_protocol::{DecodeError, Deframer};
use madang_zone::Batch;
use std::sync::LazyLock;
use std::time::Duration;

/// Each message's id and body.
static FIGHT: LazyLock<Vec<(u8, Vec<u8>)>> = LazyLock::new(|| {
    let ((mut zone, _), mut batch, mut stream) = (madang_fuzz::joined(), Batch::default(), Vec::new());
    for _ in 0..36 {
        madang_fuzz::presses(zone.world()).into_iter().for_each(|order| zone.order(order.unit, order.intent));
        zone.tick(&mut batch);
        stream.extend(batch.parts(LINK).flatten());
    }
    let mut messages = Vec::new();
    let keep = |id, body: &[u8]| {
        messages.push((id, body.to_vec()));
        Ok::<_, DecodeError>(())
    };
    Deframer::from_server().feed(&stream, keep).unwrap();
    messages
});

type Input<'a> = (u8, Vec<(u8, Edit<'a>)>, Vec<(u8, &'a [u8])>);

fuzz_target!(|input: Input| {
    let ((count, edits, pieces), mut fight) = (input, FIGHT.clone());
    for (message, edit) in edits {
        madang_fuzz::apply(edit, &mut fight[usize::from(message) % FIGHT.len()].1);
    }
    let real = fight.iter().take(count.into()).map(|message| (40, postcard::to_stdvec(message).unwrap()));
    let mut pieces = real.chain(pieces.into_iter().map(|(millis, piece)| (millis, piece.to_vec())));
    let ((_, mut client), mut now) = (madang_fuzz::joined(), Duration::ZERO);
    let _ = pieces.try_for_each(|(millis, piece)| {
        now += Duration::from_millis(millis.into());
        client.receive(now, &piece, &mut Vec::new())?;
        assert!(client.own_position(now).into_iter().flatten().all(f32::is_finite));
        std::hint::black_box(client.predicted_carriers(now));
        client.update(now)
    });
});
