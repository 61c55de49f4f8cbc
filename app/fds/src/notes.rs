//! What was used and what is missing, for whoever reads the results.

use crate::{
    Context,
    cover::{heads, overlaps},
    frames::Reader,
    layout::MERGED,
    quantity::Measure,
    sampler::extent,
    solids::holds,
    surface::Sampling,
};
use glam::{DVec3, Vec2};
use outflow_building::Building;
use outflow_fire::{Channel, Field, Moment, SliceChoice, dose::Gas};
use outflow_formats::fds::Mesh;

/// What a whole assessment has. The other gases are seldom modelled.
const USUAL: [Measure; 7] = [
    Measure::Extinction,
    Measure::Temperature,
    Measure::Radiation,
    Measure::Gas(Gas::Co),
    Measure::Gas(Gas::Co2),
    Measure::Gas(Gas::O2),
    Measure::Gas(Gas::Hcn),
];
/// Metres from head height beyond which a floor's slice is remarked on, and likewise the seconds
/// between frames and the square metres without a value.
const OFF_HEAD_HEIGHT: f64 = 0.45;
const LONG_INTERVAL: f64 = 15.0;
const LEAST_GAP: f64 = 0.5;
/// About the most points at which a surface is tried for gaps.
const TRIES: f64 = 10_000.0;
const MOST_NAMED: usize = 4;

type Samplings = [Option<Sampling>];

fn listed(mut items: Vec<String>) -> String {
    if items.len() > MOST_NAMED + 1 {
        let more = items.split_off(MOST_NAMED).len();
        items.push(format!("{more} more"));
    }
    match &items[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

fn has(sampling: &Sampling, measure: Measure) -> bool {
    (sampling.slices()).any(|it| match it.measure {
        Measure::SootShare => measure == Measure::Extinction,
        own => own == measure,
    })
}

fn is_anywhere(samplings: &Samplings, measure: Measure) -> bool {
    samplings.iter().flatten().any(|it| has(it, measure))
}

pub(crate) fn missing(samplings: &Samplings) -> Vec<String> {
    let missing = USUAL.into_iter().filter(|&it| !is_anywhere(samplings, it));
    missing.map(Measure::name).collect()
}

pub(crate) fn choices(context: &Context, samplings: &Samplings) -> Vec<SliceChoice> {
    let mut all = Vec::new();
    for (surface, sampling) in samplings.iter().enumerate() {
        let first = all.len();
        for usable in sampling.iter().flat_map(Sampling::slices) {
            let slice = &context.case.slices[usable.slice];
            let [bottom, top] = extent(context.case, slice)[2];
            let height = ((bottom + context.alignment.offset.z) * 1e3).round() / 1e3;
            let choice = SliceChoice {
                surface,
                quantity: slice.quantity.clone(),
                height: (bottom == top).then_some(height),
                is_cell_centred: slice.is_cell_centred,
            };
            if !all[first..].contains(&choice) {
                all.push(choice);
            }
        }
    }
    all
}

/// Why nothing could be sampled.
pub(crate) fn no_overlap(context: &Context, building: &Building) -> String {
    let (case, surfaces) = (context.case, 0..building.surfaces().len());
    let join = |[low, high]: [DVec3; 2], [a, b]: [DVec3; 2]| [low.min(a), high.max(b)];
    let corners = |it: [[f64; 2]; 3]| [0, 1].map(|end| DVec3::from(it.map(|axis| axis[end])));
    let boxes = Vec::from_iter(case.meshes.iter().map(|mesh| mesh.extent(mesh.whole())));
    let heads = Vec::from_iter(surfaces.map(|surface| heads(context, building, surface)));
    let show = |all: &mut dyn Iterator<Item = [DVec3; 2]>| {
        let [low, high] = all.fold([DVec3::MAX, DVec3::MIN], join);
        let along =
            |it: usize| format!("{} {:.1} to {:.1}", ["x", "y", "z"][it], low[it], high[it]);
        [0, 1, 2].map(along).join(", ")
    };
    let people = show(&mut heads.iter().copied());
    if !(boxes.iter()).any(|&mesh| heads.iter().any(|&heads| overlaps(mesh, heads))) {
        return format!(
            "the fire does not overlap the plan: in FDS's coordinates its meshes cover {}, and \
             people's heads are at {people}; set `offset` and `rotation` in `[fire]`",
            show(&mut boxes.into_iter().map(corners))
        );
    }
    let slices = (context.usable.iter()).map(|it| extent(case, &case.slices[it.slice]));
    format!(
        "the fire has no slice in the open air near head height: in FDS's coordinates its slices \
         cover {}, and people's heads are at {people}",
        show(&mut slices.map(corners))
    )
}

/// Of planes that are far from head height, and of gases that only some surfaces have.
pub(crate) fn of_slices(
    context: &Context,
    building: &Building,
    samplings: &Samplings,
) -> Vec<String> {
    let (surfaces, mut warnings) = (building.surfaces(), Vec::new());
    let off_head_height = |floor: usize| {
        let head = heads(context, building, floor)[0].z;
        let offset = |it: crate::quantity::Usable| {
            let [bottom, top] = extent(context.case, &context.case.slices[it.slice])[2];
            head.clamp(bottom, top) - head
        };
        let offsets = samplings[floor].as_ref()?.slices().map(offset);
        let worst = offsets.max_by(|a, b| a.abs().total_cmp(&b.abs()))?;
        let (name, side) = (
            &surfaces[floor].name,
            if worst < 0.0 { "below" } else { "above" },
        );
        (worst.abs() > OFF_HEAD_HEIGHT)
            .then(|| format!("{:.1} m {side} it on `{name}`", worst.abs()))
    };
    let far = Vec::from_iter((0..building.plan().floors.len()).filter_map(off_head_height));
    warnings.extend((!far.is_empty()).then(|| {
        format!(
            "the fire's slice nearest head height is as much as {}",
            listed(far)
        )
    }));
    let gases = USUAL.into_iter().filter(|it| matches!(it, Measure::Gas(_)));
    for gas in gases.clone().filter(|&gas| is_anywhere(samplings, gas)) {
        let lacks = |it: &Sampling| !has(it, gas) && gases.clone().any(|other| has(it, other));
        let lacking =
            (surfaces.iter().zip(samplings)).filter(|it| it.1.as_ref().is_some_and(lacks));
        let names = Vec::from_iter(lacking.map(|it| format!("`{}`", it.0.name)));
        warnings.extend((!names.is_empty()).then(|| {
            format!(
                "the dose lacks {} on {}: no slice of it is near",
                gas.name(),
                listed(names)
            )
        }));
    }
    if context.case.has_geometry {
        warnings.push(
            "the fire has solids made with `&GEOM`, which are not read: keep people out of them with \
             the plan's walls"
                .into(),
        );
    }
    warnings
}

/// Of frames that are far apart, and of thinning.
pub(crate) fn of_frames(
    reader: &Reader,
    times: &[f64],
    stride: usize,
    has_merged: bool,
) -> Vec<String> {
    let mut thinned = Vec::new();
    thinned
        .extend(has_merged.then(|| format!("at points up to {MERGED} m apart, away from walls")));
    thinned.extend((stride > 1).then(|| {
        let interval = (times[times.len() - 1] - times[0]) / (times.len() - 1) as f64;
        format!("in one frame of every {stride}, about {interval:.1} s apart")
    }));
    let thinned = (!thinned.is_empty()).then(|| {
        format!(
            "the fire is large, so it is sampled {}",
            thinned.join(", and ")
        )
    });
    let sparse = reader.sparsest().filter(|it| it.0 > LONG_INTERVAL).map(|(seconds, quantity)| {
        format!(
            "the fire's frames of {quantity} are up to {seconds:.0} s apart, and what lies between is \
             interpolated; shorten `DT_SLCF` or `DT_SL3D`"
        )
    });
    sparse.into_iter().chain(thinned).collect()
}

/// Of floor that is outside every mesh, or inside one and without a value.
pub(crate) fn of_gaps(context: &Context, building: &Building, field: &Field) -> Vec<String> {
    let (mut outside, mut unknown) = (Vec::new(), [const { Vec::new() }; 4]);
    for (index, surface) in building.surfaces().iter().enumerate() {
        let (beyond, gaps) = gaps(context, building, field, index);
        let describe = |share: f64| match share * surface.area {
            _ if share == 1.0 => Some(format!("all of `{}`", surface.name)),
            ..LEAST_GAP => None,
            area => Some(format!("{area:.1} m² of `{}`", surface.name)),
        };
        outside.extend(describe(beyond));
        for channel in Channel::ALL.into_iter().filter(|&it| field.has(it)) {
            unknown[channel as usize].extend(describe(gaps[channel as usize]));
        }
    }
    let mut warnings = Vec::from_iter((!outside.is_empty()).then(|| {
        let places = listed(outside);
        format!("the air is taken to be clean outside every mesh of the fire: on {places}")
    }));
    let names = ["soot", "temperature", "radiation", "gases"];
    for (first, places) in unknown.iter().enumerate() {
        if !places.is_empty() && !unknown[..first].contains(places) {
            let alike = (0..names.len()).filter(|&other| unknown[other] == *places);
            warnings.push(format!(
                "the fire has no slice of {} in the open air near head height on {}, where the air is \
                 taken to be clean",
                listed(alike.map(|it| names[it].to_owned()).collect()),
                listed(places.clone())
            ));
        }
    }
    warnings
}

/// The share of a surface that is outside every mesh, and that of the rest which lacks each channel.
fn gaps(context: &Context, building: &Building, field: &Field, surface: usize) -> (f64, [f64; 4]) {
    let (sheet, reach) = (
        &building.sheets()[surface],
        heads(context, building, surface),
    );
    let is_near = |mesh: &&Mesh| {
        overlaps(
            mesh.extent(mesh.whole()),
            [reach[0] - 1e-6, reach[1] + 1e-6],
        )
    };
    let meshes = Vec::from_iter(context.case.meshes.iter().filter(is_near));
    if meshes.is_empty() && field.surfaces[surface].is_none() {
        return (1.0, [0.0; 4]);
    }
    let [low, high] = sheet.bounds();
    let step = ((high - low).element_product() / TRIES as f32)
        .sqrt()
        .max(0.2);
    let counts = ((high - low) / step).ceil().as_uvec2();
    let (mut all, mut outside, mut unknown) = (0, 0, [0; 4]);
    for (row, column) in (0..counts.y).flat_map(|row| (0..counts.x).map(move |it| (row, it))) {
        let at = low + (Vec2::new(column as f32, row as f32) + 0.5) * step;
        if building.space_at(surface, at).is_none() {
            continue;
        }
        let head = context
            .alignment
            .in_fds(sheet.to_plan(at) + DVec3::Z * context.alignment.head_height);
        let lacks =
            Channel::ALL.map(|it| field.value(it, surface, at, Moment::default()).is_none());
        all += 1;
        if lacks == [true; 4] && !meshes.iter().any(|mesh| holds(mesh, head, 3)) {
            outside += 1;
        } else {
            (unknown.iter_mut().zip(lacks)).for_each(|(count, lacks)| *count += u32::from(lacks));
        }
    }
    let share = |count: u32| f64::from(count) / f64::from(all.max(1));
    (share(outside), unknown.map(share))
}
