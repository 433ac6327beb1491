//! Bytes to text.

use super::error::{Errors, Fault};

/// How the bytes of a text file without a byte-order mark stand for characters. UTF-8 by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl Encoding {
    /// By a WHATWG label such as `euc-kr`, or a Windows code page such as `cp949`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_ascii_lowercase();
        // WHATWG has labels of this form for the other code pages of Windows.
        let label = match name.as_str() {
            "cp874" => "windows-874",
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            label => label,
        };
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self)
    }

    /// Lines come out ending in `\n`. Invalid bytes are reported once, and become U+FFFD.
    pub(super) fn decode(self, bytes: &[u8], errors: &mut Errors) -> String {
        let (text, used, has_invalid_bytes) = self.0.decode(bytes);
        let text = unify_line_ends(&text);
        if has_invalid_bytes {
            let line = 1 + text.lines().take_while(|line| !line.contains('\u{FFFD}')).count();
            let remedy = "save the file as \"CSV UTF-8\", or name its encoding in game.toml, \
                          such as `encoding = \"cp949\"` for Korean";
            errors.report(None, Fault::new(format!("line {line} is not valid {}", used.name()), remedy));
        }
        text
    }
}

pub(super) fn unify_line_ends(text: &str) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}
