//! Checking that a model's tables agree, so that nothing which uses it has to.
//!
//! The long tables are checked with folds that never stop early, which the compiler turns into vector code.

use crate::*;
use bytemuck::cast_slice;

/// Rows may share what they point to, so a small file could ask for endless work. This many rows take about a
/// second to visit.
const VISITS_MAX: u64 = 1 << 28;

impl Model {
    pub(crate) fn check(&self) -> Result<(), Problem> {
        self.check_names()?;
        self.check_hierarchy()?;
        let mut visits = Visits(0);
        let joints_needed = self.meshes().iter().map(|mesh| self.check_mesh(mesh, &mut visits));
        let joints_needed = joints_needed.collect::<Result<Vec<_>, _>>()?;
        self.check_parts(&joints_needed, &mut visits)?;
        self.check_clips(&mut visits)
    }

    fn check_names(&self) -> Result<(), Problem> {
        let text = str::from_utf8(self.text()).unwrap_or_default();
        let mut names = (self.materials().iter().copied())
            .chain(self.nodes().iter().map(|node| node.name))
            .chain(self.morphs().iter().map(|morph| morph.name))
            .chain(self.sockets().iter().map(|socket| socket.name))
            .chain(self.clips().iter().map(|clip| clip.name))
            .chain(self.events().iter().map(|event| event.name));
        let is_text = |name: Span| name.count as usize <= Draft::NAME_MAX && text.get(name.range()).is_some();
        require!(names.all(is_text), "a name is not text");
        Ok(())
    }

    fn check_hierarchy(&self) -> Result<(), Problem> {
        for (index, node) in self.nodes().iter().enumerate() {
            require!(node.parent().is_none_or(|parent| parent < index), "node {index} precedes its parent");
            require!(
                are_finite(&node.transform),
                "the transform of `{}` is not finite",
                self.name(node.name)
            );
        }
        let is_sound =
            |node: u32, numbers: &[f32]| (node as usize) < self.nodes().len() && are_finite(numbers);
        require!(self.joints().iter().all(|joint| is_sound(joint.node, &joint.matrix)), "a joint is unsound");
        require!(
            self.morphs().iter().all(|morph| is_sound(morph.node, &[morph.weight])),
            "a morph is unsound"
        );
        require!(self.sockets().iter().all(|at| is_sound(at.node, &at.transform)), "a socket is unsound");
        require!(are_vertices_finite(self.vertices()), "a vertex is not finite");
        let is_finite = |offset: &Offset| offset.position.is_finite() && offset.normal.is_finite();
        require!(self.offsets().iter().all(is_finite), "a morph target is not finite");
        Ok(())
    }

    /// Returns how many joints a skin needs for it.
    fn check_mesh(&self, mesh: &Mesh, visits: &mut Visits) -> Result<u32, Problem> {
        let count = visits.of(mesh.vertices, self.vertices(), "vertices")?.len();
        require!(count > 0 && are_finite(cast_slice(&[mesh.bounds])), "a mesh has no extent");
        let colors = visits.of(mesh.colors, self.colors(), "colours")?;
        require!(colors.is_empty() || colors.len() == count, "a mesh lacks some colours");
        let influences = visits.of(mesh.influences, self.influences(), "influences")?;
        let is_even = influences.len() == mesh.sets() * count && mesh.sets() <= Influences::SETS_MAX;
        require!(is_even, "a mesh lacks some influences");
        require!(mesh.levels.count > 0, "a mesh has no triangles");
        for level in visits.of(mesh.levels, self.levels(), "levels")? {
            let indices = visits.of(level.indices, self.indices(), "indices")?;
            require!(indices.len() % 3 == 0 && (0.0..f32::MAX).contains(&level.error), "a level is unsound");
            let strays = indices.iter().fold(false, |strays, &index| strays | (index >= count as u32));
            require!(!strays, "a triangle uses a vertex that is not there");
        }
        for &target in visits.of(mesh.targets, self.targets(), "morph targets")? {
            let offsets = visits.of(target, self.offsets(), "offsets")?;
            let rise = offsets.is_sorted_by(|one, next| one.vertex < next.vertex);
            let fit = offsets.last().is_none_or(|last| (last.vertex as usize) < count);
            require!(rise && fit, "a morph target moves a vertex that is not there");
        }
        let greatest =
            |most: [u16; 4], set: &Influences| std::array::from_fn(|at| most[at].max(set.joints[at]));
        let last_joint = influences.iter().fold([0; 4], greatest).into_iter().max().unwrap_or(0);
        Ok(if influences.is_empty() { 0 } else { u32::from(last_joint) + 1 })
    }

    fn check_parts(&self, joints_needed: &[u32], visits: &mut Visits) -> Result<(), Problem> {
        for part in self.parts() {
            let is_known = (part.node as usize) < self.nodes().len()
                && (part.mesh as usize) < self.meshes().len()
                && (part.material as usize) < self.materials().len();
            require!(is_known, "a part names what is not there");
            let (mesh, needed) = (self.mesh_of(part), joints_needed[part.mesh as usize]);
            let joints = visits.of(part.skin, self.joints(), "joints")?.len() as u32;
            let name = || self.name(self.nodes()[part.node as usize].name);
            require!(
                joints == 0 || (1..=joints).contains(&needed),
                "`{}` uses a joint that its skin lacks",
                name()
            );
            visits.of(
                Span { start: part.first_morph, count: mesh.targets.count },
                self.morphs(),
                "morphs",
            )?;
            // Posing it visits these.
            visits.add(mesh.vertices.count)?;
            mesh.targets.of(self.targets()).iter().try_for_each(|target| visits.add(target.count))?;
        }
        Ok(())
    }

    fn check_clips(&self, visits: &mut Visits) -> Result<(), Problem> {
        require!(are_finite(self.times()) && are_finite(self.values()), "a clip's key is not finite");
        for track in self.tracks() {
            let is_known = usize::from(track.property) < Property::ALL.len()
                && usize::from(track.curve) < Curve::ALL.len();
            require!(is_known, "a track is of an unknown kind");
            let is_weight = track.property() == Property::Weight;
            let targets = if is_weight { self.morphs().len() } else { self.nodes().len() };
            require!((track.target as usize) < targets, "a track moves what is not there");
            let times = visits.of(track.times, self.times(), "times")?;
            require!(!times.is_empty() && times.is_sorted(), "a clip's times run backwards");
            visits.of(track.values(), self.values(), "values")?;
        }
        for clip in self.clips() {
            visits.of(clip.tracks, self.tracks(), "tracks")?;
            let is_timed = clip.start.is_finite() && (0.0..f32::MAX).contains(&clip.duration);
            let events = visits.of(clip.events, self.events(), "events")?;
            let fit = events.iter().all(|event| (0.0..=clip.duration).contains(&event.time));
            let rise = events.is_sorted_by_key(|event| event.time);
            require!(is_timed && fit && rise, "the times of `{}` are unsound", self.name(clip.name));
        }
        Ok(())
    }
}

struct Visits(u64);

impl Visits {
    fn add(&mut self, rows: u32) -> Result<(), Problem> {
        self.0 += u64::from(rows);
        require!(self.0 <= VISITS_MAX, "it uses more than {VISITS_MAX} vertices, indices and keys in all");
        Ok(())
    }

    fn of<'a, T>(&mut self, span: Span, table: &'a [T], what: &str) -> Result<&'a [T], Problem> {
        let rows = table.get(span.range()).ok_or_else(|| Problem(format!("it lacks some {what}")))?;
        self.add(span.count).map(|()| rows)
    }
}

const EXPONENT: u32 = 0x7f80_0000;

fn are_finite(numbers: &[f32]) -> bool {
    !numbers.iter().fold(false, |found, number| found | (number.to_bits() & EXPONENT == EXPONENT))
}

fn are_vertices_finite(vertices: &[Vertex]) -> bool {
    /// Which of a vertex's words are floats.
    const MASKS: [u32; 7] = [EXPONENT, EXPONENT, EXPONENT, 0, 0, EXPONENT, EXPONENT];
    // Adding one to a full exponent carries into the sign. Four vertices fill whole vector registers.
    let carry = |word: u32, at: usize| (word & MASKS[at % 7]) + (1 << 23);
    let (fours, rest) = cast_slice::<_, u32>(vertices).as_chunks::<28>();
    let lanes =
        fours.iter().fold([0; 28], |lanes, four| std::array::from_fn(|at| lanes[at] | carry(four[at], at)));
    let rest = rest.iter().enumerate().map(|(at, &word)| carry(word, at));
    lanes.into_iter().chain(rest).all(|lane| lane >> 31 == 0)
}
