//! Those who are to decide, as a behaviour reads them and answers for them.

use crate::{
    arrays::{Array, pack, unpack},
    behaviour::Shared,
    errors::{InputError, RunError, raise},
};
use outflow::Target;
use outflow_sdk::{Answer, DVec2, Destination, Kind, Motion, Pedestrian, Vec2};
use pyo3::{exceptions::PyKeyError, prelude::*, pybacked::PyBackedBytes};
use scoped_tls_hkt::scoped_thread_local;
use std::sync::Arc;

// They borrow the run, and Python may keep an object for as long as it likes.
scoped_thread_local!(static PEOPLE: for<'a> &'a [Pedestrian<'a>]);

/// Lets a [`Deciding`] read these people, on this thread and during `call`.
pub(crate) fn with_people<T>(people: &[Pedestrian], call: impl FnOnce() -> T) -> T {
    PEOPLE.set(people, call)
}

/// Where each is to go.
#[derive(FromPyObject)]
enum Targets {
    /// An exit, a place or a room; none for the nearest exit.
    Named(Option<String>),
    /// An id each.
    People(PyBackedBytes),
    /// A floor, or none for their own, and a point each.
    Points(Option<String>, PyBackedBytes),
}

#[pyclass(module = "pyoutflow._native")]
pub(crate) struct Deciding {
    /// One for each person; empty once the behaviour has returned.
    pub answers: Vec<Answer>,
    shared: Arc<Shared>,
}

/// Those whose byte of the mask is set, with their rows.
fn chosen<T>(all: impl IntoIterator<Item = T>, mask: &[u8]) -> impl Iterator<Item = (usize, T)> {
    let rows = all.into_iter().zip(mask).enumerate();
    rows.filter_map(|(row, (one, &is_chosen))| (is_chosen != 0).then_some((row, one)))
}

fn vector(of: Vec2) -> [f64; 2] {
    of.as_dvec2().into()
}

impl Deciding {
    pub(crate) fn new(answers: Vec<Answer>, shared: &Arc<Shared>) -> Self {
        let shared = shared.clone();
        Self { answers, shared }
    }

    fn read<T>(&self, read: impl FnOnce(&[Pedestrian]) -> PyResult<T>) -> PyResult<T> {
        if self.answers.is_empty() || !PEOPLE.is_set() {
            let why = "`people` can be used only in the behaviour's call; keep its arrays instead";
            return Err(RunError::new_err(why));
        }
        PEOPLE.with(read)
    }

    /// The destination of each who is chosen, with their row.
    fn destinations(&self, to: &Targets, mask: &[u8]) -> PyResult<Vec<(usize, Destination)>> {
        let unloaded = || RunError::new_err("the scenario is not loaded");
        let known = self.shared.destinations.get().ok_or_else(unloaded)?;
        self.read(|people| match to {
            Targets::Named(name) => {
                let target = name.as_deref().map_or(Target::NearestExit, Target::Named);
                let destination = known.find(target, 0).map_err(raise)?;
                Ok(Vec::from_iter(
                    chosen(people, mask).map(|(row, _)| (row, destination)),
                ))
            }
            Targets::People(ids) => Ok(chosen(unpack(ids), mask)
                .map(|(row, [id])| (row, Destination::Person(id as u32)))
                .collect()),
            Targets::Points(floor, points) => chosen(unpack(points).zip(people), mask)
                .map(|(row, (point, me))| {
                    let target = Target::Point(floor.as_deref(), point);
                    Ok((row, known.find(target, me.floor as usize).map_err(raise)?))
                })
                .collect(),
        })
    }
}

#[pymethods]
impl Deciding {
    /// How many they are, the time and the time step.
    fn head(&self) -> PyResult<(usize, f64, f64)> {
        self.read(|people| Ok((people.len(), people[0].time, people[0].time_step)))
    }

    /// One or two numbers for each. Some columns take a `word` or a `number`.
    fn column<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        word: &str,
        number: f64,
    ) -> PyResult<Array<'py>> {
        self.read(|people| {
            let one = |of: &dyn Fn(&Pedestrian) -> f64| pack(py, people.iter().map(|it| [of(it)]));
            let two = |of: fn(&Pedestrian) -> [f64; 2]| pack(py, people.iter().map(of));
            Ok(match name {
                "id" => one(&|me| me.id.into()),
                "population" => one(&|me| me.population.into()),
                "floor" => one(&|me| me.floor.into()),
                "group" => one(&|me| me.group.unwrap_or(0).into()),
                "leader" => one(&|me| me.leader.into()),
                "radius" => one(&|me| me.radius.into()),
                "speed" => one(&|me| me.speed.into()),
                "speed_here" => one(&|me| me.free_speed.into()),
                "alarm" => one(&|me| me.alarm),
                "extinction" => one(&|me| me.extinction.into()),
                "in_pre_movement" => one(&|me| me.is_in_pre_movement().into()),
                "alerted" => one(&|me| me.alerted.into()),
                "cut_off" => one(&|me| me.cut_off.into()),
                "has_path" => one(&|me| me.destination.is_some().into()),
                "waiting" => one(&|me| (me.motion == Motion::Wait).into()),
                "draw" => one(&|me| me.draw(word, number as u64)),
                "random" => one(&|me| me.random(word)),
                "value" => one(&|me| me.value(word).unwrap_or(f64::NAN)),
                "density" => one(&|me| me.density(number as f32).into()),
                "position" => two(|me| me.position.into()),
                "velocity" => two(|me| vector(me.velocity)),
                "heading" => two(|me| vector(me.heading)),
                "goal" => two(|me| me.goal.unwrap_or(DVec2::NAN).into()),
                _ => return Err(PyKeyError::new_err(name.to_owned())),
            })
        })
    }

    /// A row for each pair: the row of who sees, and the id, position and velocity of who is seen.
    fn neighbours<'py>(
        &self,
        py: Python<'py>,
        metres: f32,
        all_round: bool,
    ) -> PyResult<Array<'py>> {
        self.read(|people| {
            let pairs = people.iter().enumerate().flat_map(|(row, me)| {
                let seen = (!all_round)
                    .then(|| me.neighbours(metres))
                    .into_iter()
                    .flatten();
                let around = all_round.then(|| me.others(metres)).into_iter().flatten();
                seen.chain(around).map(move |other| {
                    let (at, [east, north]) = (other.position, vector(other.velocity));
                    [row as f64, other.id.into(), at.x, at.y, east, north]
                })
            });
            Ok(pack(py, pairs))
        })
    }

    /// Whether each sees their point.
    fn can_see<'py>(&self, py: Python<'py>, points: &[u8]) -> PyResult<Array<'py>> {
        self.read(|people| {
            let pairs = people.iter().zip(unpack::<2>(points));
            Ok(pack(
                py,
                pairs.map(|(me, at)| [f64::from(me.can_see(at.into()))]),
            ))
        })
    }

    /// For each: the metres to walk, and the unit vector to set off along.
    fn ways<'py>(&self, py: Python<'py>, to: Targets, mask: &[u8]) -> PyResult<Array<'py>> {
        let destinations = self.destinations(&to, mask)?;
        self.read(|people| {
            let mut rows = vec![[f64::INFINITY, 0.0, 0.0]; people.len()];
            for (row, destination) in destinations {
                if let Some(way) = people[row].way_to(destination) {
                    rows[row] = [way.distance, way.heading.x, way.heading.y].map(f64::from);
                }
            }
            Ok(pack(py, rows.into_iter()))
        })
    }

    fn send(&mut self, to: Targets, mask: &[u8]) -> PyResult<()> {
        for (row, destination) in self.destinations(&to, mask)? {
            let answer = &mut self.answers[row];
            answer.intent.create_path(destination);
            answer.intent.follow_path();
            answer.triggers = true;
        }
        Ok(())
    }

    /// `numbers` has two for each person, of which an action takes as many as it needs, or none.
    fn act(&mut self, action: &str, mask: &[u8], numbers: &[u8], word: &str) -> PyResult<()> {
        let gate = self.read(|people| {
            let find = |kind| Some((kind, people[0].index_of(kind, word)?));
            Ok([Kind::Exit, Kind::Door].into_iter().find_map(find))
        })?;
        let gate = || {
            gate.ok_or_else(|| InputError::new_err(format!("there is no exit or door `{word}`")))
        };
        let numbers = unpack(numbers).chain(std::iter::repeat([0.0; 2]));
        for (_, (answer, [a, b])) in chosen(self.answers.iter_mut().zip(numbers), mask) {
            let intent = &mut answer.intent;
            match action {
                "trigger" => answer.triggers = true,
                "wait" => intent.wait(),
                "follow_path" => intent.follow_path(),
                "drop_path" => intent.drop_path(),
                "steer" => intent.steer(DVec2::new(a, b).as_vec2()),
                "drive" => intent.drive(a as f32, b as f32),
                "move_at" => intent.move_at(DVec2::new(a, b).as_vec2()),
                "record" => intent.record(word, a),
                "tell" => intent.tell(a as u32, word, b),
                "alert_person" => intent.alert_person(a as u32),
                "open" => gate().map(|(kind, index)| intent.open(kind, index))?,
                "close" => gate().map(|(kind, index)| intent.close(kind, index))?,
                "arrive" => intent.arrive(),
                "switch_collection" => intent.switch_collection(word),
                "set_pace" => intent.set_pace(a as f32),
                "alert" => intent.alert(a as f32),
                "take_alarm" => intent.take_alarm(),
                "decide_again_at" => intent.decide_again_at(a),
                _ => return Err(PyKeyError::new_err(action.to_owned())),
            }
        }
        Ok(())
    }
}
