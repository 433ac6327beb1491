//! Large games.

use crate::folder::*;
use madang_rules::*;
use std::fmt::Write;

#[test]
fn a_chain_of_50000_loads_and_so_does_its_cycle_fail() {
    // Each extends the one after it, so that the first in the alphabet has to wait for all the rest.
    let rows: String = (0..49_999).map(|n| format!("u{n:05},u{:05},{n}\n", n + 1)).collect();
    let table = |last: &str| format!("name,extends,stats.power\n{rows}u49999,{last},\n");
    let folder = Folder::with(&[("units/all.csv", &table("hero")), ("units/hero.toml", "radius = '1m'")]);
    let rules = folder.rules();
    assert!(rules.is_a(id(&rules, "u00000"), id(&rules, "hero")));
    assert_eq!(rules.body(id(&rules, "u00000")).radius, Length::METRE);
    folder
        .write("units/all.csv", table("u00000"))
        .has_mistakes(&[&["extends itself", "u00007 → … → u00000"]]);
}

#[test]
fn a_chain_that_keeps_growing_meets_a_limit() {
    let folder = Folder::with(&[]);
    for n in 1..600 {
        folder.write(&format!("skills/s{n}.toml"), format!("extends = 's{}'\ntags.{n} = 't'", n - 1));
    }
    folder.write("skills/s0.toml", "").has_mistakes(&[&["s513.toml", "at most 512 keys"]]);
}

/// A skill, a buff and a unit, each as its fields. With `slip`, each has a mistake.
fn definitions(n: usize, slip: &str) -> [(&'static str, Vec<(&'static str, String)>); 3] {
    let text = |text: &str| format!("\"{text}\"");
    let skill = vec![
        ("aim", text("direction")),
        ("cooldown", text(&format!("{}s", 1 + n % 20))),
        ("wind_up", text("300ms")),
        ("cost.mana", format!("{}", n % 50)),
        ("tags", text(&format!("school{}", n % 40))),
        ("values.damage", format!("[{n}, 60, 80]")),
        ("effects.1.missile", text("bolt")),
        ("effects.1.range", text("20m")),
        ("effects.1.on_hit.1.damage", text("$damage + 0.6 * caster.power")),
        ("effects.1.on_hit.1.type", text("fire")),
        ("effects.1.on_hit.2.buff", text(&format!("buff{n}{slip}"))),
    ];
    let buff = vec![
        ("duration", text("8s")),
        ("every", text("2s")),
        ("modifiers.1.stat", text(&format!("armour{slip}"))),
        ("modifiers.1.percent", text("-15%")),
        ("triggers.1.on", text("tick")),
        ("triggers.1.then.damage", text(&format!("{n} * stacks + caster.power / 10"))),
    ];
    let unit = vec![
        ("extends", text("hero")),
        ("stats.max_health", format!("{}", 100 + n)),
        ("stats.speed", text("5m/s")),
        ("radius", text("40cm")),
        ("skills", format!("[\"skill{n}{slip}\", \"skill{}\"]", n + 1)),
    ];
    [("skill", skill), ("buff", buff), ("unit", unit)]
}

fn large_game(count: usize, as_tables: bool, slip: &str) -> Folder {
    let (folder, mut tables) = (Folder::with(&[]), [const { String::new() }; 3]);
    let each = count.div_ceil(3);
    folder.write(&format!("skills/skill{each}.toml"), "");
    for n in 0..each {
        for ((sort, fields), table) in definitions(n, slip).into_iter().zip(&mut tables) {
            if !as_tables {
                let lines: String = fields.iter().map(|(key, value)| format!("{key} = {value}\n")).collect();
                folder.write(&format!("{sort}s/{sort}{n}.toml"), lines);
                continue;
            }
            if n == 0 {
                *table = fields.iter().fold("name".to_owned(), |header, (key, _)| header + "," + key);
            }
            write!(table, "\n{sort}{n}").unwrap();
            fields.iter().for_each(|(_, value)| write!(table, ",\"{}\"", value.replace('"', "")).unwrap());
        }
    }
    for (sort, table) in ["skills", "buffs", "units"].into_iter().zip(tables).filter(|_| as_tables) {
        folder.write(&format!("{sort}/all.csv"), table);
    }
    folder
}

#[test]
fn files_that_are_read_on_several_threads_give_the_rules_and_mistakes_of_tables() {
    assert_eq!(large_game(600, false, "").rules(), large_game(600, true, "").rules());
    for as_tables in [false, true] {
        let mistakes = large_game(1500, as_tables, "x").load().unwrap_err().0;
        assert_eq!(mistakes.len(), 1500);
        assert!(mistakes.iter().all(|mistake| mistake.remedy.is_some()));
    }
}
