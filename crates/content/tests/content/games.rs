//! Whole games: the samples, their names and ids, and the many ways in which their files are saved.

use crate::ROOT;
use crate::folder::*;
use madang_content::Game;
use madang_rules::*;
use std::path::Path;

#[test]
fn the_crowds_attack_is_an_ordinary_skill() {
    let game =
        Game::load(&Path::new(ROOT).join("games/crowd")).unwrap_or_else(|mistakes| panic!("{mistakes}"));
    let rules = game.rules();
    let fighter = &rules.units[rules.game.player[0]];
    let max_health = rules.stats_of(rules.vital()).max;
    assert_eq!(fighter.stats.0, [(StatId::SPEED, Constant::whole(5)), (max_health, Constant::whole(100))]);
    assert_eq!(fighter.triggers[0].on, Occasion::KillingBlow);
    let strike = &rules.skills[fighter.skills[0].skill];
    assert_eq!(
        (strike.cooldown.at_rank(1), strike.first.recovery.at_rank(1)),
        (Some(fixed(0.5)), Some(fixed(0.3)))
    );
    let Action::Select(select) = &rules.block(strike.first.effects).next().unwrap().action else { panic!() };
    assert_eq!((select.filter.select, select.filter.sight), (Relation::Others, false));
    assert_eq!((&select.shape.radius, &select.count), (&fixed(2.75).into(), &Some(Formula::whole(1))));
    assert_eq!(game.zones().iter().map(|zone| &zone.name).collect::<Vec<_>>(), ["spread", "brawl", "ruins"]);
    assert_eq!(rules.game.messages[id(rules, "cheer")].max_bytes.count(), 1);
}

const ZAP: &str =
    "aim = \"unit\"\ncooldown = \"1.5s\"\neffects = { damage = \"5 + caster.power\", type = \"fire\" }\n";

#[test]
fn a_game_is_the_same_however_it_was_saved() {
    let clean = Folder::with(&[("skills/zap.toml", ZAP)]).rules();
    let windows = format!("\u{feff}{}", ZAP.replace('\n', " \r\n"));
    let shouted = ZAP.to_uppercase().replace("1.5S", " 1500 MS");
    let sections = "cooldown = '''1.5s'''\naim = 'unit'\n[[effects]]\ntype = \"\\u0066ire\"\ndamage = \"\"\"\n5 +\n caster.power\"\"\"";
    for (path, text) in
        [("skills/zap.TOML", &*windows), ("skills/a/b/zap.toml", &shouted), ("skills/zap.toml", sections)]
    {
        let folder = Folder::with(&[(path, text)]);
        for stray in [
            "._zap.toml",
            "zap.toml~",
            "zap.toml.bak",
            "#zap.toml#",
            "~$all.xlsx",
            ".git/x.toml",
            "notes.txt",
        ] {
            folder.write(&format!("skills/{stray}"), [0xFF]);
        }
        assert_eq!(folder.rules(), clean, "{text}");
    }
}

#[test]
fn a_file_that_is_not_utf8_toml_says_what_it_is() {
    let utf16: Vec<u8> = format!("\u{feff}{ZAP}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::with(&[("units/hero.toml", "skills = \"zap\"\nimmune = \"only_in_zap\"")]);
    folder.write("skills/zap.toml", utf16).has_mistakes(&[&["zap.toml", "UTF-16", "save it as UTF-8"]]);
    folder.write("skills/zap.toml", b"\n# \xB0\xA1").has_mistakes(&[&["zap.toml:2:3", "not UTF-8"]]);
    folder
        .write("skills/zap.toml", "aim = “unit”\ntags = 'only_in_zap'")
        .has_mistakes(&[&["zap.toml:1:7", "curly"]]);
}

#[test]
fn ids_follow_the_names_and_not_the_files() {
    let effects = "effects = [{ set = 'z', to = 1 }, { mark = 'a' }, { heal = 'z + a.has.beta', on = 'a' }]";
    let rules = Folder::with(&[
        ("skills/z/alpha.toml", &format!("tags = ['gamma', 'Beta']\n{effects}")),
        ("skills/a/Omega.toml", "tags = ['alpha', 'beta']"),
        ("skills/화염구.toml", "cancels = 'GAMMA'"),
    ])
    .rules();
    assert_eq!(rules.names.all(Namespace::Skill), ["alpha", "Omega", "화염구"]);
    assert_eq!(rules.names.all(Namespace::Tag), ["alpha", "Beta", "gamma"]);
    let stats = ["speed", "armour", "health_regen", "mana_regen", "max_health", "max_mana", "power"];
    assert_eq!(rules.names.all(Namespace::Stat), stats);
    assert_eq!(skill(&rules, "화염구").cancels, [Tag(2)]);
    let Some(Effect { action: Action::Heal(heal), on, .. }) = rules.effects.last() else { panic!() };
    assert_eq!(heal.heal.0.text(1, |reading| reading.text(&rules.names)), "z + a.has.Beta");
    assert_eq!(*on, Some(Who::Mark(Variable(0))));
}

#[test]
fn the_vital_resource_holds_100_unless_the_game_says() {
    for (stats, expected) in [("", 100), ("max_health.min = 1,", 100), ("MAX_HEALTH = 250,", 250)] {
        let rules =
            Folder::with(&[("game.toml", &GAME.replace("stats = {", &format!("stats = {{ {stats}")))])
                .rules();
        assert_eq!(rules.game.stats[id(&rules, "max_health")].default, Constant::whole(expected));
        assert_eq!(rules.game.stats[id(&rules, "max_mana")].default, Constant::whole(0));
    }
}

#[test]
fn a_reload_keeps_every_id() {
    let folder = Folder::with(&[("skills/m.toml", "tags = 'old'"), ("skills/zap.toml", ZAP)]);
    let game = folder.game();
    assert_eq!(game.reload().unwrap().rules(), game.rules());
    folder.remove("skills/m.toml");
    folder.write("skills/a.toml", "tags = ['new', 'b']").write("game.toml", GAME.replace("mana", "anger"));
    let again = game.reload().unwrap();
    let rules = again.rules();
    assert_eq!(rules.names.all(Namespace::Skill), ["m", "zap", "a"]);
    assert_eq!(rules.names.all(Namespace::Tag), ["old", "b", "new"]);
    assert_eq!(rules.names.all(Namespace::Resource), ["health", "mana", "anger"]);
    assert_eq!((skill(rules, "m"), skill(rules, "zap")), (&SkillDef::default(), skill(game.rules(), "zap")));
    assert_eq!([0, 1, 2, 3].map(|id| again.is_defined(SkillId(id))), [false, true, true, false]);
    assert_eq!(again.counts().skills, 2);

    folder.write("units/hero.toml", "skills = 'm'\nimmune = 'old'\nstats.max_mana = 1");
    folder.write("game.toml", GAME.replace("mana", "anger") + "tick_rate = 30");
    let expected: [&[&str]; 4] =
        [&["game.toml:8", "restart"], &["no skill called `m`"], &["no tag"], &["no stat"]];
    assert_mistakes(&again.reload().unwrap_err(), &expected);
}

#[test]
fn one_run_reports_every_mistake_and_none_that_follows_from_another() {
    Folder::with(&[
        ("game.toml", &format!("{GAME}tick_rate = 300\nlangauge = 'ko'")),
        ("buffs/rot.toml", "tags = ['curse'\nevery = 1"),
        ("buffs/worse.toml", "extends = 'rot'\ntriggers.1.if = '$x'\nsolw = '5%'"),
        (
            "skills/cure.toml",
            "cooldown = 5s\nrange = '5s'\neffects = [{ dispel = 'curse' }, { buff = 'rott' }]",
        ),
        (
            "skills/hit.toml",
            "aim = 'point'\neffects = { selct = 'all', radius = '1m', then = { damage = 1 } }",
        ),
        ("units/hero.toml", "skills = ['cure', 'cur', 'nothing_like_it']\nstats.powr = 1"),
    ])
    .has_mistakes(&[
        &["rot.toml:2", "not valid TOML"],
        &["worse.toml:3:1", "did you mean `slow`"],
        &["game.toml:8:13", "use 10 to 60"],
        &["game.toml:9:1", "did you mean `language`"],
        &["cure.toml:1:12", "in quotes"],
        &["cure.toml:2:10", "takes a length"],
        &["cure.toml:3:44", "did you mean `rot`"],
        &["hit.toml:2:13", "did you mean `select`"],
        &["hero.toml:1:20", "did you mean `cure`"],
        &["hero.toml:1:27", "add skills/nothing_like_it.toml"],
        &["hero.toml:2:7", "did you mean `power`"],
    ]);
    let folder =
        Folder::with(&[("game.toml", "[resources\n"), ("skills/zap.toml", &ZAP.replace("1.5s", "1.5m"))]);
    folder.has_mistakes(&[&["game.toml:1"], &["zap.toml:2"]]);
}

#[test]
fn each_mistake_in_game_toml_names_its_place_and_remedy() {
    for (right, wrong, words) in [
        ("\"hero\"", "\"hreo\"", [":2:11", "did you mean `hero`"]),
        ("\"hero\"", "[]", [":2:10", "needs a unit"]),
        ("name = \"Test\"", "", ["game.toml ", "`name` is missing"]),
        ("name = \"Test\"", "nmae = \"Test\"", [":1:1", "did you mean `name`"]),
        ("50m", "50.5m", [":3:", "whole metres"]),
        ("size = \"50m\"", "map = \"no.map\"", [":3:", "no such file"]),
        (", size = \"50m\"", "", [":3:", "either `map` or `size`"]),
        (
            "{ name = \"field\", size = \"50m\" }",
            "[{ name = 'a', size = '5m' }, { name = 'A', size = '5m' }]",
            [":3:", "two zones"],
        ),
        ("health.vital = true", "health = {}", [":4:", "no resource is vital"]),
        ("mana = {}", "mana.vital = true", [":4:", "only one"]),
        ("power = {}", "mana = {}", [":4:", "both a resource and a stat"]),
        ("power = {}", "shield = {}", [":5:", "cannot be called `shield`"]),
        ("power = {}", "power = { min = 2, max = 1 }", [":5:", "above `max`"]),
        ("red = {}", "red = {}, RED = {}", [":7:", "given twice"]),
        ("teams", "encoding = 'klingon'\nteams", [":7:", "cp949"]),
    ] {
        Folder::with(&[("game.toml", &GAME.replace(right, wrong))]).has_mistakes(&[&words]);
    }
    let no_teams = GAME.replace("{ red = {}, blue = {} }", "'none'");
    Folder::with(&[("game.toml", &no_teams), ("units/hero.toml", "team = 'red'")])
        .has_mistakes(&[&["no team"]]);
    let small = GAME.replace("50m", "3m");
    Folder::with(&[("game.toml", &small), ("units/hero.toml", "radius = '2m'")])
        .has_mistakes(&[&["fits nowhere"]]);
}

#[test]
fn a_name_is_given_once_and_is_made_of_letters() {
    let twice = Folder::with(&[("units/all.csv", "name\nHERO\n")]);
    twice.has_mistakes(&[&["hero.toml", "two units", "all.csv:A2"]]);
    Folder::with(&[("units/my hero.toml", "")]).has_mistakes(&[&["my hero.toml", "only letters"]]);
}

#[test]
fn maps_declare_regions_and_their_spawns_name_real_things() {
    let map = |unit: &str| {
        format!(
            r#"<map orientation="orthogonal" width="9" height="9" tilewidth="1" tileheight="1"><objectgroup>
            <object id="1" class="region" name="Pit" x="1" y="1" width="2" height="2"/>
            <object id="2" class="spawn" x="4" y="4"><properties>
            <property name="team" value="RED"/><property name="unit" value="{unit}"/>
            </properties></object></objectgroup></map>"#
        )
    };
    let folder = Folder::with(&[
        ("game.toml", &GAME.replace("size = \"50m\"", "map = \"a.tmx\"")),
        ("a.tmx", &map("Hero")),
        ("units/beast.toml", "abstract = true"),
        ("skills/dig.toml", "needs = 'caster.in.pit'"),
    ]);
    let game = folder.game();
    let spawn = &game.zones()[0].landmarks.spawns[0];
    assert_eq!((spawn.team.as_deref(), spawn.unit.as_deref()), (Some("red"), Some("hero")));
    assert_eq!(game.rules().names.all(Namespace::Region), ["Pit"]);
    folder.write("a.tmx", map("heor")).has_mistakes(&[&["a.tmx:4", "did you mean `hero`"]]);
    folder.write("a.tmx", map("beast")).has_mistakes(&[&["a.tmx:4", "abstract"]]);
    folder.write("a.tmx", "<map").has_mistakes(&[&["a.tmx:1"]]);
}
