//! A window with an animated model and a normal-mapped cube: `cargo run -p madang-render --example window`.

use madang_model::glam::Quat;
use madang_model::{Asset, Role, Shape, Texture, Transform};
use madang_render::{Camera, Figure, Light, Renderer, Scene, Window};
use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let models = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../games/arena/models");
    let mut window = Window::open("A knight and a cube", [960, 540])?;
    let (mut renderer, mut display) = Renderer::for_window(&window)?;

    let knight = renderer.model("knight", || madang_import::open(&models.join("knight.glb"), &[]))?;
    let cube = renderer.model("cube", || {
        let mut cube = Asset::from(Shape::Cube.model());
        cube.materials[0].color_map = "textures/stone.png".into();
        cube.materials[0].normal_map = "textures/stone_normal.png".into();
        cube.load_textures(|map, role: Role| Texture::read(&models.join(map), role));
        Ok(cube)
    })?;

    let mut scene = Scene::new();
    scene.add(Transform::at([-1.0, 0.0, 0.0]), Figure::new(&knight).playing(knight.clip("run")?));
    let block = scene.add(Transform::at([1.0, 0.8, 0.0]), Figure::new(&cube));
    scene.add(Transform::at([2.0, 3.0, 2.0]).looking_at([0.0; 3]), Light::sun(2.0));
    let camera = scene.add(Transform::at([0.0, 2.0, 4.5]).looking_at([0.0, 0.9, 0.0]), Camera::default());
    display.show(camera);

    while let Some(input) = window.poll() {
        scene[block].transform.rotation *= Quat::from_rotation_y(0.5 * input.seconds);
        scene.advance(input.seconds);
        renderer.draw(&mut display, &mut scene)?;
    }
    Ok(())
}
