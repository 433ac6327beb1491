//! Korean particles, whose form depends on how the word before them ends.

/// As phrases write a particle, its form after a consonant, and its form after a vowel.
const PARTICLES: [(&str, &str, &str); 6] = [
    ("을(를)", "을", "를"),
    ("이(가)", "이", "가"),
    ("은(는)", "은", "는"),
    ("과(와)", "과", "와"),
    ("(이)", "이", ""),
    ("(으)", "으", ""),
];

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Vowel,
    /// ㄹ, which takes 로 as a vowel does.
    Rieul,
    Consonant,
}

/// `text` with the right form of each particle. After a word that it cannot pronounce, both forms stay.
pub fn choose_particles(text: &str) -> String {
    let (mut done, mut rest) = (String::new(), text);
    while let Some(letter) = rest.chars().next() {
        let particle = PARTICLES.iter().find(|(both, ..)| rest.starts_with(both));
        match particle.and_then(|particle| Some((particle, ending(&done)?))) {
            Some((&(both, after_consonant, after_vowel), ending)) => {
                let as_vowel = ending == Ending::Vowel || ending == Ending::Rieul && both == "(으)";
                done += if as_vowel { after_vowel } else { after_consonant };
                rest = &rest[both.len()..];
            }
            None => {
                done.push(letter);
                rest = &rest[letter.len_utf8()..];
            }
        }
    }
    done
}

/// How `text` ends when it is read aloud.
fn ending(text: &str) -> Option<Ending> {
    let mut backward = text.trim_end_matches([')', ']']).chars().rev();
    let syllable = match backward.next()? {
        digit @ '0'..='9' => "영일이삼사오육칠팔구".chars().nth(digit as usize - '0' as usize)?,
        // 퍼센트, 도 and 미터.
        '%' | '°' => return Some(Ending::Vowel),
        'm' if !backward.next()?.is_alphabetic() => return Some(Ending::Vowel),
        syllable @ '가'..='힣' => syllable,
        _ => return None,
    };
    // Syllables are numbered so that each run of 28 differs only in its last consonant.
    Some(match (syllable as u32 - '가' as u32) % 28 {
        0 => Ending::Vowel,
        8 => Ending::Rieul,
        _ => Ending::Consonant,
    })
}
