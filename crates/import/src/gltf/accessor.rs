//! Reading a glTF's arrays of numbers.

use super::document::Document;
use gltf::json::accessor::ComponentType;
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};
use madang_model::{Problem, require};
use std::borrow::Cow;

/// `count` elements, all of which lie within `bytes`.
pub(super) struct Accessor<'a> {
    pub count: usize,
    /// How many numbers an element has.
    pub width: usize,
    index: usize,
    kind: ComponentType,
    is_normalized: bool,
    stride: usize,
    bytes: Cow<'a, [u8]>,
}

impl Document<'_> {
    pub fn accessor(&self, index: Index<json::Accessor>) -> Result<Accessor<'_>, Problem> {
        let own = self.get(index)?;
        let (Valid(kind), Valid(shape)) = (own.component_type, own.type_) else {
            return Err(Problem(format!("accessor {index} is of an unknown type")));
        };
        let (count, width) = (own.count.0 as usize, shape.multiplicity());
        require!(u32::try_from(count).is_ok(), "accessor {index} has too many elements");
        let size = width * kind.0.size();
        let elements = |view, offset: u64, count: usize, size: usize, stride: usize| {
            let length =
                count.checked_sub(1).map_or(0, |gaps| gaps.saturating_mul(stride).saturating_add(size));
            let bytes = self.view(view)?.get(offset as usize..).and_then(|rest| rest.get(..length));
            bytes.ok_or_else(|| Problem(format!("accessor {index} reaches past the end of its buffer view")))
        };
        let (mut stride, mut bytes) = (size, Cow::default());
        if let Some(view) = own.buffer_view {
            stride = self.get(view)?.byte_stride.map_or(size, |stride| stride.0.max(size));
            bytes = elements(view, own.byte_offset.map_or(0, |offset| offset.0), count, size, stride)?.into();
        } else {
            self.budget.spend::<u8>(count * size)?;
            bytes.to_mut().resize(count * size, 0);
        }
        if let Some(json::accessor::sparse::Sparse { count: changes, indices, values, .. }) = &own.sparse {
            let Valid(index_kind) = indices.component_type else {
                return Err(Problem(format!("accessor {index} has sparse indices of an unknown type")));
            };
            let (changes, index_size) = (changes.0 as usize, index_kind.0.size());
            let places =
                elements(indices.buffer_view, indices.byte_offset.0, changes, index_size, index_size)?;
            let values = elements(values.buffer_view, values.byte_offset.0, changes, size, size)?;
            self.budget.spend::<u8>(bytes.len() + values.len())?;
            for (place, value) in places.chunks_exact(index_size).map(whole).zip(values.chunks_exact(size)) {
                require!(
                    (place as usize) < count,
                    "accessor {index} changes an element that it does not have"
                );
                bytes.to_mut()[place as usize * stride..][..size].copy_from_slice(value);
            }
        }
        Ok(Accessor {
            count,
            width,
            index: index.value(),
            kind: kind.0,
            is_normalized: own.normalized,
            stride,
            bytes,
        })
    }
}

/// An unsigned number of one, two or four bytes.
fn whole(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
}

impl Accessor<'_> {
    /// All of its elements, which are indices.
    pub fn indices(&self) -> Result<Vec<u32>, Problem> {
        require!(
            self.width == 1 && self.kind != ComponentType::F32,
            "accessor {} holds no indices",
            self.index
        );
        let elements = self.bytes.chunks(self.stride);
        Ok(match self.kind.size() {
            1 => elements.map(|bytes| whole(&bytes[..1])).collect(),
            2 => elements.map(|bytes| whole(&bytes[..2])).collect(),
            _ => elements.map(|bytes| whole(&bytes[..4])).collect(),
        })
    }

    /// The elements that `order` names, each of `N` numbers.
    pub fn read<const N: usize, T: From<[f32; N]>>(&self, order: &[u32]) -> Result<Vec<T>, Problem> {
        require!(
            self.width == N,
            "accessor {} has {} numbers an element in place of {N}",
            self.index,
            self.width
        );
        let fits = order.iter().fold(true, |fits, &at| fits & ((at as usize) < self.count));
        require!(fits, "a triangle uses a vertex past the {} of accessor {}", self.count, self.index);
        let mut numbers = Vec::with_capacity(N * order.len());
        self.convert(order.iter().map(|&at| at as usize), N, &mut numbers);
        Ok(numbers.as_chunks().0.iter().map(|&element| T::from(element)).collect())
    }

    /// Adds all of its numbers to `numbers`.
    pub fn read_all(&self, numbers: &mut Vec<f32>) {
        numbers.reserve(self.count * self.width);
        match self.stride == self.width * self.kind.size() {
            true => self.convert(0..1, self.count * self.width, numbers),
            false => self.convert(0..self.count, self.width, numbers),
        }
    }

    /// Adds `width` numbers from the start of each of `elements`.
    #[inline(always)]
    fn convert(&self, elements: impl Iterator<Item = usize>, width: usize, numbers: &mut Vec<f32>) {
        macro_rules! each {
            ($type:ty, $to_float:expr) => {
                for element in elements {
                    let bytes = &self.bytes[element * self.stride..][..width * size_of::<$type>()];
                    numbers.extend(
                        bytes.as_chunks().0.iter().map(|&bytes| <$type>::from_le_bytes(bytes)).map($to_float),
                    );
                }
            };
            ($type:ty) => {{
                let (one, least) =
                    if self.is_normalized { (<$type>::MAX as f32, -1.0) } else { (1.0, f32::MIN) };
                each!($type, |number| (number as f32 / one).max(least))
            }};
        }
        match self.kind {
            ComponentType::F32 => each!(f32, std::convert::identity),
            ComponentType::I8 => each!(i8),
            ComponentType::U8 => each!(u8),
            ComponentType::I16 => each!(i16),
            ComponentType::U16 => each!(u16),
            ComponentType::U32 => each!(u32),
        }
    }
}
