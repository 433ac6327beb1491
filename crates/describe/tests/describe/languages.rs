use crate::game::*;
use fluent_syntax::ast::Entry;
use madang_describe::{Language, TextError};

const ENGLISH: &str = include_str!("../../text/en.ftl");
const KOREAN: &str = include_str!("../../text/ko.ftl");

/// Each error points at the first text, and its message or remedy has the second.
#[track_caller]
fn assert_errors(ftl: &str, errors: &[TextError], expected: &[(&str, &str)]) {
    assert_eq!(errors.len(), expected.len(), "{errors:#?}");
    for (error, &(at, words)) in errors.iter().zip(expected) {
        assert_eq!(&ftl[error.span.clone()], at, "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn both_languages_have_every_phrase_and_use_only_its_variables() {
    let ids = |ftl| {
        let entries = fluent_syntax::parser::parse_runtime(ftl).unwrap().body.into_iter();
        Vec::<&str>::from_iter(entries.filter_map(|entry| match entry {
            Entry::Message(message) => Some(message.id.name),
            _ => None,
        }))
    };
    assert_eq!(ids(ENGLISH), ids(KOREAN));
    for (tag, ftl) in [("en", ENGLISH), ("ko", KOREAN)] {
        assert_eq!(Language::new(tag, ftl).unwrap().lint(yard().rules()), []);
    }
}

#[test]
fn a_game_replaces_some_phrases_and_english_fills_in_the_rest() {
    let ftl = "\u{feff}fact-cooldown = Abklingzeit: { $time }\r\ndecimal = { $whole },{ $fraction }\r\n";
    let text = tooltip(&Language::new("de", ftl).unwrap(), yard().rules(), "fireball", 1).to_string();
    assert!(text.contains("Abklingzeit: [8]/7/6 s") && text.contains("Cast time: 0,5 s"), "{text}");
}

#[test]
fn a_title_finds_its_name_in_either_letter_case() {
    let game = load(&[("skills/Big_Mend.toml", "effects.heal = 1")]).unwrap();
    let language = Language::new("en", "skill-big_mend = Renewal").unwrap();
    assert_eq!(language.lint(game.rules()), []);
    assert_eq!(language.skill(game.rules(), madang_rules::SkillId(0), 1, &strong).title, "Renewal");
}

#[test]
fn korean_particles_suit_the_word_before_them() {
    let game = load(&[("skills/it.toml", "effects = { set = 'x', to = 1 }")]).unwrap();
    let cases = [
        ("늑대", "늑대를 늑대로 늑대와"),
        ("곰", "곰을 곰으로 곰과"),
        ("불", "불을 불로 불과"),
        ("30", "30을 30으로 30과"),
        ("7", "7을 7로 7과"),
        ("3m", "3m를 3m로 3m와"),
        ("Golem", "Golem을(를) Golem(으)로 Golem과(와)"),
    ];
    for (title, expected) in cases {
        let ftl =
            format!("variable-x = {title}\ndoes-set = {{ $name }}을(를) {{ $name }}(으)로 {{ $name }}과(와)");
        let tooltip = tooltip(&Language::new("ko-KR", &ftl).unwrap(), game.rules(), "it", 1);
        assert_eq!(tooltip.lines[0].text, format!("{expected}."));
    }
}

#[test]
fn all_syntax_mistakes_come_in_one_run() {
    let ftl = "skill-비 = Rain\nmore = a\nmore = b\nif = { $x ->\n  [a] b\n}\nupon = { \"\\u한\" }\nled = { { more } }\n";
    let errors = Language::new("not a tag", ftl).err().unwrap();
    let expected = [
        ("", "`pt-BR`"),
        ("비", ".name"),
        ("more", "defined twice"),
        ("}", "put `*`"),
        ("\\", "cut short"),
        ("led", "doubled braces"),
    ];
    assert_errors(ftl, &errors, &expected);
}

#[test]
fn lint_finds_text_that_would_not_show_or_would_have_a_hole() {
    let ftl = "skill-firebal = A\n  .abuot = B\ndoes-damge = C\ndoes-heal = { $amont } { -term } { nothing } { F() }\n\
               unit-mage = { unit-mage }\nbuff-any = D\n  .name = 없음\n";
    let expected = [
        ("firebal", "did you mean `fireball`?"),
        ("abuot", "`.about`"),
        ("does-damge", "did you mean `does-damage`?"),
        ("amont", "`$amount`, `$target`"),
        ("term", "`-term` is not defined"),
        ("nothing", "`nothing` is not defined"),
        ("F", "no function"),
        ("unit-mage", "refers to itself"),
        ("없음", "no buff"),
    ];
    assert_errors(ftl, &Language::new("en", ftl).unwrap().lint(yard().rules()), &expected);
}

#[test]
fn a_damaged_file_gives_errors_within_it_or_a_language_that_works() {
    let (game, mut random) = (yard(), fastrand::Rng::with_seed(1));
    let letters: Vec<char> = KOREAN.chars().collect();
    let marks: Vec<char> = "{}[]()*$-.=\"\\u한\n\r ".chars().collect();
    let damaged = std::iter::repeat_with(|| {
        let start = random.usize(..letters.len() - 200);
        let mut part = letters[start..start + random.usize(1..200)].to_vec();
        for _ in 0..random.usize(..4) {
            part.insert(random.usize(..part.len()), *random.choice(&marks).unwrap());
        }
        String::from_iter(part.into_iter().skip_while(|&letter| letter != '\n'))
    });
    for ftl in damaged.take(1500).chain([format!("more = {}", "{".repeat(100_000))]) {
        let errors = Language::new("ko", &ftl).map(|language| {
            assert!(!tooltip(&language, game.rules(), "hook", 1).lines.is_empty());
            language.lint(game.rules())
        });
        let (Ok(errors) | Err(errors)) = errors;
        assert!(errors.iter().all(|error| ftl.get(error.span.clone()).is_some()), "{ftl:?}");
    }
}
