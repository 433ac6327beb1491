//! What the player wants, until it is sent.

use madang_sim::{Intent, Way};
use std::collections::VecDeque;

/// More than any fingers manage between two frames.
const ACTIONS_MAX: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Wishes {
    /// It outlives a link, as a held key does. But a way is spent once it is sent: sent again, it would lead back to
    /// its first point.
    pub course: Option<Intent>,
    /// The way that was sent last, unless another course has been since.
    sent_way: Option<Way>,
    /// It outlives a link too. A player who never sets one sends none.
    pub pace: Option<Intent>,
    /// Presses, releases, aims and cancels, in order.
    pub actions: VecDeque<Intent>,
}

impl Default for Wishes {
    fn default() -> Self {
        Self { course: Some(Intent::Stop), sent_way: None, pace: None, actions: VecDeque::new() }
    }
}

impl Wishes {
    pub fn note(&mut self, intent: Intent) {
        match intent {
            Intent::Go(way) if way.is_empty() => self.course = Some(Intent::Stop),
            Intent::Walk(_) | Intent::Go(_) | Intent::Face(_) | Intent::Stop => self.course = Some(intent),
            Intent::Pace(_) => self.pace = Some(intent),
            Intent::Cast(..) | Intent::Release(_) | Intent::Aim(_) | Intent::Cancel => {
                self.actions.pop_back_if(|last| Self::are_alike(*last, intent));
                self.actions.extend((self.actions.len() < ACTIONS_MAX).then_some(intent));
            }
        }
    }

    pub fn note_course_sent(&mut self) {
        self.sent_way = if let Some(Intent::Go(way)) = self.course { Some(way) } else { None };
        self.course.take_if(|_| self.sent_way.is_some());
    }

    /// Whether the course is the very way that was sent last.
    pub fn repeats_way(&self) -> bool {
        self.sent_way.is_some_and(|way| self.course == Some(Intent::Go(way)))
    }

    /// Whether two actions differ at most in their aim.
    pub fn are_alike(a: Intent, b: Intent) -> bool {
        match (a, b) {
            (Intent::Cast(a, _), Intent::Cast(b, _)) => a == b,
            (Intent::Aim(_), Intent::Aim(_)) => true,
            _ => a == b,
        }
    }
}
