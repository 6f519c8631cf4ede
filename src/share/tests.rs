use super::*;
use crate::text;
use crate::value::{MAX_TEXT_BYTES, Value, items_of, text_of};

const WEB: &str = include_str!("../../tests/samples/web-deployment.yaml");

pub fn link(texts: &[(&str, &str)]) -> Params {
    Params(texts.iter().map(|(name, text)| (name.to_string(), text.to_string())).collect())
}

fn web_link() -> Params {
    link(&[("view", "patch"), ("type", "merge"), ("document", WEB), ("patch", "spec:\n  replicas: 5\n")])
}

fn refusal(fragment: &str) -> String {
    read(fragment).unwrap_err().message
}

#[test]
fn links_that_once_worked_still_open() {
    for line in [
        include_str!("../../tests/links/format-1.jsonl"),
        include_str!("../../tests/links/format-1-apply.jsonl"),
        include_str!("../../tests/links/format-1-variable.jsonl"),
    ]
    .concat()
    .lines()
    {
        let case: Value = serde_json::from_str(line).unwrap();
        let expected: Vec<_> =
            items_of(&case["params"]).iter().map(|pair| (text_of(&pair[0]), text_of(&pair[1]))).collect();
        assert_eq!(read(text_of(&case["fragment"])), Ok(link(&expected)), "{}", case["name"]);
    }
}

#[test]
fn both_forms_restore_any_text() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..300 {
        let mut text = || crate::shell::tests::awkward(&mut random) + "+%4";
        let params = Params(vec![("command".into(), text()), (text(), text()), ("command".into(), text())]);
        let compressed = write(&params);
        assert!(compressed.ends_with(char::is_alphanumeric));
        assert_eq!(read(&compressed).as_ref(), Ok(&params));
        assert_eq!(read(&write_plain(&params)), Ok(params));
    }
}

#[test]
fn a_real_deployment_fits_in_a_chat_message() {
    assert!(write(&web_link()).len() < 2900);
}

#[test]
fn a_link_cut_anywhere_says_so() {
    let fragment = write(&web_link());
    for length in "v=1".len()..fragment.len() - 1 {
        assert!(refusal(&fragment[..length]).contains("cut off"), "{length}");
    }
    assert!(refusal("view=patch&patch=a%3").contains("cut off"));
    assert!(refusal("view=patch&patch=%C3").contains("cut off"));
}

#[test]
fn a_changed_character_never_gives_other_content() {
    let (params, fragment) = (web_link(), write(&web_link()));
    for at in (0..fragment.len()).skip("v=1&z=".len()).step_by(7) {
        let mut changed = fragment.clone();
        changed.replace_range(at..=at, if &fragment[at..=at] == "B" { "C" } else { "B" });
        assert!(read(&changed).ok().is_none_or(|read| read == params));
    }
    for fragment in ["v=1&z=not*base64", "v=1&z=AAAAAAAA", "v=x&z=AAAA", "patch=%FF%FFa"] {
        assert!(refusal(fragment).contains("damaged"), "{fragment}");
    }
}

#[test]
fn escaping_by_mail_is_undone_where_there_is_no_doubt() {
    let simple = link(&[("type", "merge"), ("document", "a: 1"), ("patch", "b: 2")]);
    let awkward = link(&[("document", "a: x=1&y=2"), ("patch", "b: 100%")]);
    for (params, fragment) in
        [(&simple, write_plain(&simple)), (&awkward, write_plain(&awkward)), (&awkward, write(&awkward))]
    {
        let mailed = [
            fragment.replace('&', "&amp;"),
            fragment.replace('&', "&amp;amp;"),
            fragment.replace('=', "%3D"),
            text::percent_encoded(&fragment),
        ];
        for mailed in mailed {
            assert_eq!(read(&mailed).as_ref(), Ok(params), "{mailed}");
        }
    }
    assert_eq!(read(&write_plain(&simple).replace('=', "%3D").replace('&', "%26")), Ok(simple));
    assert!(refusal("document%3Da%3A%20x%3D1%26patch%3Db").contains("changed on its way"));
}

#[test]
fn a_parameter_that_will_be_ignored_is_named() {
    let said = |fragment| misread(&read(fragment).unwrap()).unwrap_or_default();
    assert!(said("type=stratgic&patch=a").contains("`type=stratgic`"));
    assert!(said("view=patch&docment=a").contains("meant `document`"));
    assert!(said("section-2").contains("no parameter"));
    assert_eq!(said("view=writers&type=update&a=x&b=y&lock=1&utm_source=mail"), "");
}

#[test]
fn no_link_is_made_that_would_not_open() {
    let mut random = fastrand::Rng::with_seed(4);
    let noise: String = (0..2_200_000).map(|_| random.alphanumeric()).collect();
    let refusal = |params: Params| write_checked(&params).unwrap_err().message;
    assert!(refusal(link(&[("document", &noise)])).contains("2 MB"));
    assert!(refusal(link(&[("command", "a")].repeat(10_001))).contains("10,000"));
    assert_eq!(write_checked(&web_link()), Ok(write(&web_link())));
}

#[test]
fn newer_and_oversized_links_are_refused() {
    assert!(refusal("v=2&q=anything").contains("newer version"));
    assert!(refusal(&write(&link(&[("document", &"a".repeat(MAX_TEXT_BYTES))]))).contains("32 MB"));
    assert!(refusal(&"a=b&".repeat(10_001)).contains("10,000"));
}

#[test]
fn dropping_managed_fields_changes_nothing_else() {
    let shorter = without_managed_fields(&web_link()).unwrap();
    let mut expected = text::read(WEB).unwrap().documents;
    expected[0]["metadata"].as_object_mut().unwrap().shift_remove("managedFields").unwrap();
    assert_eq!(text::read(shorter.get("document").unwrap()).unwrap().documents, expected);
    assert_eq!(without_managed_fields(&shorter), None);
    assert_eq!(without_managed_fields(&link(&[("document", WEB), ("patch", "metadata: {managedFields: []}")])), None);
}

#[test]
fn snippets_keep_the_users_text_as_text() {
    let params = link(&[("type", "merge"), ("document", WEB), ("patch", "a: |\n  ```\n\n  </pre><b>{{ x }}")]);
    let (page, fragment) = ("https://example.com/dry/index.html#old", write(&params));
    assert_eq!(
        markdown(page, &params, ""),
        format!(
            "Document:\n\n<details><summary>{} lines</summary>\n\n```yaml\n{WEB}```\n\n</details>\n\n\
             Patch (`--type=merge`):\n\n````yaml\na: |\n  ```\n\n  </pre><b>{{{{ x }}}}\n````\n\n\
             [Open in kubedry](https://example.com/dry/index.html#{fragment})\n",
            WEB.lines().count()
        )
    );
    let html = embed_code(page, &params);
    assert!(html.starts_with("<script src=\"https://example.com/dry/embed.js\""));
    assert!(html.contains(&format!("link=\"https://example.com/dry/index.html#{}\"", fragment.replace('&', "&amp;"))));
    assert!(html.contains("<pre>a: |\n  ```\n&#10;  &lt;/pre>&lt;b>{&#123; x }}</pre>"));
}

#[test]
fn markdown_has_the_edits_of_two_writers_and_how_they_are_sent() {
    let params = link(&[
        ("view", "writers"),
        ("title", "A *race*"),
        ("a", "x: 1"),
        ("b", "y: 2"),
        ("type", "json"),
        ("lock", "1"),
    ]);
    let expected = "**A \\*race\\***\n\nA's edit:\n\n```yaml\nx: 1\n```\n\nB's edit:\n\n```yaml\ny: 2\n```\n\n\
                    Both send a request of type json, with an optimistic lock.\n\n[Open";
    assert!(markdown("", &params, "").starts_with(expected));
}

#[test]
fn an_address_on_the_own_computer_is_told_from_a_site() {
    for page in ["http://127.0.0.1:8080/", "http://localhost/a/", "http://[::1]:3000/"] {
        assert!(is_local(page), "{page}");
    }
    assert!(!is_local("https://example.org/localhost/") && !is_local("https://127.example.org/"));
}
