//! Adding to a model that is being made.

use crate::*;

impl Draft {
    /// The most bytes in a name.
    pub const NAME_MAX: usize = 1024;

    /// Keeps a name. What is past [`Self::NAME_MAX`] is cut.
    pub fn add_name(&mut self, name: &str) -> Span {
        Span::append(&mut self.text, name[..name.floor_char_boundary(Self::NAME_MAX)].bytes())
    }

    /// Adds a node below `parent`, which may be [`NONE`], and returns its number.
    pub fn add_node(&mut self, name: &str, parent: u32, rest: Transform) -> u32 {
        let name = self.add_name(name);
        Span::append(&mut self.nodes, [Node { name, parent, transform: rest.to_array() }]).start
    }

    /// Adds a material's name, and returns its number.
    pub fn add_material(&mut self, name: &str) -> u32 {
        let name = self.add_name(name);
        Span::append(&mut self.materials, [name]).start
    }

    /// Adds a mesh with one level of detail and nothing more, and returns its number.
    pub fn add_mesh(&mut self, vertices: &[Vertex], indices: &[u32]) -> u32 {
        let level = Level { indices: Span::append(&mut self.indices, indices.iter().copied()), error: 0.0 };
        let mesh = Mesh {
            vertices: Span::append(&mut self.vertices, vertices.iter().copied()),
            colors: Span::EMPTY,
            influences: Span::EMPTY,
            levels: Span::append(&mut self.levels, [level]),
            targets: Span::EMPTY,
            bounds: Bounds::of(vertices.iter().map(|vertex| vertex.position)),
        };
        Span::append(&mut self.meshes, [mesh]).start
    }

    /// Draws a mesh at a node, with no skin and no morphs.
    pub fn add_part(&mut self, node: u32, mesh: u32, material: u32) -> &mut Part {
        self.parts.push_mut(Part { node, mesh, material, skin: Span::EMPTY, first_morph: 0, hidden: 0 })
    }

    /// Adds a track over `times`, which are already there. If all its values are the same it keeps one key.
    pub fn add_track(&mut self, target: u32, property: Property, curve: Curve, times: Span, values: &[f32]) {
        let width = property.width();
        let differs = |(value, earlier): (&f32, &f32)| value != earlier;
        let is_still = curve != Curve::Cubic && !values[width..].iter().zip(values).any(differs);
        let (times, values) =
            if is_still { (Span { count: 1, ..times }, &values[..width]) } else { (times, values) };
        let first_value = Span::append(&mut self.values, values.iter().copied()).start;
        self.tracks.push(Track {
            target,
            property: property as u16,
            curve: curve as u16,
            times,
            first_value,
        });
    }

    /// Makes a clip of the tracks from `first_track` on.
    pub fn add_clip(&mut self, name: &str, first_track: usize, start: f32, duration: f32) -> &mut Clip {
        let (name, tracks) = (self.add_name(name), Span::since(first_track, &self.tracks));
        self.clips.push_mut(Clip { name, tracks, events: Span::EMPTY, start, duration })
    }

    /// Makes everything `factor` times as large. No node's scale changes, so what a socket holds keeps its size.
    pub fn scale(&mut self, factor: f32) {
        let scale = |numbers: &mut [f32]| numbers.iter_mut().for_each(|number| *number *= factor);
        self.nodes.iter_mut().for_each(|node| scale(&mut node.transform[..3]));
        self.sockets.iter_mut().for_each(|socket| scale(&mut socket.transform[..3]));
        self.joints.iter_mut().for_each(|joint| scale(&mut joint.matrix[9..]));
        self.vertices.iter_mut().for_each(|vertex| vertex.position *= factor);
        self.offsets.iter_mut().for_each(|offset| offset.position *= factor);
        self.levels.iter_mut().for_each(|level| level.error *= factor);
        for Mesh { bounds, .. } in &mut self.meshes {
            *bounds = Bounds { min: bounds.min * factor, max: bounds.max * factor };
        }
        for track in self.tracks.iter().filter(|track| track.property() == Property::Translation) {
            scale(&mut self.values[track.values().range()]);
        }
    }
}
