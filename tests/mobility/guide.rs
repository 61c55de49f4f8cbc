//! The six worlds of IR-SIM's guide to behaviours, as they stand there.

use crate::{audit, common, worlds::with_plugin};
use outflow_engine::Status;

#[test]
#[ignore = "needs the shared folder"]
fn the_shared_guides_worlds_run_unchanged() {
    let guide =
        std::fs::read_to_string(common::shared("references/ir-sim-behaviours.txt")).unwrap();
    let blocks = guide.split("```yaml").skip(1);
    let worlds: Vec<_> = blocks
        .filter_map(|block| block.split("```").next())
        .collect();
    let [rvo, orca, wander, formation, custom, smooth] = worlds[..] else {
        panic!("the guide has {} worlds", worlds.len());
    };
    let run = |text, limit| {
        audit::run(
            &audit::load("w.yaml", text, &[&format!("simulation.max_time={limit}")]),
            1,
        )
    };
    run(rvo, 20).assert_all_arrived();
    run(orca, 320).assert_all_arrived();
    run(wander, 300).assert_all(|status| status == Status::Roaming);
    assert_eq!(with_plugin(formation, "formation").len(), 5);
    assert_eq!(with_plugin(custom, "dash-custom").len(), 10);
    assert_eq!(with_plugin(smooth, "smooth-dash").len(), 1);
}
