//! What reads well field by field, and yet is refused.

use crate::folder::*;

const HIT: &str = "{ damage = 1 }";

fn with(path: &str, text: &str) -> Folder {
    Folder::with(&[("buffs/ward.toml", ""), ("skills/other.toml", ""), (path, &text.replace("HIT", HIT))])
}

#[test]
fn a_skill_that_could_not_work_is_refused() {
    for (text, words) in [
        ("aim = 'point'\neffects = HIT", "needs a target"),
        ("effects = { missile = 'm', on_end = HIT }", "needs a target"),
        ("effects = { select = 'all', radius = '1m', none = HIT }", "needs a target"),
        ("effects = { area = 'a', radius = '1m', duration = '1s', crossing.then = HIT }", "needs a target"),
        ("aim = 'direction'\neffects = { missile = 'm', flight = 'homing' }", "homing missile needs"),
        ("effects = { damage = 1, on = 'other' }", "no `other`"),
        ("aim = 'point'\nrange = '30m'\neffects = { select = 'all', radius = ['1m', '3m'] }", "reaches 33m"),
        (
            "effects = { missile = 'm', range = '20m', on_end = { ahead = '13m', summon = 'hero' } }",
            "reaches 33m",
        ),
        ("effects = { area = 'a', length = '3m', speed = '10m/s', duration = '3s' }", "reaches 33m"),
        ("aim = 'unit'\neffects = { missile = 'm', flight = 'seeking', bend = '40%' }", "cannot also bend"),
        ("effects = { missile = 'm', bend = [0, 0, 0, 0, 0, 0, 0, 0, 1] }", "at most 8 points"),
        ("effects = { missile = 'm', bend = '201%' }", "200%"),
        ("effects = { missile = 'm', range = '30m', bend = ['200%', '200%'] }", "reaches 47."),
        ("effects = { select = 'all' }", "no size"),
        ("effects = { select = 'all', radius = '1m', length = '1m' }", "either a line or round"),
        ("effects = { select = 'all', radius = ['3m', '2m'], inner = '2m' }", "hole"),
        ("effects = { select = 'all', radius = '1m', width = '1m' }", "without `length`"),
        ("on_tick = HIT", "without `channel`"),
        ("effects = { spend = 1 }", "only in a buff"),
        ("effects = { recast = '1s' }", "`combo`"),
        ("combo = { effects = HIT }", "never be pressed"),
        ("effects = { mark = 'm' }\nmarked = 'm'", "aim = "),
        ("aim = 'unit'\nmarked = 'm'", "no marked or placed unit called `m`"),
        ("while_casting = 'overlap'\nwind_up = '1s'", "no `wind_up`"),
        ("effects = { damage = 1, else = HIT }", "without `if`"),
        ("effects = { adjust = 'mana' }", "changes nothing"),
        ("effects = { interrupt = false }", "does nothing"),
        ("effects = { repeat = 2, then = [] }", "empty"),
        ("effects = { repeat = 2 }", "`then` is missing"),
        ("effects = { delay = '1s', radius = '1m' }", "nothing says what this does"),
        ("effects = { damage = 1, heal = 1 }", "one action to an effect"),
        ("effects = { set = 'rank', to = 1 }", "cannot be called `rank`"),
        ("cancels = 'dodge'", "no tag called `dodge`"),
        (&format!("combo = [{}]", "{ window = '1s' },".repeat(16)), "at most 15"),
        (&format!("effects = {}HIT{}", "{ then = ".repeat(16), " }".repeat(16)), "nest more than 16"),
    ] {
        with("skills/a.toml", text).has_mistakes(&[&["a.toml:", words]]);
    }
}

#[test]
fn their_near_neighbours_pass() {
    for text in [
        "aim = 'point'\neffects = { damage = 1, on = 'caster' }",
        "aim = 'point'\nrange = '30m'\neffects = { select = 'all', radius = '2m', then = HIT }",
        "aim = 'point'\nrange = '30m'\neffects = { select = 'all', radius = '9m', at = 'caster' }",
        "aim = 'unit'\nrange = '30m'\neffects = { chain = 5, radius = '9m', then = HIT }",
        "aim = 'point'\neffects = { missile = 'none', range = '30m', flight = 'to_here', on_end = { select = 'all', radius = '9m' } }",
        "effects = [{ mark = 'm' }, { recast = '1s' }]\ncombo = { aim = 'unit', marked = 'm' }",
        &format!("effects = {}HIT{}", "{ then = ".repeat(15), " }".repeat(15)),
    ] {
        assert_eq!(with("skills/a.toml", text).game().counts().skills, 2, "{text}");
    }
}

#[test]
fn a_buff_or_a_unit_that_could_not_work_is_refused() {
    for (path, text, words) in [
        ("buffs/a.toml", "triggers = { on = 'tick', then = HIT }", "without `every`"),
        ("buffs/a.toml", "upkeep.mana = 1", "without `every`"),
        ("buffs/a.toml", "modifiers = 'power'", "changes nothing"),
        ("buffs/a.toml", "refresh = 'keep'\ncarry_over = '30%'", "unless the buff restarts"),
        (
            "buffs/a.toml",
            "triggers = { on = 'hurt', resource = 'mana', then = HIT }",
            "means nothing on `hurt`",
        ),
        ("buffs/a.toml", "triggers = { on = 'tcik', then = HIT }", "did you mean `tick`"),
        ("units/a.toml", "triggers = { on = 'expire', then = HIT }", "not to a unit"),
        ("units/a.toml", "skills = ['other', { skill = 'other', rank = 2 }]", "already"),
        ("units/a.toml", "stats.max_health = 0", "use 1 to"),
        ("units/a.toml", "stats.speed = '101m/s'", "use 0 to 100"),
    ] {
        with(path, text).has_mistakes(&[&["a.toml:", words]]);
    }
    let names: Vec<_> = (0..65).map(|index| format!("s{index}")).collect();
    let folder = Folder::with(&[("skills/all.csv", &format!("name\n{}", names.join("\n")))]);
    folder.write("units/a.toml", format!("skills = {names:?}")).has_mistakes(&[&["at most 64 skills"]]);
    let teams: String = (0..300).map(|index| format!("t{index} = {{}}, ")).collect();
    Folder::with(&[("game.toml", &GAME.replace("red = {}, ", &teams))])
        .has_mistakes(&[&["at most 256 teams"]]);
}
