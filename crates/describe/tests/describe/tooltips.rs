use crate::game::*;
use madang_describe::{Language, LineKind};
use madang_rules::*;

/// The effect lines of a skill that is aimed at a unit, and has this TOML besides.
fn sentences(toml: &str) -> Vec<String> {
    let game =
        load(&[("skills/it.toml", format!("aim = 'unit'\n{toml}"))]).unwrap_or_else(|why| panic!("{why}"));
    let lines = tooltip(&english(), game.rules(), "it", 1).lines.into_iter();
    lines.filter(|line| line.kind == LineKind::Effect).map(|line| line.text).collect()
}

/// After a change of wording, run it with `MADANG_BLESS=1` and read the difference.
#[test]
fn the_yard_reads_as_it_was_last_proofread() {
    let game = yard();
    for tag in ["en", "ko"] {
        let (language, rules) =
            (Language::new(tag, &yard_text(&format!("text/{tag}.ftl"))).unwrap(), game.rules());
        assert_eq!(language.lint(rules), []);
        let all = rules.skills.iter().map(|(skill, _)| language.skill(rules, skill, 2, &strong).to_string());
        let (text, file) = (all.collect::<Vec<_>>().join("\n\n") + "\n", format!("tooltips.{tag}.txt"));
        if std::env::var_os("MADANG_BLESS").is_some() {
            std::fs::write(yard_path(&file), &text).unwrap();
        }
        assert_eq!(text, yard_text(&file));
    }
}

#[test]
fn the_manual_shows_what_is_written() {
    let manual = include_str!("../../../../docs/tooltips.md");
    for tag in ["en", "ko"] {
        let language = Language::new(tag, &yard_text(&format!("text/{tag}.ftl"))).unwrap();
        let text = tooltip(&language, yard().rules(), "fireball", 2).to_string();
        assert!(manual.contains(&text), "{text}");
    }
}

#[test]
fn a_formula_has_a_value_only_for_a_known_caster() {
    let game =
        load(&[("skills/it.toml", "aim = 'unit'\neffects.damage = '40 + 0.6 * caster.power'")]).unwrap();
    let last = |read| english().skill(game.rules(), SkillId(0), 1, read).lines.pop().unwrap().text;
    assert_eq!(last(&strong), "Deals 70 (40 + 0.6 × Power) damage.");
    assert_eq!(last(&|_| None), "Deals (40 + 0.6 × Power) damage.");
}

#[test]
fn a_summon_does_not_borrow_its_owners_stats() {
    let game = load(&[
        ("skills/call.toml", "effects.summon = 'imp'"),
        ("skills/bite.toml", "aim = 'unit'\neffects.damage = '2 * caster.power'"),
        ("units/imp.toml", "skills = 'bite'"),
    ]);
    let text = tooltip(&english(), game.unwrap().rules(), "call", 1).to_string();
    assert!(text.contains("Deals (2 × Power) damage."), "{text}");
}

#[test]
fn a_buffs_own_tooltip_can_know_its_bearer() {
    let game = yard();
    let (rules, read) = (game.rules(), |_| Some(Fixed::whole(200)));
    let text = english().buff(rules, rules.names.find("guardian").unwrap(), 1, &read).to_string();
    assert!(text.starts_with("Guardian\n  Duration: 10 s\n") && text.contains("to 80 (0.4 × "), "{text}");
    let text = english().skill(rules, rules.names.find("ward").unwrap(), 1, &read).to_string();
    assert!(text.contains("to (0.4 × "), "{text}");
}

#[test]
fn values_are_those_that_play_would_use() {
    assert_eq!(sentences("effects.damage = '10 - caster.power'"), ["Deals 0 (10 − Power) damage."]);
    assert_eq!(
        sentences("effects = { repeat = 'caster.power / 15', then.damage = 1 }"),
        ["3 (Power ÷ 15) times, deals 1 damage."]
    );
}

#[test]
fn conditions_keep_their_meaning_when_denied() {
    let said =
        |condition: &str| sentences(&format!("effects = {{ damage = 1, if = '{condition}' }}")).remove(0);
    assert_eq!(
        said("not (target.enemy and (target.moving or distance(caster, target) < 3m))"),
        "If the target is not an enemy or (the target is standing still and the distance from the caster to the \
         target is at least 3 m), deals 1 damage."
    );
    assert_eq!(said("rank >= 2"), "If the rank is at least 2, deals 1 damage.");
}

#[test]
fn ranks_are_shown_around_the_present_one() {
    let game = yard();
    let wall = |rank| tooltip(&english(), game.rules(), "missile_wall", rank).to_string();
    assert!(wall(0).contains(" [4]/5/6/7/8/… m wide"), "{}", wall(0));
    assert!(wall(5).contains(" …/6/7/[8]/9/10/… m wide"), "{}", wall(5));
    assert!(wall(255).contains(" …/7/8/9/10/[11] m wide"), "{}", wall(255));
}

#[test]
fn buffs_that_give_each_other_are_explained_once_and_a_long_run_is_cut() {
    let ring = |count: usize| {
        let buff = |at: usize| {
            let next = format!("{{ buff = 'b{}' }}", (at + 1) % count);
            (format!("buffs/b{at}.toml"), format!("triggers = {{ on = 'hurt', then = [{next}, {next}] }}"))
        };
        let skill = ("skills/it.toml".to_owned(), "effects.buff = 'b0'".to_owned());
        let game = load(&Vec::from_iter((0..count).map(buff).chain([skill]))).unwrap();
        tooltip(&english(), game.rules(), "it", 1).to_string()
    };
    assert_eq!(ring(2).matches("On taking damage").count(), 2);
    let long = ring(500);
    assert!(long.ends_with("\n  …") && long.lines().count() < 128, "{long}");
}

#[test]
fn a_phrase_that_repeats_its_gaps_cannot_grow_without_bound() {
    let sum = vec!["target.power"; 200].join(" + ");
    let game = load(&[("skills/it.toml", format!("aim = 'unit'\neffects.damage = '{sum}'"))]).unwrap();
    let language = Language::new("en", "math-add = { $a } { $a } { $b }").unwrap();
    assert!(tooltip(&language, game.rules(), "it", 1).to_string().len() < 1000);
}

#[test]
fn a_client_gets_lines_with_their_kinds() {
    let language = Language::new("en", "skill-it = It\n  .about = Ouch.").unwrap();
    let game = load(&[("skills/it.toml", "cooldown = '1s'\neffects.heal = 5")]).unwrap();
    let line = |kind, text| serde_json::json!({ "kind": kind, "text": text, "details": [] });
    let lines =
        [line("fact", "Cooldown: 1 s"), line("effect", "Heals the caster for 5."), line("flavour", "Ouch.")];
    let json = serde_json::to_value(tooltip(&language, game.rules(), "it", 1)).unwrap();
    assert_eq!(json, serde_json::json!({ "title": "It", "lines": lines }));
}

#[test]
fn an_effect_that_is_not_told_leaves_no_trace() {
    let busy = "{ set = 'busy', to = 1, told = false }";
    assert_eq!(sentences(&format!("effects = [{busy}, {{ damage = 1 }}]")), ["Deals 1 damage."]);
    assert_eq!(
        sentences(&format!(
            "effects = {{ select = 'enemies', radius = '1m', then = [{busy}, {{ damage = 1 }}] }}"
        )),
        ["Deals 1 damage to enemies within 1 m of the target."]
    );
}

#[test]
fn mechanics_read_as_a_player_meets_them() {
    let ward = "tags = 'echo'\ntriggers = { on = 'hurt', except = 'echo', then.spend = 1 }";
    for (skill, words) in [
        ("effects = { teleport = 'here', delay = '3s' }", "teleports the caster back to where it was"),
        ("effects.buff = 'ward'", "On taking damage (except Echo), ends Ward."),
        (
            "aim = 'unit'\ntargets = { select = 'other_allies', kind = 'mage', life = 'dead' }",
            "other dead Mage ally",
        ),
    ] {
        let game = load(&[("skills/it.toml", skill), ("buffs/ward.toml", ward)]).unwrap();
        let text = tooltip(&english(), game.rules(), "it", 1).to_string();
        assert!(text.contains(words), "{text}");
    }
}
