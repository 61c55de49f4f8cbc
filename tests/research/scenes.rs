use crate::common::{Row, Sandbox};
use serde_json::Value;

/// 30 × 2 m, with an exit at its east end.
pub const CORRIDOR: &str = "
    floor = [{ name = 'c', walkable = [[0, 0], [30, 0], [30, 2], [0, 2]] }]
    exit = [{ name = 'out', line = [[30, 0], [30, 2]] }]\n";
/// Its first 3 m.
pub const START: &str = "area = [[0, 0], [3, 0], [3, 2], [0, 2]]";

/// 20 × 10 m with an exit at each end, and a wall down the middle with two doors.
pub const TWO_ROOMS: &str = "
    floor = [{ name = 'f', walkable = [[0, 0], [20, 0], [20, 10], [0, 10]], walls = [[[10, 0], [10, 1]], [[10, 2.2], [10, 7.8]], [[10, 9], [10, 10]]] }]
    exit = [{ name = 'west', line = [[0, 4], [0, 6]] }, { name = 'east', line = [[20, 4], [20, 6]] }]
    door = [{ name = 'south', line = [[10, 1], [10, 2.2]] }, { name = 'north', line = [[10, 7.8], [10, 9]] }]\n";
/// A part of its west room, which is nearer to the west exit.
pub const WEST: &str = "area = [[3, 1], [8, 1], [8, 9], [3, 9]], pre_movement = 0";

/// A floor of 20 × 6 m with a refuge, and a stair from it to a lower one with the exit.
pub const TWO_FLOORS: &str = "
    floor = [{ name = 'up', elevation = 3, walkable = [[0, 0], [20, 0], [20, 6], [0, 6]] }, { name = 'down', walkable = [[26, 0], [30, 0], [30, 6], [26, 6]] }]
    stair = [{ name = 's', top = { floor = 'up', line = [[20, 1], [20, 2.2]] }, bottom = { floor = 'down', line = [[26, 1], [26, 2.2]] } }]
    exit = [{ name = 'out', floor = 'down', line = [[30, 1], [30, 2.5]] }]
    place = [{ name = 'refuge', kind = 'refuge', floor = 'up', area = [[18.6, 2.6], [20, 2.6], [20, 4.4], [18.6, 4.4]] }]\n";

pub struct Done(pub Sandbox);

pub fn written(parts: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", format!("format = 1\n{}", parts.join("\n")));
    sandbox
}

#[track_caller]
pub fn run(parts: &[&str], options: &[&str]) -> Done {
    ending(0, parts, options)
}

/// For a run with another exit status.
#[track_caller]
pub fn ending(status: i32, parts: &[&str], options: &[&str]) -> Done {
    let sandbox = written(parts);
    let usual = ["run", "s.toml", "--out", "r", "--no-report"];
    sandbox.outflow(&[&usual, options].concat()).expect(status);
    Done(sandbox)
}

#[track_caller]
pub fn refused(parts: &[&str], words: &str) {
    let errors = written(parts)
        .outflow(&["check", "s.toml"])
        .expect(2)
        .stderr;
    assert!(
        errors.contains(words) && errors.contains("s.toml:"),
        "{errors}"
    );
}

impl Done {
    pub fn table(&self, name: &str) -> Vec<Row> {
        self.0.table(&format!("r/{name}.csv"))
    }

    pub fn summary(&self) -> Value {
        self.0.json("r/summary.json")
    }

    pub fn figure(&self, gauge: usize, key: &str) -> f64 {
        self.summary()["gauges"][gauge][key].as_f64().unwrap()
    }

    pub fn warnings(&self) -> String {
        self.summary()["warnings"].to_string()
    }

    pub fn leaving_by(&self, exit: &str) -> usize {
        let people = self.table("people");
        people.iter().filter(|it| it["exit"] == exit).count()
    }

    /// The lines that someone crossed, in order and without repeats.
    pub fn lines_of(&self, id: usize) -> Vec<String> {
        let own = self
            .table("crossings")
            .into_iter()
            .filter(|it| it["id"] == id.to_string());
        let mut lines = Vec::from_iter(own.map(|it| it["line"].clone()));
        lines.dedup();
        lines
    }
}
