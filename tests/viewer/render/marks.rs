//! Gauges, signs, and names in other scripts.

use super::{picture, svg, three_d::texts};
use crate::{TWO_FLOORS, common::Sandbox, image::middle};
use outflow_draw::{canvas::system_font, theme};

const MARKS: &str = "
    [[gauge]]\nname = 'tally'\nfloor = 'ground'\nline = [[12, 1], [12, 7]]
    [[sign]]\nname = 'board'\nfloor = 'ground'\nat = [17, 2]\nfacing = 'west'\nexit = 'east'\n";

#[test]
fn gauges_and_signs_are_drawn_and_named_in_both_views_and_on_maps() {
    let sandbox = Sandbox::new();
    for text in [
        TWO_FLOORS,
        TWO_FLOORS.split("[[population]]").next().unwrap(),
    ] {
        sandbox.write("s.toml", format!("{text}{MARKS}"));
        for words in ["s.toml --floor ground", "s.toml --view 3d --azimuth 0"] {
            let (image, text) = (picture(&sandbox, words), svg(&sandbox, words));
            let [gauge, sign] = [theme::GAUGE, theme::SIGN].map(|it| middle(&image.find(it)));
            assert!(300 < gauge[0] && gauge[0] + 50 < sign[0], "{words}");
            assert!(
                ["tally", "to east"]
                    .iter()
                    .all(|it| texts(&text).contains(it))
            );
            let strokes = text
                .lines()
                .find(|it| it.contains(&format!("stroke=\"{}\"", theme::GAUGE)));
            assert!(
                strokes.unwrap().matches('M').count() > 5,
                "it is not dashed"
            );
        }
    }
}

#[test]
#[ignore = "needs a font for Chinese, Japanese and Korean"]
fn chinese_japanese_and_korean_names_have_their_own_shapes() {
    let sandbox = Sandbox::new();
    let mut seen = Vec::new();
    // Without a font each would be the same two boxes.
    for name in ["出口", "入口", "でる", "출구"] {
        sandbox.write("s.toml", TWO_FLOORS.replace("west", name));
        let image = picture(&sandbox, "s.toml");
        assert!(!seen.contains(&image), "{name}");
        seen.push(image);
    }
    assert!(system_font('口').is_some() && system_font('ü').is_none());
}
