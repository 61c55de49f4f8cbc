//! The simulator's side: a table of functions in, safe behaviours out.

use super::{
    ABI_VERSION, Decide, ERROR_SIZE, RawBehaviour, RawEnding, RawIntent, RawPedestrian, RawPlugin,
    RawSenses,
    wire::{Record, Wire},
};
use crate::{
    Action, BehaviourDefinition, BehaviourStrategy, Ending, GroupStrategy, Intent, Kinematics,
    Pedestrian, StrategyFactory,
};
use serde_json::{Map, Value};
use std::{
    ffi::{CStr, CString, c_char, c_void},
    ptr,
    sync::Arc,
};

/// More behaviours than this are a list that does not end.
const MOST_BEHAVIOURS: u32 = 1000;
const UNKNOWN_ACTION: &str =
    "it acted for someone who is not deciding, or in a way that this outflow does not know";

/// The behaviours of a plugin. An error is a sentence about it.
///
/// # Safety
/// `plugin` points to a plugin that keeps to `outflow.h` if it states our version, and which is
/// never unloaded.
pub unsafe fn import(plugin: *const RawPlugin) -> Result<Vec<BehaviourDefinition>, String> {
    // SAFETY: the version comes first in every version, and is checked before the rest is read.
    let plugin = unsafe {
        let abi = plugin.cast::<u32>().read();
        if abi != ABI_VERSION {
            return Err(format!(
                "it was built for plugin ABI version {abi}, and this outflow has version {ABI_VERSION}; build it again with this outflow's SDK"
            ));
        }
        &*plugin
    };
    let behaviour = plugin
        .behaviour
        .filter(|_| plugin.size as usize >= size_of::<RawPlugin>());
    let behaviour = behaviour.ok_or("its entry has no `behaviour` function, or a wrong `size`")?;
    let mut definitions = Vec::new();
    for index in 0..MOST_BEHAVIOURS {
        // SAFETY: by this function's contract.
        unsafe {
            let table = checked(|error| behaviour(index, error))?;
            if table.is_null() {
                return Ok(definitions);
            }
            definitions.push(define(RawBehaviour::read(table))?);
        }
    }
    Err(format!(
        "it has more than the limit of {MOST_BEHAVIOURS} behaviours"
    ))
}

/// Calls into a plugin with an error buffer, and fails if it wrote to it.
#[inline]
fn checked<T>(call: impl FnOnce(*mut c_char) -> T) -> Result<T, String> {
    let mut error = [0_u8; ERROR_SIZE];
    let value = call(error.as_mut_ptr().cast());
    if error[0] == 0 {
        return Ok(value);
    }
    let text = error.split(|&byte| byte == 0).next().unwrap_or_default();
    Err(String::from_utf8_lossy(text).into_owned())
}

/// # Safety
/// The table keeps to the header.
unsafe fn define(table: RawBehaviour) -> Result<BehaviourDefinition, String> {
    let text = |text: *const c_char| {
        // SAFETY: a table's texts are null, or end in a zero.
        let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) });
        text.map(|text| text.to_string_lossy().into_owned())
    };
    let name = text(table.name).ok_or("one of its behaviours has no name")?;
    let decide = table
        .decide
        .ok_or_else(|| format!("behaviour `{name}` has no `decide` function"))?;
    let object = |field, json| {
        let parsed = text(json).map_or(Ok(Map::new()), |json| serde_json::from_str(&json));
        parsed.map_err(|error| {
            format!("the `{field}` of behaviour `{name}` are no JSON object: {error}")
        })
    };
    let mut definition = BehaviourDefinition::untyped(
        &name,
        &text(table.about).unwrap_or_default(),
        table.for_group != 0,
        object("defaults", table.defaults)?,
        move |parameters| Ok(Settings::new(table, decide, parameters)?.into_factory()),
    );
    for (parameter, meaning) in object("meanings", table.meanings)? {
        definition = definition.parameter(&parameter, meaning.as_str().unwrap_or_default());
    }
    let unreadable =
        |field, error| format!("the `{field}` of behaviour `{name}` cannot be read: {error}");
    if let Some(json) = text(table.references) {
        definition.references =
            serde_json::from_str(&json).map_err(|it| unreadable("references", it))?;
    }
    if let Some(json) = text(table.types) {
        definition.types = serde_json::from_str(&json).map_err(|it| unreadable("types", it))?;
    }
    definition.max_time_step = Some(table.max_time_step).filter(|&seconds| seconds > 0.0);
    let is_supported =
        |kind: &Kinematics| table.kinematics == 0 || table.kinematics >> kind.to_raw() & 1 != 0;
    definition.kinematics.retain(is_supported);
    Ok(definition)
}

/// A behaviour's checked parameters, which the plugin owns.
struct Settings {
    table: RawBehaviour,
    decide: Decide,
    pointer: *mut c_void,
}

// SAFETY: the header lets any threads read settings at once, and any one release them.
unsafe impl Send for Settings {}
// SAFETY: as for `Send`.
unsafe impl Sync for Settings {}

impl Settings {
    fn new(
        table: RawBehaviour,
        decide: Decide,
        parameters: &Map<String, Value>,
    ) -> Result<Self, String> {
        let json = CString::new(Value::from(parameters.clone()).to_string()).unwrap_or_default();
        let pointer = match table.configure {
            Some(configure) => {
                // SAFETY: these are the arguments that the header describes.
                checked(|error| unsafe { configure(table.data, json.as_ptr(), error) })?
            }
            None => ptr::null_mut(),
        };
        Ok(Self {
            table,
            decide,
            pointer,
        })
    }

    fn into_factory(self) -> StrategyFactory {
        let settings = Arc::new(self);
        match settings.table.for_group {
            0 => StrategyFactory::Person(Box::new(move || Box::new(State::new(&settings)))),
            _ => StrategyFactory::Group(Box::new(move || Box::new(State::new(&settings)))),
        }
    }
}

impl Drop for Settings {
    fn drop(&mut self) {
        if let Some(release) = self.table.release.filter(|_| !self.pointer.is_null()) {
            // SAFETY: `configure` made it, and every state that holds it is gone.
            unsafe { release(self.pointer) }
        }
    }
}

/// One person's or one group's copy of a strategy, which the plugin owns.
struct State {
    settings: Arc<Settings>,
    /// A failure to make it is reported at the first decision, which has a person and a time.
    pointer: Result<*mut c_void, Box<str>>,
}

// SAFETY: the header lets a state move between threads. It is not `Sync`, so one uses it at a time.
unsafe impl Send for State {}

impl State {
    fn new(settings: &Arc<Settings>) -> Self {
        let pointer = match settings.table.create {
            // SAFETY: these are the arguments that the header describes.
            Some(create) => checked(|error| unsafe { create(settings.pointer, error) }),
            None => Ok(settings.pointer),
        };
        Self {
            settings: settings.clone(),
            pointer: pointer.map_err(Into::into),
        }
    }

    #[inline]
    fn ask(
        &self,
        all: &[Pedestrian],
        (members, asked): (&[RawPedestrian], &mut [RawIntent]),
        intents: &mut [Intent],
    ) -> bool {
        let (decide, count) = (self.settings.decide, members.len() as u32);
        let (answer, actions) = RawSenses::lend(all[0].senses, |senses| {
            let state = self.pointer.clone()?;
            // SAFETY: these are the arguments that the header describes; the lists are as long.
            checked(|error| unsafe {
                decide(
                    state,
                    senses,
                    members.as_ptr(),
                    asked.as_mut_ptr(),
                    count,
                    error,
                )
            })
        });
        let answer = actions
            .into_iter()
            .try_fold(answer, |answer, (id, action)| {
                // Members come in the order of their ids.
                let at = all.binary_search_by_key(&id, |me| me.id).ok()?;
                intents[at].actions.push(action?);
                Some(answer)
            });
        match answer.unwrap_or_else(|| Err(UNKNOWN_ACTION.to_owned())) {
            Ok(0) => return false,
            Ok(_) => {
                for (raw, intent) in asked.iter().zip(intents) {
                    if !raw.fill(intent) {
                        intent.fail("it asked for a kind of destination or motion that this outflow does not know");
                    }
                }
            }
            Err(cause) => intents.iter_mut().for_each(|intent| intent.fail(&cause)),
        }
        true
    }

    fn end(&self, ending: &mut Ending) {
        let (Some(end_run), Ok(state)) = (self.settings.table.end_run, &self.pointer) else {
            return;
        };
        let (answer, actions) = RawSenses::lend(Pedestrian::default().senses, |senses| {
            // SAFETY: these are the arguments that the header describes.
            checked(|error| unsafe { end_run(*state, senses, &RawEnding::of(ending), error) })
        });
        ending.failure = answer.err();
        for (_, action) in actions {
            match action {
                Some(Action::Record { name, value }) => ending.records.push((name, value)),
                _ => ending.fail("at the end of a run it can only record"),
            }
        }
    }
}

impl BehaviourStrategy for State {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        BehaviourStrategy::decide(self, me, &mut Intent::default())
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        BehaviourStrategy::decide(self, me, intent);
    }

    fn decide(&mut self, me: &Pedestrian, intent: &mut Intent) -> bool {
        let raw = (&[RawPedestrian::of(me)][..], &mut [RawIntent::blank()][..]);
        self.ask(std::slice::from_ref(me), raw, std::slice::from_mut(intent))
    }

    fn end_run(&mut self, ending: &mut Ending) {
        self.end(ending);
    }
}

impl GroupStrategy for State {
    fn should_trigger_behaviour(&mut self, members: &[Pedestrian]) -> bool {
        GroupStrategy::decide(self, members, &mut vec![Intent::default(); members.len()])
    }

    fn perform_behaviour(&mut self, members: &[Pedestrian], intents: &mut [Intent]) {
        GroupStrategy::decide(self, members, intents);
    }

    fn decide(&mut self, members: &[Pedestrian], intents: &mut [Intent]) -> bool {
        let raw: Vec<_> = members.iter().map(RawPedestrian::of).collect();
        let raw = (&raw[..], &mut vec![RawIntent::blank(); raw.len()][..]);
        !members.is_empty() && self.ask(members, raw, intents)
    }

    fn end_run(&mut self, ending: &mut Ending) {
        self.end(ending);
    }
}

impl Drop for State {
    fn drop(&mut self) {
        let table = &self.settings.table;
        if let (Ok(state), Some(destroy)) = (&self.pointer, table.create.and(table.destroy)) {
            // SAFETY: `create` made it, and it is not used again.
            unsafe { destroy(*state) }
        }
    }
}
