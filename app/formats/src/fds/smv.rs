//! The `.smv` file: keywords in the first column, each followed by its lines.

use super::{Block, Case, Mesh, Obstruction, Slice};
use crate::{Error, Result, limits::Limit, text::excerpt};
use std::str::{FromStr, Lines};

const NODES: Limit = Limit::new(1_000_000_000, "too many cells: the limit is 1 billion ({})");
/// The surface of a vent that leads outside.
const OPEN: &str = "OPEN";

/// Reads the text of an `.smv` file.
pub fn read(text: &str) -> Result<Case> {
    let mut reader = Reader {
        lines: text.lines(),
        line: 0,
        case: Case::default(),
        counts: [0; 3],
        surfaces: Vec::new(),
        nodes: 0,
    };
    while let Some(line) = reader.lines.next() {
        reader.line += 1;
        if !line.starts_with(char::is_whitespace) {
            reader.entry(line)?;
        }
    }
    let mut case = reader.case;
    if case.meshes.is_empty() {
        return Err(Error::new(match text.contains("&MESH") {
            true => "this is FDS's input; give the .smv file that FDS writes when it has run",
            false => "it has no mesh, so it is not an .smv file of FDS",
        }));
    }
    if let Some(index) = (case.meshes.iter()).position(|mesh| mesh.nodes.iter().any(Vec::is_empty))
    {
        let cause = format!("mesh {} lacks its nodes: the file is cut short", index + 1);
        return Err(Error::new(cause));
    }
    for obstruction in case.meshes.iter_mut().flat_map(|it| &mut it.obstructions) {
        obstruction.changes.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
    Ok(case)
}

struct Reader<'a> {
    lines: Lines<'a>,
    /// The number of the last that was read.
    line: usize,
    case: Case,
    /// The cells of the last mesh along each axis.
    counts: [usize; 3],
    /// The names of the surfaces, which vents give by their index.
    surfaces: Vec<&'a str>,
    nodes: usize,
}

impl<'a> Reader<'a> {
    fn entry(&mut self, line: &'a str) -> Result {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match keyword {
            "FDSVERSION" => self.case.version = excerpt(self.next()?.trim()),
            "SURFACE" => {
                let name = self.next()?;
                self.surfaces.push(name.trim());
            }
            "GEOM" => self.case.has_geometry = true,
            "GRID" => self.grid()?,
            "TRNX" => self.axis(0)?,
            "TRNY" => self.axis(1)?,
            "TRNZ" => self.axis(2)?,
            "OBST" => self.obstructions()?,
            "VENT" => self.vents()?,
            "HIDE_OBST" | "SHOW_OBST" => self.change(rest, keyword == "SHOW_OBST")?,
            "SLCF" | "SLCC" => self.slice(rest, keyword == "SLCC")?,
            _ => {}
        }
        Ok(())
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Error {
        Error::at_line(self.line, cause)
    }

    fn next(&mut self) -> Result<&'a str> {
        let line = self.lines.next();
        let line = line.ok_or_else(|| self.fault("the file is cut short"))?;
        self.line += 1;
        Ok(line)
    }

    /// The first numbers of a text. Newer versions of FDS add more.
    fn numbers<T: FromStr + Copy + Default, const N: usize>(&self, text: &str) -> Result<[T; N]> {
        let (mut words, mut numbers) = (text.split_whitespace(), [T::default(); N]);
        for number in &mut numbers {
            let read = words.next().and_then(|word| word.parse().ok());
            *number = read.ok_or_else(|| {
                self.fault(format!(
                    "expected {N} numbers, not `{}`",
                    excerpt(text.trim())
                ))
            })?;
        }
        Ok(numbers)
    }

    fn next_numbers<T: FromStr + Copy + Default, const N: usize>(&mut self) -> Result<[T; N]> {
        let line = self.next()?;
        self.numbers(line)
    }

    fn skip(&mut self, lines: usize) -> Result {
        (0..lines).try_for_each(|_| self.next().map(drop))
    }

    /// The index of the mesh that is being described.
    fn present(&self) -> Result<usize> {
        let last = self.case.meshes.len().checked_sub(1);
        last.ok_or_else(|| self.fault("this comes before any GRID"))
    }

    fn numbered_mesh(&self, text: &str) -> Result<usize> {
        let [number]: [usize; 1] = self.numbers(text)?;
        let index = number.checked_sub(1);
        (index.filter(|&index| index < self.case.meshes.len()))
            .ok_or_else(|| self.fault(format!("there is no mesh {number}")))
    }

    fn block(&self, text: &str, mesh: usize) -> Result<Block> {
        let [i1, i2, j1, j2, k1, k2] = self.numbers(text)?;
        let block = [[i1, i2], [j1, j2], [k1, k2]];
        let nodes = &self.case.meshes[mesh].nodes;
        let fits = (0..3).all(|it| block[it][0] <= block[it][1] && block[it][1] < nodes[it].len());
        (fits.then_some(block))
            .ok_or_else(|| self.fault(format!("these indices are not in mesh {}", mesh + 1)))
    }

    fn grid(&mut self) -> Result {
        self.counts = self.next_numbers()?;
        if self.counts.contains(&0) {
            return Err(self.fault("a mesh has no cells"));
        }
        let nodes = (self.counts.iter()).fold(1, |all: usize, count| {
            all.saturating_mul(count.saturating_add(1))
        });
        self.nodes = self.nodes.saturating_add(nodes);
        NODES.check(self.nodes).map_err(|limit| self.fault(limit))?;
        self.case.meshes.push(Mesh::default());
        Ok(())
    }

    fn axis(&mut self, axis: usize) -> Result {
        let (mesh, [skipped]) = (self.present()?, self.next_numbers()?);
        self.skip(skipped)?;
        let mut nodes: Vec<f64> = Vec::new();
        for _ in 0..=self.counts[axis] {
            let [_, at]: [f64; 2] = self.next_numbers()?;
            if !(at.abs() < 1e9 && nodes.last().is_none_or(|&last| at > last)) {
                return Err(self.fault("the nodes of a mesh must rise"));
            }
            nodes.push(at);
        }
        self.case.meshes[mesh].nodes[axis] = nodes;
        Ok(())
    }

    fn obstructions(&mut self) -> Result {
        let (mesh, [count]) = (self.present()?, self.next_numbers()?);
        // The bounds are as the user gave them; the indices are what FDS made of them.
        self.skip(count)?;
        for _ in 0..count {
            let line = self.next()?;
            let (block, changes) = (self.block(line, mesh)?, Vec::new());
            (self.case.meshes[mesh].obstructions).push(Obstruction { block, changes });
        }
        Ok(())
    }

    fn vents(&mut self) -> Result {
        let (mesh, [count]) = (self.present()?, self.next_numbers::<usize, 1>()?);
        let mut are_open = Vec::new();
        for _ in 0..count {
            let surface = self.next()?.split_whitespace().nth(7);
            let surface = surface.and_then(|word| self.surfaces.get(word.parse::<usize>().ok()?));
            are_open.push(surface == Some(&OPEN));
        }
        for is_open in are_open {
            let line = self.next()?;
            if is_open {
                let block = self.block(line, mesh)?;
                self.case.meshes[mesh].open_vents.push(block);
            }
        }
        Ok(())
    }

    fn change(&mut self, rest: &str, appears: bool) -> Result {
        let mesh = self.numbered_mesh(rest)?;
        let [number, time]: [f64; 2] = self.next_numbers()?;
        let missing = self.fault(format!("mesh {} has no obstruction {number}", mesh + 1));
        let obstructions = &mut self.case.meshes[mesh].obstructions;
        let found = obstructions.get_mut((number as usize).wrapping_sub(1));
        found.ok_or(missing)?.changes.push((time, appears));
        Ok(())
    }

    fn slice(&mut self, rest: &str, is_cell_centred: bool) -> Result {
        let mesh = self.numbered_mesh(rest)?;
        // A name, which may hold any letters, comes before the indices.
        let (head, indices) = rest.rsplit_once('&').ok_or_else(|| {
            self.fault("the slice has no indices; results of FDS 6 or later are needed")
        })?;
        let block = self.block(indices, mesh)?;
        let [file, quantity, _, unit] = [self.next()?, self.next()?, self.next()?, self.next()?];
        let kind = head.split('%').next().and_then(|it| it.split('#').nth(1));
        if kind.is_none_or(|kind| kind.trim() == "STRUCTURED") {
            self.case.slices.push(Slice {
                mesh,
                is_cell_centred,
                block,
                file: file.trim().to_owned(),
                quantity: excerpt(quantity.trim()),
                unit: excerpt(unit.trim()),
            });
        }
        Ok(())
    }
}
