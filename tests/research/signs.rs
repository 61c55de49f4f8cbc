use crate::scenes::*;

fn eastwards(sign: &str) -> usize {
    let people = format!("population = [{{ {WEST}, count = 100 }}]");
    let sign = format!("sign = [{{ exit = 'east', {sign} }}]");
    run(&[TWO_ROOMS, &people, &sign], &[]).leaving_by("east")
}

#[test]
fn those_who_see_a_sign_take_its_exit_with_its_chance() {
    assert_eq!(eastwards("at = [10, 5], facing = 'west'"), 100);
    assert!((18..=42).contains(&eastwards("at = [0, 7], compliance = 0.3")));
}

#[test]
fn nobody_reads_one_from_behind_or_afar_or_through_a_wall() {
    for sign in [
        "at = [9, 5], facing = 'east'",
        "at = [9.9, 5], range = 1",
        "at = [10.3, 5]",
    ] {
        assert_eq!(eastwards(sign), 0, "{sign}");
    }
}

#[test]
fn one_that_nobody_could_read_is_refused() {
    let people = "population = [{ count = 1 }]";
    for sign in ["at = [25, 5]", "at = [0, 8], facing = 'west'"] {
        let sign = format!("sign = [{{ exit = 'east', {sign} }}]");
        refused(&[TWO_ROOMS, people, &sign], "outside the walkable area");
    }
}
