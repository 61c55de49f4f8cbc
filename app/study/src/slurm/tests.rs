use super::arguments::Arguments;

fn sort(line: &str) -> crate::Result<Arguments> {
    Arguments::sort(&Vec::from_iter(line.split(' ').map(String::from)))
}

#[test]
fn every_spelling_of_an_option_goes_to_the_job_that_it_is_for() {
    for line in [
        "--array=1-16%4 --dependency=afterok:7 --quiet -t 30",
        "--array 0-15%4 --dependency afterok:7 --qui -t 30",
        "--arr=1-16%4 --dep=afterok:7 -t 30 -Q",
        "-a 1-16%4 -dafterok:7 -t 30",
        "-Qa1-16%4 -Qd afterok:7 -t 30",
    ] {
        let sorted = sort(line).unwrap();
        assert_eq!(
            sorted.array,
            ["--dependency=afterok:7", "-t", "30"],
            "{line}"
        );
        assert_eq!(sorted.merge, ["-t", "30"], "{line}");
        assert_eq!((sorted.most_tasks, &*sorted.throttle), (16, "%4"), "{line}");
    }
    let sorted = sort("-HW --account=a --deadline=noon --wait-all-nodes=1 --qos=Q -Jx").unwrap();
    assert_eq!((&*sorted.array[0], &*sorted.merge[0]), ("-H", "-W"));
    assert_eq!((sorted.array.len(), sorted.most_tasks), (6, 1000));
    assert_eq!(sorted.array[1..], sorted.merge[1..]);
}

#[test]
fn an_array_that_is_no_plain_range_is_refused() {
    for indexes in ["3", "1,3", "0-15:4", "9-1", "1-4%", "1-4%x", ""] {
        assert!(sort(&format!("--array={indexes}")).is_err(), "{indexes}");
    }
    assert_eq!(sort("--array=%2").unwrap().most_tasks, 1000);
}
