//! `import`, `inspect` and `bench import`.

use crate::commands::{errors, madang};
use serde_json::{Value, json};

const MODELS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/arena/models");

fn run(arguments: &[&str]) -> (Option<i32>, Vec<Value>, String) {
    let output = madang(arguments).arg("--json").output().unwrap();
    let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap);
    (output.status.code(), lines.collect(), errors(&output))
}

#[test]
fn import_cooks_a_folder_goes_on_after_a_failure_and_skips_what_is_done() {
    let folder = tempfile::tempdir().unwrap();
    let [broken, out] =
        ["broken.fbx", "out"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    std::fs::write(&broken, "Kaydara").unwrap();
    let (status, lines, errors) = run(&["import", &broken, MODELS, "--out", &out]);
    assert_eq!((status, &lines[0]["event"]), (Some(1), &json!("failed")));
    assert!(errors.contains("broken.fbx: it ends too early"), "{errors}");
    let count = lines.len() - 2;
    assert_eq!(lines[count + 1], json!({ "event": "summary", "imported": count, "skipped": 0, "failed": 1 }));
    let (status, lines, _) = run(&["import", MODELS, "--out", &out]);
    assert_eq!((status, &lines[count]["skipped"]), (Some(0), &json!(count)));

    let [source, cooked] = [format!("{MODELS}/knight.glb"), format!("{out}/knight.mesh")]
        .map(|file| run(&["inspect", &file, "--clip", "death", "--time", "2"]).1.remove(0));
    assert_eq!([&cooked["triangles"], &cooked["bones"], &cooked["clips"]], [1992, 17, 6]);
    assert!(cooked["max"][1].as_f64().unwrap() < 1.0, "the dead lie down");
    assert_eq!([&source["min"], &source["max"]], [&cooked["min"], &cooked["max"]]);
    assert_eq!(run(&["import", MODELS]).0, Some(2));
}

#[test]
fn bench_import_prints_a_line_for_each_file_in_order() {
    let files = ["sword.obj", "absent.glb", "skeleton.fbx"].map(|name| format!("{MODELS}/{name}"));
    let (status, lines, _) = run(&["bench", "import", &files[0], &files[1], &files[2]]);
    assert_eq!(
        (status, lines.iter().map(|line| line["file"].as_str().unwrap()).collect::<Vec<_>>()),
        (Some(1), files.iter().map(String::as_str).collect())
    );
    assert!(["cpu_ms", "load_ms", "full_ms"].iter().all(|key| lines[2][key].is_f64()));
    assert_eq!((&lines[1]["ok"], &lines[2]["triangles"]), (&json!(false), &json!(1048)));
}

#[test]
fn check_reports_a_mistake_in_a_models_settings() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("game").to_str().unwrap().to_owned();
    assert_eq!(run(&["new", &game]).0, Some(0));
    std::fs::write(format!("{game}/models/sword.toml"), "\nhide = ['hilt']").unwrap();
    let (status, lines, _) = run(&["check", &game]);
    assert_eq!((status, lines.len()), (Some(1), 1));
    assert!(lines[0]["message"].as_str().unwrap().starts_with("line 2: the model has no part `hilt`"));
}
