//! Declaring a type together with its description.

/// Declares a struct that is a [`Record`](crate::reflect::Record).
///
/// A field is `name: Type` if a file may leave it out, with `= value` unless the type's default serves. It is
/// `name: Type where required` if a file must give it, and `name: Type where flat` if its own fields stand
/// beside its siblings.
#[macro_export]
macro_rules! record {
    ($(
        $(#[doc = $doc:literal])*
        pub struct $name:ident {
            $($(#[doc = $field_doc:literal])* $field:ident: $type:ty $(where $mark:ident)? $(= $default:expr)?,)*
        }
    )*) => {$(
        $(#[doc = $doc])*
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $($(#[doc = $field_doc])* pub $field: $type,)*
        }

        impl $name {
            /// Its fields and their documentation.
            pub const ABOUT: &$crate::reflect::About = &$crate::reflect::About {
                name: stringify!($name),
                doc: concat!($($doc, "\n"),*),
                parts: &[$($crate::reflect::Part {
                    name: $crate::reflect::plain_name(stringify!($field)),
                    doc: concat!($($field_doc, "\n"),*),
                    required: $crate::record!(@marks $($mark)?).0,
                    flat: $crate::record!(@marks $($mark)?).1,
                },)*],
            };
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $crate::record!(@default $($default)?),)* }
            }
        }

        impl $crate::reflect::Field for $name {
            fn place(&mut self) -> $crate::reflect::Place<'_> {
                $crate::reflect::Place::Record(self)
            }
        }

        impl $crate::reflect::Record for $name {
            fn about(&self) -> &'static $crate::reflect::About {
                Self::ABOUT
            }
            fn field(&mut self, index: usize) -> &mut dyn $crate::reflect::Field {
                const FIELDS: &[fn(&mut $name) -> &mut dyn $crate::reflect::Field] = &[$(|own| &mut own.$field,)*];
                FIELDS[index](self)
            }
        }
    )*};
    (@marks) => { (false, false) };
    (@marks required) => { (true, false) };
    (@marks flat) => { (false, true) };
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
}

/// Declares an enum that is a [`Choice`](crate::reflect::Choice). The first word is the default.
#[macro_export]
macro_rules! choice {
    ($(
        $(#[doc = $doc:literal])*
        pub enum $name:ident {
            $($(#[doc = $word_doc:literal])* $variant:ident = $word:literal,)*
        }
    )*) => {$(
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[doc = $word_doc])* $variant,)*
        }

        impl $name {
            /// Every word, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// As it is written in a file.
            pub fn word(self) -> &'static str {
                [$($word),*][self as usize]
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        impl $crate::reflect::Field for $name {
            fn place(&mut self) -> $crate::reflect::Place<'_> {
                $crate::reflect::Place::Choice(self)
            }
        }

        impl $crate::reflect::Choice for $name {
            fn about(&self) -> &'static $crate::reflect::About {
                &$crate::reflect::About {
                    name: stringify!($name),
                    doc: concat!($($doc, "\n"),*),
                    parts: &[$($crate::reflect::Part {
                        name: $word,
                        doc: concat!($($word_doc, "\n"),*),
                        required: false,
                        flat: false,
                    },)*],
                }
            }
            fn chosen(&self) -> usize {
                *self as usize
            }
            fn choose(&mut self, index: usize) {
                *self = Self::ALL[index];
            }
        }
    )*};
}

/// Declares an enum that is a [`Variant`](crate::reflect::Variant), with a variant named after each record.
#[macro_export]
macro_rules! variants {
    ($(#[doc = $doc:literal])* pub enum $name:ident { $($record:ident,)* } default $default:ident) => {
        $(#[doc = $doc])*
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[expect(missing_docs, reason = "each record describes its variant")]
        pub enum $name {
            $($record(Box<$record>),)*
        }

        impl $name {
            /// The field by which it is known.
            pub fn word(&self) -> &'static str {
                match self {
                    $(Self::$record(_) => $record::ABOUT.parts[0].name,)*
                }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::$default(Box::default())
            }
        }

        impl $crate::reflect::Field for $name {
            fn place(&mut self) -> $crate::reflect::Place<'_> {
                $crate::reflect::Place::Variant(self)
            }
        }

        impl $crate::reflect::Variant for $name {
            fn options(&self) -> &'static [&'static $crate::reflect::About] {
                &[$($record::ABOUT),*]
            }
            fn choose(&mut self, index: usize) {
                const MAKE: &[fn() -> $name] = &[$(|| $name::$record(Box::default())),*];
                *self = MAKE[index]();
            }
            fn record(&mut self) -> &mut dyn $crate::reflect::Record {
                match self {
                    $(Self::$record(record) => &mut **record,)*
                }
            }
        }
    };
}
