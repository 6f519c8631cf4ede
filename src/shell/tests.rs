use super::*;

pub fn awkward(random: &mut fastrand::Rng) -> String {
    const PIECES: [&str; 40] = [
        "'", "\"", "\\", "$", "`", "\n", " ", "\t", "!", "#", "&", "|", ";", "<", ">", "(", ")", "*", "?", "~",
        "{a,b}", "$HOME", "$(id)", "%PATH%", "^", "=", "-", "a", "0", "é", "😀", "’", "“", "\\\"", "\\n", "@", "EOF",
        "\u{85}", "\u{2028}", "\u{7f}",
    ];
    (0..random.usize(0..8)).map(|_| PIECES[random.usize(..PIECES.len())]).collect()
}

fn texts(shell: Shell, line: &str) -> Vec<String> {
    shell.read(line).unwrap().commands.last().unwrap().texts()
}

#[test]
fn each_shell_reads_back_what_is_quoted_for_it() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let word = awkward(&mut random);
        let forms = [
            (Shell::Bash, Some(quote(&word))),
            (Shell::PowerShell, Some(powershell_quote(&word))),
            (Shell::Cmd, cmd_quote(&word)),
        ];
        for (shell, quoted) in forms {
            let Some(quoted) = quoted else { continue };
            assert_eq!(texts(shell, &format!("kubectl {quoted}")), ["kubectl", &word], "{shell:?} {quoted}");
        }
    }
}

#[cfg(unix)]
#[test]
fn splits_words_as_a_real_bash_does() {
    for line in [
        r#"a 'b c' "d \" \$ \\ \n" e\ f '' x"y"'z'"#,
        r#"$'a\n\t\'\x41\101\q\xc3\xa9' "$" a$ a#b #c"#,
        "a \\\n  b\\\nc \"d\\\ne\"",
        r#"'{"a":"it'\''s"}' '{"a":"it'"'"'s"}' "{"a":1}""#,
        "\"$(cat <<'EOF'\na: \"$b\"\nEOF\n)\" \"$(echo 'x y')\"",
        "\"$(cat <<-END\n\ta: \\$b \\\"\n\tEND\n)\"",
    ] {
        let printed = std::process::Command::new("bash").args(["-c", &format!("printf '%s\\0' {line}")]).output();
        let printed = String::from_utf8(printed.unwrap().stdout).unwrap();
        assert_eq!(words(line).unwrap(), printed.split_terminator('\0').collect::<Vec<_>>(), "{line}");
    }
}

#[test]
fn a_pipeline_keeps_each_stages_input() {
    let read = pipeline("$ cat <<EOF |\na: 1\nEOF\n kubectl create -f - <<< 'b' 2>&1 1>/dev/null\n").unwrap();
    let stage = |line: &str, stdin: &str| Stage { words: words(line).unwrap(), stdin: Some(stdin.into()), input: None };
    assert_eq!(read.stages, [stage("cat", "a: 1\n"), stage("kubectl create -f -", "b")]);
}

#[test]
fn refuses_what_it_cannot_know() {
    for (line, cause) in [
        ("kubectl get pod $POD", "`$POD`"),
        ("kubectl get pod `hostname`", "hostname"),
        ("kubectl get pod; kubectl get ns", "more than one command"),
        ("kubectl get pod | wc", "pipeline"),
        ("kubectl get 'pod", "never closed"),
        ("kubectl get pod >", "missing"),
        (r#"kubectl patch pod a -p {"a":1,"b":2}"#, "braces"),
        (&"$(".repeat(1000), "nested too deeply"),
    ] {
        assert!(words(line).unwrap_err().message.contains(cause), "{line}");
    }
}

#[test]
fn variables_cannot_double_without_end() {
    let script = format!("A=aaaaaaaa\n{}echo $A", "A=$A$A\n".repeat(100));
    assert!(texts(Shell::Bash, &script)[1].len() < 100);
}

fn actions(text: &str) -> Vec<(usize, Action)> {
    runbook(text).unwrap().into_iter().map(|statement| (statement.line, statement.action)).collect()
}

fn run(line: usize, command: &str) -> (usize, Action) {
    (line, Action::Run(command.into()))
}

#[test]
fn a_runbook_gives_each_command_with_its_variables_filled_in() {
    let text = "#!/bin/bash\r\nset -euo pipefail\r\nNS=${NS:-shop}\r\nFLAGS=\"-n $NS\"\r\n# kubectl delete ns shop\r\n\
                echo start\r\nkubectl scale deploy web \\\r\n  --replicas=2 $FLAGS # more\r\nsleep 5\r\n\
                kubectl get 'pods'; kubectl get ns\r\n";
    let wanted = [
        run(7, "kubectl scale deploy web --replicas=2 -n shop"),
        run(10, "kubectl get 'pods'"),
        run(10, "kubectl get ns"),
    ];
    assert_eq!(actions(text), wanted);
}

#[test]
fn a_runbooks_command_carries_its_here_document_and_the_files_that_it_names() {
    let text = "N=a\ncat > x.yaml <<EOF\nname: $N\nEOF\nkubectl apply -f ./x.yaml\nN=b\n\
                cat <<END | kubectl apply -f -\nEOF\nname: $N\nEND\n";
    let [(5, Action::Run(first)), (7, Action::Run(second))] = &actions(text)[..] else { panic!("{:?}", actions(text)) };
    assert_eq!(pipeline(first).unwrap().files, [("x.yaml".to_string(), "name: a\n".to_string())]);
    assert_eq!(pipeline(second).unwrap().stages[0].stdin.as_deref(), Some("EOF\nname: b\n"));
}

#[test]
fn a_runbook_stops_only_where_bash_would() {
    let text = "a\nset -e\nb\nc || true\nd && e\nset +e\nf\ng || exit 1\n";
    let stopping = runbook(text).unwrap().into_iter().filter(|statement| statement.stops_on_error);
    assert_eq!(stopping.map(|statement| &text[statement.span]).collect::<Vec<_>>(), ["b", "e", "g"]);
}

#[test]
fn a_runbook_marks_what_only_a_shell_can_do() {
    let text = "for p in a b; do\n  if true; then kubectl delete pod $p; fi\ndone\nkubectl get pod $POD\n\
                f() {\n  kubectl delete ns a\n}\nkubectl get cm a -o yaml > a.yaml\nkubectl apply -f a.yaml\n\
                X=$(kubectl delete ns a)\nexit\nkubectl delete ns b";
    let marked: Vec<_> =
        actions(text).into_iter().map(|(line, action)| (line, matches!(action, Action::NotModelled { .. }))).collect();
    assert_eq!(marked, [(1, true), (4, true), (5, true), (8, false), (9, true), (10, true)]);
}

#[test]
fn a_script_as_windows_saves_it_reads_like_the_plain_one() {
    let text = "\u{feff}```bash\r\nkubectl apply \\\r\n  -f - <<EOF\r\na: 1\r\nEOF\r\nkubectl get pods\r\n```\r\n";
    let [(2, Action::Run(first)), second] = &actions(text)[..] else { panic!("{:?}", actions(text)) };
    let stage = &pipeline(first).unwrap().stages[0];
    assert_eq!((stage.words.join(" ").as_str(), stage.stdin.as_deref()), ("kubectl apply -f -", Some("a: 1\r\n")));
    assert_eq!(*second, run(6, "kubectl get pods"));
}
