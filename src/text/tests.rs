use super::*;
use crate::value::equal;

const SAMPLES: [&str; 3] = [
    include_str!("../../tests/samples/web-deployment.yaml"),
    include_str!("../../tests/samples/web-deployment.json"),
    include_str!("../../tests/samples/shop-list.yaml"),
];

#[test]
fn reads_as_kubectl_did() {
    for line in include_str!("../../tests/recordings/reading.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        match read(case["text"].as_str().unwrap()) {
            Ok(reading) => assert!(equal(&reading.documents.into(), &case["expect"]["documents"]), "{}", case["name"]),
            Err(problem) => assert!(case["expect"]["error"].is_string(), "{}: {problem}", case["name"]),
        }
    }
}

#[test]
fn samples_need_no_notes_and_survive_both_writers() {
    for sample in SAMPLES {
        let reading = read(sample).unwrap();
        assert_eq!(reading.notes, []);
        for format in [Format::Yaml, Format::Json] {
            assert_eq!(read(&write(&reading.documents[0], format)).unwrap().documents, reading.documents);
        }
    }
    assert_eq!(write(&read(SAMPLES[0]).unwrap().documents[0], Format::Yaml), SAMPLES[0]);
}
