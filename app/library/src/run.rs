use crate::{Error, Results};
use outflow_engine::{GateChange, Simulation};
use outflow_study::{Study, batch::Recording};

/// One run, to be stepped, looked at and steered.
pub struct Run {
    study: Study,
    recording: Recording,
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
        })
    }

    fn simulation(&self) -> &Simulation {
        &self.recording.run.simulation
    }

    /// Advances by one time step, unless the run is over.
    pub fn step(&mut self) -> Result<(), Error> {
        match self.is_over() {
            true => Ok(()),
            false => self.recording.step().map_err(Error),
        }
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
        let gates = self.study.scenario.model.building().gates();
        let names = Vec::from_iter(gates.iter().map(|gate| gate.name.as_str()));
        let unknown = || {
            Error::input(outflow_scenario::unknown(
                "exit, door or stair",
                name,
                &names,
            ))
        };
        let gate = (names.iter().position(|known| *known == name)).ok_or_else(unknown)?;
        let time = self.time();
        (self.recording.run.simulation).schedule(GateChange { time, gate, open });
        Ok(())
    }

    /// Steps to the end, and gives the results of a batch of this one run.
    pub fn finish(self) -> Result<Results, Error> {
        let finished = self.recording.finish(&self.study);
        finished.map(Results::in_memory).map_err(Error)
    }
}
