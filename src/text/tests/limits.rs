use crate::text::*;
use crate::value::{MAX_DEPTH, MAX_TEXT_BYTES, depth};

fn refusal(text: &str) -> String {
    read_value(text).unwrap_err().message
}

#[test]
fn nesting_is_taken_up_to_the_limit_and_no_further() {
    let styles: [fn(usize) -> String; 5] = [
        |levels| "[".repeat(levels) + &"]".repeat(levels),
        |levels| "{\"a\":".repeat(levels) + "1" + &"}".repeat(levels),
        |levels| "{a: ".repeat(levels) + &"}".repeat(levels),
        |levels| "- ".repeat(levels),
        |levels| (0..levels).map(|level| format!("{}a:\n", " ".repeat(level))).collect(),
    ];
    for nested in styles {
        assert_eq!(depth(&read_value(&nested(MAX_DEPTH)).unwrap().documents[0]), MAX_DEPTH);
        assert!(refusal(&nested(MAX_DEPTH + 1)).contains("256 levels"));
        assert!(refusal(&nested(2000)).contains("256 levels"));
    }
}

#[test]
fn an_alias_cannot_deepen_a_document_past_the_limit() {
    let (open, close) = ("[".repeat(200), "]".repeat(200));
    assert!(refusal(&format!("a: &a {open}{close}\nb: {open}*a{close}")).contains("256 levels"));
}

#[test]
fn aliases_cannot_expand_without_end() {
    let level = |n: usize| format!("a{0}: &a{0} [{1}]\n", n + 1, format!("*a{n},").repeat(9));
    assert!(refusal(&format!("a0: &a0 x\n{}", (0..30).map(level).collect::<String>())).contains("limit"));
    assert!(refusal(&format!("a: &a {}\nb: [{}]", "x".repeat(1 << 20), "*a,".repeat(40))).contains("32 MB"));
}

#[test]
fn nested_merges_count_as_expansion() {
    let keys: String = (0..5000).map(|key| format!("k{key}: 1,")).collect();
    assert!(refusal(&format!("a: {}{{{keys}}}{}", "{<<: ".repeat(250), "}".repeat(250))).contains("a million values"));
}

#[test]
fn texts_and_results_are_held_to_the_size_limit() {
    let long = "x".repeat(MAX_TEXT_BYTES + 1);
    assert!(refusal(&long).contains("32 MB"));
    let wide = format!("{}{}1{}", "[".repeat(250), "1,".repeat(70_000), "]".repeat(250));
    let value = read_value(&wide).unwrap().documents.remove(0);
    for format in [Format::Yaml, Format::Json] {
        assert!(write_within_limit(&value, format).unwrap_err().message.contains("32 MB"));
    }
    let too_deep = (0..=MAX_DEPTH).fold(Value::Null, |inner, _| Value::Array(vec![inner]));
    assert!(write_within_limit(&too_deep, Format::Json).unwrap_err().message.contains("256 levels"));
}
