//! From the measures over one surface to its layers of air.

use crate::{
    Context,
    cover::Cover,
    frames::{Gather, Reader, Taps},
    layout::{Layout, Site},
    quantity::{GASES, Measure, SOOT_EXTINCTION, Usable},
    sampler::{Candidates, Sampler},
};
use outflow_fire::{Cells, Channel, Lattice, Layer, SurfaceField, dose::Mixture};
use std::{rc::Rc, sync::Arc};

/// The density of air in kg/m³ times its temperature in kelvin.
const AIR_DENSITY: f32 = 353.0;
const ZERO_CELSIUS: f32 = 273.15;

/// All that has to be read for one surface.
pub(crate) struct Sampling {
    lattice: Lattice,
    layers: [Option<LayerSampling>; 4],
    has_merged: bool,
}

struct LayerSampling {
    cells: Arc<Cells>,
    /// The first has a value at every point.
    inputs: Vec<Input>,
}

struct Input {
    measure: Measure,
    /// The slices that give any point, each with the values that do.
    parts: Vec<(Usable, Rc<Taps>)>,
}

/// Points, and what the candidates that they were laid for give them.
struct Shared {
    candidates: Candidates,
    cells: Arc<Cells>,
    sites: Vec<Site>,
    taps: Vec<Rc<Taps>>,
}

/// The measures that a channel is made of. The first that is there leads, and the rest add to it.
fn measures(channel: Channel, cover: &Cover) -> Vec<Measure> {
    let has = |measure| cover.near.iter().any(|it| it.measure == measure);
    let mut measures = match channel {
        Channel::Extinction if has(Measure::SootShare) && !has(Measure::Extinction) => {
            vec![Measure::SootShare, Measure::Temperature]
        }
        Channel::Extinction => vec![Measure::Extinction],
        Channel::Temperature => vec![Measure::Temperature],
        Channel::Radiation => vec![Measure::Radiation],
        Channel::GasRate => GASES.iter().map(|gas| Measure::Gas(gas.0)).collect(),
    };
    measures.retain(|&measure| has(measure));
    measures
}

/// About the most that a surface's values can take, unless they are thinned.
pub(crate) fn most_bytes(cover: &Cover) -> usize {
    let channels = Channel::ALL
        .iter()
        .filter(|&&it| !measures(it, cover).is_empty());
    let cells = (0..cover.count()).filter(|&cell| cover.is_walked(cell));
    let frames = cover.near.iter().map(|it| it.frames).max();
    4 * channels.count() * cells.count() * frames.unwrap_or(0)
}

fn taps(sampler: &Sampler, cover: &Cover, sites: &[Site], candidates: usize) -> Vec<Rc<Taps>> {
    let mut all = vec![Vec::new(); candidates];
    for (point, site) in (0..).zip(sites) {
        if let Some(stencil) = sampler.stencil(site.cell(), site.point(cover)) {
            let taps = stencil.taps.iter().filter(|tap| tap.1 > 0.0);
            all[stencil.candidate as usize].extend(taps.map(|tap| (point, tap.0, tap.1)));
        }
    }
    all.into_iter().map(Taps::new).map(Rc::new).collect()
}

impl Sampling {
    /// None if no slice gives any of it a value.
    pub fn new(context: &Context, cover: Cover, merges: bool) -> Option<Self> {
        let (mut known, mut has_merged) = (Vec::<Shared>::new(), false);
        let mut layer = |channel| {
            let measures = measures(channel, &cover);
            let lead = Candidates::of(context, &cover, *measures.first()?);
            let found = known
                .iter()
                .position(|it| it.candidates.are_like(&lead, context));
            let index = found.unwrap_or_else(|| {
                let sampler = Sampler::new(context, &cover, &lead);
                let layout = Layout::new(&cover, &sampler, merges);
                has_merged |= layout.has_merged;
                known.push(Shared {
                    taps: taps(&sampler, &cover, &layout.sites, lead.0.len()),
                    candidates: lead,
                    cells: Arc::new(layout.cells),
                    sites: layout.sites,
                });
                known.len() - 1
            });
            let shared = Some(&known[index]).filter(|it| !it.sites.is_empty())?;
            let inputs = measures
                .into_iter()
                .map(|it| shared.input(context, &cover, it));
            Some(LayerSampling {
                cells: shared.cells.clone(),
                inputs: inputs.filter(|input| !input.parts.is_empty()).collect(),
            })
        };
        let layers = Channel::ALL.map(&mut layer);
        layers.iter().any(Option::is_some).then(|| Self {
            lattice: cover.lattice(),
            layers,
            has_merged,
        })
    }

    /// Those that are read, some more than once.
    pub fn slices(&self) -> impl Iterator<Item = Usable> {
        let inputs = self.layers.iter().flatten().flat_map(|layer| &layer.inputs);
        inputs.flat_map(|input| input.parts.iter().map(|part| part.0))
    }

    /// The values in a frame.
    pub fn points(&self) -> usize {
        self.layers.iter().flatten().map(|it| it.cells.points).sum()
    }

    pub fn has_merged(&self) -> bool {
        self.has_merged
    }

    /// Reads it at some times of FDS's clock.
    pub fn read(self, reader: &mut Reader, times: &[f64]) -> Result<SurfaceField, String> {
        let mut layers = [None, None, None, None];
        for (layer, sampling) in layers.iter_mut().zip(self.layers) {
            *layer = sampling.map(|it| it.read(reader, times)).transpose()?;
        }
        let lattice = self.lattice;
        Ok(SurfaceField { lattice, layers })
    }
}

impl Shared {
    fn input(&self, context: &Context, cover: &Cover, measure: Measure) -> Input {
        let candidates = Candidates::of(context, cover, measure);
        let taps = if candidates.are_like(&self.candidates, context) {
            self.taps.clone()
        } else {
            let sampler = Sampler::new(context, cover, &candidates);
            taps(&sampler, cover, &self.sites, candidates.0.len())
        };
        let parts = candidates.0.into_iter().zip(taps);
        let parts = parts.filter(|part| !part.1.is_empty()).collect();
        Input { measure, parts }
    }
}

impl LayerSampling {
    fn read(self, reader: &mut Reader, times: &[f64]) -> Result<Layer, String> {
        let points = self.cells.points;
        let mut values = Vec::with_capacity(points * times.len());
        let gathers = |input: &Input| Vec::from_iter(input.parts.iter().cloned().map(Gather::new));
        let mut gathers = Vec::from_iter(self.inputs.iter().map(gathers));
        // A point that a measure does not reach stays not a number.
        let mut read = vec![vec![f32::NAN; points]; self.inputs.len()];
        for &time in times {
            for (gathers, read) in gathers.iter_mut().zip(&mut read) {
                (gathers.iter_mut()).try_for_each(|gather| gather.fill(reader, time, read))?;
            }
            match self.inputs[0].measure {
                Measure::Gas(_) => values.extend((0..points).map(|it| self.gas_rate(&read, it))),
                Measure::SootShare => values.extend((0..points).map(|point| {
                    let celsius = read.get(1).map(|all| all[point]).filter(|it| !it.is_nan());
                    let kelvin = celsius.unwrap_or(Channel::Temperature.clean()) + ZERO_CELSIUS;
                    SOOT_EXTINCTION * read[0][point] * AIR_DENSITY / kelvin.max(1.0)
                })),
                _ => values.extend(&read[0]),
            }
        }
        let cells = self.cells;
        Ok(Layer { cells, values })
    }

    fn gas_rate(&self, read: &[Vec<f32>], point: usize) -> f32 {
        let mut mixture = Mixture::default();
        for (input, shares) in self.inputs.iter().zip(read) {
            if let (Measure::Gas(gas), false) = (input.measure, shares[point].is_nan()) {
                mixture.set(gas, shares[point]);
            }
        }
        mixture.rate()
    }
}
