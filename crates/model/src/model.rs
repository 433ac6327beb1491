//! Finding things in a model.

use crate::*;

impl Model {
    /// The text of a name in one of its rows.
    pub fn name(&self, name: Span) -> &str {
        str::from_utf8(name.of(self.text())).unwrap_or_default()
    }

    /// The number of the node with this name.
    pub fn node(&self, name: &str) -> Option<usize> {
        self.find(self.nodes().iter().map(|node| node.name), name)
    }

    /// The number of the clip with this name.
    pub fn clip(&self, name: &str) -> Option<usize> {
        self.find(self.clips().iter().map(|clip| clip.name), name)
    }

    /// The number of the socket with this name.
    pub fn socket(&self, name: &str) -> Option<usize> {
        self.find(self.sockets().iter().map(|socket| socket.name), name)
    }

    /// The numbers of the morphs with this name. Several meshes may each have one.
    pub fn morphs_named(&self, name: &str) -> impl Iterator<Item = usize> {
        let name = plain_name(name);
        (0..self.morphs().len()).filter(move |&at| plain_name(self.name(self.morphs()[at].name)) == name)
    }

    /// The first that is called exactly so, or else the first with the same [`plain_name`].
    fn find(&self, names: impl Iterator<Item = Span> + Clone, wanted: &str) -> Option<usize> {
        let (mut names, plain) = (names.map(|name| self.name(name)), plain_name(wanted));
        let exact = names.clone().position(|name| name == wanted);
        exact.or_else(|| names.position(|name| plain_name(name) == plain))
    }

    /// The parts that are not hidden.
    pub fn shown_parts(&self) -> impl Iterator<Item = &Part> {
        self.parts().iter().filter(|part| part.hidden == 0)
    }

    /// A part's mesh.
    pub fn mesh_of(&self, part: &Part) -> &Mesh {
        &self.meshes()[part.mesh as usize]
    }

    /// A mesh's indices at full detail.
    pub fn indices_of(&self, mesh: &Mesh) -> &[u32] {
        self.levels()[mesh.levels.start as usize].indices.of(self.indices())
    }

    /// How many triangles it draws at full detail.
    pub fn triangles(&self) -> usize {
        self.shown_parts().map(|part| self.indices_of(self.mesh_of(part)).len() / 3).sum()
    }

    /// For each node, whether a skin uses it.
    pub fn bones(&self) -> Vec<bool> {
        let mut bones = vec![false; self.nodes().len()];
        self.joints().iter().for_each(|joint| bones[joint.node as usize] = true);
        bones
    }

    /// Extends `chosen`, which has a flag for each node, to all that is below those nodes.
    pub fn with_descendants(&self, mut chosen: Vec<bool>) -> Vec<bool> {
        for (index, node) in self.nodes().iter().enumerate() {
            chosen[index] |= node.parent().is_some_and(|parent| chosen[parent]);
        }
        chosen
    }
}

/// A name in lower case, without the prefix that an exporter adds, as in `mixamorig:Hips` or `Armature|Run`.
pub(crate) fn plain_name(name: &str) -> String {
    name.rsplit([':', '|']).next().unwrap_or(name).to_lowercase()
}
