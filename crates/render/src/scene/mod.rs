//! A tree of objects.

mod camera;
mod figure;
mod light;
mod look;
mod motion;
mod pick;
mod settled;

pub(crate) use camera::Lens;
pub use camera::{Camera, Ray};
pub use figure::Figure;
pub(crate) use light::Lamp;
pub use light::{Light, LightKind};
pub use look::{Look, Sky};
pub use motion::Play;
pub use pick::Hit;
pub(crate) use settled::{Drawn, Job, Manner, Settled, Sighting};

use crate::error::demand;
use crate::{Decal, Effect, Error, Line, Running};
use glam::Affine3A;
use madang_model::{Pose, Transform};
use std::ops::{Index, IndexMut};

/// The object that all others are below. As a link, it means none.
const ROOT: u32 = 0;

/// Names an object of one scene. It stays stale once the object is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ObjectId {
    index: u32,
    generation: u32,
}

/// What an object carries.
#[derive(Debug, Default)]
pub enum Content {
    /// Nothing but its children.
    #[default]
    Group,
    /// A model.
    Figure(Figure),
    /// A light, which shines along the object's -Z.
    Light(Light),
    /// A camera, which looks along the object's -Z.
    Camera(Camera),
    /// A mark on the ground, which points along the object's +Z.
    Decal(Decal),
    /// Particles, a trail and so on. The object is removed when they have ended.
    Effect(Box<Running>),
}

macro_rules! contents {
    ($($kind:ident: $get:ident, $get_mut:ident;)*) => {$(
        impl From<$kind> for Content {
            fn from(content: $kind) -> Self {
                Self::$kind(content)
            }
        }

        impl Object {
            #[doc = concat!("The [`", stringify!($kind), "`] that it carries, if it does.")]
            pub fn $get(&self) -> Option<&$kind> {
                if let Content::$kind(content) = &self.content { Some(content) } else { None }
            }

            /// The same, to be changed.
            pub fn $get_mut(&mut self) -> Option<&mut $kind> {
                if let Content::$kind(content) = &mut self.content { Some(content) } else { None }
            }
        }
    )*};
}

contents! {
    Figure: figure, figure_mut;
    Light: light, light_mut;
    Camera: camera, camera_mut;
    Decal: decal, decal_mut;
}

impl Object {
    /// The effect that it carries, if it does.
    pub fn effect_mut(&mut self) -> Option<&mut Running> {
        if let Content::Effect(running) = &mut self.content { Some(running) } else { None }
    }
}

impl From<&Effect> for Content {
    fn from(effect: &Effect) -> Self {
        Self::Effect(Box::new(Running::new(effect)))
    }
}

/// A node of a scene.
#[derive(Debug, Default)]
pub struct Object {
    /// Relative to its parent, or to the socket that holds it.
    pub transform: Transform,
    /// Whether it and all below it are left out.
    pub hidden: bool,
    /// What it carries.
    pub content: Content,
    links: Links,
    grip: Option<Box<Grip>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Links {
    generation: u32,
    parent: u32,
    first_child: u32,
    last_child: u32,
    previous: u32,
    next: u32,
    /// Its place in the order of drawing, and that of the first object after its family.
    ranks: [u32; 2],
}

/// Where on its parent's model an object is held.
#[derive(Clone, Copy, Debug)]
struct Grip {
    node: usize,
    offset: Affine3A,
}

/// Objects in a tree, and how they are lit. Indexing it by a stale id panics; [`Self::get`] does not.
pub struct Scene {
    /// The sky, and how light becomes a picture.
    pub look: Look,
    /// Lines for debugging, in the world's space. They stay until they are cleared.
    pub lines: Vec<Line>,
    objects: Vec<Object>,
    free: Vec<u32>,
    seconds: f64,
    is_settled: bool,
    pub(crate) settled: Settled,
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

impl Scene {
    /// An empty one.
    pub fn new() -> Self {
        let (look, settled, objects) = (Look::default(), Settled::default(), vec![Object::default()]);
        Self { look, lines: Vec::new(), objects, free: Vec::new(), seconds: 0.0, is_settled: false, settled }
    }

    /// Adds an object at the top of the tree.
    pub fn add(&mut self, transform: Transform, content: impl Into<Content>) -> ObjectId {
        let index = self.free.pop().unwrap_or_else(|| {
            self.objects.push(Object::default());
            self.objects.len() as u32 - 1
        });
        let object = &mut self.objects[index as usize];
        (object.transform, object.content) = (transform, content.into());
        self.link(index, ROOT);
        self.id_of(index)
    }

    /// Adds an object below `parent`.
    ///
    /// # Panics
    /// If `parent` is stale.
    pub fn add_to(
        &mut self,
        parent: ObjectId,
        transform: Transform,
        content: impl Into<Content>,
    ) -> ObjectId {
        let child = self.add(transform, content);
        self.attach(child, Some(parent)).expect("the parent is in the scene");
        child
    }

    /// Moves `child` below `parent`, or to the top. Its transform stays, and is now relative to that.
    pub fn attach(&mut self, child: ObjectId, parent: Option<ObjectId>) -> Result<(), Error> {
        demand!(
            parent.into_iter().chain([child]).all(|id| self.get(id).is_some()),
            "that object has been removed"
        );
        let parent = parent.map_or(ROOT, |parent| parent.index);
        let is_leaf = self.objects[child.index as usize].links.first_child == ROOT;
        let is_loop =
            parent == child.index || !is_leaf && self.lineage(parent).any(|above| above == child.index);
        demand!(!is_loop, "an object cannot be below itself");
        self.unlink(child.index);
        self.link(child.index, parent);
        self[child].grip = None;
        Ok(())
    }

    /// Puts `child` in the socket of this name on the model of `holder`, or else on its bone or part of that name.
    pub fn hold(&mut self, holder: ObjectId, socket: &str, child: ObjectId) -> Result<(), Error> {
        let figure = self.get(holder).and_then(Object::figure);
        let model = figure.ok_or_else(|| Error::Mistake("only a model has sockets".into()))?.prefab().model();
        let grip = match (model.socket(socket).map(|found| &model.sockets()[found]), model.node(socket)) {
            (Some(socket), _) => Grip { node: socket.node as usize, offset: socket.offset().matrix() },
            (None, Some(node)) => Grip { node, offset: Affine3A::IDENTITY },
            (None, None) => {
                let names = model
                    .sockets()
                    .iter()
                    .map(|socket| socket.name)
                    .chain(model.nodes().iter().map(|node| node.name));
                return Err(Error::unknown("socket or bone", socket, names.map(|name| model.name(name))));
            }
        };
        self.attach(child, Some(holder))?;
        self[child].grip = Some(Box::new(grip));
        Ok(())
    }

    /// Removes an object and all below it, unless it is gone already.
    pub fn remove(&mut self, id: ObjectId) {
        let mut index = id.index;
        while self.get(id).is_some() {
            let Links { first_child, parent, generation, .. } = self.objects[index as usize].links;
            if first_child == ROOT {
                self.unlink(index);
                let links = Links { generation: generation.wrapping_add(1), ..Links::default() };
                self.objects[index as usize] = Object { links, ..Object::default() };
                self.free.push(index);
            }
            index = if first_child == ROOT { parent } else { first_child };
        }
    }

    /// The object, unless it has been removed.
    #[inline]
    pub fn get(&self, id: ObjectId) -> Option<&Object> {
        self.objects.get(id.index as usize).filter(|object| object.links.generation == id.generation)
    }

    /// The same, to be changed.
    #[inline]
    pub fn get_mut(&mut self, id: ObjectId) -> Option<&mut Object> {
        self.is_settled = false;
        self.objects.get_mut(id.index as usize).filter(|object| object.links.generation == id.generation)
    }

    /// Where an object is in the world now, sockets and clips included.
    pub fn world(&self, id: ObjectId) -> Option<Affine3A> {
        self.get(id).map(|_| self.world_with(id, &mut Poser::default()))
    }

    fn world_with(&self, id: ObjectId, poser: &mut Poser) -> Affine3A {
        self.lineage(id.index).fold(Affine3A::IDENTITY, |below, index| {
            let object = &self.objects[index as usize];
            poser.grip(&self.objects[object.links.parent as usize], object)
                * object.transform.matrix()
                * below
        })
    }

    /// Lets time pass for clips, effects and cameras' blends. It costs least after a frame's other changes.
    pub fn advance(&mut self, seconds: f32) {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        self.seconds += f64::from(seconds);
        self.walk(Some(seconds));
    }

    /// How much time has passed.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Brings [`Self::settled`] up to date.
    pub(crate) fn settle(&mut self) {
        if !self.is_settled {
            self.walk(None);
        }
    }

    fn id_of(&self, index: u32) -> ObjectId {
        ObjectId { index, generation: self.objects[index as usize].links.generation }
    }

    /// An object, and those above it.
    fn lineage(&self, index: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(index), |&index| Some(self.objects[index as usize].links.parent))
            .take_while(|&index| index != ROOT)
    }

    fn links(&mut self, index: u32) -> &mut Links {
        &mut self.objects[index as usize].links
    }

    fn link(&mut self, index: u32, parent: u32) {
        let previous = std::mem::replace(&mut self.links(parent).last_child, index);
        *if previous == ROOT {
            &mut self.links(parent).first_child
        } else {
            &mut self.links(previous).next
        } = index;
        let own = self.links(index);
        (own.parent, own.previous, own.next) = (parent, previous, ROOT);
        self.is_settled = false;
    }

    fn unlink(&mut self, index: u32) {
        let Links { parent, previous, next, .. } = *self.links(index);
        *if previous == ROOT {
            &mut self.links(parent).first_child
        } else {
            &mut self.links(previous).next
        } = next;
        *if next == ROOT { &mut self.links(parent).last_child } else { &mut self.links(next).previous } =
            previous;
        self.is_settled = false;
    }
}

impl Index<ObjectId> for Scene {
    type Output = Object;

    #[inline]
    fn index(&self, id: ObjectId) -> &Object {
        self.get(id).expect("the object is in the scene")
    }
}

impl IndexMut<ObjectId> for Scene {
    #[inline]
    fn index_mut(&mut self, id: ObjectId) -> &mut Object {
        self.get_mut(id).expect("the object is in the scene")
    }
}

/// So that one scene can be drawn where several can.
impl AsMut<[Scene]> for Scene {
    fn as_mut(&mut self) -> &mut [Scene] {
        std::slice::from_mut(self)
    }
}

/// Poses a figure on the CPU, in memory that it keeps.
#[derive(Default)]
struct Poser {
    poses: [Pose; 2],
    matrices: Vec<Affine3A>,
}

impl Poser {
    fn matrices(&mut self, figure: &Figure) -> &[Affine3A] {
        figure.write_matrices(&mut self.poses, &mut self.matrices);
        &self.matrices
    }

    /// From the space that `child`'s transform is in to that of `holder`.
    fn grip(&mut self, holder: &Object, child: &Object) -> Affine3A {
        let held = child.grip.as_ref().zip(holder.figure());
        held.and_then(|(grip, figure)| Some(*self.matrices(figure).get(grip.node)? * grip.offset))
            .unwrap_or_default()
    }
}
