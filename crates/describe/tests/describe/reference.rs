use madang_content::scenario::TestDef;
use madang_content::{GameFile, Heritage};
use madang_describe::reference;
use madang_rules::reflect::Variant;
use madang_rules::*;
use std::collections::HashMap;

fn page() -> String {
    reference(&mut [
        ("Game", &mut GameFile::default()),
        ("Any definition", &mut Heritage::default()),
        ("Units", &mut UnitDef::default()),
        ("Skills", &mut SkillDef::default()),
        ("Buffs", &mut BuffDef::default()),
        ("Tests", &mut TestDef::default()),
    ])
}

#[test]
fn every_link_leads_to_a_heading() {
    let (page, mut seen, mut anchors) = (page(), HashMap::<String, usize>::new(), Vec::new());
    for heading in page.lines().filter(|line| line.starts_with('#')) {
        let anchor = heading.trim_start_matches(['#', ' ']).replace('`', "").replace(' ', "-").to_lowercase();
        let repeats = *seen.entry(anchor.clone()).and_modify(|count| *count += 1).or_default();
        anchors.push(if repeats == 0 { format!("#{anchor}") } else { format!("#{anchor}-{repeats}") });
    }
    let targets: Vec<_> = page.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0).collect();
    assert!(targets.contains(&"#step"));
    for target in targets {
        assert!(target.ends_with(".md") || anchors.iter().any(|anchor| anchor == target), "{target}");
    }
}

#[test]
fn each_action_is_there_once_and_fields_have_their_range_and_default() {
    let page = page();
    for action in Action::default().options() {
        let start = action.doc.lines().next().unwrap().split('[').next().unwrap().trim();
        assert_eq!(page.matches(&format!("`\n\n{start}")).count(), 1, "{}", action.name);
    }
    assert!(
        page.contains("### `select`\n") && !page.contains("### Setup") && page.contains("| `tick_rate` |")
    );
    assert!(page.contains("| `range` | [ƒ](#formulas) length, 0m to 32m | `\"10m\"` | How far it flies. |"));
    assert!(page.contains("| `summon` | unit name | **required** | The unit. |"));
}

#[test]
fn a_record_shows_its_own_defaults_though_another_that_changes_them_comes_first() {
    let page = reference(&mut [("Buffs", &mut BuffDef::default())]);
    assert!(page.contains("| `targets` | [filter](#filter) | `\"allies\"` | Who gets it. |"));
    assert!(page.contains("| `select` | [relation](#relation) | `\"enemies\"` |"));
}
