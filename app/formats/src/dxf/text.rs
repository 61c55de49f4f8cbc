//! The words of a text entity, without the codes that format them.

use super::{pairs::Group, unescape};

/// The first line, unless it is blank. A long paragraph has its start in group 3.
pub(super) fn read(group: Group, is_paragraph: bool) -> Option<String> {
    let start = group.text(3).filter(|_| is_paragraph);
    let mut text = unescape(start.or(group.text(1))?);
    for switch in ["%%u", "%%U", "%%o", "%%O"] {
        text = text.replace(switch, "");
    }
    if is_paragraph {
        text = unformatted(&text);
    }
    let line = text.lines().map(str::trim).find(|line| !line.is_empty());
    line.map(str::to_owned)
}

fn unformatted(text: &str) -> String {
    let (mut plain, mut letters) = (String::new(), text.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '{' | '}' => {}
            '\\' => match letters.next() {
                Some('P') => plain.push('\n'),
                Some('~') => plain.push(' '),
                Some(own @ ('\\' | '{' | '}')) => plain.push(own),
                Some('L' | 'l' | 'O' | 'o' | 'K' | 'k') => {}
                // The other codes have a value.
                _ => drop(letters.find(|&own| own == ';')),
            },
            _ => plain.push(letter),
        }
    }
    plain
}
