use crate::common::{Row, Sandbox};

/// A 30 × 12 m room with a 1 m exit at each end.
pub const ROOM: &str = "
floor = [{ name = 'room', walkable = [[0, 0], [30, 0], [30, 12], [0, 12]] }]
exit = [{ name = 'west', line = [[0, 5.5], [0, 6.5]] }, { name = 'east', line = [[30, 5.5], [30, 6.5]] }]
";

pub struct Results {
    pub people: Vec<Row>,
    pub decisions: Vec<Row>,
    pub sandbox: Sandbox,
}

/// Runs a scenario in which everyone gets out.
pub fn run(scenario: &str, options: &[&str]) -> Results {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", format!("format = 1\n{scenario}"));
    let usual = [
        "run",
        "s.toml",
        "--out",
        "out",
        "--no-report",
        "--decisions",
    ];
    sandbox.outflow(&[&usual, options].concat()).expect(0);
    Results {
        people: sandbox.table("out/people.csv"),
        decisions: sandbox.table("out/decisions.csv"),
        sandbox,
    }
}

impl Results {
    pub fn mean_egress_time(&self) -> f64 {
        self.sandbox.json("out/summary.json")["egress_time"]["mean"]
            .as_f64()
            .unwrap()
    }

    pub fn by_exit(&self, exit: &str) -> usize {
        self.people
            .iter()
            .filter(|person| person["exit"] == exit)
            .count()
    }

    /// The rows of the decisions table in which a behaviour took over.
    pub fn performed(&self, behaviour: &str) -> Vec<&Row> {
        self.decisions
            .iter()
            .filter(|row| row["behaviour"] == behaviour)
            .collect()
    }
}
