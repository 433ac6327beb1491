//! `extends`, `abstract` and `values`.

use crate::folder::*;
use madang_rules::*;

/// Each of `chain` extends the one before, and the last comes to the same as `plain`.
#[track_caller]
fn assert_comes_to(chain: &[&str], plain: &str) {
    let merged = Folder::with(&[("buffs/ward.toml", "")]);
    let written = Folder::with(&[("buffs/ward.toml", "")]);
    for (index, text) in chain.iter().enumerate() {
        let is_last = index + 1 == chain.len();
        let parent =
            index.checked_sub(1).map(|parent| format!("extends = 's{parent}'\n")).unwrap_or_default();
        merged.write(&format!("skills/s{index}.toml"), format!("abstract = {}\n{parent}{text}", !is_last));
        written.write(&format!("skills/s{index}.toml"), if is_last { plain } else { "abstract = true" });
    }
    assert_eq!(merged.rules(), written.rules(), "{chain:?}");
}

#[test]
fn tables_merge_and_all_else_replaces() {
    assert_comes_to(
        &["cost.mana = 5\ntags = ['a']", "cost.health = 1\ntags = ['b']"],
        "cost = { mana = 5, health = 1 }\ntags = 'b'",
    );
    assert_comes_to(
        &["targets = 'allies'", "targets.sight = false"],
        "targets = { select = 'allies', sight = false }",
    );
    assert_comes_to(
        &["effects = [{ damage = 1, delay = '1s' }]", "effects = { heal = 2 }"],
        "effects = { heal = 2 }",
    );
    assert_comes_to(&["toggle = 'ward'\ncost.mana = 5", "toggle = 'none'\ncost.mana = 'none'"], "");
}

#[test]
fn numbers_reach_into_lists_however_those_are_written() {
    for list in [
        "effects = [{ damage = 1 }]",
        "effects = { damage = 1 }",
        "effects = '$e'\nvalues.e = [{ damage = 1 }]",
    ] {
        let chain = [
            list,
            "effects.1.type = 'fire'\neffects.2.heal = 2",
            "effects.2.heal = 3\neffects.3.buff = 'ward'",
        ];
        assert_comes_to(&chain, "effects = [{ damage = 1, type = 'fire' }, { heal = 3 }, { buff = 'ward' }]");
    }
    assert_comes_to(&["tags = ['a', 'b', 'c']", "tags.1 = 'none'", "tags.3 = 'd'"], "tags = ['b', 'd']");
    assert_comes_to(&["charges = '$n'\nvalues.n = [1, 2, 3]", "values.n.2 = 7"], "charges = [1, 7, 3]");
}

#[test]
fn an_heir_can_change_what_an_effect_does() {
    let hit = "effects = [{ damage = 1, type = 'fire', delay = '1s' }]";
    assert_comes_to(&[hit, "effects.1.heal = 2"], "effects = { heal = 2, delay = '1s' }");
    assert_comes_to(&["effects = [{ heal = 1 }]", "effects.1.damage = 2"], "effects = { damage = 2 }");
    let repeat = "effects = [{ repeat = 2, then = [{ heal = 1 }] }]";
    assert_comes_to(&[repeat, "effects.1.then.1.heal = 2"], "effects = { repeat = 2, then = { heal = 2 } }");
}

#[test]
fn values_stand_for_anything_and_for_each_other() {
    let base =
        "effects = { repeat = 2, then = '$each' }\nvalues.each = [{ damage = '2 * $n', type = '$element' }]";
    let plain = "effects = { repeat = 2, then = { damage = 8, type = 'frost' } }";
    assert_comes_to(&[base, "values = { element = 'frost', n = '1 + $m', m = 3 }"], plain);
    assert_comes_to(&["values.when = '1s'", "cooldown = '$WHEN'"], "cooldown = '1s'");
    assert_comes_to(&["values.when = '1s'\ncooldown = '$when'", "cooldown = '2s'"], "cooldown = '2s'");
}

#[test]
fn abstract_units_are_kinds_and_nothing_more() {
    let folder = Folder::with(&[
        ("units/undead.toml", "abstract = true\nradius = '$size'"),
        ("units/hero.toml", "extends = 'undead'\nvalues.size = '1m'"),
        ("skills/smite.toml", "targets.kind = 'undead'\nneeds = 'target.is.undead'"),
    ]);
    let game = folder.game();
    let [undead, hero] = ["undead", "hero"].map(|name| id::<UnitKind>(game.rules(), name));
    assert!(game.rules().is_a(hero, undead) && game.is_defined(hero) && !game.is_defined(undead));
    folder.write("game.toml", GAME.replace("hero", "undead")).write("buffs/base.toml", "abstract = true");
    folder.write("skills/raise.toml", "effects = [{ summon = 'undead' },\n{ buff = 'base' }]");
    folder.has_mistakes(&[
        &["game.toml:2", "abstract"],
        &["raise.toml:1", "abstract"],
        &["raise.toml:2", "abstract"],
    ]);
}

#[test]
fn a_parents_mistake_is_told_once_and_an_heirs_with_its_chain() {
    let folder = Folder::with(&[
        ("skills/a.toml", "effects = [{ damage = 1 }]\nrnage = '1m'"),
        ("skills/b.toml", "extends = 'a'\neffects.1.type = 'fire'"),
        ("skills/c.toml", "extends = 'b'"),
    ]);
    let mistakes = folder.load().unwrap_err();
    assert_mistakes(&mistakes, &[&["a.toml:2:1", "`range`"]]);
    assert_eq!(
        (mistakes.0[0].notes.len(), mistakes.0[0].line(), mistakes.0[0].column()),
        (0, Some(2), Some(1))
    );
    folder
        .write("skills/a.toml", "effects = [{ damage = 1 }]")
        .write("skills/c.toml", "extends = 'b'\naim = 'point'");
    folder.has_mistakes(&[&[
        "a.toml:1:12",
        "needs a target",
        "in `c`",
        "which extends `b`, which extends `a`",
    ]]);
}

#[test]
fn each_mistake_of_an_heir_names_its_place_and_remedy() {
    let base = "values.wait = '1s'\ncooldown = '$wait'\neffects = [{ heal = 1 }]";
    let doubling: String = (0..30).map(|n| format!("values.v{n} = '$v{0} + $v{0}'\n", n + 1)).collect();
    for (text, words) in [
        ("values.wiat = '2s'", &["b.toml:2", "nothing uses", "did you mean `wait`"][..]),
        (
            "values.wait = '2m'",
            &["b.toml:2:16", "takes a time", "`$wait` is used at", "a.toml:2:13", "extends `a`"],
        ),
        ("values = { wait = '$x', x = '1s + $wait' }", &["b.toml:2", "in terms of itself"]),
        ("values.e = { then = '$e' }\neffects = '$e'", &["b.toml:2", "in terms of itself"]),
        ("values.far = '1m'\nrange = '$fra'", &["b.toml:3", "did you mean `$far`"]),
        ("values = 5", &["b.toml:2", "expected a table"]),
        (&format!("{doubling}values.v30 = 'rank'\ncharges = '$v0'"), &["grows past 20000"]),
        ("effects.3.heal = 1", &["b.toml:2", "no item 3", "2 adds one"]),
        ("effects.0.heal = 1", &["no item 0", "count from 1"]),
        ("effects.1.speed = '1m/s'", &["no field `speed`"]),
        ("abstract = 1", &["`true` or `false`"]),
    ] {
        Folder::with(&[("skills/a.toml", base), ("skills/b.toml", &format!("extends = 'a'\n{text}"))])
            .has_mistakes(&[words]);
    }
    let circle = Folder::with(&[("skills/all.csv", "name,extends\na,b\nb,c\nc,b\nd,d\ne,nowhere\n")]);
    circle.has_mistakes(&[&["B3", "b → c → b"], &["B5", "d → d"], &["B6", "no skill called `nowhere`"]]);
}
