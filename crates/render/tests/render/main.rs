//! Each test draws images, and asserts what they mean.

mod composition;
mod crowds;
mod data;
mod effects;
mod lights;
mod steady;
mod surfaces;
mod world;

use madang_model::glam::{Vec2, Vec3};
use madang_model::{Asset, Color, Material, Shading, Shape, Transform};
use madang_render::*;
use std::io::Write;
use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const SIZE: [u32; 2] = [160, 120];
const RED: Color = Color::linear(1.0, 0.0, 0.0);
const GREEN: Color = Color::linear(0.0, 1.0, 0.0);
const BLUE: Color = Color::linear(0.0, 0.0, 1.0);

/// A dark scene that is shown as it is, through a camera without perspective that looks along -Z at 4 by 3 metres.
struct Studio {
    /// One for all tests, since compiling its pipelines is most of their time.
    renderer: MutexGuard<'static, Renderer>,
    scene: Scene,
    display: Display,
    camera: ObjectId,
}

impl Studio {
    /// There is none on a machine that cannot draw.
    fn open() -> Option<Self> {
        static RENDERER: LazyLock<Result<Mutex<Renderer>, Error>> =
            LazyLock::new(|| Renderer::new().map(Mutex::new));
        let renderer = RENDERER.as_ref().inspect_err(|error| {
            assert!(std::env::var_os("MADANG_NO_SKIP").is_none(), "{error}");
            std::io::stderr().write_all(b"skipped: there is no graphics adapter\n").unwrap();
        });
        let mut renderer = renderer.ok()?.lock().unwrap_or_else(PoisonError::into_inner);
        renderer.quality = Quality { anti_aliasing: false, shadow_texels: 512, ..Quality::default() };
        let (mut scene, mut display) = (Scene::new(), renderer.image(SIZE));
        scene.look = Look {
            sky: Sky::even(Color::BLACK),
            background: Color::BLACK,
            tone_mapping: false,
            bloom: 0.0,
            exposure: 1.0,
        };
        let camera = scene.add(Transform::at([0.0, 0.0, 10.0]), Camera::flat(3.0));
        display.show(camera);
        Some(Self { renderer, scene, display, camera })
    }

    fn upload(&mut self, asset: Asset) -> Prefab {
        self.renderer.upload(asset, |_| None).unwrap()
    }

    fn put(&mut self, shape: Shape, material: Material, place: Transform) -> ObjectId {
        let prefab = self.upload(Asset { materials: vec![material], ..shape.model().into() });
        self.add(place, Figure::new(&prefab))
    }

    fn figure(&mut self, id: ObjectId) -> &mut Figure {
        self.scene[id].figure_mut().unwrap()
    }

    fn aim(&mut self, from: impl Into<Vec3>, at: impl Into<Vec3>, camera: Camera) {
        let object = &mut self.scene[self.camera];
        (object.transform, object.content) = (Transform::at(from).looking_at(at), camera.into());
    }

    fn draw(&mut self) -> Stats {
        self.renderer.draw(&mut self.display, &mut self.scene).unwrap()
    }

    /// With `MADANG_PICTURES` naming a folder, each is also saved there.
    fn shoot(&mut self) -> Image {
        self.draw();
        let image = self.renderer.read(&self.display).unwrap();
        if let Some(folder) = std::env::var_os("MADANG_PICTURES") {
            let name = |number| {
                Path::new(&folder).join(format!(
                    "{}-{number}.png",
                    std::thread::current().name().unwrap().replace("::", "-")
                ))
            };
            image.save(&(1..).map(name).find(|path| !path.exists()).unwrap()).unwrap();
        }
        image
    }

    /// The pixel at which a point of the world was drawn.
    fn pixel_of(&self, point: impl Into<Vec3>) -> Vec2 {
        self.display.layers[0].layouts[0].view().unwrap().project(point.into()).unwrap()
    }

    /// The light that a new picture shows at each of these points of the world.
    fn light_at<const N: usize>(&mut self, points: [[f32; 3]; N]) -> [Vec3; N] {
        let image = self.shoot();
        points.map(|point| light(&image, self.pixel_of(point)))
    }
}

impl Deref for Studio {
    type Target = Scene;
    fn deref(&self) -> &Scene {
        &self.scene
    }
}

impl DerefMut for Studio {
    fn deref_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }
}

fn arena(name: &str) -> Asset {
    madang_import::Source::new(&Path::new(ROOT).join("games/arena/models").join(name), &[]).load().unwrap()
}

fn unlit(color: Color) -> Material {
    Material { shading: Shading::Unlit, ..Material::colored(color) }
}

/// White, with no highlight.
fn matt() -> Material {
    Material { shading: Shading::Classic, ..Material::default() }
}

/// An asset in one flat colour, so that only its shape shows.
fn silhouette(asset: Asset, color: Color) -> Asset {
    Asset {
        materials: vec![
            Material { double_sided: true, vertex_colors: false, ..unlit(color) };
            asset.materials.len()
        ],
        ..asset
    }
}

fn light(image: &Image, pixel: impl Into<Vec2>) -> Vec3 {
    let pixel = pixel.into();
    let [red, green, blue, _] = image.pixel(pixel.x as u32, pixel.y as u32);
    Color::from_srgb([red, green, blue]).0
}

/// How many pixels are not black.
fn covered(image: &Image) -> usize {
    image.pixels.iter().filter(|pixel| pixel[..3] != [0; 3]).count()
}

/// How many pixels differ clearly.
fn differing(one: &Image, other: &Image) -> usize {
    let differ = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 24);
    one.pixels.iter().zip(&other.pixels).filter(differ).count()
}

#[track_caller]
fn assert_lights<const N: usize>(actual: [Vec3; N], expected: [Color; N]) {
    let is_near = |(actual, expected): (&Vec3, &Color)| actual.abs_diff_eq(expected.0, 0.02);
    assert!(actual.iter().zip(&expected).all(is_near), "{actual:?} is not {expected:?}");
}

#[track_caller]
fn assert_has(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    assert!(parts.iter().all(|part| text.contains(part)), "{text:?} lacks one of {parts:?}");
}
