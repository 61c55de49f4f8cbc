use super::*;

const THREE: Limit = Limit::new(3, "more than {}");

#[test]
fn the_decimal_mark_is_that_of_the_first_cell_that_tells() {
    let rows = points("x;y\n1.234;0\n2,5;1\n", THREE).unwrap().rows;
    assert_eq!(rows, [(4, [1234.0, 0.0]), (12, [2.5, 1.0])]);
    let rows = points("x;y\n1.234;0\n2.5;1\n", THREE).unwrap().rows;
    assert_eq!(rows[0].1, [1.234, 0.0]);
}

#[test]
fn rows_past_the_limit_are_refused() {
    assert!(points(&"1,2\n".repeat(3), THREE).is_ok());
    let error = points(&"1,2\n".repeat(4), THREE).unwrap_err();
    assert_eq!(error.message, "more than 3");
}

#[test]
fn a_spreadsheets_error_is_no_comment() {
    assert!(points("x,y\n# Mind the gap!\n1,2\n", THREE).is_ok());
    for cell in ["#N/A", "#DIV/0!", "#NAME?"] {
        let error = points(&format!("x,y\n{cell},1\n1,2\n"), THREE).unwrap_err();
        assert!(error.message.contains(cell), "{error}");
    }
}
