//! The reference's section on formulas.

use super::table;
use crate::prose;
use madang_rules::reflect::{Choice, Part};
use madang_rules::{
    Attribute, Bearing, Binary, Local, Measure, Notion, Op, Reading, Regard, Thought, Unary, Who, limits,
};

/// A row for each pattern, and none for a pattern after the `;`. It does not compile once the type has a variant
/// that no pattern matches.
macro_rules! rows {
    ($type:ty: $($pattern:pat => $row:expr),+ $(; elsewhere $elsewhere:pat)?) => {{
        let _covers_all = |value: $type| match value {
            $($pattern => {})+
            $($elsewhere => {})?
        };
        [$($row),+]
    }};
}

pub fn section() -> String {
    let tables = [
        ("{depth}", limits::FORMULA_DEPTH.to_string()),
        ("{measures}", measures()),
        ("{parties}", parties()),
        ("{attributes}", attributes()),
        ("{locals}", locals()),
        ("{operators}", operators()),
        ("{functions}", functions()),
        ("{thoughts}", thoughts()),
    ];
    tables.iter().fold(include_str!("formulas.md").into(), |page, (gap, table)| page.replace(gap, table))
}

fn measures() -> String {
    use Measure::*;
    let rows = rows!(Measure:
        Any => (Any, "`40`, `1.5`", "Whatever the game means by it, in any unit or none."),
        Whole => (Whole, "`3`", "A formula's fraction is dropped."),
        Share => (Share, r#"`"15%"`, `0.15`"#, "A part of a whole."),
        Truth => (Truth, r#"`true`, `"not target.alive"`"#, "True or false."),
        Length => (Length, r#"`"6m"`, `"25cm"`"#, "Metres."),
        Time => (Time, r#"`"1.5s"`, `"200ms"`, `"2min"`, `"1h"`"#, "Seconds, rounded to the game's ticks. Any time above zero takes at least one."),
        Speed => (Speed, r#"`"20m/s"`"#, "Metres a second."),
        Angle => (Angle, r#"`"90deg"`"#, "Degrees."),
        TurnRate => (TurnRate, r#"`"45deg/s"`"#, "Degrees a second."),
        Place => (Place, r#"`[10, 20]`, `"target + 2m * facing(target)"`"#, "X and Z, in metres. See [In behaviours](#in-behaviours).")
    );
    let rows = rows.map(|(measure, written, meaning)| [prose::measure_word(measure), written, meaning]);
    table(["Type", "Written", "Meaning"], rows)
}

fn parties() -> String {
    use Who::*;
    let rows = rows!(Who:
        Caster => ["`caster`", "The unit that cast the skill or gave the buff."],
        Target => ["`target`", "The unit that effects act on."],
        Owner => ["`owner`", "The caster's summoner, or the caster itself if it has none."],
        Bearer => ["`bearer`", "The unit that has the buff or trigger, and otherwise the caster."],
        Other => ["`other`", "The other party to a trigger, such as the attacker."],
        Here => ["`here`", "No unit, but the place where the effect happens."],
        Mark(_) => ["A mark's name", "The unit or the place that a `mark` effect of this cast remembered."];
        elsewhere Home | Leader
    );
    table(["Party", "Meaning"], rows)
}

fn attributes() -> String {
    use Attribute::*;
    let rows = rows!(Attribute:
        Stat(_) => ["`WHO.STAT`", "The stat, with its buffs counted."],
        Resource(_) => ["`WHO.RESOURCE`", "How much it has now."],
        Alive => ["`WHO.alive`", "It lives."],
        Moving => ["`WHO.moving`", "It walks or dashes."],
        Casting => ["`WHO.casting`", "It is in any phase of a skill but the recovery."],
        WindingUp => ["`WHO.winding_up`", "It is in a skill's wind-up."],
        Enemy => ["`WHO.enemy`", "It is the caster's enemy."],
        Shield => ["`WHO.shield`", "What its shields have left."],
        Is(_) => ["`WHO.is.UNIT`", "Its definition is that one or extends it."],
        Has(_) => ["`WHO.has.TAG`", "Its definition or one of its buffs has the tag."],
        Buff(_) => ["`WHO.buff.BUFF`", "The stacks that it has."],
        MyBuff(_) => ["`WHO.my_buff.BUFF`", "The stacks that it has from the caster."],
        Rank(_) => ["`WHO.rank.SKILL`", "Its rank in the skill."],
        Cooldown(_) => ["`WHO.cooldown.SKILL`", "The seconds until the skill has a charge."],
        Charges(_) => ["`WHO.charges.SKILL`", "The charges that the skill has."],
        Summons(_) => ["`WHO.summons.UNIT`", "How many living summons of that kind it has."],
        In(_) => ["`WHO.in.REGION`", "It is in that region of the map."]
    );
    table(["Attribute", "Meaning"], rows)
}

fn locals() -> String {
    let about = Local::default().about();
    let variables = rows!(Reading:
        Reading::Variable(_) => ["A variable's name", "What a `set` effect of this cast gave it, 1 for a mark, or 0 before either."];
        elsewhere Reading::Local(_) | Reading::Thought(_) | Reading::Of(..) | Reading::Distance(..) | Reading::Angle(..) | Reading::Same(..)
    );
    let locals = about.parts.iter().map(|local| row(local.name, local));
    let rows = locals.chain(variables.map(|row| row.map(String::from)));
    format!("{}\n\n{}", prose::markdown(about.doc, |_| None), table(["Word", "Meaning"], rows))
}

fn operators() -> String {
    let prefixes = [(3, Unary::Not, "not a"), (7, Unary::Negate, "-a")];
    let prefixes = prefixes.map(|(binds, mut unary, written)| (binds, row(written, word(&mut unary))));
    let infixes = Binary::ALL.iter().filter_map(|&(mut binary)| {
        Some((binary.precedence()?, row(&format!("a {} b", binary.word()), word(&mut binary))))
    });
    let mut rows: Vec<_> = infixes.chain(prefixes).collect();
    rows.sort_by_key(|(binds, _)| *binds);
    let rows = rows.into_iter().map(|(binds, [written, meaning])| [written, binds.to_string(), meaning]);
    table(["Operator", "Binds", "Meaning"], rows)
}

fn functions() -> String {
    let unary = Unary::ALL.iter().filter(|unary| !matches!(unary, Unary::Not | Unary::Negate));
    let unary = unary.map(|&(mut unary)| row(&format!("{}(a)", unary.word()), word(&mut unary)));
    let binary = Binary::ALL.iter().filter(|binary| binary.precedence().is_none());
    let binary = binary.map(|&(mut binary)| row(&format!("{}(a, b)", binary.word()), word(&mut binary)));
    let others = rows!(Op:
        Op::If => ["`if(condition, a, b)`", "`a` if the condition is true, and otherwise `b`."],
        Op::Read(Reading::Distance(..)) => ["`distance(A, B)`", "Between two parties, in metres from centre to centre."],
        Op::Read(Reading::Angle(..)) => ["`angle(A, B)`", "Where party B is as A faces, from 0 degrees in front to 180 behind."],
        Op::Read(Reading::Same(..)) => ["`same(A, B)`", "The two parties are one unit."];
        elsewhere Op::Push(_) | Op::Unary(_) | Op::Binary(_) | Op::FromRank(_) | Op::Pair
            | Op::Read(Reading::Local(_) | Reading::Thought(_) | Reading::Variable(_) | Reading::Of(..))
    );
    table(["Function", "Meaning"], unary.chain(binary).chain(others.map(|row| row.map(String::from))))
}

fn thoughts() -> String {
    let listed = |choice: &dyn Choice, written: fn(&str) -> String| {
        choice.about().parts.iter().map(move |part| row(&written(part.name), part))
    };
    let others = rows!(Thought:
        Thought::Exists(_) => ["`WHO`", "As a number, 1 if there is such a party."],
        Thought::Place(_) => ["`WHO`", "As a place, where the party is."],
        Thought::Axis => ["`[x, z]`", "A place or a step, in metres. Each part can be a formula."],
        Thought::Region(_) => ["`region(NAME)`", "The middle of the nearest region of that name."],
        Thought::Direction(..) => ["`direction(A, B)`", "From party A toward B, of length 1."];
        elsewhere Thought::Notion(_) | Thought::Of(..) | Thought::Bearing(..)
    );
    let rows = listed(&Notion::default(), str::to_owned)
        .chain(listed(&Regard::default(), |word| format!("WHO.{word}")))
        .chain(others.map(|row| row.map(String::from)))
        .chain(listed(&Bearing::default(), |word| format!("{word}(WHO)")));
    table(["Word", "Meaning"], rows)
}

fn word(choice: &mut dyn Choice) -> &'static Part {
    &choice.about().parts[choice.chosen()]
}

fn row(written: &str, word: &Part) -> [String; 2] {
    [format!("`{written}`"), prose::markdown(word.doc, |_| None)]
}
