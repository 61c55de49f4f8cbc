use crate::{
    Role,
    geometry::{Area, Edges, Mesh, chains, enclose, segments},
    interpret::level_in,
};
use glam::DVec2;

fn line(points: &[[f64; 2]]) -> Vec<DVec2> {
    points.iter().copied().map(DVec2::from).collect()
}

#[test]
fn a_layer_has_the_role_of_the_words_in_its_name() {
    for (name, role) in [
        ("A-WALL-FULL", Role::Wall),
        ("Innenwände", Role::Wall),
        ("FireDoors", Role::Door),
        ("door-notes", Role::Ignored),
        ("roof|A-GLAZ", Role::Window),
        ("outdoors", Role::Unknown),
    ] {
        assert_eq!(Role::guess(name), role, "{name}");
    }
}

#[test]
fn storeys_are_ordered_by_their_names() {
    let names = ["B2", "basement", "EG", "0.5", "first floor", "level 10"];
    assert_eq!(names.map(level_in), [-20, -10, 0, 5, 10, 100].map(Some));
}

#[test]
fn loose_lines_close_into_a_ring_across_small_gaps() {
    let paths = [
        line(&[[0.0, 0.0], [4.0, 0.0]]),
        line(&[[0.0, 0.03], [4.0, 3.0], [4.0, 0.0]]),
    ];
    assert!(!chains(&paths, 0.01)[0].closed);
    let ring = chains(&paths, 0.05).remove(0);
    assert!(ring.closed && ring.gaps.len() == 1);
    assert!((Area::ring(ring.points).size() - 6.06).abs() < 1e-9);
}

#[test]
fn walls_enclose_a_room_in_spite_of_its_doorway() {
    let corners = [[0.0, 0.0], [8.0, 0.0], [8.0, 5.0], [0.0, 5.0]];
    let wall = line(&[&[[0.0, 2.0]], &corners[..], &[[0.0, 3.0]]].concat());
    let mesh = Mesh::new(&Vec::from_iter(segments(&wall)), 4.0).unwrap();
    let room = enclose(&mesh, &Edges::new([]), 4.0);
    assert_eq!(room.area.size(), 40.0);
    assert_eq!(room.gaps, [[wall[0], wall[5]]]);
    assert!(enclose(&mesh, &Edges::new([]), 0.9).area.size() < 1.0);
}
