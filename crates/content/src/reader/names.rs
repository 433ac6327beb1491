//! Names into ids.

use super::{Failed, Read, Reader};
use crate::lexicon::{self, Standing};
use crate::report::{Mistake, Want};
use crate::tree::{Node, Spot};
use madang_rules::{Namespace, Variable, Who};

impl Reader {
    pub(super) fn named(&mut self, node: &Node, namespace: Namespace, declares: bool) -> Read<u16> {
        let name = self.word(node, "a name")?;
        match declares {
            true => self.declare(namespace, name, Standing::Defined, node.spot),
            false => self.refer(Want::Name(namespace), name, node.spot),
        }
    }

    /// A name that cannot be one is declared all the same, so that its uses are no further mistakes.
    pub fn declare(&mut self, namespace: Namespace, name: &str, standing: Standing, spot: Spot) -> Read<u16> {
        if let Some(mistake) = lexicon::misnomer(namespace, name, spot) {
            self.refuse(mistake);
        }
        self.enter(namespace, name, standing, spot)
    }

    /// Gives an id to a name that needs no checking.
    pub fn enter(&mut self, namespace: Namespace, name: &str, standing: Standing, spot: Spot) -> Read<u16> {
        let id = self.lexicon.declare(namespace, name, standing, spot);
        id.map_err(|mistake| mistake.map_or(Failed, |mistake| self.refuse(*mistake)))
    }

    pub fn refer(&mut self, want: Want, name: &str, spot: Spot) -> Read<u16> {
        let namespace = want.namespaces().next().ok_or(Failed)?;
        match self.lexicon.find(namespace, name) {
            Some((id, standing)) if want.is_met_by(standing) => Ok(id),
            // It serves as a kind. The checks refuse it wherever a unit would be made of it.
            Some((id, Standing::Abstract)) if namespace == Namespace::Unit => Ok(id),
            Some((_, Standing::Abstract)) => {
                let message = format!("the {} `{name}` is abstract", namespace.word());
                Err(self.refuse(Mistake::new(spot, message, "name one that extends it")))
            }
            // What declares it may not have been read yet. The report drops the mistake if something does.
            _ if matches!(namespace, Namespace::Tag | Namespace::Variable) => {
                self.report
                    .add(Mistake::unknown_name(spot, want, name).via(self.scope.uses.first().copied()));
                self.enter(namespace, name, Standing::Absent, spot)
            }
            _ => Err(self.refuse(Mistake::unknown_name(spot, want, name))),
        }
    }

    /// The party that `word` stands for here, unless it is a mark.
    pub fn known_party(&self, word: &str) -> Option<Who> {
        let further = Who::BEHAVIOUR_WORDS.iter().filter(|_| self.has_mind);
        Who::WORDS
            .iter()
            .chain(further)
            .find(|(_, known)| known.eq_ignore_ascii_case(word))
            .map(|&(who, _)| who)
    }

    pub fn party(&mut self, word: &str, spot: Spot) -> Read<Who> {
        match self.known_party(word) {
            Some(who) => Ok(who),
            None => Ok(Who::Mark(Variable(self.refer(Want::Party, word, spot)?))),
        }
    }
}
