//! What formulas come to, and how they go wrong.

use crate::folder::*;
use madang_rules::*;

fn with_formula(formula: &str) -> Folder {
    let effects = format!(
        "effects = [{{ mark = 'foe' }}, {{ set = 'x', to = 1 }},\n{{ set = 'y', to = '{formula}' }}]"
    );
    // Since it is invoked, it may read what only a trigger has.
    let rot = "tags = 'curse'\ntriggers = { on = 'hurt', then.invoke = 'a' }";
    Folder::with(&[("skills/a.toml", &effects), ("buffs/rot.toml", rot)])
}

/// As it is printed at rank 2.
fn compiled(formula: &str) -> String {
    let rules = with_formula(formula).rules();
    let Action::Set(set) = &rules.effects[2].action else { panic!() };
    set.to.0.text(2, |reading| reading.text(&rules.names))
}

#[test]
fn constants_are_folded_in_base_units() {
    for (formula, number) in [
        ("1 + 2 * 3 - 4 / 8", "6.5"),
        ("10 - 2 - 3", "5"),
        ("-2 ^ 2 + 2 ^ 3 ^ 2 + 2 ^ -1", "508.5"),
        ("15% * 200 + .5 + 1e3", "1030.5"),
        ("1h + 2 min + 3s + 40ms", "3723.04"),
        ("6m/s * 500ms + 25cm", "3.25"),
        ("90deg/s * 1s + 10°", "100"),
        ("sqrt((3m) ^ 2 + 4m * 4m) / 1m + 1", "6"),
        ("min(3, 1, 2) + max(1, 2) + clamp(9, 0, 5) + mod(-1, 4)", "11"),
        ("abs(-1) + floor(1.9) + ceil(1.1) + round(2.5)", "7"),
        ("not 1 > 2 and (false or 1m != 0)", "1"),
        ("if(0 > 0, 1 / 0, 7) + [4]", "11"),
    ] {
        assert_eq!(compiled(formula), number, "{formula}");
    }
}

#[test]
fn the_rest_compiles_to_what_was_written() {
    for formula in [
        "40 + 0.6 * caster.power",
        "(x + rank) * -(amount - stacks)",
        "if(target.health < foe.max_health / 2, random, index)",
        "target.is.hero and not owner.has.curse or bearer.buff.rot > other.my_buff.rot",
        "caster.rank.a + caster.charges.a + caster.summons.hero + target.shield + target.winding_up",
        "distance(caster, foe) * angle(foe, here) * same(caster, target)",
        "max(held, caster.cooldown.a)",
    ] {
        assert_eq!(compiled(formula), formula);
    }
    assert_eq!(compiled("[1, 2 + 3, 4] * x + if(true, rank, x)"), "5 * x + rank");
}

#[test]
fn a_mistake_is_pointed_at_within_the_text() {
    for (formula, column, words) in [
        ("1 + caster.powr", 12, "did you mean `power`"),
        ("1 + castr.power", 5, "did you mean `caster`"),
        ("target.buf.rot", 8, "did you mean `buff`"),
        ("target.has.crse", 12, "did you mean `curse`"),
        ("2 * power", 5, "`caster.power`"),
        ("2 * z", 5, "`set` or `mark`"),
        ("x.health", 1, "use `mark`"),
        ("2 * (1m + 1s)", 6, "mixes a length with a time"),
        ("held > 1.4", 1, "mixes a time with a number"),
        ("x + 1 / (2 - 2)", 5, "divides by zero"),
        ("x / [1, 0]", 9, "at rank 2, this divides by zero"),
        ("1 + 10 ^ 13", 5, "overflows"),
        ("1e13", 1, "too large"),
        ("0.0000001", 1, "would be zero"),
        ("5 sec", 3, "not a unit"),
        ("1,5", 2, "with a point"),
        ("x = 1", 3, "`==`"),
        ("1 < x < 3", 1, "chained"),
        ("flor(x)", 1, "did you mean `floor`"),
        ("min(x)", 6, "expected `,`"),
        ("(1 + x", 1, "ends where `)`"),
    ] {
        let place = format!("a.toml:2:{} ", "{ set = 'y', to = '".len() + column);
        with_formula(formula).has_mistakes(&[&[&place, words]]);
    }
    with_formula(&"(".repeat(100_000)).has_mistakes(&[&["nests more than"]]);
    with_formula(&format!("{}x{}", "x + (".repeat(16), ")".repeat(16)))
        .has_mistakes(&[&["more than 16 numbers"]]);
    with_formula(&format!("{}x", "x + ".repeat(512))).has_mistakes(&[&["more than 1024 steps"]]);
    with_formula("caster.powr + target.armor").has_mistakes(&[&["`power`"], &["`armour`"]]);
}

#[test]
fn a_field_takes_its_own_measure_and_range() {
    for (field, words) in [
        ("cooldown = 5", &["takes a time", "like \\\"1.5s\\\""][..]),
        ("range = '5s'", &["takes a length", "m or cm"]),
        ("range = '33m'", &["use 0m to 32m"]),
        ("range = ['5m', '40m', 'caster.power']", &[":1:17", "40m is out of"]),
        ("charges = 1.5", &["not a whole number"]),
        ("charges = true", &["expected a number"]),
        ("charges = []", &["empty"]),
        ("ranks = 'caster.power'", &["takes a constant"]),
        ("effects = { heal = 1, chance = 15 }", &["1500%", "use 0% to 100%"]),
    ] {
        Folder::with(&[("skills/a.toml", field)]).has_mistakes(&[words]);
    }
    let rules =
        Folder::with(&[("skills/a.toml", "cooldown = 0\nranks = '2 * 2'\nrange = 'caster.power / 2'")])
            .rules();
    assert_eq!(skill(&rules, "a").ranks.count(), 4);
}
