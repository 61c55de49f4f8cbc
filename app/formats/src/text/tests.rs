use super::*;

#[test]
fn every_encoding_and_line_end_gives_the_same_text() {
    let clean = "name = \"Büro €\"\nx\n";
    let utf16 = |text: &str, bytes: fn(u16) -> _| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let saved: [Vec<u8>; 6] = [
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(clean, u16::to_le_bytes),
        utf16(clean, u16::to_be_bytes),
        b"name = \"B\xfcro \x80\"\rx\r\x1a".into(),
    ];
    for bytes in saved {
        assert_eq!(decode(&bytes).unwrap(), clean);
    }
    assert!(matches!(decode(b"abc\0"), Err(ReadError::Binary)));
}

#[test]
fn a_list_is_broken_only_between_its_items() {
    let text = comma_separated((0..30).map(|x| format!("[{x}, 0]")), "  ");
    assert!(text.lines().all(|line| line.len() <= 87), "{text}");
    assert_eq!(text.matches("],\n  [").count(), 3, "{text}");
}
