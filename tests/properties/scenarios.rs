//! Random buildings of two floors, and random things to happen in them.

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;

/// A scenario that is being written.
pub struct Random {
    random: Pcg64,
    /// Metres east and north of the ground floor. The upper one lies 4 to 12 m further east.
    pub size: [f64; 2],
    pub text: String,
}

impl Random {
    /// Two rooms downstairs with a door between them and an exit each, and a stair to a third.
    /// Everyone in it gets out.
    pub fn building(seed: u64) -> Self {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut between = |low, high| f64::from(random.random_range(low..high)) / 10.0;
        let [x, y] = [between(120, 180), between(70, 100)];
        let [exit, door, stair] = [between(9, 15), between(10, 14), between(10, 14)];
        let (wall, pillar, far) = (between(50, 70), between(20, 35), x + 4.0);
        let text = format!(
            "format = 1
            [[floor]]
            name = 'ground'
            walkable = [[0, 0], [{x}, 0], [{x}, {y}], [0, {y}]]
            walls = [[[{wall}, 0], [{wall}, 3]], [[{wall}, {jamb}], [{wall}, {y}]]]
            obstacles = [[[{pillar}, 4], [4, 4.4], [3.6, 5.2]], [[8, 5], [9, 5], [9, 5.6], [8, 5.6]]]
            [[floor]]
            name = 'first'
            elevation = 2.5
            walkable = [[{far}, 0], [{end}, 0], [{end}, {y}], [{far}, {y}]]
            [[stair]]
            name = 'main'
            bottom = {{ floor = 'ground', line = [[{x}, 1], [{x}, {rail}]] }}
            top = {{ floor = 'first', line = [[{far}, 1], [{far}, {rail}]] }}
            [[exit]]
            name = 'west'
            floor = 'ground'
            line = [[0, 1], [0, {post}]]
            [[exit]]
            name = 'north'
            floor = 'ground'
            line = [[9.5, {y}], [10.5, {y}]]
            [[door]]
            name = 'inner'
            floor = 'ground'
            line = [[{wall}, 3], [{wall}, {jamb}]]\n",
            jamb = 3.0 + door,
            end = far + 8.0,
            rail = 1.0 + stair,
            post = 1.0 + exit,
        );
        let mut this = Self {
            random,
            size: [x, y],
            text,
        };
        for floor in ["ground", "first"] {
            let count = this.random.random_range(20..45);
            let more = this.one_of(&[
                "",
                "exit_choice = 'quickest'",
                "exits = ['west']",
                "group_size = 2",
            ]);
            this.population(floor, floor, &format!("count = {count}\n{more}"));
        }
        this
    }

    /// Adds some of all that changes who counts: life before the alarm, late comers, smoke, closing
    /// gates, wheelchairs, refuges, goals, obstacles and too little time.
    pub fn with_anything(mut self) -> Self {
        let [x, y] = self.size;
        let (alarm, limit) = (self.one_of(&[0, 12, 30]), self.one_of(&[15, 150, 150]));
        let (max_time, movement) = (alarm + limit, self.one_of(&["observed", "design"]));
        let area = |west: f64, south: f64| {
            let [east, north] = [west + 2.5, south + 2.0];
            format!("[[{west}, {south}], [{east}, {south}], [{east}, {north}], [{west}, {north}]]")
        };
        self.text += &format!(
            "[simulation]\nalarm = {alarm}\nmax_time = {max_time}\navailable_time = 90
            movement = '{movement}'
            [[place]]\nname = 'desk'\nfloor = 'ground'\ndwell = 2\narea = {}
            [[type]]\nname = 'caller'
            collections.normal = ['path_creation', 'leave_building', 'no_new_behaviour']\n",
            area(0.5, 4.5)
        );
        let arrival = "arrival = { distribution = 'uniform', min = 0, max = 20 }";
        for (name, floor, keys) in [
            ("late", "ground", format!("count = 9\n{arrival}")),
            ("callers", "ground", "count = 4\ntype = 'caller'".into()),
            ("chairs", "first", "count = 2\ntype = 'wheelchair'".into()),
            (
                "robot",
                "ground",
                "count = 1\ntype = 'robot'\ngoal = [11, 4]".into(),
            ),
            (
                "bin",
                "ground",
                "type = 'static'\nrole = 'obstacle'\npositions = [[7.5, 1]]".into(),
            ),
        ] {
            if self.random.random_bool(0.5) {
                self.population(name, floor, &keys);
            }
        }
        let (time, gate) = (
            self.one_of(&[3, 20, 40]),
            self.one_of(&["main", "west", "inner"]),
        );
        let (refuge, fire) = (area(x + 9.0, y - 2.5), area(9.0, 0.5));
        for entry in [
            format!("[[place]]\nname = 'lobby'\nkind = 'refuge'\nfloor = 'first'\narea = {refuge}"),
            format!(
                "[[hazard]]\nname = 'fire'\nfloor = 'ground'\nstart = 2\nspread = 0.1\narea = {fire}"
            ),
            format!("[[event]]\ntime = {time}\nclose = '{gate}'"),
        ] {
            if self.random.random_bool(0.5) {
                self.text += &(entry + "\n");
            }
        }
        self
    }

    fn population(&mut self, name: &str, floor: &str, keys: &str) {
        let longest = self.one_of(&[1, 4, 8]);
        self.text += &format!(
            "[[population]]\nname = '{name}'\nfloor = '{floor}'\n{keys}
            pre_movement = {{ distribution = 'uniform', min = 0, max = {longest} }}\n"
        );
    }

    fn one_of<T: Copy>(&mut self, all: &[T]) -> T {
        *all.choose(&mut self.random).unwrap()
    }
}
