use crate::text::*;
use crate::value::{MAX_DEPTH, MAX_OBJECTS};

const SHOP: &str = include_str!("../../../tests/samples/shop-list.yaml");
const PURPOSES: [Purpose; 4] = [Purpose::Manifests, Purpose::Outputs, Purpose::AnyValue, Purpose::Patch];

fn recorded() -> Vec<String> {
    let cases = include_str!("../../../tests/recordings/reading.jsonl").lines();
    cases.map(|line| serde_json::from_str::<Value>(line).unwrap()["text"].as_str().unwrap().to_owned()).collect()
}

fn read_whole(text: &str, purpose: Purpose) -> Result<Vec<Value>, place::Stop> {
    stream::documents(text, &mut Builder::new(purpose)).map(|(documents, _)| documents)
}

fn alias_bomb() -> String {
    let level = |n: usize| format!("a{0}: &a{0} [{1}]\n", n + 1, format!("*a{n},").repeat(9));
    format!("a0: &a0 x\n{}", (0..30).map(level).collect::<String>())
}

#[test]
fn a_survey_finds_too_deep_a_nesting_where_a_full_reading_does() {
    let (open, close) = ("[".repeat(200), "]".repeat(200));
    let faults = [
        format!("a: {}", "[".repeat(300)),
        format!("a:\n- b: 1\n  c: {}{}", "{k: ".repeat(254), "}".repeat(254)),
        format!("a:\n{}", "- ".repeat(MAX_DEPTH)),
        (0..129).map(|level| format!("{0}a:\n{0}- x\n{0}-\n", " ".repeat(level))).collect(),
        format!("a: &a\n  b: {open}{close}\nc: {open}*a{close}"),
        format!("---\n{{\"a\": \"]\\\"\", \"b\": {}", "{\"k\":".repeat(300)),
    ];
    for fault in faults {
        let text = format!("{SHOP}{fault}");
        let (quick, full) = (survey::run(&text, Purpose::Manifests), read_whole(&text, Purpose::Manifests));
        assert_eq!(quick.unwrap_err().problem(&text, 0), full.unwrap_err().problem(&text, 0));
    }
}

#[test]
fn a_survey_finds_aliases_that_multiply_and_lets_others_pass() {
    assert!(
        survey::run(&format!("{SHOP}{}", alias_bomb()), Purpose::Manifests).unwrap_err().message.contains("million")
    );
    // By themselves, these aliases would be too large a share of the document.
    let modest = format!("{}a: &a [{}]\nb: [{}]", "k: 1\n".repeat(500), "1,".repeat(200), "*a,".repeat(300));
    assert!(read_whole(&modest, Purpose::Manifests).is_ok() && survey::run(&modest, Purpose::Manifests).is_ok());
}

#[test]
fn a_survey_keeps_its_place_through_whatever_kubectl_reads() {
    for text in recorded().into_iter().filter(|text| text.is_ascii()) {
        let text = format!("{text}\n---\n{}", "[".repeat(300));
        if read_whole(&text, Purpose::Manifests).is_err_and(|stop| stop.is_limit) {
            assert!(survey::run(&text, Purpose::Manifests).is_err(), "{text}");
        }
    }
}

#[test]
fn a_survey_refuses_nothing_that_a_full_reading_takes() {
    let (texts, mut random) = (recorded(), fastrand::Rng::with_seed(7));
    let suspects = ["[".repeat(300), "- ".repeat(300)];
    let mut taken = 0;
    for _ in 0..6000 {
        let mut text = texts[random.usize(..texts.len())].clone();
        let lead = ["", " ", "\n", "\n ", "\n    ", "\nk: ", "\n  k: "][random.usize(..7)];
        let Some(at) = Some(random.usize(..=text.len())).filter(|at| text.is_char_boundary(*at)) else { continue };
        text.insert_str(at, &format!("{lead}{}", suspects[random.usize(..2)]));
        let purpose = PURPOSES[random.usize(..4)];
        if read_whole(&text, purpose).is_ok() {
            taken += 1;
            assert!(
                survey::run(&text, purpose).is_ok(),
                "{}",
                text.replace(&suspects[0], "[…").replace(&suspects[1], "- …")
            );
        }
    }
    assert!(taken > 600, "{taken}");
}

#[test]
fn a_survey_counts_objects() {
    let json = write(&read(SHOP).unwrap().documents[0], Format::Json);
    let pod = r#"{"kind":"Pod","spec":{"items":[{}]}}"#;
    for text in [SHOP, &json, &SHOP.repeat(2), &json.repeat(2), "kind: Pod\n---\nkind: List\nitems: []", &pod.repeat(3)]
    {
        let objects = objects(read_whole(text, Purpose::Outputs).unwrap());
        assert_eq!(survey::run(text, Purpose::Outputs).unwrap(), objects.len());
    }
}

#[test]
fn a_large_text_is_refused_for_one_object_too_many() {
    assert_eq!(read_outputs(&"kind: Secret\n".repeat(MAX_OBJECTS + 1)), Err(too_many_objects()));
}
