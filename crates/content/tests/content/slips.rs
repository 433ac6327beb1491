//! What a newcomer writes, which must neither pass with another meaning nor get a misleading remedy.

use crate::folder::*;

const SKILL: &str = "skills/a.toml";
const BUFF: &str = "buffs/a.toml";
const TABLE: &str = "skills/a.csv";

#[test]
fn each_gets_one_mistake_that_says_what_to_write() {
    for (path, text, words) in [
        (SKILL, "effects.heal = '40/60/80'", "`[40, 60, 80]`"),
        (SKILL, "effects.heal = '5 + caster.power * 1 / 2 / 3'", "`[1, 2, 3]`"),
        (SKILL, "cooldown = '8/7/6 s'", "`[8s, 7s, 6 s]`"),
        (TABLE, "name,cost.mana\na,40/60", "`[40, 60]`"),
        (BUFF, "modifiers = { stat = 'speed', percent = 20 }", "20 means 2000%"),
        (BUFF, "modifiers = { stat = 'speed', percent = [-1, -30] }", "-30%"),
        (BUFF, "carry_over = 30", "30 means 3000%"),
        (SKILL, "values.pace = 50\nmoving = '$pace'", "50 means 5000%"),
        ("skill/a.toml", "", "call it `skills`"),
        ("Buff/deep/a.csv", "name", "call it `buffs`"),
        (SKILL, "effects.heal = 'amount'", "`amount` always reads as 0"),
        (SKILL, "effects.heal = 'stacks'", "`target.buff.NAME`"),
        (SKILL, "effects.heal = 'held / 1s'", "a `hold`"),
        (SKILL, "effects.heal = 'other.health'", "`other` always"),
        (SKILL, "effects = { stun = '1s' }", "`states = "),
        (SKILL, "effects = { slow = '30%', duration = '1s' }", "`slow = …` in buffs/"),
        (SKILL, "effects = { explode = 1 }", "use one of `damage`"),
        (SKILL, "effects = { heal = 1, on = 'attacker' }", "`bearer`, `other`"),
        (SKILL, "cost = 20", "`cost.RESOURCE = 20`"),
        (TABLE, "name,notes\na,too strong", "with `#`"),
    ] {
        Folder::with(&[(path, text)]).has_mistakes(&[&[words]]);
    }
}

#[test]
fn what_is_meant_as_written_passes() {
    for (path, text) in [
        (SKILL, "effects.heal = '1/3 + caster.power / 2 / 3 + (8)/(4)/(2)'"),
        (TABLE, "name,cooldown,cost.mana\na,4s / 2,caster.power * 2 / 3"),
        (
            BUFF,
            "modifiers = [{ stat = 'speed', percent = '2000%', times = 10 }, { stat = 'power', percent = 2 }]",
        ),
        (SKILL, "hold = '1s'\neffects.heal = 'held / 1s'"),
        (
            SKILL,
            "effects = { area = 'a', radius = '1m', duration = '1s', crossing.then = { set = 'x', to = 'other.power' } }",
        ),
        ("Skills/a.toml", ""),
    ] {
        let counts = Folder::with(&[(path, text), ("skill/notes.txt", "")]).game().counts();
        assert_eq!(counts.skills + counts.buffs, 1, "{text}");
    }
}

#[test]
fn a_misnamed_folder_of_tests_is_a_mistake_of_the_tests() {
    let game = Folder::with(&[("test/a.toml", "")]);
    assert_mistakes(&game.game().tests().err().unwrap(), &[&["call it `tests`"]]);
}

#[test]
fn a_mistake_in_a_map_hides_no_unknown_name() {
    let map = r#"<map width="4" height="4" tilewidth="1" tileheight="1"><objectgroup>
        <object id="1" class="wall" x="0" y="0" width="2" height="2"/>
        <object id="2" class="spawn" x="1" y="1"><point/><properties>
        <property name="unit" value="ogre"/>
        <property name="team" value="green"/></properties></object></objectgroup></map>"#;
    let game = GAME.replace("size = \"50m\"", "map = 'a.tmx'");
    Folder::with(&[("game.toml", &game), ("a.tmx", map)]).has_mistakes(&[
        &["in a wall"],
        &["`ogre`"],
        &["`green`"],
    ]);
}
