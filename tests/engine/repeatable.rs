use crate::scenes::{BUSY, start};

/// Every bit of everyone's state, and every crossing, over 20 s.
fn history(threads: usize, portable: bool) -> String {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap();
    pool.install(|| {
        let mut run = start(BUSY);
        if portable {
            run.use_portable_instructions();
        }
        let mut crossings = Vec::new();
        while run.time() < 20.0 {
            run.step().unwrap();
            crossings.extend(run.crossings().copied());
        }
        assert!(crossings.len() > 100);
        format!("{crossings:?} {:?}", run.people().collect::<Vec<_>>())
    })
}

#[test]
fn threads_and_instruction_sets_give_the_same_bits() {
    let plain = history(1, true);
    assert!(plain == history(1, false), "the widest instructions differ");
    assert!(plain == history(3, false), "three threads differ");
}
