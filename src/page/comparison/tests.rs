use super::*;
use crate::report::Format;
use serde_json::json;

fn changed_lines<'a>(rows: &[Row<'a>]) -> Vec<&'a str> {
    let added =
        |row: &Row<'a>| if let Row::Changed { right, .. } = row { right.map(|it| it.text.trim()) } else { None };
    rows.iter().filter_map(added).collect()
}

#[test]
fn opened_folds_give_back_both_documents() {
    let mut rng = fastrand::Rng::with_seed(3);
    let every_fold: Vec<_> = (0..2000).collect();
    for _ in 0..300 {
        let before = crate::patch::tests::any_map(&mut rng, 5);
        let comparison = Comparison::of(&before, &crate::patch::tests::edited(&mut rng, &before), Format::Json, &[]);
        let (mut left, mut right) = (String::new(), String::new());
        for row in comparison.rows(&every_fold, usize::MAX - 1).0 {
            let sides = match row {
                Row::Same { left, right } => [Some(left), Some(right)],
                Row::Changed { left, right, .. } => [left, right],
                other => panic!("{other:?}"),
            };
            for (text, line) in [&mut left, &mut right].into_iter().zip(sides) {
                text.extend(line.map(|line| format!("{}\n", line.text)));
            }
        }
        assert_eq!((left, right), (comparison.left, comparison.right));
    }
}

#[test]
fn the_servers_bookkeeping_is_set_apart() {
    let before = json!({"metadata": {"resourceVersion": "1", "name": "a"}, "size": 1});
    let metadata = json!({"resourceVersion": "2", "name": "a", "managedFields": [{"manager": "m"}]});
    let comparison = Comparison::of(&before, &json!({"metadata": metadata, "size": 2}), Format::Json, &[]);
    assert_eq!(changed_lines(&comparison.rows(&[], 100).0), [r#""size": 2"#]);
    let (rows, _) = comparison.bookkeeping_rows(&[], 100);
    assert_eq!(changed_lines(&rows), [r#""resourceVersion": "2","#]);
    let Some(Row::Fold { id, label }) = rows.last() else { panic!("{rows:?}") };
    assert_eq!(label, "5 lines of managedFields, changed");
    assert!(changed_lines(&comparison.bookkeeping_rows(&[*id], 100).0).contains(&r#""manager": "m""#));
}

#[test]
fn the_changed_part_of_a_line_is_whole_words() {
    assert_eq!(changed_part("image: nginx:1.27 é", "image: nginx:1.28 é"), ["image: nginx:1.", "27", " é"]);
    assert_eq!(changed_part("name: a", "port: 1"), ["name: a", "", ""]);
}

#[test]
fn a_change_far_into_a_line_stays_in_view() {
    let line = |middle: &str| format!("key: {}{middle}{}", "é".repeat(900), "x".repeat(900));
    let (new, old) = (line("NEW"), line("old"));
    let [before, changed, after] = changed_part(&new, &old);
    assert_eq!((changed, cut_around_change(changed)), ("NEW", None));
    assert!(cut_around_change(before).unwrap().0.starts_with("key: ") && cut_around_change(after).is_some());
}
