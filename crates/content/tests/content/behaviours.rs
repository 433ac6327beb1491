//! Behaviours and spawners that could not work.

use crate::folder::*;

const AI: &str = "ai/a.toml";
const SPAWNER: &str = "spawners/a.toml";

#[test]
fn each_gets_one_mistake_that_says_what_to_write() {
    for (path, text, words) in [
        (AI, "tree.use = 'a'", "never ends"),
        (AI, "tree.steps = [{ patrol = true }, { wait = '1s' }]", "`for` or `until`"),
        (
            AI,
            "tree.steps = [{ together = [{ chase = 'target' }, { wait = '1s' }] }, { wait = '1s' }]",
            "never starts",
        ),
        (AI, "tree = { steps = { chase = 'target' }, times = 2 }", "never ends"),
        (AI, "tree.cast = 'smite'", "no skill called `smite`"),
        (AI, "tree = { attack = true, skills = 'smite' }", "no skill called `smite`"),
        (AI, "tree.chse = 'target'", "`chase`"),
        (AI, "tree.first = []", "empty"),
        (AI, "tree.best = [{ wait = '1s' }]", "add `score`"),
        (AI, "tree = { wait = '1s', score = 1 }", "only in the list of a `best`"),
        (AI, "tree.phases = [{ wait = '1s' }, { wait = '2s' }]", "add `when`"),
        (AI, "tree.steps = [{ attack = true }, { wait = '1s' }]", "never ends"),
        (AI, "tree = [{ chase = 'target' }, { attack = true }]", "`together`"),
        (AI, "tree = { chase = 'target', attack = true }", "`together = "),
        (AI, "tree.together = [{ attack = true }, { chase = 'target' }]", "movement first"),
        (AI, "tree = [{ wait = '1s' }, { chase = 'target' }]", "never run"),
        (AI, "tree = { if = 'distance(self, home) > 9m', reset = true }", "use `when`"),
        (AI, "tree = { if = 'self.health < 20%', flee = 'target' }", "an amount with a share"),
        (AI, "tree.flee = 'self'", "the unit itself"),
        (AI, "tree.seek = 'home'", "`steer = { seek"),
        (AI, "tree.steer = []", "add an urge"),
        (
            AI,
            "tree = { steer = [{ seek = 'home' }, { avoid_walls = '2m' }], blend = 'priority' }",
            "put it first",
        ),
        (AI, "threat.switch = '50%'", "100% or more"),
        ("behaviours/a.toml", "", "call it `ai`"),
        (AI, "tree.attack = false", "write `true`"),
        (AI, "tree = { patrol = true, route = 'ring' }", "no route called `ring`"),
        (AI, "tree = { keep_away = '6m', up_to = '3m' }", "less than"),
        (AI, "tree.go = '3m'", "takes a place"),
        (AI, "tree.go = 'self.health'", "takes a place"),
        (AI, "tree.go = 'target + 3m'", "mixes a place with a length"),
        (AI, "tree.go = 'target + facing(target)'", "mixes a place with a direction"),
        (AI, "tree.go = 'target * home'", "takes a place"),
        (AI, "tree.go = [1, 2, 3]", "two numbers"),
        (AI, "tree.go = 'region(moor)'", "no region called `moor`"),
        (AI, "tree.go = 'hoem'", "`home`"),
        (AI, "tree.check = 'facing(target) > 0'", "a number is needed"),
        (AI, "tree.wait = ['1s', '2s']", "give one value"),
        (AI, "tree.check = 'stranded > 2'", "mixes a time"),
        (AI, "tree = { set = 'clock', to = 1 }", "cannot be called `clock`"),
        (AI, "tree.check = 'rank > 1'", "always reads as 0"),
        ("skills/a.toml", "effects.heal = 'target.threat'", "only a behaviour has"),
        ("skills/a.toml", "effects.teleport = 'home'", "only a behaviour has"),
        ("units/a.toml", "behaviour = 'nothing'", "add ai/nothing.toml"),
        (SPAWNER, "waves = []", "spawns nothing"),
        (SPAWNER, "waves.units = 'ogre'", "no unit called `ogre`"),
        (SPAWNER, "waves.units = { unit = 'hero', fill = true }", "add `at`"),
        (SPAWNER, "waves.units = { unit = 'hero', count = 'self.health' }", "`players`"),
    ] {
        println!("{text}");
        Folder::with(&[(path, text)]).has_mistakes(&[&[words]]);
    }
}

#[test]
fn a_unit_or_a_role_that_lacks_a_skill_of_its_tree_is_a_mistake() {
    let files =
        [("skills/smite.toml", ""), ("ai/a.toml", "tree.use = 'b'"), ("ai/b.toml", "tree.cast = 'smite'")];
    let with = |path, text| Folder::with(&[&files[..], &[(path, text)]].concat());
    with("units/a.toml", "behaviour = 'a'")
        .has_mistakes(&[&["casts `smite`, which the unit lacks", "b.toml:1"]]);
    with(SPAWNER, "waves.units = { unit = 'hero', role = 'a' }").has_mistakes(&[&["casts `smite`"]]);
    assert_eq!(
        with("units/a.toml", "behaviour = 'a'\nskills = { skill = 'smite', rank = 0 }")
            .game()
            .counts()
            .behaviours,
        2
    );
}

#[test]
fn trees_that_double_through_each_other_are_refused_at_the_limit() {
    let tree = |depth: usize| format!("tree = [{{ use = 'n{0}' }}, {{ use = 'n{0}' }}]", depth + 1);
    let chain = |length: usize| {
        let folder = Folder::with(&[(&format!("ai/n{length}.toml"), "")]);
        (0..length).for_each(|depth| _ = folder.write(&format!("ai/n{depth}.toml"), tree(depth)));
        folder
    };
    assert_eq!(chain(9).game().counts().behaviours, 10);
    chain(10).has_mistakes(&[&["more than 1024 tasks"]]);
    assert!(chain(200).load().is_err());
}
