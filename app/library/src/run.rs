use crate::{Destinations, Error, Results, Target, Trajectories, View, layout::index_of};
use outflow_building::DVec2;
use outflow_draw::record::{self, Live};
use outflow_engine::{Command, GateChange, Simulation};
use outflow_study::{Study, batch::Recording};
use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
};

/// One run, to be stepped, looked at and steered.
pub struct Run {
    study: Study,
    recording: Recording,
    /// Why a step broke off halfway, after which the run is of no use.
    failure: Option<Error>,
    /// Its number and its trajectory files, if it writes them.
    traced: Option<(u64, Vec<PathBuf>)>,
    past: Live,
    destinations: OnceLock<Destinations>,
    shown: OnceLock<record::Run>,
}

/// Someone who is inside.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Person<'a> {
    /// Their number in the tables, from 1.
    pub id: u32,
    /// Their population's name.
    pub population: &'a str,
    /// The name of the floor or the stair that they are on.
    pub floor: &'a str,
    /// Metres east, north and up.
    pub position: [f64; 3],
    /// Metres a second east and north, over the last step.
    pub velocity: [f64; 2],
}

impl Run {
    pub(crate) fn start(study: &Study, number: u64) -> Result<Self, Error> {
        if number == 0 {
            return Err(Error::input("runs are numbered from 1"));
        }
        let recording = (study.start(number)).and_then(|run| Recording::new(study, run));
        Ok(Self {
            study: study.clone(),
            recording: recording.map_err(Error)?,
            failure: None,
            traced: None,
            past: Live::new(&study.scenario.model),
            destinations: OnceLock::new(),
            shown: OnceLock::new(),
        })
    }

    fn simulation(&self) -> &Simulation {
        &self.recording.run.simulation
    }

    /// Advances by one time step, unless the run is over.
    pub fn step(&mut self) -> Result<(), Error> {
        match self.is_over() {
            true => Ok(()),
            false => self.step_on().map(drop),
        }
    }

    /// Advances by one time step although the run may be over, as before people are added or a
    /// door is opened. Says whether it did: it does not go past the scenario's `max_time`.
    pub fn step_on(&mut self) -> Result<bool, Error> {
        self.failure.clone().map_or(Ok(()), Err)?;
        if self.simulation().is_time_up() {
            return Ok(false);
        }
        let stepped = self.recording.step().map_err(Error);
        stepped.inspect_err(|error| self.failure = Some(error.clone()))?;
        self.past.observe(&self.recording.run.simulation);
        Ok(true)
    }

    /// Whether everyone is out, time is up, or nothing more can happen.
    pub fn is_over(&self) -> bool {
        self.simulation().is_over()
    }

    /// Seconds from the start.
    pub fn time(&self) -> f64 {
        self.simulation().time()
    }

    /// Everyone who is inside, in the order of their ids.
    pub fn people(&self) -> Vec<Person<'_>> {
        let (model, simulation) = (&self.study.scenario.model, self.simulation());
        let mut people = Vec::from_iter(simulation.people().map(|person| Person {
            id: person.id,
            population: &model.setup().populations[simulation.population_of(person.id)].name,
            floor: &model.building().surfaces()[person.location.surface].name,
            position: person.location.position.into(),
            velocity: person.velocity.as_dvec2().into(),
        }));
        people.sort_unstable_by_key(|person| person.id);
        people
    }

    /// Closes the exit, door, stair or lift of this name, as an `[[event]]` at this time would.
    pub fn close(&mut self, name: &str) -> Result<(), Error> {
        self.change(name, false)
    }

    /// Opens the exit, door, stair or lift of this name, as an `[[event]]` at this time would.
    pub fn open(&mut self, name: &str) -> Result<(), Error> {
        self.change(name, true)
    }

    fn change(&mut self, name: &str, open: bool) -> Result<(), Error> {
        let lifts = &self.study.scenario.model.setup().plan.lifts;
        if let Some(lift) = lifts.iter().position(|lift| lift.name == name) {
            (self.recording.run.simulation).set_in_service(lift, open);
            return Ok(());
        }
        let gates = self.study.scenario.model.building().gates().iter();
        let gate = index_of(
            "exit, door or stair",
            name,
            gates.map(|it| it.name.as_str()),
        )?;
        let time = self.time();
        (self.recording.run.simulation).schedule(GateChange { time, gate, open });
        Ok(())
    }

    /// Puts new members of a population at points of a floor, and gives their ids. After the alarm,
    /// their pre-movement counts from now. If one would overlap a wall or someone, none is added.
    pub fn add(
        &mut self,
        population: &str,
        floor: &str,
        points: &[[f64; 2]],
    ) -> Result<Vec<u32>, Error> {
        let setup = self.study.scenario.model.setup();
        let populations = setup.populations.iter().map(|it| it.name.as_str());
        let population = index_of("population", population, populations)?;
        let floors = setup.plan.floors.iter().map(|it| it.name.as_str());
        let floor = index_of("floor", floor, floors)?;
        let points = Vec::from_iter(points.iter().map(|&point| point.into()));
        let simulation = &mut self.recording.run.simulation;
        (simulation.add_people(population, floor, &points)).map_err(Error::input)
    }

    /// Has people set off at once, whatever their behaviours say. Once there they are
    /// [released](Self::release), unless they are to `stay`. So is anyone who finds no way.
    pub fn send(&mut self, ids: &[u32], to: Target, stay: bool) -> Result<(), Error> {
        let model = &self.study.scenario.model;
        let known = self.destinations.get_or_init(|| Destinations::new(model));
        let command = |&id: &u32| {
            let own = (self.simulation().person(id)).map_or(0, |it| it.location.surface);
            let (destination, stays) = (known.find(to, own)?, stay);
            Ok((id, Some(Command::Go { destination, stays })))
        };
        let commands: Vec<_> = ids.iter().map(command).collect::<Result<_, Error>>()?;
        self.command(commands)
    }

    /// Has each of these ids move at so many metres a second east and north until they are
    /// released, as far as their own speed, the walls and others allow.
    pub fn steer(&mut self, velocities: &[(u32, [f64; 2])]) -> Result<(), Error> {
        let steer = |velocity| Command::Steer(DVec2::from_array(velocity).as_vec2());
        self.command(velocities.iter().map(|it| (it.0, Some(steer(it.1)))))
    }

    /// Has people stand still until they are released.
    pub fn hold(&mut self, ids: &[u32]) -> Result<(), Error> {
        self.command(ids.iter().map(|&id| (id, Some(Command::Wait))))
    }

    /// Lets people who were sent, steered or held decide for themselves again.
    pub fn release(&mut self, ids: &[u32]) -> Result<(), Error> {
        self.command(ids.iter().map(|&id| (id, None)))
    }

    fn command(
        &mut self,
        commands: impl IntoIterator<Item = (u32, Option<Command>)>,
    ) -> Result<(), Error> {
        let simulation = &mut self.recording.run.simulation;
        (simulation.command(&Vec::from_iter(commands))).map_err(Error::input)
    }

    /// Before the first step, has the run write its trajectories into an empty folder, at 0.001 to
    /// 1000 frames a second. They are whole once it is finished.
    pub fn write_trajectories(
        &mut self,
        folder: impl AsRef<Path>,
        format: Trajectories,
        fps: f64,
    ) -> Result<(), Error> {
        let files = (self.recording).trace(&self.study, folder.as_ref(), format.format(), fps);
        self.traced = Some((self.recording.run.number, files.map_err(Error)?));
        Ok(())
    }

    /// The present moment, as the bytes of a file.
    #[doc(hidden)]
    pub fn picture(&mut self, view: &View) -> Result<Vec<u8>, Error> {
        let (study, run) = (&self.study, &self.recording.run);
        let shown = self.shown.get_or_init(|| study.shown(run.number));
        (view.picture(shown)?)
            .live(shown, &run.simulation, &mut self.past, view.format())
            .map_err(|error| Error(study.explain(error)))
    }

    /// Steps to the end, and gives the results of a batch of this one run.
    pub fn finish(self) -> Result<Results, Error> {
        self.failure.map_or(Ok(()), Err)?;
        let finished = self.recording.finish(&self.study).map_err(Error)?;
        Ok(Results::in_memory(finished, self.traced))
    }
}
