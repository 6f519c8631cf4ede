#[cfg(unix)]
mod against_bash;
#[cfg(unix)]
mod generated;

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
        assert_eq!(texts(Shell::Bash, line), printed.split_terminator('\0').collect::<Vec<_>>(), "{line}");
    }
}

#[test]
fn the_reader_says_what_it_cannot_read() {
    for (line, cause) in [
        ("kubectl get 'pod", "never closed"),
        ("kubectl get pod >", "missing"),
        (&"$(".repeat(1000), "nested too deeply"),
    ] {
        assert!(Shell::Bash.read(line).unwrap_err().message.contains(cause), "{line}");
    }
}

#[test]
fn variables_cannot_double_without_end() {
    let script = format!("A=aaaaaaaa\n{}echo $A", "A=$A$A\n".repeat(100));
    assert!(texts(Shell::Bash, &script)[1].len() < 100);
}
