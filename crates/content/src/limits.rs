//! Bounds on what files may hold, beyond [those of the rules](madang_rules::limits). Passing one is a mistake.

/// The longest name, in bytes.
pub const NAME_BYTES: usize = 128;
/// The most keys of one table, with those that it inherits.
pub const TABLE_KEYS: usize = 512;
/// How deep tables and lists nest within each other, and so do the brackets and signs of a formula.
pub const DEPTH: usize = 64;
/// How deep values use other values.
pub const VALUE_DEPTH: usize = 32;
/// The most fields and operands of one definition, with its values filled in.
pub const DEFINITION_SIZE: usize = 20_000;
/// The most effects of a game, counting inherited ones once for each heir.
pub const EFFECTS: usize = 1_000_000;
/// How deep folders nest. It also ends a link that leads back to its own folder.
pub const FOLDER_DEPTH: usize = 16;
