use super::*;

#[test]
fn only_open_tags_count_as_nesting() {
    let flat = "<a b='>'/><!-- <c> --><![CDATA[<d>]]><e></e>".repeat(100);
    assert!(parse(&format!("<root>{flat}</root>")).is_ok());
    let message = parse(&"<a>".repeat(65)).unwrap_err().message;
    assert!(message.contains("64 levels"), "{message}");
}
