use crate::{limits, names, write};
use outflow_building::DVec2;
use toml::Table;

#[test]
fn what_is_written_parses_to_the_same_values() {
    let ring = Vec::from_iter((0..40).map(|x| DVec2::new(f64::from(x) + 0.5, -0.25)));
    let pieces = [vec![ring.clone(), ring.clone()], vec![ring.clone()]];
    for polygons in [&pieces[..1], &pieces] {
        let keys = write::floor("a \"b\"\nc's", 3.5, polygons, std::slice::from_ref(&ring));
        let entry = write::entry("floor", &keys);
        let text = write::file(&["long ".repeat(50)], &[write::comment(&entry), entry]);
        assert!(text.lines().all(|line| line.len() <= 100), "{text}");
        let table: Table = text.parse().unwrap();
        assert_eq!(table["floor"], vec![keys].into());
        assert_eq!(write::stored(&table).parse(), Ok(table));
    }
}

#[test]
fn brackets_in_strings_and_comments_are_no_nesting() {
    let deep = "[".repeat(65);
    assert!(limits::scan(&format!("a = '{deep}' # {deep}\nb = \"\\\"{deep}\"")).is_ok());
    assert_eq!(limits::scan(&format!("a = {deep}")).unwrap_err().0, 68);
}

#[test]
fn only_a_likely_name_is_suggested() {
    let known = ["count", "density", "pre_movement"];
    assert_eq!(names::nearest("Cuont", known), Some("count"));
    assert_eq!(names::nearest("movement", known), Some("pre_movement"));
    assert_eq!(names::nearest("size", known), None);
}
