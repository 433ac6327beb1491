//! How much work each caster has set off since a step or a command began.

/// By index. Clearing it costs as much as was counted, however many units there are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spent {
    work: Vec<u32>,
    counted: Vec<usize>,
}

impl Spent {
    pub fn by(&mut self, index: usize) -> &mut u32 {
        self.work.resize(self.work.len().max(index + 1), 0);
        if self.work[index] == 0 {
            self.counted.push(index);
        }
        &mut self.work[index]
    }

    pub fn clear(&mut self) {
        self.counted.drain(..).for_each(|index| self.work[index] = 0);
    }
}
