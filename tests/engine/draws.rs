use crate::scenes::start;
use outflow_engine::Quantity;

#[test]
fn cut_distributions_have_the_tabulated_quantiles() {
    let (min, max) = (f64::NEG_INFINITY, f64::INFINITY);
    let cases = [
        (
            Quantity::Normal {
                mean: 0.0,
                sd: 1.0,
                min,
                max,
            },
            0.975,
            1.959_964,
        ),
        (
            Quantity::Normal {
                mean: 0.0,
                sd: 1.0,
                min: 0.0,
                max,
            },
            0.5,
            0.674_490,
        ),
        (
            Quantity::Normal {
                mean: 0.0,
                sd: 1.0,
                min: 9.0,
                max,
            },
            0.0,
            9.0,
        ),
        (
            Quantity::LogNormal {
                mean: 2.0,
                sd: 2.0,
                min,
                max,
            },
            0.5,
            2.0_f64.sqrt(),
        ),
        (
            Quantity::Weibull {
                scale: 3.0,
                shape: 1.0,
                min: 5.0,
                max,
            },
            0.5,
            5.0 + 3.0 * 2.0_f64.ln(),
        ),
    ];
    for (quantity, share, expected) in cases {
        let found = quantity.quantile(0.0, share);
        assert!((found - expected).abs() < 1e-5, "{quantity:?}: {found}");
    }
}

#[test]
fn four_people_a_square_metre_start_clear_of_each_other_and_of_the_walls() {
    for [length, width] in [[4.0, 4.0], [30.0, 1.8], [3.0, 1.0], [20.0, 20.0]] {
        let run = start(&format!(
            "floor = [{{ name = 'f', walkable = [[0, 0], [{length}, 0], [{length}, {width}], [0, {width}]] }}]
            exit = [{{ name = 'e', line = [[0, 0], [0, 1]] }}]
            population = [{{ name = 'p', density = 4 }}]"
        ));
        let places: Vec<_> = run
            .people()
            .map(|person| person.location.position)
            .collect();
        assert_eq!(places.len(), (4.0_f64 * length * width).round() as usize);
        for (index, at) in places.iter().enumerate() {
            assert!(
                at.x.min(at.y).min(length - at.x).min(width - at.y) >= 0.2,
                "{at}"
            );
            assert!(
                places[..index]
                    .iter()
                    .all(|other| other.distance(*at) >= 0.4),
                "{at}"
            );
        }
    }
}
