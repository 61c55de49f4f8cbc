use super::*;

#[test]
fn commas_in_lists_tables_and_quotes_do_not_split() {
    let text = r#"exit."a=b".line=[[0,1],[0,2]], { min = 1, max = 2 },"x,y",it's,'p,q'"#;
    let variation: Variation = text.parse().unwrap();
    assert_eq!(variation.key, r#"exit."a=b".line"#);
    assert_eq!(
        variation.values,
        [
            "[[0,1],[0,2]]",
            "{ min = 1, max = 2 }",
            "\"x,y\"",
            "it's",
            "'p,q'"
        ]
    );
}
