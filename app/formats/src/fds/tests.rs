use super::*;
use std::{fs, io::Cursor, path::Path};

const SMV: &str = "SURFACE\n INERT\nSURFACE\n OPEN\nGRID  one\n 2 1 1 0\nPDIM\n 0 3 0 1 0 1\n\
    TRNX\n 1\n 0 0 0\n 0 0.0\n 1 1.0\n 2 3.0\nTRNY\n 0\n 0 0\n 1 1\nTRNZ\n 0\n 0 0\n 1 1\n\
    OBST\n 1\n 0.9 1.1 0 1 0 1 1 ! door\n 1 1 0 1 0 1 -1 -1\n\
    VENT\n 1 0\n 3 3 0 1 0 1 1 1\n 2 2 0 1 0 1 -99 2\nHIDE_OBST 1\n 1 0.0\n\
    SLCC 1 # STRUCTURED %A & B & 0 2 0 1 1 1 ! 1 1\n a.sf\n TEMPERATURE\n temp\n C\n";

fn slice_file(times: &[f32]) -> Vec<u8> {
    let record = |bytes: &[u8]| {
        let length = (bytes.len() as u32).to_le_bytes();
        [&length, bytes, &length].concat()
    };
    let names = ["TEMPERATURE", "temp", "C"].map(|name| record(format!("{name:30}").as_bytes()));
    let mut file = names.concat();
    file.extend(record(
        [0_u32, 2, 0, 1, 1, 1].map(u32::to_le_bytes).as_flattened(),
    ));
    for (frame, time) in times.iter().enumerate() {
        file.extend(record(&time.to_le_bytes()));
        file.extend(record([(frame as f32).to_le_bytes(); 6].as_flattened()));
    }
    file
}

#[test]
fn a_case_has_its_nodes_obstructions_vents_and_slices() {
    let case = read(SMV).unwrap();
    let mesh = &case.meshes[0];
    assert_eq!(mesh.nodes[0], [0.0, 1.0, 3.0]);
    assert_eq!(mesh.extent(mesh.obstructions[0].block)[0], [1.0, 1.0]);
    assert!(!mesh.obstructions[0].is_ever_there(0.0));
    assert_eq!(mesh.open_vents, [[[2, 2], [0, 1], [0, 1]]]);
    assert_eq!(
        [0, 1, 2].map(|it| case.slices[0].indices(it)),
        [1..=2, 1..=1, 1..=1]
    );
}

#[test]
fn a_damaged_case_is_refused_with_its_line_and_never_panics() {
    let refusal = |from, to| read(&SMV.replace(from, to)).unwrap_err().message;
    assert!(refusal(" 2 3.0", " 2 0.5").starts_with("line 14: the nodes"));
    assert!(refusal("& 0 2", "& 0 3").contains("not in mesh 1"));
    assert!(refusal("SLCC 1", "SLCC 2").contains("no mesh 2"));
    for end in 0..SMV.len() {
        let cut = read(&SMV[..end]);
        assert!(
            cut.is_err() || end >= SMV.find("OBST").unwrap() - 1,
            "{end}"
        );
    }
}

#[test]
fn a_restarted_run_replaces_the_frames_that_it_repeats() {
    let slice = &read(SMV).unwrap().slices[0];
    let source = &mut Cursor::new(slice_file(&[0.0, 1.0, 2.0, 1.0, 3.0]));
    let file = Frames::find(source, slice).unwrap();
    assert_eq!(file.times(), [0.0, 1.0, 3.0]);
    let mut values = [[0; 4]; 2];
    file.read(source, 1, 4, &mut values).unwrap();
    assert_eq!(values.map(f32::from_le_bytes), [3.0, 3.0]);
}

#[test]
fn a_slice_that_is_cut_within_a_record_is_refused() {
    let (slice, whole) = (&read(SMV).unwrap().slices[0], slice_file(&[0.0, 1.0]));
    for end in (0..whole.len()).filter(|&end| end != slice_file(&[0.0]).len()) {
        let refusal = Frames::find(&mut Cursor::new(&whole[..end]), slice).err();
        assert!(refusal.unwrap().message.contains("cut short"), "{end}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_sample_of_the_shared_cases_is_read_exactly() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/fire");
    let Ok(folders) = fs::read_dir(root) else {
        return;
    };
    let mut samples = 0;
    for folder in folders
        .map(|it| it.unwrap().path())
        .filter(|it| it.is_dir())
    {
        let mut files = fs::read_dir(&folder).unwrap().map(|it| it.unwrap().path());
        let smv = files.find(|it| it.extension() == Some("smv".as_ref()));
        let case = read(&crate::text::read(&smv.unwrap()).unwrap()).unwrap();
        let table = fs::read_to_string(folder.join("samples.csv")).unwrap();
        for row in table.lines().skip(1) {
            let row = Vec::from_iter(row.split(','));
            let number = |column: usize| row[column].parse::<f64>().unwrap();
            let slice = case.slices.iter().find(|it| it.file == row[9]).unwrap();
            let indices = [0, 1, 2].map(|axis| {
                let nodes = &case.meshes[slice.mesh].nodes[axis];
                let at = |index: usize| match slice.is_cell_centred {
                    true => nodes[index - 1].midpoint(nodes[index]),
                    false => nodes[index],
                };
                let is_there = |&index: &usize| (at(index) - number(1 + axis)).abs() < 1e-4;
                slice.indices(axis).find(is_there).unwrap()
            });
            let source = &mut fs::File::open(folder.join(&slice.file)).unwrap();
            let (file, mut value) = (Frames::find(source, slice).unwrap(), [[0; 4]]);
            let (frame, place) = (number(10) as usize, slice.place(indices));
            file.read(source, frame, place, &mut value).unwrap();
            assert_eq!(slice.quantity, row[0]);
            assert_eq!(file.times()[frame] as f32, number(4) as f32, "{row:?}");
            assert_eq!(f32::from_le_bytes(value[0]), number(5) as f32, "{row:?}");
            samples += 1;
        }
    }
    assert_eq!(samples, 8 * 30);
}
