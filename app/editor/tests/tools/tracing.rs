//! Pictures under the plan, and imported drawings.

use crate::user::User;
use outflow_editor::{
    Document,
    tools::{Side, Tool},
};
use outflow_study::Plugins;
use std::{fs, path::Path};

#[test]
fn a_picture_is_scaled_by_two_points_and_is_there_when_reopened() {
    let folder = tempfile::tempdir().unwrap();
    let (file, saved) = (
        folder.path().join("scan 1.png"),
        folder.path().join("job.toml"),
    );
    image::GrayImage::new(400, 200).save(&file).unwrap();
    let mut user = User::of(Document::new());
    user.tools.add_picture(&mut user.document, &file).unwrap();
    let rect = user.tools.picture().unwrap().rect;
    for share in [0.25, 0.75] {
        let pixel = rect.min.lerp(rect.max, share).with_y(300.0);
        user.click_pixel(pixel);
    }
    user.enter("15");
    assert_eq!(user.tools.tool(), Tool::Floor);
    user.drag([5.0, 5.0], [15.0, 10.0])
        .take(Tool::Exit)
        .click([10.0, 5.0]);
    user.take(Tool::People).enter("2").double_click([8.0, 8.0]);
    user.document.save_as(&saved, false).unwrap();

    let user = User::of(Document::open(&saved, &Plugins::default()).unwrap());
    assert!(user.text().contains("\"scan 1.png\""));
    let metre = user.pixel([1.0, 0.0]).x - user.pixel([0.0, 0.0]).x;
    let size = user.tools.picture().unwrap().rect.size() / metre;
    assert!(size.abs_diff_eq([30.0, 15.0].into(), 0.01), "{size}");
    assert_eq!(user.evacuates(), 2);
}

#[test]
fn a_damaged_or_huge_picture_is_refused_and_a_large_one_reduced() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("plan.jpg");
    image::GrayImage::new(4200, 8).save(&file).unwrap();
    let mut user = User::of(Document::new());
    let mut bytes = fs::read(&file).unwrap();
    let mut add = |bytes: &[u8]| {
        fs::write(&file, bytes).unwrap();
        let added = user.tools.add_picture(&mut user.document, &file);
        added.map(|()| user.tools.picture().unwrap().pixels.width)
    };
    assert!(
        add(&bytes[..100])
            .unwrap_err()
            .contains("plan.jpg: it cannot be read")
    );
    assert!(
        add(b"")
            .unwrap_err()
            .contains("plan.jpg: it cannot be read")
    );
    assert_eq!(add(&bytes), Ok(2100));
    let frame = bytes
        .windows(2)
        .position(|marker| marker == [0xff, 0xc0])
        .unwrap();
    bytes[frame + 5..frame + 9].fill(0x70);
    assert!(
        add(&bytes)
            .unwrap_err()
            .contains("28784 × 28784 pixels, past the limit")
    );
}

#[test]
#[ignore = "needs ../shared"]
fn a_shared_drawings_proposed_exits_are_decided_by_clicks() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let plan = shared.join("cases/import/unmarked-windows.dxf");
    let mut user = User::of(Document::open(&plan, &Plugins::default()).unwrap());
    let proposals = user.document.proposals();
    let [proposed, other] = [true, false].map(|is_exit| {
        proposals
            .iter()
            .find(|it| it.exit.is_some() == is_exit)
            .unwrap()
    });
    for proposal in [proposed, other] {
        let pixel = user.tools.badge(proposal).unwrap();
        user.click_pixel(pixel);
    }
    assert_eq!(user.document.find("exit", &proposed.name), None);
    assert!(user.document.find("exit", &other.name).is_some());
}

#[test]
fn corners_snap_to_the_lines_of_a_drawing_and_to_the_floor_below() {
    let line = |layer, [x, y, to_x, to_y]: [f64; 4]| {
        format!("0\nLINE\n8\n{layer}\n10\n{x}\n20\n{y}\n11\n{to_x}\n21\n{to_y}\n")
    };
    let walls = [
        [0.0, 0.0, 20.0, 0.0],
        [20.0, 0.0, 20.0, 10.0],
        [20.0, 10.0, 0.0, 10.0],
        [0.0, 10.0, 0.0, 0.0],
    ];
    let lines = walls.map(|it| line("WALLS", it)).concat()
        + &line("DIMENSIONS", [3.123, 2.0, 3.123, 7.777]);
    let units = "0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n6\n0\nENDSEC\n";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("plan.dxf");
    fs::write(
        &file,
        format!("{units}0\nSECTION\n2\nENTITIES\n{lines}0\nENDSEC\n0\nEOF\n"),
    )
    .unwrap();
    let mut user = User::of(Document::open(&file, &Plugins::default()).unwrap());
    user.take(Tool::Wall).drag([3.05, 7.7], [3.2, 4.05]);
    assert_eq!(
        user.says("floor", 0, "walls"),
        "[[[3.123,7.777],[3.123,4]]]"
    );
    user.tools.add_storey(&mut user.document, Side::Above);
    user.drag([3.05, 7.7], [8.0, 7.7]);
    assert_eq!(
        user.says("floor", 1, "walls"),
        "[[[3.123,7.777],[8,7.777]]]"
    );
}
