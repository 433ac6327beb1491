//! Numbers that are worked out in play, such as `40 + 0.6 * caster.power`.

mod code;
mod print;
mod quantity;
mod reading;
mod thought;

pub use code::{Binary, Code, Op, Unary};
pub use quantity::*;
pub use reading::{Attribute, Local, Reading, Who};
pub use thought::{Bearing, Notion, Regard, Thought};

use crate::Fixed;
use crate::reflect::{Field, Place};
use serde::{Deserialize, Serialize};
use std::marker::PhantomData;

/// A formula for a quantity of the kind `Q`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Formula<Q>(pub Code, PhantomData<Q>);

impl<Q: Kind> Formula<Q> {
    /// Always `number`, in the quantity's base unit.
    pub fn whole(number: i64) -> Self {
        Fixed::whole(number).into()
    }

    /// Just the answer to one question.
    pub fn reading(reading: Reading) -> Self {
        Self(Code::Ops([Op::Read(reading)].into()), PhantomData)
    }

    /// Its value, kept within the quantity's range. `None` if `read` does not know something.
    #[inline]
    pub fn evaluate(&self, read: impl FnMut(Reading) -> Option<Fixed>) -> Option<Fixed> {
        Some(self.0.evaluate(read)?.clamp(Q::QUANTITY.min, Q::QUANTITY.max))
    }

    /// Its value if it depends on nothing but `rank`.
    pub fn at_rank(&self, rank: u8) -> Option<Fixed> {
        self.evaluate(|reading| (reading == Reading::Local(Local::Rank)).then_some(Fixed::whole(rank.into())))
    }

    /// Whether it is zero whatever happens, as most fields are that a file leaves out.
    pub fn is_zero(&self) -> bool {
        self.0 == Code::Constant(Fixed::ZERO)
    }
}

impl<Q> From<Fixed> for Formula<Q> {
    fn from(number: Fixed) -> Self {
        Self(Code::Constant(number), PhantomData)
    }
}

impl<Q: Kind> Field for Formula<Q> {
    fn place(&mut self) -> Place<'_> {
        Place::Formula(&mut self.0, Q::QUANTITY)
    }
}

/// A quantity of the kind `Q` that is known when the game loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Constant<Q>(pub Fixed, PhantomData<Q>);

impl<Q: Kind> Constant<Q> {
    /// `number`, in the quantity's base unit.
    pub fn whole(number: i64) -> Self {
        Fixed::whole(number).into()
    }

    /// `thousandths` of the quantity's base unit.
    pub fn thousandths(thousandths: i64) -> Self {
        Fixed::ratio(thousandths, 1000).into()
    }

    /// As a count.
    pub fn count(self) -> u32 {
        self.0.floor() as u32
    }
}

impl<Q: Kind> Default for Constant<Q> {
    /// The value nearest to zero.
    fn default() -> Self {
        Fixed::ZERO.clamp(Q::QUANTITY.min, Q::QUANTITY.max).into()
    }
}

impl<Q> From<Fixed> for Constant<Q> {
    fn from(number: Fixed) -> Self {
        Self(number, PhantomData)
    }
}

impl<Q: Kind> Field for Constant<Q> {
    fn place(&mut self) -> Place<'_> {
        Place::Constant(&mut self.0, Q::QUANTITY)
    }
}
