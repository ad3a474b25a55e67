use super::*;

/// Red hands in this zip, and Blue a plain source. It returns the class, and Red's complaints.
fn with_reds(zip: &[u8]) -> (Class, String) {
    let folder = class_of(&["Blue/2048.py"]);
    fs::write(folder.path().join("Red.zip"), zip).unwrap();
    let class = scan(folder.path(), &only_2048(), &Hints::default()).unwrap();
    assert_eq!((class.contestants[0].programs.len(), &*class.contestants[1].name), (1, "Red"));
    let red = &class.contestants[1];
    let unused = red.unused(red.submissions().map(|(_, program)| program));
    let complaints = unused.iter().map(|file| file.why.for_teacher.english() + "\n").collect();
    (class, complaints)
}

/// Overwrites the size that the list of entries gives for each.
fn claiming(size: u32, mut zip: Vec<u8>) -> Vec<u8> {
    for at in 0..zip.len() - 28 {
        if zip[at..].starts_with(b"PK\x01\x02") {
            zip[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
        }
    }
    zip
}

#[test]
fn zips_are_read_as_folders() {
    for (files, expected) in [
        (&["Red/work.zip/2048.py", "Blue.zip/a.py"][..], "Blue: a.py; Red: work.zip/2048.py"),
        (&["Red.py", "Blue.zip/a.py"], "Blue: a.py; Red: Red.py"),
        (&["Red.zip/main.py", "Red.zip/a/b.py="], "Red: main.py a/b.py"),
        (&["Red.zip/project/main.py"], "Red: project/main.py"),
        (&["2048 - Red.zip/a.py", "red_1_5_x.zip/b.py=", "Blue/a.py"], "may be one"),
        (&["2048 - Red.zip/a.py", "blue_1_5_x.zip/b.py"], "Red: 2048.zip/a.py; blue: x.zip/b.py"),
        (&["9A.zip/9A/Red/a.py", "9A.zip/9A/Blue.zip/b.zip/c.py"], "Blue: b.zip/c.py; Red: a.py"),
        (
            &["9A.zip/Red/a.py", "9A.zip/Blue/a.py", "Red/a.py", "Blue/a.py"],
            "Blue: a.py; Red: a.py",
        ),
        (&["Red/a.zip/a.py", "Red/a/a.py"], "Red: a/a.py"),
        (&["Red/a.zip/a.py", "Red/a/a.py=print(1)"], "several folders"),
    ] {
        let found = read(None, files);
        assert!(
            found == expected || !expected.contains(':') && found.contains(expected),
            "{found}"
        );
    }
}

#[test]
fn a_zipped_class_is_read_with_or_without_its_folder() {
    for files in
        [["Blue.py", "Red.py"], ["Blue/a.py", "Red/a.py"], ["2048 - Blue.py", "Red.zip/a.py"]]
    {
        for top in ["9A.zip", "9A.zip/9A"] {
            let folder = class_of(&files.map(|file| format!("{top}/{file}")));
            let class =
                scan(&folder.path().join("9A.zip"), &only_2048(), &Hints::default()).unwrap();
            assert_eq!(
                Vec::from_iter(class.contestants.iter().map(|one| &one.name)),
                ["Blue", "Red"]
            );
        }
    }
}

#[test]
fn the_results_may_go_beside_the_zips() {
    let folder = class_of(&["Red.zip/a.py", "Blue.zip/a.py"]);
    let hints = Hints { own_paths: &[folder.path()], ..Hints::default() };
    assert_eq!(scan(folder.path(), &only_2048(), &hints).unwrap().programs().count(), 2);
}

#[test]
fn no_entry_lands_outside_and_links_are_left_out() {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_symlink("link", "..", SimpleFileOptions::default()).unwrap();
    for name in
        ["../x.py", "a/../../y.py", r"..\z.py", "/src/2048.py", r"lib\tiles.py", "link/w.txt"]
    {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(b"print(0)").unwrap();
    }
    let (class, complaints) = with_reds(&zip.finish().unwrap().into_inner());
    assert_eq!(complaints.matches("leads out of the zip").count(), 3, "{complaints}");
    assert!(complaints.contains("it is a link"));
    let on_disk =
        walkdir::WalkDir::new(class.unpacked().unwrap()).sort_by_file_name().into_iter().flatten();
    let files =
        on_disk.filter(|entry| !entry.file_type().is_dir() && entry.file_name() != "grader.lock");
    let places = Vec::from_iter(files.map(|entry| (entry.depth(), shown(entry.file_name()))));
    assert_eq!(places, ["tiles.py", "w.txt", "2048.py"].map(|name| (3, name.to_owned())));
}

#[test]
fn a_zip_past_a_limit_costs_only_its_owner() {
    let many =
        |count| zipped((0..count).map(|number| (format!("{number}.py"), b"print(0)".into())));
    let within = |zip: Vec<u8>| zipped([("inner.zip".into(), zip)]);
    let deep = zipped((0..60).map(|number| (format!("{number}/{}a.py", "a/".repeat(400)), vec![])));
    for (zip, expected) in [
        (deep, "too large"),
        (claiming(4 << 20, many(257)), "too large"),
        (within(claiming(4 << 20, many(257))), "too large"),
        (claiming(5 << 20, many(1)), "larger than 4 MiB"),
        (claiming(3, many(1)), "cannot be unpacked"),
        (within(within(within(many(1)))), "too deep"),
        (b"PK\x03\x04".into(), "cannot be unpacked"),
    ] {
        let (class, complaints) = with_reds(&zip);
        assert!(
            class.contestants[1].programs.is_empty() && complaints.contains(expected),
            "{complaints}"
        );
    }
    assert_eq!(with_reds(&within(within(many(1)))).0.contestants[1].programs.len(), 1);
}

#[test]
fn the_names_that_windows_writes_are_decoded() {
    let names = ["Иванов Пётр", "Сидорова Мария"];
    let placeholder = |index: usize| ["X", "Y"][index].repeat(names[index].chars().count());
    let mut zip =
        zipped([0, 1].map(|index| (format!("{}/2048.py", placeholder(index)), b"print(0)".into())));
    for (index, name) in names.iter().enumerate() {
        let bytes = encoding_rs::IBM866.encode(name).0;
        while let Some(at) =
            zip.windows(bytes.len()).position(|run| run == placeholder(index).as_bytes())
        {
            zip[at..][..bytes.len()].copy_from_slice(&bytes);
        }
    }
    let folder = class_of(&[""; 0]);
    fs::write(folder.path().join("9A.zip"), zip).unwrap();
    let class = scan(&folder.path().join("9A.zip"), &only_2048(), &Hints::default()).unwrap();
    assert_eq!(Vec::from_iter(class.contestants.iter().map(|one| &one.name)), names);
}
