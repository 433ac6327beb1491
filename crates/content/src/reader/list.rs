//! Lists, with their shorthands and the changes that heirs make to their items.

use super::{Failed, Key, Read, Reader};
use crate::limits;
use crate::report::Mistake;
use crate::tree::{Entry, Form, Node, Table, Value, rows};
use madang_rules::Block;
use madang_rules::reflect::{Field, List};

impl Reader {
    pub(super) fn list(&mut self, list: &mut dyn List, node: &Node) -> Read {
        let items = self.kept_items(node)?;
        list.reset(items.len());
        for (index, item) in items.iter().enumerate() {
            self.field(Key::Item(index), list.item(index).ok_or(Failed)?, item);
        }
        Ok(())
    }

    pub(super) fn block(&mut self, node: &Node) -> Read<Block> {
        let items = self.kept_items(node)?;
        let too_deep = ("effects", "move the inner ones to a buff's trigger");
        self.stored(node, &items, too_deep, |reader| &mut reader.effects)
    }

    pub(super) fn tasks(&mut self, node: &Node) -> Read<Block> {
        let items = self.kept_items(node)?;
        let too_deep = ("tasks", "move the inner ones to another behaviour, and `use` that");
        let tasks = self.stored(node, &items, too_deep, |reader| &mut reader.tasks);
        let count = self.tasks.len() - self.task_spots.len();
        self.task_spots.extend(items.iter().take(count).map(|item| item.spot));
        tasks
    }

    /// Reads a list whose items are kept apart, in `store`.
    fn stored<T: Field + Default + Clone>(
        &mut self,
        node: &Node,
        items: &[Node],
        (what, remedy): (&str, &str),
        store: fn(&mut Self) -> &mut Vec<T>,
    ) -> Read<Block> {
        if items.is_empty() {
            return Ok(Block::default());
        }
        if self.scope.nesting >= madang_rules::limits::NESTING {
            self.doubt(node);
            let message = format!("lists of {what} nest more than {} deep", madang_rules::limits::NESTING);
            return Err(self.refuse(Mistake::new(node.spot, message, remedy)));
        }
        if store(self).len() > limits::EFFECTS {
            return Err(Failed);
        }
        // The lists within them are stored meanwhile, and so come first.
        let mut read = vec![T::default(); items.len()];
        self.scope.nesting += 1;
        for (index, (value, item)) in read.iter_mut().zip(items).enumerate() {
            self.field(Key::Effect(index), value, item);
        }
        self.scope.nesting -= 1;
        let (start, end) = (store(self).len(), store(self).len() + read.len());
        store(self).append(&mut read);
        if start <= limits::EFFECTS && end > limits::EFFECTS {
            let message = format!("a game may have at most {} {what}", limits::EFFECTS);
            return Err(self.refuse(Mistake::new(node.spot, message, "remove some")));
        }
        Ok(Block { start: start as u32, end: end as u32 })
    }

    /// The items that have not been taken away.
    fn kept_items(&mut self, node: &Node) -> Read<Vec<Node>> {
        let mut items = self.items(node)?;
        items.truncate(limits::DEFINITION_SIZE + 1);
        items.retain(|item| !self.scoped(|reader| reader.resolve(item)).is_ok_and(|item| item.is_none()));
        Ok(items)
    }

    /// What `node` holds if it is taken for a list.
    pub fn items(&mut self, node: &Node) -> Read<Vec<Node>> {
        match &node.value {
            Value::List(items) => Ok(items.to_vec()),
            Value::Table(table)
                if table.under.is_some() || table.entries.iter().any(|entry| entry.number().is_some()) =>
            {
                self.patched_items(node, table)
            }
            Value::Scalar(..) if node.is_none() => Ok(Vec::new()),
            Value::Scalar(Form::Cell, text) if let Some(items) = rows::items(node.spot, text) => Ok(items),
            _ => Ok(vec![node.clone()]),
        }
    }

    fn patched_items(&mut self, node: &Node, table: &Table) -> Read<Vec<Node>> {
        let (mut numbered, named): (Vec<Entry>, _) =
            table.entries.iter().cloned().partition(|entry| entry.number().is_some());
        let mut items = match &table.under {
            Some(under) => self.resolve(under).and_then(|under| self.items(&under))?,
            None => Vec::new(),
        };
        // Named keys are those of a list's only item.
        if !named.is_empty() {
            let item = Node::table(node.spot, None, named);
            items = vec![if let [only] = &items[..] { self.merged(only, &item)? } else { item }];
        }
        numbered.sort_by_key(Entry::number);
        for entry in &numbered {
            let (index, count) = (entry.number().and_then(|number| number.checked_sub(1)), items.len());
            match index {
                Some(index) if index < count => items[index] = self.merged(&items[index], &entry.node)?,
                Some(index) if index == count => items.push(entry.node.clone()),
                _ => {
                    self.doubt(node);
                    let message = format!("this list has no item {}", entry.key);
                    let remedy = format!("items count from 1; it has {count}, and {} adds one", count + 1);
                    return Err(self.lack(|| Mistake::new(entry.node.spot, message, remedy)));
                }
            }
        }
        Ok(items)
    }

    pub(super) fn merged(&mut self, base: &Node, patch: &Node) -> Read<Node> {
        base.merge(patch).map_err(|mistake| self.refuse(*mistake))
    }
}
