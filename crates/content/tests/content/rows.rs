//! Definitions as the rows of tables.

use crate::folder::*;
use madang_content::table::CellRef;
use madang_rules::*;
use rust_xlsxwriter::Workbook;

const ROWS: [[&str; 11]; 3] = [
    [
        "Name",
        "Extends",
        "Aim",
        "Cooldown",
        "Needs",
        "Rewind",
        "Tags",
        "values.damage",
        "Cost.Mana",
        "Effects",
        "effects.1.speed",
    ],
    [
        "bolt",
        "",
        "unit",
        "1.5s",
        "caster.mana > 2.5 and not (0.5 > rank)",
        "FALSE",
        "magic, quick",
        "[10, 20]",
        "5",
        EFFECTS,
        "",
    ],
    ["dart", "bolt", "", "", "none", "yes", "[quick]", "7, 8", "", "", "9m/s"],
];
const EFFECTS: &str = r#"{ missile = "a, b", on_hit = { damage = "$damage" } }, { heal = 1 }"#;

fn csv(separator: &str, edit: impl Fn(&str) -> String) -> String {
    let line =
        |row: [&str; 11]| row.map(|cell| format!("\"{}\"", edit(cell).replace('"', "\"\""))).join(separator);
    ROWS.map(line).join("\r\n")
}

fn workbook(edit: impl Fn(&str) -> String) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("Bolts").unwrap();
    for (row, cells) in (0..).zip(ROWS) {
        for (column, cell) in (0..).zip(cells.map(&edit)) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number).unwrap(),
                Err(_) => sheet.write(row, column, cell).unwrap(),
            };
        }
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn toml_files_csv_files_and_a_workbook_give_the_same_rules() {
    let bolt = format!(
        "aim = 'unit'\ncooldown = '1.5s'\nneeds = '{}'\nrewind = false\ntags = ['magic', 'quick']\n\
         values.damage = [10, 20]\ncost.mana = 5\neffects = [{EFFECTS}]",
        ROWS[1][4]
    );
    let dart = "extends = 'bolt'\nneeds = 'none'\nrewind = true\ntags = 'quick'\nvalues.damage = [7, 8]\neffects.1.speed = '9m/s'";
    let rules = Folder::with(&[("skills/bolt.toml", &bolt), ("skills/dart.toml", dart)]).rules();
    assert_eq!(Folder::with(&[]).write("skills/all.csv", csv(",", str::to_owned)).rules(), rules);
    let german = format!("\u{feff}{}", csv(";", |cell| cell.replace(".5", ",5")));
    assert_eq!(Folder::with(&[]).write("skills/all.csv", german).rules(), rules);
    assert_eq!(Folder::with(&[]).write("skills/all.xlsx", workbook(str::to_owned)).rules(), rules);
}

#[test]
fn a_mistake_names_its_sheet_and_cell() {
    let edit = |cell: &str| cell.replace("1.5s", "1.5m").replace("Rewind", "Rewnid").replace("7, 8", "7, x");
    let mistakes = Folder::with(&[]).write("skills/all.xlsx", workbook(edit)).load().unwrap_err();
    let expected: [&[&str]; 3] =
        [&["Bolts!F1", "`rewind`"], &["Bolts!D2", "takes a time"], &["Bolts!H3", "Bolts!J2"]];
    assert_mistakes(&mistakes, &expected);
    assert_eq!(
        (mistakes.0[1].sheet(), mistakes.0[1].cell()),
        (Some("Bolts"), Some(CellRef { row: 2, column: 4 }))
    );
}

#[test]
fn a_cell_that_cannot_be_read_is_one_mistake() {
    for (right, wrong, cell) in
        [("[10, 20]", "#DIV/0!", "H2"), ("2.5", "2,5", "E2"), ("heal = 1 }", "heal = 1", "J2")]
    {
        let folder = Folder::with(&[("skills/all.csv", &csv(",", |text| text.replace(right, wrong)))]);
        folder.has_mistakes(&[&[&format!("all.csv:{cell}")]]);
    }
}

#[test]
fn korean_names_load_once_their_encoding_is_named() {
    let (bytes, ..) = encoding_rs::EUC_KR.encode("name,cooldown\n화염구,4s\n");
    let folder = Folder::with(&[("units/hero.toml", "skills = '화염구'")]);
    folder.write("skills/all.csv", bytes).has_mistakes(&[&["all.csv", "cp949"]]);
    let rules = folder.write("game.toml", format!("{GAME}encoding = 'cp949'")).rules();
    assert_eq!(skill(&rules, "화염구").cooldown, Formula::whole(4));
}
