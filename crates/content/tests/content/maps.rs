//! Maps from Tiled, as their authors meet them.

use madang_content::{Diagnostics, Map, load_map, parse_map};
use madang_nav::{Area, Cell, Curve, DoorId, Doors, Grid, Track};
use madang_rules::{Body, Heading, Length, Point};
use std::io::Write;
use std::path::{Path, PathBuf};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const WALKER: Body = Body::walking(Length(256));

const YARD_TMX: &str = r#"<map orientation="orthogonal" width="6" height="3" tilewidth="10" tileheight="20">
<properties><property name="Step" value="30cm"/></properties>
<tileset firstgid="1" tilewidth="10" tileheight="20">
 <tile id="1"><properties><property name="Collides" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties><property name="height" type="float" value="1.5"/></properties></tile>
</tileset>
<layer name="ground" width="6" height="3"><data encoding="csv">1,2,1,1,1,3, 1,2,1,1,1,1, 1,2,1,1,1,1</data></layer>
<group name="Doors" offsetx="10"><objectgroup name="inner" offsety="20">
 <object id="1" name="gate" x="0" y="0" width="10" height="20"/>
</objectgroup></group>
<objectgroup name="things">
 <object id="2" name="round" class="Route" x="25" y="10"><polygon points="0,0 10,0 10,40"/></object>
 <object id="3" name="guard" type="spawn" x="25" y="30" rotation="90"><point/><properties>
  <property name="unit" value="wolf"/><property name="route" type="object" value="2"/>
 </properties></object>
 <object id="4" name="pond" type="region" x="30" y="0" width="20" height="20"><ellipse/></object>
</objectgroup></map>"#;

const YARD_TMJ: &str = r#"{"type": "map", "width": 6, "height": 3, "tilewidth": 10, "tileheight": 20,
"properties": [{"name": "step", "type": "float", "value": 0.3}],
"tilesets": [{"firstgid": 1, "tiles": [
 {"id": 1, "type": "wall"}, {"id": 2, "properties": [{"name": "Height", "value": "1.5m"}]}]}],
"layers": [
 {"type": "tilelayer", "width": 6, "height": 3, "data": [1,2,1,1,1,3, 1,2,1,1,1,1, 1,2,1,1,1,1]},
 {"type": "group", "class": "door", "offsetx": 10, "layers": [{"type": "objectgroup", "offsety": 20,
  "objects": [{"id": 1, "name": "gate", "type": "", "x": 0, "y": 0, "width": 10, "height": 20}]}]},
 {"type": "objectgroup", "objects": [
  {"id": 2, "name": "round", "type": "route", "x": 25, "y": 10,
   "polygon": [{"x": 0, "y": 0}, {"x": 10, "y": 0}, {"x": 10, "y": 40}]},
  {"id": 3, "name": "guard", "class": "spawn", "x": 25, "y": 30, "point": true, "properties": [
   {"name": "unit", "value": "wolf"}, {"name": "route", "value": "round"}, {"name": "facing", "value": "South"}]},
  {"id": 4, "x": 30, "y": 0, "width": 20, "height": 20, "ellipse": true,
   "properties": [{"name": "region", "value": "pond"}]}]}]}"#;

fn at(x: f64, z: f64) -> Point {
    Point::from_metres(x, z)
}

fn tmx(width: u32, height: u32, body: &str) -> String {
    format!(r#"<map width="{width}" height="{height}" tilewidth="10" tileheight="10">{body}</map>"#)
}

fn parse(text: &str) -> Result<Map, Diagnostics> {
    parse_map(Path::new(if text.starts_with('{') { "yard.tmj" } else { "yard.TMX" }), text)
}

/// `#` is a wall, a letter a door, and `^` raised ground.
fn picture(grid: &Grid) -> Vec<String> {
    let letter = |cell| match grid.door_at(cell) {
        Some(door) => char::from(b'a' + door.0 as u8),
        None if !grid.is_open(cell) => '#',
        None if grid.height_at(cell) > Length(0) => '^',
        None => '.',
    };
    (0..grid.height() as i32)
        .map(|z| (0..grid.width() as i32).map(|x| letter(Cell { x, z })).collect())
        .collect()
}

#[test]
fn both_formats_give_walls_heights_doors_spawns_regions_and_routes() {
    let map = parse(YARD_TMX).unwrap();
    assert_eq!(parse(YARD_TMJ).as_ref(), Ok(&map));
    let Map { grid, landmarks } = map;
    assert_eq!(picture(&grid), [".#...^", ".a....", ".#...."]);
    assert_eq!(grid.height_at(Cell { x: 5, z: 0 }), Length::from_metres(1.5));
    assert!(grid.doors_at_start().is_closed(DoorId(0)) && landmarks.door_names == ["gate"]);
    let ([spawn], [region], [route]) = (&landmarks.spawns[..], &landmarks.regions[..], &landmarks.routes[..])
    else {
        panic!("{landmarks:?}")
    };
    assert_eq!((&spawn.area, spawn.facing), (&Area::Point(at(2.5, 1.5)), Heading::SOUTH));
    assert_eq!((spawn.unit.as_deref(), spawn.route.as_deref()), (Some("wolf"), Some("round")));
    assert!(
        region.name == "pond" && region.area.contains(at(3.1, 0.5)) && !region.area.contains(at(3.1, 0.1))
    );
    assert!(route.closed && route.points == [at(2.5, 0.5), at(3.5, 0.5), at(3.5, 2.5)]);
}

#[test]
fn a_route_can_be_a_curve_through_its_points_or_drawn_toward_them() {
    let curved = |curve: &str, points: &str| {
        parse(&format!(
            r#"<map width="20" height="20" tilewidth="1" tileheight="1"><objectgroup name="routes">
            <object id="1" name="bend" x="0" y="0"><polyline points="{points}"/>
            <properties><property name="curve" value="{curve}"/></properties></object></objectgroup></map>"#
        ))
    };
    for (word, curve, top) in [("Smooth", Curve::Smooth, 10.0), ("bezier", Curve::Bezier, 6.0)] {
        let Map { grid, landmarks } = curved(word, "2,2 10,10 18,2").unwrap();
        let track = Track::of_route(&landmarks.routes[0]);
        assert!(landmarks.check(&grid) && landmarks.routes[0].curve == curve);
        assert!(track.at(Length(track.length().0 / 2)).distance(at(10.0, top)) <= Length(2));
    }
    let many = "1,1 2,2 ".repeat(33);
    for (curve, points, words) in [
        ("wavy", "2,2 10,10", "`curve` cannot be `wavy`"),
        ("bezier", many.trim(), "more than 64 points"),
        ("smooth", "2,15 2,0 18,0 18,15", "swings off the map"),
    ] {
        let Diagnostics(mistakes) = curved(curve, points).unwrap_err();
        assert!(matches!(&mistakes[..], [only] if only.message.contains(words)), "{mistakes:?}");
    }
}

#[test]
fn every_encoding_gives_the_same_walls() {
    for (encoding, data) in [
        ("", r#"<tile gid="1"/><tile/><tile/><tile gid="2147483649"/>"#),
        (r#"encoding="csv""#, "\r\n1,0,\r\n0,2147483649\r\n"),
        (r#"encoding="base64""#, "\n AQAAAAAAAAAAAAAAAQAAgA==\n"),
        (r#"encoding="base64" compression="gzip""#, "H4sIAAAAAAACA2NkQABGBoYGAIE+1xcQAAAA"),
        (r#"encoding="base64" compression="zlib""#, "eJxjZEAARgaGBgAApACD"),
        (r#"encoding="base64" compression="zstd""#, "KLUv/QRYZQAAMAEAAQAAgAEAG8ACVIDaPQ=="),
    ] {
        let tileset = r#"<tileset firstgid="1"><tile id="0" class="wall"/></tileset>"#;
        let body = format!(r#"{tileset}<layer width="2" height="2"><data {encoding}>{data}</data></layer>"#);
        assert_eq!(picture(&parse(&tmx(2, 2, &body)).unwrap().grid), ["#.", ".#"], "{encoding}");
    }
}

#[test]
fn an_infinite_map_is_the_box_around_its_tiles_and_objects_move_with_it() {
    let body = r#"<layer name="Outer walls 2"><data encoding="csv">
        <chunk x="-2" y="-2" width="2" height="2">0,0,1,0</chunk>
        <chunk x="0" y="0" width="2" height="2">1,0,0,0</chunk></data></layer>
        <layer name="empty" width="9" height="9"><data encoding="csv"/></layer>
        <objectgroup name="Spawn Points"><object x="-5" y="-5"/></objectgroup>"#;
    let map = parse(&tmx(9, 9, body).replace("<map", r#"<map infinite="1""#)).unwrap();
    assert_eq!(picture(&map.grid), ["#..", "..#"]);
    assert_eq!(map.landmarks.spawns[0].area, Area::Point(at(1.5, 0.5)));
}

#[test]
fn wall_objects_block_however_thin_or_turned() {
    let body = r#"<objectgroup name="collision" visible="0">
        <object x="0" y="1" width="30" height="2"/>
        <object x="60" y="0" width="30" height="10" rotation="90"/>
        <object x="5" y="25"><polyline points="0,0 20,0"/></object>
        <object x="35" y="15"><properties><property name="wall" value="false"/></properties></object>
        </objectgroup><objectgroup name="wall shadows"><object x="5" y="15"/></objectgroup>"#;
    assert_eq!(picture(&parse(&tmx(6, 3, body)).unwrap().grid), ["###..#", ".....#", "###..#"]);
}

#[test]
fn tiles_paint_doors_and_regions() {
    let body = r#"<layer name="doors" width="4" height="1"><data encoding="csv">1,1,0,1</data></layer>
        <layer name="swamp" class="region" width="4" height="1"><data encoding="csv">0,1,1,1</data></layer>"#;
    let Map { grid, landmarks } = parse(&tmx(4, 1, body)).unwrap();
    assert_eq!(picture(&grid), ["aa.b"]);
    assert_eq!(landmarks.door_names, ["door_0_0", "door_3_0"]);
    let regions: Vec<_> = landmarks.regions.into_iter().map(|region| (region.name, region.area)).collect();
    assert_eq!(regions, [("swamp".into(), Area::Rectangle { min: at(1.0, 0.0), max: at(4.0, 1.0) })]);
}

#[test]
fn stairs_that_rise_by_exactly_the_step_can_be_climbed() {
    let property =
        |key, value| format!(r#"<properties><property name="{key}" value="{value}"/></properties>"#);
    let stair = |x| format!(r#"<object x="{x}5" y="5">{}</object>"#, property("height", f64::from(x) * 0.3));
    let reach = |step| {
        let body = format!(
            "{}<objectgroup>{}</objectgroup>",
            property("step", step),
            (0..9).map(stair).collect::<String>()
        );
        parse(&tmx(9, 1, &body)).unwrap().grid.slide(at(0.5, 0.5), WALKER, at(8.0, 0.0), &Doors::OPEN).to
    };
    assert_eq!([reach(0.3), reach(0.29)], [at(8.5, 0.5), at(0.75, 0.5)]);
}

#[test]
fn templates_and_tilesets_come_from_files_of_either_format() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("parts")).unwrap();
    let objects = r#"<tileset firstgid="7" source="set.tsj"/><objectgroup>
        <object template="parts/rock.tx" x="0" y="10"/><object template="parts/rock.tx" x="0" y="30" width="30"/>
        <object gid="2147483655" x="30" y="10"/><object template="parts/gate.tj" x="30" y="10"/></objectgroup>"#;
    for (path, text) in [
        (
            "set.tsj",
            r#"{"type": "tileset", "tilewidth": 10, "tileheight": 10, "tiles": [{"id": 0, "type": "Wall"}]}"#,
        ),
        (
            "parts/rock.tx",
            r#"<template><tileset firstgid="1" source="../set.tsj"/><object gid="1"/></template>"#,
        ),
        (
            "parts/gate.tj",
            r#"{"type": "template", "object": {"name": "east door", "width": 10, "height": 20,
            "properties": [{"name": "open", "type": "bool", "value": true}]}}"#,
        ),
        ("map.tmx", &tmx(4, 3, objects)),
    ] {
        std::fs::write(folder.path().join(path), text).unwrap();
    }
    let Map { grid, landmarks } = load_map(&folder.path().join("map.tmx")).unwrap();
    assert_eq!(picture(&grid), ["#..#", "...a", "###a"]);
    assert!(landmarks.door_names == ["east door"] && *grid.doors_at_start() == Doors::OPEN);
}

#[test]
fn a_mistake_is_shown_with_its_line_owner_and_remedy() {
    let bomb = r#""base64" compression="zstd">KLUv/QRYVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAwAQANsjjvg="#;
    let deep = format!("{}{}</map>", "<group>".repeat(50_000), "</group>".repeat(50_000));
    for (text, right, wrong, line, words) in [
        (YARD_TMX, "orthogonal", "isometric", 1, "this map is isometric"),
        (YARD_TMX, r#"l" width="6""#, r#"l" width="5000""#, 1, "1 to 4096 cells"),
        (YARD_TMX, "30cm", "steep", 2, "`step` cannot be `steep`"),
        (YARD_TMX, r#"firstgid="1""#, r#"firstgid="1" source="gone.tsx""#, 3, "no file `gone.tsx`"),
        (YARD_TMX, "1.5", "NaN", 5, "tile 2: `height` cannot be"),
        (YARD_TMX, ",3,", ",", 7, "layer `ground`: it has fewer tiles"),
        (YARD_TMX, r#""csv">1,2,1,1,1,3, 1,2,1,1,1,1, 1,2,1,1,1,1"#, bomb, 7, "it has more tiles"),
        (YARD_TMX, r#"x="25" y="30""#, r#"x="15" y="10""#, 13, "object 3 `guard`: this spawn is in a wall"),
        (YARD_TMX, "10,40", "10,400", 12, "this route leaves the map"),
        (YARD_TMX, "</map>", "", 17, "not complete"),
        (YARD_TMX, "</map>", &deep, 17, "nested more than"),
        (YARD_TMJ, r#""value": "round""#, r#""value": "ring""#, 12, "there is no route `ring`"),
        (YARD_TMJ, "South", "sideways", 13, "object 3 `guard`: `facing` cannot be"),
        (YARD_TMJ, "]}]}]}", "]}", 15, "not complete"),
    ] {
        let Diagnostics(mistakes) = parse(&text.replace(right, wrong)).unwrap_err();
        let [only] = &mistakes[..] else { panic!("{mistakes:?}") };
        assert!(only.line() == Some(line) && only.message.contains(words) && only.remedy.is_some(), "{only}");
    }
    assert!(load_map(Path::new("yard.png")).unwrap_err().to_string().contains(".tmx"));
}

#[test]
fn one_run_reports_all_mistakes() {
    let text = YARD_TMX.replace("30cm", "-1").replace("1.5", "tall").replace(r#"value="2""#, r#"value="9""#);
    assert_eq!(parse(&text).unwrap_err().0.len(), 3);
}

#[test]
fn a_damaged_file_gives_a_sound_map_or_mistakes() {
    for text in [YARD_TMX, YARD_TMJ] {
        for (head, tail) in (0..text.len()).map(|index| text.split_at(index)) {
            assert!(parse(head).is_err());
            for insert in ["", "-", "0", "99", "e7", "999999999", "한", "\""] {
                match parse(&format!("{head}{insert}{}", &tail[1..])) {
                    Ok(map) => assert!(map.landmarks.check(&map.grid), "{head}{insert}"),
                    Err(mistakes) => assert!(mistakes.to_string().starts_with("error: ")),
                }
            }
        }
    }
}

#[test]
fn the_arena_is_symmetric_and_its_route_and_ramps_can_be_walked() {
    let Map { grid, landmarks } = load_map(&Path::new(ROOT).join("games/arena/maps/arena.tmx")).unwrap();
    let rows = picture(&grid);
    assert!(rows.iter().map(|row| row.replace('b', "a")).all(|row| row.chars().eq(row.chars().rev())));
    assert!(rows[66..96].iter().all(|row| row[33..63] == ".".repeat(30)));
    assert!(landmarks.check(&grid) && landmarks.door_names == ["west_gate", "east_gate"]);
    let walks = |from: Point, to: Point| {
        grid.slide(from, WALKER, Point { x: to.x - from.x, z: to.z - from.z }, grid.doors_at_start()).to == to
    };
    let route = &landmarks.routes[0].points;
    assert!((0..route.len()).all(|index| walks(route[index], route[(index + 1) % route.len()])));
    assert!(walks(at(30.0, 38.0), at(66.0, 38.0)) && !walks(at(30.0, 43.0), at(44.0, 43.0)));
    assert!(!walks(at(9.0, 48.0), at(25.0, 48.0)) && walks(at(9.0, 48.0), at(9.0, 20.0)));
}

#[test]
fn published_maps_load_and_agree_across_formats_and_encodings() {
    let folder = Path::new(ROOT).join("../shared/data/tiled");
    if !folder.is_dir() {
        return std::io::stderr().write_all(b"skipped: ../shared/data/tiled is absent\n").unwrap();
    }
    let files = ["rs-tiled", "sticker-knight/map", "sticker-knight/ui"]
        .map(|inner| folder.join(inner).read_dir().unwrap());
    let is_map =
        |path: &PathBuf| path.extension().is_some_and(|end| end == "tmx" || end == "tmj" || end == "json");
    // They name no walls, so a copy in memory has some of its layers renamed.
    let walled = |path: &Path| {
        let text = std::fs::read_to_string(path).unwrap();
        let names = [
            "Tile Layer 1",
            "Layer 1",
            "Ground",
            "Object group",
            "Object Layer 1",
            "group-2",
            "ground",
            "buttons",
        ];
        parse_map(
            path,
            &names.iter().fold(text, |text, name| text.replace(&format!("\"{name}\""), "\"walls\"")),
        )
        .unwrap()
    };
    let paths: Vec<_> =
        files.into_iter().flatten().map(|entry| entry.unwrap().path()).filter(is_map).collect();
    assert!(paths.len() >= 15);
    for path in &paths {
        let (plain, map) = (load_map(path).unwrap(), walled(path));
        assert!(!picture(&plain.grid).concat().contains('#'), "{path:?}");
        assert_eq!(map == plain, path.ends_with("tiled_object_groups.tmx"), "{path:?}");
        if path.extension().is_some_and(|end| end == "tmj") {
            assert!(map == walled(&path.with_extension("tmx")), "{path:?}");
        }
    }
    let [csv, packed @ ..] = ["csv", "base64_gzip", "base64_zlib", "base64_zstandard"]
        .map(|encoding| walled(&folder.join(format!("rs-tiled/tiled_{encoding}.tmx"))));
    assert!(packed.iter().all(|map| *map == csv));
}
