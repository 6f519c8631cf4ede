use super::SAMPLES;
use crate::text::*;
use crate::value::Path;
use serde_json::json;

fn awkward_text(random: &mut fastrand::Rng) -> String {
    const WORDS: &str = "a yes N null ~ 0644 1e3 0x1F 1_0 .5 .inf 1.10 2024-01-15 22:22 << = - ? : # , [ ] { } & * ! | > \
        ' \" % @ ` \\ --- ... ``` ~~~ $ kubectl EOF PS Name é 😀 “ ❯ // \0 \x1b[0m \x7f \u{85} \u{a0} \u{2028} \u{feff} \u{ffff}";
    let pieces: Vec<_> = WORDS.split(' ').chain([" "; 8]).chain(["\n"; 6]).chain(["\t", "\r"]).collect();
    let text: String = (0..random.usize(0..5)).map(|_| pieces[random.usize(..pieces.len())]).collect();
    text.repeat(if random.u8(..50) == 0 { 300 } else { 1 })
}

fn awkward_value(random: &mut fastrand::Rng, depth: usize) -> Value {
    match random.u8(..if depth == 0 { 6 } else { 10 }) {
        0 => json!([null, true, i64::MIN, i64::MAX, 0.1, -1.5e-7, 1e21, 1e20, 5e-324])[random.usize(..9)].clone(),
        1..6 => awkward_text(random).into(),
        6 | 7 => (0..random.usize(..4)).map(|_| awkward_value(random, depth - 1)).collect(),
        _ => (0..random.usize(..4)).map(|_| (awkward_text(random), awkward_value(random, depth - 1))).collect(),
    }
}

#[test]
fn whatever_is_written_reads_back_unchanged() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..4000 {
        let value = awkward_value(&mut random, 3);
        for format in [Format::Yaml, Format::Json] {
            let text = write(&value, format);
            let read = if value.is_object() { read_patch } else { read_value };
            assert_eq!(read(&text).map(|reading| reading.documents), Ok(vec![value.clone()]), "{text}");
        }
    }
}

#[test]
#[ignore = "needs kubectl on PATH"]
fn real_kubectl_reads_back_whatever_is_written() {
    let mut random = fastrand::Rng::with_seed(4);
    let values: Value = (0..20_000).map(|_| awkward_value(&mut random, 3)).collect();
    let widget = json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "a"}, "spec": values});
    for format in [Format::Yaml, Format::Json] {
        let file = std::env::temp_dir().join(format!("kubedry-written-{}", std::process::id()));
        std::fs::write(&file, write(&widget, format)).unwrap();
        let mut kubectl = std::process::Command::new("kubectl");
        let output = kubectl.args("patch --local --type=json -p [] -o json -f".split(' ')).arg(&file).output().unwrap();
        std::fs::remove_file(file).unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        assert!(serde_json::from_slice::<Value>(&output.stdout).unwrap() == widget);
    }
}

#[test]
fn kubectls_own_yaml_is_written_back_byte_for_byte() {
    assert_eq!(write(&read(SAMPLES[0]).unwrap().documents[0], Format::Yaml), SAMPLES[0]);
}

#[test]
fn printing_knows_each_values_lines() {
    let value = json!({"a": [{"b": "x\ny\n", "c": 1}, 2], "d": {}});
    let (first, absent) = (Path::of(&["a"]).index(0), Path::of(&["d", "e"]));
    let paths = [Path::root(), Path::of(&["a"]), first.key("b"), first, Path::of(&["d"])];
    for (format, lines) in
        [(Format::Yaml, [0..7, 0..6, 1..4, 1..5, 6..7]), (Format::Json, [0..10, 1..8, 3..4, 2..6, 8..9])]
    {
        let printed = print(&value, format);
        assert_eq!(printed.text, write(&value, format));
        assert_eq!(paths.clone().map(|path| printed.lines_of(&path).unwrap()), lines);
        assert_eq!(printed.lines_of(&absent), None);
    }
}
