use super::*;

#[test]
fn keys_that_nothing_has_read_are_found_with_their_place() {
    let root = parse("a:\n  - b: 1\n    c: 2\nd: 3\n").unwrap();
    root.get("a").unwrap().items()[0].get("b");
    root.peek("d");
    let mut unread = Vec::new();
    root.unread("", &mut unread);
    assert_eq!(unread, [("a.c".to_owned(), 16), ("d".to_owned(), 21)]);
}
