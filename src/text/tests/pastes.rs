//! Notes, clean-up, causes of errors, and places.

use super::SAMPLES;
use crate::text::*;
use crate::value::Path;
use serde_json::json;

#[test]
fn harmless_input_gets_no_note() {
    let plain = [
        "a: true\nb: False\nc: 0\nd: -12\ne: 0.5\nf: ~\ng: 1.2.3\nh: 'no'\ni: http://a/b\n",
        "a: It’s done - wait for it...\nb: Pod {{ $labels.pod }} is down\n",
        "base: &base {a: 1}\nmine:\n  <<: *base\n  a: 2\n...\n",
        "readme: |\n  ```\n  $ kubectl get pods\n  ```\n",
        " {\"a\": 1.10}",
        "a: 注意：请勿修改，谢谢\nb: \"{{ $labels.pod }}\"",
    ];
    for text in SAMPLES.into_iter().chain(plain) {
        assert_eq!(read(text).unwrap().notes, [], "{text}");
    }
    assert_eq!(read_value("true").unwrap().notes, []);
}

#[test]
fn a_silent_change_gets_a_note_at_its_line() {
    for (rest, note) in [
        ("country: no", "`no` is read as the boolean false"),
        ("on: push", "`on` is read as the boolean true"),
        ("mode: 0644", "`0644` is read as octal, the number 420"),
        ("version: 1.10", "`1.10` is read as the number 1.1"),
        ("commit: 1234e56", "the number 1.234e+59"),
        ("id: 18446744073709551615", "rounded"),
        ("kind: Pod", "no `---`"),
        ("a: 2", "`a` is a duplicate key"),
        ("<<: {a: 2}", "`<<` overrides"),
        ("b: x\u{a0}", "no-break space"),
        ("b: “80”", "Curly quotes"),
        ("b: [–port]", "long dash"),
        ("b: 1 // one", "comment"),
        ("b: ...", "left-out lines"),
        ("b: x-{{ .Values.name }}", "Helm"),
        ("b: \"{{ .Values.tag }}\"", "Helm"),
        ("\u{3000}\u{3000}b: 1", "full-width space"),
        ("b: [c：1]", "full-width colon"),
        ("b: {c:1}", "space after the colon"),
        ("b: !important", "tag"),
        ("...\nb: 1", "`...` ends the document"),
    ] {
        let notes = read(&format!("kind: Widget\na: 1\n{rest}\n")).unwrap().notes;
        assert!(matches!(&*notes, [only] if only.line == Some(3) && only.message.contains(note)), "{rest}: {notes:?}");
    }
    assert!(read("{\"a\": 1,\n\"a\": 2}").unwrap().notes[0].line == Some(2));
    let lines_of_notes = |text| read(text).unwrap().notes.iter().map(|note| note.line.unwrap()).collect::<Vec<_>>();
    assert_eq!(lines_of_notes("args:\n- a\n  - b\n- c\n"), [3]);
    assert_eq!(lines_of_notes("apiVersion: v1\nkind: A\nb: 1\napiVersion: v1\nkind: B\nb: 2"), [4]);
    assert!(read("  a: 1\nb: 2").unwrap().notes[0].message.contains("ignores the rest"));
}

#[test]
fn a_lost_object_is_noted_however_many_notes_come_first() {
    let notes = read(&format!("kind: A\nflags: [{}]\nkind: B", "no,".repeat(1000))).unwrap().notes;
    assert!(notes.len() < 25 && notes.iter().any(|note| note.message.contains("no `---`")));
}

#[test]
fn clutter_is_removed_with_a_note() {
    for sample in SAMPLES {
        let clean = read(sample).unwrap().documents;
        for (paste, note) in [
            (format!("\u{feff}{sample}"), "BOM"),
            (sample.replace('\n', "\r\n"), "CRLF"),
            (sample.replace('\n', "\r"), "Carriage"),
            (sample.replace("kind", "\x1b[1;34mkind\x1b[0m"), "colour"),
            (format!("```yaml\n{sample}```\n"), "fence"),
            (format!("{sample}```"), "fence"),
            (format!("Here it is:\n\n~~~\n{sample}~~~\nWhy?"), "fence"),
            (format!("$ kubectl get all \\\n  -o yaml\n{sample}$ "), "prompt"),
            (format!("me@box:~/a b$ k get all -o yaml\n{sample}me@box:~/a b$"), "prompt"),
            (format!("[root@box ~]# cat a.yaml\n{sample}"), "prompt"),
            (format!("PS C:\\Users\\me> kubectl get all -o yaml\n{sample}"), "prompt"),
            (format!("➜  app git:(main) ✗ kubectl get all -o yaml\n{sample}"), "prompt"),
            (format!("cat <<'EOF' | kubectl apply -f -\n{sample}EOF\n"), "prompt"),
            (format!("\n  ```\n  {}```", sample.replace('\n', "\n  ")), "indentation"),
        ] {
            let reading = read(&paste).unwrap();
            assert!(reading.documents == clean && reading.notes[0].message.contains(note), "{note}");
        }
    }
}

#[test]
fn what_cannot_be_read_gets_its_place_and_cause() {
    for (text, line, column, cause) in [
        ("a:\n\tb: 1", 2, 1, "tab"),
        ("a: 1\nb: {{ .Values.b }}", 2, 4, "Helm"),
        ("a: 1\n{{- if .Values.b }}\nb: 1\n{{- end }}", 2, 1, "Helm"),
        ("{{/*\nWhy\n*/}}\na: 1", 1, 1, "Helm"),
        ("{{/* Why */}}\na: 1", 1, 1, "Helm"),
        ("a: 1\nb：2\nc: 3", 2, 2, "full-width colon"),
        ("{\"a\"：1}", 1, 5, "full-width colon"),
        ("{\"a\": \"b″}", 1, 9, "closing quote"),
        ("a: \"b″\nc: 1\nd: \"e\"", 1, 6, "closing quote"),
        ("\"{\"a\":1}\"", 1, 1, "shell's quotes"),
        ("Name:            fast\nIsDefaultClass:  No", 1, 1, "kubectl describe"),
        ("Hi team, it is broken.\nIt says: error", 1, 1, "plain text"),
        ("a: 1\n// why\nb: 1", 2, 1, "comments"),
        ("{\n  \"a\": 1, // why\n  \"b\": 1\n}", 2, 11, "comments"),
        ("// Saved on Monday\n{\n  \"a\": 1\n}", 1, 1, "comments"),
        ("a: Pod {{ $labels.pod }} is down\n  b: 2", 2, 3, "continues the value"),
        ("a:\n  b: 1\n  ...\n  c: 1", 3, 3, "left out"),
        ("a:\n  ...\n  c: 1", 2, 3, "left out"),
        ("a: 1\nb:\u{a0}2\nc: 3", 2, 3, "no-break space"),
        ("Name:         web\nNamespace:    shop\nLabels:       app=web", 1, 1, "kubectl describe"),
        ("$ kubectl get pods\nNAME   READY   AGE\nweb    1/1     2d", 2, 1, "table"),
        ("```\n    a: b: c\n```", 2, 9, "in quotes"),
        ("a: 1\n  b: 2", 2, 3, "continues the value"),
        ("a:\n    b: 1\n  c: 2", 3, 3, "indentation"),
        ("a: 1\nb:2\nc: 3", 2, 1, "space after"),
        ("é: \"one\nb: 2", 1, 4, "no closing"),
        ("a: [1, 2\nb: 2", 1, 4, "no closing"),
        ("hosts:\n- *.example.com", 2, 3, "in quotes"),
        ("{\"a\": 1 \"b\": 2}", 1, 9, "comma"),
        ("{\"a\": [1,\n", 1, 10, "cut off"),
        ("a: 1\n---\n- b", 3, 1, "This is a list"),
    ] {
        let problem = read(text).unwrap_err();
        assert!(problem.message.contains(cause), "{text}\n{problem}");
        assert_eq!((problem.line, problem.column), (Some(line), Some(column)), "{text}\n{problem}");
    }
}

#[test]
fn a_patch_is_stricter_than_a_manifest_and_says_so() {
    for text in ["{\"a\": 1,}", "{a: 1}", "{'a': 1}", "{\"a\": 0644}", "{\"a\": 1} # why"] {
        assert!(read(text).is_ok() && read_patch(text).unwrap_err().message.contains("must be strict JSON"), "{text}");
    }
    assert!(!read_patch("{\"a\": 1").unwrap_err().message.contains("manifest"));
    assert!(read_patch("{“a”: 1}").unwrap_err().message.contains("curly"));
    assert_eq!(read_patch("[{op: remove, path: /a},]").unwrap().documents, [json!([{"op": "remove", "path": "/a"}])]);
    assert!(read_patch("a: 1\n---\nb: 1").unwrap().notes[0].message.contains("one document"));
    assert!(read_patch("kubectl patch cm a -p '\ndata: x'").unwrap_err().message.contains("whole `kubectl patch`"));
    assert!(read_patch("# nothing").unwrap_err().message.contains("empty"));
}

#[test]
fn any_value_can_be_a_document() {
    for value in [json!(null), json!("a/b"), json!([1]), json!(u64::MAX)] {
        assert_eq!(read_value(&value.to_string().replace('/', "\\/")).unwrap().documents, [value]);
    }
    assert_eq!(read_value("---\n# none\n---\n- a\n---\n").unwrap().documents, [json!(["a"])]);
}

#[test]
fn outputs_in_a_row_stay_apart() {
    let [yaml, json, list] = SAMPLES;
    let count = |text: &str| objects(read(text).unwrap().documents).len();
    for between in [
        "",
        "\n",
        "Warning: v1 Endpoints is deprecated\n",
        "$ kubectl get all -o yaml\n",
        "$ kubectl get cm\nNo resources found in shop namespace.\n",
    ] {
        for parts in [[yaml, list, yaml], [json, json, json], [json, json, yaml], [list, json, yaml]] {
            let reading = read_outputs(&parts.join(between)).unwrap();
            assert_eq!(objects(reading.documents).len(), parts.map(count).iter().sum::<usize>());
        }
    }
    assert_eq!(read(&yaml.repeat(2)).unwrap().documents.len(), 1);
}

#[test]
fn lists_are_flattened_and_their_items_found_in_the_text() {
    let text = "```\nkind: A\n---\napiVersion: v1\nkind: PodList\nitems:\n- spec: {}\n- spec:\n    a: 1\n```";
    let found = objects(read(text).unwrap().documents);
    assert_eq!(found[2].value, json!({"apiVersion": "v1", "kind": "Pod", "spec": {"a": 1}}));
    let line = |path: Path| line_of(text, found[2].document, &path);
    assert_eq!(line(found[2].path.key("spec").key("a")), Some(9));
    assert_eq!(line(found[2].path.key("absent").key("a")), Some(8));
    assert_eq!(line_of("{\"a\": [1,\n2]}", 0, &Path::of(&["a"]).index(1)), Some(2));
    assert_eq!(line_of(text, 2, &Path::root()), None);
}

#[test]
fn bytes_that_were_not_utf8_are_named_with_their_line() {
    let utf16: Vec<_> = "\u{feff}a: 1\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(read(&String::from_utf8_lossy(&utf16)).unwrap_err().message.contains("UTF-16"));
    assert_eq!(read("{\n\"a\": \"\0\"}").unwrap_err().line, Some(2));
    let notes = read(&String::from_utf8_lossy(b"a: 1\nb: caf\xe9")).unwrap().notes;
    assert_eq!((notes[0].rule.as_str(), notes[0].line), ("not-utf8", Some(2)));
}

#[test]
fn a_command_in_the_place_of_an_object_is_named() {
    assert!(read_value("kubectl get pod web -o yaml").unwrap_err().message.contains("This is a command"));
    let patch = "$ kubectl patch cm a -p '\ndata: x'";
    assert!(read_value(patch).unwrap_err().message.contains("place of the patch"));
    assert!(read_value("$ kubectl patch cm a -p '{}' -o yaml\nkind: ConfigMap").is_ok());
}

#[test]
fn a_rewritten_text_keeps_its_comments() {
    let text = "# why\nspec:\n  # how many\n  replica: 2 # for now\n  run: |\n    # text\n  tag: 'a #b'\n# end\n";
    let old = read(text).unwrap().documents.remove(0);
    let new = json!({"spec": {"replicas": 2, "run": "# text\n", "tag": "a #b"}});
    let rewritten = rewrite(text, &Places::of(text), (&old, &new), Format::Yaml);
    assert_eq!(rewritten, text.replace("replica", "replicas"));
}
