//! Noticing that a game's files were saved, and handing the new rules to its running zone.

use super::Line;
use anyhow::Result;
use madang_bots::rounded;
use madang_content::Game;
use madang_host::Server;
use madang_protocol::KnownStage;
use madang_sim::Stage;
use madang_zone::PackedStage;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// Editors save in several steps, so the files must have been left alone for this long.
const QUIET: Duration = Duration::from_millis(15);
/// A file that changes all the time, such as a log, delays a reload by no more than this.
const WAIT_MAX: Duration = Duration::from_millis(500);

pub(super) struct Reloader {
    game: Game,
    hash: u64,
    /// Whether the latest try failed, so that mending it is worth a line even if the rules come out the same.
    is_broken: bool,
    saves: Receiver<Instant>,
    /// The first and the latest save that are yet to be loaded.
    waiting: Option<(Instant, Instant)>,
    _watcher: RecommendedWatcher,
}

impl Reloader {
    pub fn start(game: Game, stage: Arc<Stage>) -> notify::Result<Self> {
        let (sender, saves) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // An error means that events were lost, any of which may have been a save.
            if event.map_or(true, |event| !event.kind.is_access()) {
                let _ = sender.send(Instant::now());
            }
        })?;
        watcher.watch(game.folder(), RecursiveMode::Recursive)?;
        Ok(Self {
            game,
            hash: KnownStage::new(stage).hash(),
            is_broken: false,
            saves,
            waiting: None,
            _watcher: watcher,
        })
    }

    /// Reloads if there is reason to, and says what came of it.
    pub fn poll(&mut self, server: &Server, stage_of: impl Fn(&Game) -> Result<Arc<Stage>>) -> Option<Line> {
        for at in self.saves.try_iter() {
            self.waiting.get_or_insert((at, at)).1 = at;
        }
        let (saved, _) =
            self.waiting.take_if(|(first, last)| last.elapsed() >= QUIET || first.elapsed() >= WAIT_MAX)?;
        let loaded = self
            .game
            .reload()
            .map_err(Into::into)
            .and_then(|game| Ok((PackedStage::new(stage_of(&game)?)?, game)));
        let was_broken = std::mem::replace(&mut self.is_broken, loaded.is_err());
        let (stage, game): (PackedStage, Game) = match loaded {
            Ok(loaded) => loaded,
            Err(error) => return Some(Line::NotReloaded { mistakes: crate::Output::describe(&error) }),
        };
        // A reload ends casts and missiles, so a save that changes no rule is left at that.
        let differs = std::mem::replace(&mut self.hash, stage.hash()) != stage.hash();
        if !differs {
            return was_broken.then_some(Line::Unchanged);
        }
        server.with_zone(|zone| zone.reload(stage));
        self.game = game;
        Some(Line::Reloaded { took_ms: rounded(saved.elapsed().as_secs_f64() * 1000.0) })
    }
}
