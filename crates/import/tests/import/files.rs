//! Small source files, made for one test.

use data_encoding::BASE64;
use serde_json::{Value, json};

/// A square that faces +Z, with a material called `paint` from `square.mtl`.
pub const SQUARE_OBJ: &str = "mtllib square.mtl\no square\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n\
    vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl paint\nf 1/1 2/2 3/3 4/4\n";

pub fn png(size: [u32; 2], texel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_fn(size[0], size[1], |x, y| texel(x, y).into());
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub fn plain_png(texel: [u8; 4]) -> Vec<u8> {
    png([2, 2], |_, _| texel)
}

/// A glTF with one embedded buffer.
pub struct Gltf {
    pub json: Value,
    buffer: Vec<u8>,
}

impl Gltf {
    /// One node, `thing`, with a triangle that faces +Z.
    pub fn triangle() -> Self {
        let json = json!({ "asset": { "version": "2.0" }, "accessors": [], "bufferViews": [], "scenes": [{ "nodes": [0] }] });
        let mut gltf = Self { json, buffer: Vec::new() };
        let positions = gltf.floats("VEC3", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
        gltf.json["meshes"] = json!([{ "primitives": [{ "attributes": { "POSITION": positions } }] }]);
        gltf.json["nodes"] = json!([{ "name": "thing", "mesh": 0 }]);
        gltf
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Adds an accessor, and returns its number.
    pub fn floats(&mut self, kind: &str, numbers: &[f32]) -> usize {
        self.accessor(kind, 5126, numbers)
    }

    pub fn shorts(&mut self, kind: &str, numbers: &[u16]) -> usize {
        self.accessor(kind, 5123, numbers)
    }

    fn accessor<T: bytemuck::Pod>(&mut self, kind: &str, component: u32, numbers: &[T]) -> usize {
        let width = kind.strip_prefix("VEC").map_or(1, |width| width.parse().unwrap());
        let view =
            json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": size_of_val(numbers) });
        self.buffer.extend(bytemuck::cast_slice::<T, u8>(numbers));
        let number = self.json["accessors"].as_array().unwrap().len();
        let accessor = json!({ "bufferView": number, "componentType": component, "type": kind, "count": numbers.len() / width });
        self.json["bufferViews"].as_array_mut().unwrap().push(view);
        self.json["accessors"].as_array_mut().unwrap().push(accessor);
        number
    }

    /// Gives it one clip, `move`, which changes `path` of node 0.
    pub fn animate(&mut self, path: &str, interpolation: &str, times: &[f32], kind: &str, values: &[f32]) {
        let (input, output) = (self.floats("SCALAR", times), self.floats(kind, values));
        self.json["animations"] = json!([{
            "name": "move",
            "samplers": [{ "input": input, "output": output, "interpolation": interpolation }],
            "channels": [{ "sampler": 0, "target": { "node": 0, "path": path } }],
        }]);
    }

    pub fn text(&self) -> String {
        let mut json = self.json.clone();
        let uri = format!("data:application/octet-stream;base64,{}", BASE64.encode(&self.buffer));
        json["buffers"] = json!([{ "byteLength": self.buffer.len(), "uri": uri }]);
        json.to_string()
    }

    pub fn load(&self) -> Result<madang_model::Asset, madang_model::Error> {
        let folder = crate::Folder::new();
        folder.write("thing.gltf", self.text());
        folder.load("thing.gltf")
    }
}

/// An ASCII FBX whose unit is this many centimetres.
pub fn fbx(centimetres: f32, objects: &str, connections: &str) -> String {
    format!(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\n FBXVersion: 7400\n}}\n\
         GlobalSettings: {{\n Properties70: {{\n\
         P: \"UpAxis\", \"int\", \"\", \"\",1\nP: \"UpAxisSign\", \"int\", \"\", \"\",1\n\
         P: \"FrontAxis\", \"int\", \"\", \"\",2\nP: \"FrontAxisSign\", \"int\", \"\", \"\",1\n\
         P: \"CoordAxis\", \"int\", \"\", \"\",0\nP: \"CoordAxisSign\", \"int\", \"\", \"\",1\n\
         P: \"UnitScaleFactor\", \"double\", \"\", \"\",{centimetres}\n }}\n}}\n\
         Objects: {{\n{objects}}}\nConnections: {{\n{connections}}}\n"
    )
}

/// An FBX array.
pub fn array(name: &str, numbers: &[impl ToString]) -> String {
    let text: Vec<_> = numbers.iter().map(ToString::to_string).collect();
    format!("{name}: *{} {{\n a: {}\n}}\n", numbers.len(), text.join(","))
}
