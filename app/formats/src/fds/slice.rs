//! An `.sf` file: Fortran's records, each between two copies of its length.

use super::Slice;
use crate::{Error, Result};
use std::io::{Read, Seek, SeekFrom};

/// Three names of 30 bytes and six indices.
const HEADER: u64 = 146;
const INDICES_AT: usize = 3 * 38;
/// The record of a frame's time, and the length that starts that of its values.
const FRAME_HEAD: u64 = 16;

/// Where a slice's frames are in its file, so that they can be read as they are wanted.
pub struct Frames {
    /// Of one frame's values.
    bytes: u64,
    /// Rising seconds, each with the number of its frame in the file.
    frames: Vec<(f64, u64)>,
}

impl Slice {
    /// How many whole frames a file of this many bytes holds.
    pub fn frames_in(&self, bytes: u64) -> u64 {
        bytes.saturating_sub(HEADER) / frame_bytes(self.value_bytes())
    }

    fn value_bytes(&self) -> u64 {
        4 * self.counts().iter().product::<usize>() as u64
    }
}

fn frame_bytes(value_bytes: u64) -> u64 {
    FRAME_HEAD + value_bytes + 4
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    let (words, _) = bytes.as_chunks();
    words.iter().copied().map(u32::from_le_bytes)
}

impl Frames {
    /// Checks that the file is the one that `slice` describes and is whole, and reads its times.
    pub fn find(source: &mut (impl Read + Seek), slice: &Slice) -> Result<Self> {
        let length = source.seek(SeekFrom::End(0)).map_err(Error::new)?;
        if length < HEADER {
            return Err(Error::new("it is cut short within its header"));
        }
        let mut file = Self {
            bytes: slice.value_bytes(),
            frames: Vec::new(),
        };
        let header = &mut [0; HEADER as usize];
        read(source, 0, header)?;
        let indices = slice.block.as_flattened().iter().map(|&index| index as u32);
        if words(header).next() != Some(30) {
            return Err(Error::new("it is not a slice file of FDS"));
        } else if !words(&header[INDICES_AT + 4..]).take(6).eq(indices) {
            return Err(Error::new(
                "its extent is not what the .smv file says, so it is of another run",
            ));
        }
        // The header has room for only the start of a long name.
        let name = String::from_utf8_lossy(&header[4..34]);
        let name = name.trim_matches([' ', '\0']);
        if !slice.quantity.starts_with(name) {
            let cause = format!(
                "it holds {}, and the .smv file says {}",
                crate::text::excerpt(name),
                slice.quantity
            );
            return Err(Error::new(cause));
        }
        let count = slice.frames_in(length);
        if length != HEADER + count * frame_bytes(file.bytes) {
            let cause = format!("it is cut short in the middle of frame {}", count + 1);
            return Err(Error::new(cause));
        } else if count == 0 {
            return Err(Error::new("it is cut short: it has no frame"));
        }
        (0..count).try_for_each(|frame| file.read_time(source, frame))?;
        Ok(file)
    }

    fn read_time(&mut self, source: &mut (impl Read + Seek), frame: u64) -> Result {
        let (bytes, head) = (self.bytes, &mut [0; FRAME_HEAD as usize]);
        read(source, HEADER + frame * frame_bytes(bytes), head)?;
        let head = Vec::from_iter(words(head));
        let time = f64::from(f32::from_bits(head[1]));
        if [head[0], head[2], head[3]] != [4, 4, bytes as u32] || !time.is_finite() {
            return Err(Error::new(format!("frame {} is damaged", frame + 1)));
        }
        // A run that was restarted goes back to its last checkpoint, and writes on from there.
        while self.frames.pop_if(|last| last.0 >= time).is_some() {}
        self.frames.push((time, frame));
        Ok(())
    }

    /// The rising times of its frames, in seconds of FDS's clock. There is at least one.
    pub fn times(&self) -> Vec<f64> {
        self.frames.iter().map(|frame| frame.0).collect()
    }

    /// Fills `values` with those of a frame from one [place](Slice::place) on, each in the four
    /// bytes of a little-endian `f32`.
    pub fn read(
        &self,
        source: &mut (impl Read + Seek),
        frame: usize,
        first: usize,
        values: &mut [[u8; 4]],
    ) -> Result {
        let start = HEADER + self.frames[frame].1 * frame_bytes(self.bytes) + FRAME_HEAD;
        read(source, start + 4 * first as u64, values.as_flattened_mut())
    }
}

fn read(source: &mut (impl Read + Seek), at: u64, bytes: &mut [u8]) -> Result {
    source.seek(SeekFrom::Start(at)).map_err(Error::new)?;
    source.read_exact(bytes).map_err(Error::new)
}
