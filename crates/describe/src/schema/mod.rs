//! JSON Schemas, with which TOML editors complete fields, explain them and flag unknown ones.

mod writer;

use crate::catalog::Catalog;
use madang_rules::Names;
use madang_rules::reflect::{About, Part, Record};
use serde_json::{Map, Value, json};
use writer::Writer;

/// The JSON Schema (draft 7) of one sort of file.
///
/// It allows all that the loader does and a little more, since it sees one file alone: no field is required, for
/// any may be inherited, and names and formulas are not checked.
///
/// ```
/// use madang_content::Heritage;
/// use madang_describe::Schema;
/// use madang_rules::SkillDef;
///
/// let schema = Schema::of(&mut SkillDef::default())
///     .beside(SkillDef::ABOUT, &mut Heritage::default(), &[Heritage::VALUES])
///     .json(None);
/// assert!(schema["properties"]["extends"]["description"].is_string());
/// ```
pub struct Schema {
    catalog: Catalog,
    root: usize,
    extras: Vec<Extra>,
    under_any_key: bool,
}

/// Keys that a record's table may have, though they are not its fields.
struct Extra {
    host: usize,
    record: usize,
    free_tables: &'static [Part],
}

impl Schema {
    /// For a file that is one record. `record` must have its defaults, and does not keep them.
    pub fn of(record: &mut dyn Record) -> Self {
        let mut catalog = Catalog::default();
        let root = catalog.record(record, true);
        Self { catalog, root, extras: Vec::new(), under_any_key: false }
    }

    /// For a file of tables with any names, each of them one record.
    pub fn of_each(record: &mut dyn Record) -> Self {
        Self { under_any_key: true, ..Self::of(record) }
    }

    /// Beside the fields of `host`, which is the file's record or one within it, stand those of `record` and some
    /// tables that may hold anything.
    pub fn beside(mut self, host: &About, record: &mut dyn Record, free_tables: &'static [Part]) -> Self {
        let record = self.catalog.record(record, true);
        self.extras.extend(self.catalog.find(host).map(|host| Extra { host, record, free_tables }));
        self
    }

    /// The schema. It offers a game's `names` as completions, and forbids no others.
    pub fn json(&self, names: Option<&Names>) -> Value {
        let mut writer =
            Writer { catalog: &self.catalog, extras: &self.extras, names, definitions: Map::new() };
        let mut schema = writer.table(self.root);
        if self.under_any_key {
            schema = json!({ "type": "object", "additionalProperties": schema });
        }
        schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
        schema["definitions"] = writer.definitions.into();
        schema
    }
}
