//! The plugin's side: safe behaviours in, a table of functions out. No panic gets past it.

use super::{
    ERROR_SIZE, RawBehaviour, RawEnding, RawIntent, RawPedestrian, RawSenses,
    wire::{Record, Wire},
};
use crate::{
    BehaviourDefinition, BehaviourStrategy, Ending, GroupStrategy, Intent, Pedestrian,
    StrategyFactory,
};
use std::{
    cell::Cell,
    ffi::{CStr, CString, c_char, c_void},
    panic::{self, AssertUnwindSafe},
    ptr,
    sync::OnceLock,
};

thread_local! {
    /// Where in its source this thread last panicked.
    static PANICKED_AT: Cell<Option<String>> = const { Cell::new(None) };
}

/// What [`export_behaviours`](crate::export_behaviours) keeps for as long as the library is loaded.
pub struct Exports {
    define: fn() -> Vec<BehaviourDefinition>,
    tables: OnceLock<Vec<RawBehaviour>>,
}

impl Exports {
    pub const fn new(define: fn() -> Vec<BehaviourDefinition>) -> Self {
        Self {
            define,
            tables: OnceLock::new(),
        }
    }

    /// # Safety
    /// `error` points to an error buffer.
    pub unsafe fn behaviour(&self, index: u32, error: *mut c_char) -> *const RawBehaviour {
        let make = || {
            // A library has a hook of its own. The simulator reports the panic, once.
            panic::set_hook(Box::new(|panic| {
                PANICKED_AT.set(panic.location().map(ToString::to_string))
            }));
            (self.define)().into_iter().map(table).collect()
        };
        let find = || Ok(self.tables.get_or_init(make).get(index as usize));
        // SAFETY: by this function's contract.
        unsafe { guarded(error, find) }
            .flatten()
            .map_or(ptr::null(), ptr::from_ref)
    }
}

fn table(definition: BehaviourDefinition) -> RawBehaviour {
    let text = |text: &str| {
        CString::new(text.replace('\0', " "))
            .unwrap_or_default()
            .into_raw()
            .cast_const()
    };
    RawBehaviour {
        size: size_of::<RawBehaviour>() as u32,
        for_group: definition.for_group.into(),
        kinematics: definition
            .kinematics
            .iter()
            .fold(0, |bits, kind| bits | 1 << kind.to_raw()),
        name: text(&definition.name),
        about: text(&definition.about),
        defaults: text(&serde_json::to_string(&definition.defaults).unwrap_or_default()),
        meanings: text(&serde_json::to_string(&definition.meanings).unwrap_or_default()),
        configure: Some(configure),
        release: Some(free::<StrategyFactory>),
        create: Some(create),
        destroy: Some(free::<Instance>),
        decide: Some(decide),
        end_run: Some(end_run),
        references: text(&serde_json::to_string(&definition.references).unwrap_or_default()),
        types: text(&serde_json::to_string(&definition.types).unwrap_or_default()),
        max_time_step: definition.max_time_step.unwrap_or(0.0),
        data: Box::into_raw(Box::new(definition)).cast(),
    }
}

enum Instance {
    Person(Box<dyn BehaviourStrategy>),
    Group(Box<dyn GroupStrategy>),
}

/// Runs `work`, and writes its error or its panic to the buffer.
///
/// # Safety
/// `error` points to [`ERROR_SIZE`] bytes.
#[inline]
unsafe fn guarded<T>(error: *mut c_char, work: impl FnOnce() -> Result<T, String>) -> Option<T> {
    let cause = match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(value)) => return Some(value),
        Ok(Err(cause)) => cause,
        Err(payload) => {
            let text = payload.downcast_ref::<String>().map(String::as_str);
            let text = text
                .or(payload.downcast_ref::<&str>().copied())
                .unwrap_or("no message");
            let place = PANICKED_AT.take().map(|place| format!(" at {place}"));
            format!("it panicked{}: {text}", place.unwrap_or_default())
        }
    };
    let cause = if cause.is_empty() {
        "it failed".to_owned()
    } else {
        cause.replace('\0', " ")
    };
    let length = cause.len().min(ERROR_SIZE - 1);
    // SAFETY: the text and its closing zero fit in the buffer.
    unsafe {
        ptr::copy_nonoverlapping(cause.as_ptr(), error.cast(), length);
        error.add(length).write(0);
    }
    None
}

fn boxed<T>(value: Option<T>) -> *mut c_void {
    value.map_or(ptr::null_mut(), |value| {
        Box::into_raw(Box::new(value)).cast()
    })
}

unsafe extern "C" fn free<T>(value: *mut c_void) {
    // SAFETY: the simulator hands back what `boxed` made, once.
    let value = unsafe { Box::from_raw(value.cast::<T>()) };
    // The results are whole by now, and a panic in a destructor cannot change them.
    let _ = panic::catch_unwind(AssertUnwindSafe(|| drop(value)));
}

unsafe extern "C" fn configure(
    data: *const c_void,
    parameters: *const c_char,
    error: *mut c_char,
) -> *mut c_void {
    // SAFETY: the simulator passes the table's `data`, a text and an error buffer.
    unsafe {
        let (definition, text) = (
            &*data.cast::<BehaviourDefinition>(),
            CStr::from_ptr(parameters),
        );
        boxed(guarded(error, || {
            let parameters = serde_json::from_slice(text.to_bytes());
            definition.configure(&parameters.map_err(|error| error.to_string())?)
        }))
    }
}

unsafe extern "C" fn create(settings: *const c_void, error: *mut c_char) -> *mut c_void {
    // SAFETY: the simulator passes what `configure` made, and an error buffer.
    unsafe {
        let factory = &*settings.cast::<StrategyFactory>();
        boxed(guarded(error, || {
            Ok(match factory {
                StrategyFactory::Person(make) => Instance::Person(make()),
                StrategyFactory::Stateless { decide, .. } => {
                    let decide = decide.clone();
                    let own = move |me: &Pedestrian, intent: &mut Intent| decide(me, intent);
                    Instance::Person(Box::new(own))
                }
                StrategyFactory::Group(make) => Instance::Group(make()),
                StrategyFactory::Crowd(_) => return Err("a plugin has no such strategy".into()),
            })
        }))
    }
}

unsafe extern "C" fn decide(
    state: *mut c_void,
    senses: *const RawSenses,
    members: *const RawPedestrian,
    intents: *mut RawIntent,
    count: u32,
    error: *mut c_char,
) -> u32 {
    // SAFETY: the simulator passes what `create` made, to one thread at a time, and a good table.
    let (instance, senses) = unsafe { (&mut *state.cast::<Instance>(), &*senses) };
    let member = |index| {
        let mut me = Pedestrian::new(senses);
        // SAFETY: there are `count` members.
        unsafe { RawPedestrian::read(Record::nth(members, index)) }.fill(&mut me);
        me
    };
    let send = |triggers: bool, all: &[Pedestrian], asked: &[Intent]| {
        for (index, (me, intent)) in all.iter().zip(asked).enumerate() {
            senses.send(me.id, &intent.actions)?;
            if !triggers {
                continue;
            } else if let Some(cause) = &intent.failure {
                return Err(cause.clone());
            }
            // SAFETY: there are `count` intents.
            unsafe { RawIntent::of(intent).write(Record::nth(intents, index).cast_mut()) };
        }
        Ok(u32::from(triggers))
    };
    let work = || match instance {
        Instance::Person(strategy) => {
            let (me, mut intent) = ([member(0)], [Intent::default()]);
            send(strategy.decide(&me[0], &mut intent[0]), &me, &intent)
        }
        Instance::Group(strategy) => {
            let all: Vec<_> = (0..count as usize).map(member).collect();
            let mut asked = vec![Intent::default(); all.len()];
            send(strategy.decide(&all, &mut asked), &all, &asked)
        }
    };
    // SAFETY: the simulator passes an error buffer.
    unsafe { guarded(error, work) }.unwrap_or(0)
}

unsafe extern "C" fn end_run(
    state: *mut c_void,
    senses: *const RawSenses,
    raw: *const RawEnding,
    error: *mut c_char,
) {
    // SAFETY: the simulator passes what `create` made, a good table and a record with its size.
    let (instance, senses, raw) = unsafe {
        (
            &mut *state.cast::<Instance>(),
            &*senses,
            RawEnding::read(raw),
        )
    };
    let work = || {
        let (mut ending, mut done) = (Ending::default(), Intent::default());
        raw.fill(&mut ending);
        match instance {
            Instance::Person(strategy) => strategy.end_run(&mut ending),
            Instance::Group(strategy) => strategy.end_run(&mut ending),
        }
        for (name, value) in &ending.records {
            done.record(name, *value);
        }
        senses.send(ending.id, &done.actions)?;
        ending.failure.map_or(Ok(()), Err)
    };
    // SAFETY: the simulator passes an error buffer.
    unsafe { guarded(error, work) };
}
