//! Routes against a search that tries every pair of corners.

use geo::{Distance, Euclidean, Line, LineString, Polygon, Rect};
use outflow_building::{Building, DVec2, Floor, Opening, Plan};
use outflow_routing::{Access, DistanceField, Hint, NavMesh, Network, Route, Target};
use std::sync::Arc;

const RADIUS: f64 = 0.2;

struct Draws(u64);

impl Draws {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self
            .0
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        low + (high - low) * (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }
}

fn room(origin: DVec2, walls: &[[DVec2; 2]]) -> Arc<Building> {
    let corner = |at: DVec2| (at + origin).to_array();
    let outline: Polygon = Rect::new(corner(DVec2::ZERO), corner(DVec2::new(20.0, 12.0))).into();
    let exit = |name: &str, x| Opening {
        name: name.to_owned(),
        floor: 0,
        line: [DVec2::new(x, 5.0) + origin, DVec2::new(x, 6.0) + origin],
        open: true,
        width: None,
        max_flow: None,
        max_people: None,
        one_way: None,
        queue_when_closed: false,
    };
    let floor = Floor {
        name: "room".to_owned(),
        elevation: 0.0,
        walkable: outline.into(),
        obstacles: Vec::new(),
        walls: walls
            .iter()
            .map(|wall| LineString::from(wall.map(corner).to_vec()))
            .collect(),
        speed_factor: 1.0,
    };
    let mut plan = Plan::default();
    plan.floors.push(floor);
    plan.exits.extend([exit("west", 0.0), exit("east", 20.0)]);
    Arc::new(Building::new(plan).unwrap())
}

fn way_out(building: &Arc<Building>, radius: f64) -> Route {
    let (network, access) = (
        Network::new(building.clone()).unwrap(),
        Access::on_foot(radius as f32),
    );
    let mesh = NavMesh::new(network.into(), access.radius(), Vec::new(), &[]);
    Arc::new(DistanceField::new(mesh.into(), access, Target::Exits(&[]))).into()
}

/// Metres to an exit from each of `starts`, by way of rings of points round every wall's ends.
fn brute_force(screens: &[[DVec2; 2]], starts: &[DVec2], radius: f64) -> Vec<f64> {
    let outer = [
        [0, 5, 0, 0],
        [0, 0, 20, 0],
        [20, 0, 20, 5],
        [20, 6, 20, 12],
        [20, 12, 0, 12],
        [0, 12, 0, 6],
    ];
    let outer = outer.map(|[a, b, c, d]| {
        [
            DVec2::new(a.into(), b.into()),
            DVec2::new(c.into(), d.into()),
        ]
    });
    let walls: Vec<_> = screens.iter().chain(&outer).collect();
    let line = |a: DVec2, b: DVec2| Line::new(a.to_array(), b.to_array());
    let is_clear = |a, b| {
        walls
            .iter()
            .all(|wall| Euclidean.distance(&line(a, b), &line(wall[0], wall[1])) > radius * 0.98)
    };
    let ring = |end: DVec2| {
        (0..16).map(move |at| {
            end + DVec2::from_angle(f64::from(at) * std::f64::consts::TAU / 16.0) * radius
        })
    };
    let mut points = starts.to_vec();
    points.extend(
        walls
            .iter()
            .flat_map(|wall| wall.iter().flat_map(|&end| ring(end)))
            .filter(|&at| is_clear(at, at)),
    );
    let straight_out = |&at: &DVec2| {
        let ends = [0.0, 20.0].map(|x| DVec2::new(x, at.y.clamp(5.0 + radius, 6.0 - radius)));
        ends.into_iter()
            .filter(|&end| is_clear(at, end))
            .map(|end| end.distance(at))
            .fold(f64::INFINITY, f64::min)
    };
    let mut distances: Vec<f64> = points.iter().map(straight_out).collect();
    let mut open: Vec<usize> = (0..points.len()).collect();
    while let Some(place) =
        (0..open.len()).min_by(|&a, &b| distances[open[a]].total_cmp(&distances[open[b]]))
    {
        let nearest = open.swap_remove(place);
        for &other in &open {
            let through = distances[nearest] + points[nearest].distance(points[other]);
            if through < distances[other] && is_clear(points[nearest], points[other]) {
                distances[other] = through;
            }
        }
    }
    distances.truncate(starts.len());
    distances
}

#[test]
fn walking_distances_are_the_shortest_that_a_body_can_take() {
    let mut compared = 0;
    for seed in 0..6 {
        let mut draws = Draws(seed);
        let mut point = || DVec2::new(draws.between(1.0, 19.0), draws.between(0.3, 11.7));
        let screens: Vec<_> = (0..8)
            .map(|_| (point(), point()))
            .map(|(a, b)| [a, a.move_towards(b, 6.0)])
            .collect();
        let starts: Vec<_> = (0..30).map(|_| point()).collect();
        // Every other room lies far out in a survey grid.
        let origin = DVec2::new(3.5e6, 5.8e6) * (seed % 2) as f64;
        let building = room(origin, &screens);
        let route = way_out(&building, RADIUS);
        // Gaps within a few millimetres of the body's width may go either way.
        let [slim, stout] = [-0.01, 0.01].map(|more| brute_force(&screens, &starts, RADIUS + more));
        for ((&start, least), most) in starts.iter().zip(slim).zip(stout) {
            let at = building.sheets()[0].from_plan(start + origin);
            if most.is_finite() {
                let found = f64::from(route.way(0, at, &mut Hint::default()).unwrap().distance);
                assert!(
                    (least - 0.03..most + 0.03).contains(&found),
                    "seed {seed} at {start}: {found}, not {least} to {most}"
                );
                let path = route.trace(0, at, 0.25);
                let walked: f32 = path
                    .windows(2)
                    .map(|step| step[0].1.distance(step[1].1))
                    .sum();
                assert!(
                    (f64::from(walked) - found).abs() < 0.15,
                    "seed {seed} at {start}: walked {walked} for {found}"
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 120, "{compared}");
}

#[test]
fn a_gap_is_a_way_only_for_a_body_that_fits() {
    let screens = |x| {
        [
            [DVec2::new(x, 0.0), DVec2::new(x, 3.0)],
            [DVec2::new(x, 3.4), DVec2::new(x, 12.0)],
        ]
    };
    let building = room(DVec2::ZERO, &[screens(5.0), screens(15.0)].concat());
    let middle = building.sheets()[0].from_plan(DVec2::new(10.0, 6.0));
    let reaches = |radius| {
        way_out(&building, radius)
            .way(0, middle, &mut Hint::default())
            .is_some()
    };
    assert_eq!([0.15, 0.2, 0.21].map(reaches), [true, true, false]);
}

#[test]
fn walls_of_many_tiny_pieces_give_the_ways_of_whole_ones() {
    for seed in 0..6 {
        let mut draws = Draws(seed);
        let mut point = || DVec2::new(draws.between(1.0, 19.0), draws.between(0.3, 11.7));
        // A closed triangle, whose margin has a hole, and a screen.
        let [a, b, c, d, e] = std::array::from_fn(|_| point());
        let whole = [[a, b], [b, c], [c, a], [d, e]];
        let starts: Vec<_> = (0..60).map(|_| point()).collect();
        let pieces = |[from, to]: [DVec2; 2]| {
            (0..400).map(move |at| [at, at + 1].map(|end| from.lerp(to, f64::from(end) / 400.0)))
        };
        let distances = |walls: &[[DVec2; 2]]| -> Vec<Option<f32>> {
            let building = room(DVec2::ZERO, walls);
            let route = way_out(&building, RADIUS);
            let distance = |&start| {
                let at = building.sheets()[0].from_plan(start);
                let way = route.way(0, at, &mut Hint::default());
                (route.field().mesh().fits(0, at)).then(|| way.map_or(-1.0, |way| way.distance))
            };
            starts.iter().map(distance).collect()
        };
        let fine = distances(&Vec::from_iter(whole.into_iter().flat_map(pieces)));
        for (fine, whole) in fine.into_iter().zip(distances(&whole)) {
            let [fine, whole] = [fine, whole].map(|distance| distance.unwrap_or(-2.0));
            assert!((fine - whole).abs() < 0.03, "seed {seed}: {fine}, {whole}");
        }
    }
}

/// Twelve rooms, with openings of 0.6 to 3 m in most of their walls.
fn partitions(draws: &mut Draws) -> Vec<[DVec2; 2]> {
    let across = (1..4).flat_map(|x| (0..3).map(move |y| ([5 * x, 4 * y], DVec2::Y * 4.0)));
    let along = (0..4).flat_map(|x| (1..3).map(move |y| ([5 * x, 4 * y], DVec2::X * 5.0)));
    let mut walls = Vec::new();
    for (start, span) in across.chain(along) {
        let at = |metres: f64| DVec2::from(start.map(f64::from)) + span.normalize() * metres;
        let width = 0.6 + 2.4 * draws.between(0.0, 1.0).powi(2);
        let jamb = draws.between(0.01, span.length() - width - 0.01);
        match draws.between(0.0, 1.0) < 0.8 {
            true => walls.extend([[at(0.0), at(jamb)], [at(jamb + width), at(span.length())]]),
            false => walls.push([at(0.0), at(span.length())]),
        }
    }
    walls
}

#[test]
fn ways_through_many_rooms_are_within_a_hundredth_of_the_shortest() {
    let mut compared = 0;
    for seed in 0..40 {
        let mut draws = Draws(seed);
        let walls = partitions(&mut draws);
        let starts: Vec<_> = (0..60)
            .map(|_| DVec2::new(draws.between(0.3, 19.7), draws.between(0.3, 11.7)))
            .collect();
        let building = room(DVec2::ZERO, &walls);
        assert!(building.spaces().len() >= 10);
        let route = way_out(&building, RADIUS);
        for (&start, shortest) in starts.iter().zip(brute_force(&walls, &starts, RADIUS)) {
            if shortest.is_finite() {
                let at = building.sheets()[0].from_plan(start);
                let found = route.way(0, at, &mut Hint::default()).unwrap().distance;
                let path = route.trace(0, at, 0.25);
                let walked: f32 = path
                    .windows(2)
                    .map(|step| step[0].1.distance(step[1].1))
                    .sum();
                // A trace looks round each corner before it gets there, and so saves a little.
                assert!(
                    (-0.15 - 0.02 * found..0.05).contains(&(walked - found)),
                    "seed {seed} at {start}: walked {walked} for {found}"
                );
                let excess = f64::from(found) - shortest;
                assert!(
                    excess.abs() < 0.05 + 0.01 * shortest,
                    "seed {seed} at {start}: {found} for {shortest}"
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 1600, "{compared}");
}
