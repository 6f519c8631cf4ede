//! Seeded scripts that mix what the interpreter models.

use fastrand::Rng;

const WORDS: &[&str] = &[
    "web",
    "'a b'",
    "$a",
    "\"$a\"",
    "$b",
    "\"$b-$n\"",
    "${a:-none}",
    "${b%%-*}",
    "${#a}",
    "$((n + 1))",
    "$?",
    "{x,y}-1",
    "*.txt",
    "''",
    "\"$(kubectl label $a)\"",
    "$(echo p q)",
    "\"${b/w/W}\"",
    "$(cat one.txt)",
    "`echo $n`",
];

const FILTERS: &[&str] = &[
    "grep -c web",
    "grep -v Running",
    "grep -E 'db|-a'",
    "awk '{print $1}'",
    "awk 'NR>1 {print $3, $NF}'",
    "sort",
    "sort -r",
    "uniq -c",
    "tail -n 2",
    "tail -n +2",
    "sed -n 1p",
    "sed 's/web/api/g'",
    "sed 1d",
    "cut -c1-3",
    "tr a-z A-Z",
    "wc -l",
    "tee two.txt",
    "base64",
    "cat",
];

const TESTS: &[&str] = &[
    "[ -n \"$a\" ]",
    "[ \"$a\" = web ]",
    "[ \"$n\" -lt 2 ]",
    "[[ $b == w* ]]",
    "[ -f two.txt ]",
    "(( n % 2 ))",
    "true",
    "false",
    "kubectl fail",
    "kubectl fail 2>/dev/null",
    "! kubectl fail",
];

pub fn script(seed: u64) -> String {
    let mut writer = Writer { random: Rng::with_seed(seed), functions: 0 };
    let options = writer.pick(&["", "", "set -e", "set -eo pipefail", "set -o pipefail"]);
    let lines: Vec<String> = (0..5).map(|_| writer.list(2)).collect();
    format!("a=web b='web-1 db' n=0\necho first > one.txt\nalias k=kubectl\n{options}\n{}\n", lines.join("\n"))
}

struct Writer {
    random: Rng,
    functions: usize,
}

impl Writer {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.random.usize(..choices.len())]
    }

    fn words(&mut self) -> String {
        Vec::from_iter((0..self.random.usize(1..4)).map(|_| self.pick(WORDS))).join(" ")
    }

    fn list(&mut self, depth: usize) -> String {
        let mut list = self.command(depth);
        for _ in 0..self.random.usize(0..3) {
            list += self.pick(&["; ", " && ", " || "]);
            list += &self.command(depth);
        }
        list
    }

    fn command(&mut self, depth: usize) -> String {
        if depth > 0 && self.random.usize(..3) == 0 {
            return self.compound(depth - 1);
        }
        match self.random.usize(..13) {
            0 | 1 => format!("{} delete {}", self.pick(&["kubectl", "k"]), self.words()),
            2 => format!("echo {}", self.words()),
            3 => format!("{}={}", self.pick(&["a", "b"]), self.pick(WORDS)),
            4 => "n=$((n + 1))".into(),
            5 | 6 => self.pick(TESTS).into(),
            7 => format!("kubectl get | {} | {}", self.pick(FILTERS), self.pick(FILTERS)),
            8 => format!("echo {} {} one.txt", self.pick(&["$a", "\"$b\"", "$n"]), self.pick(&[">", ">>"])),
            9 => format!("kubectl apply <<< \"$a {}\"", self.pick(&["$b", "$n", "\\$b"])),
            10 => {
                format!("kubectl get | {} | xargs {} kubectl delete", self.pick(FILTERS), self.pick(&["", "-n4", "-r"]))
            }
            11 => format!("kubectl fail 2>&1 | {}", self.pick(FILTERS)),
            _ => self.pick(&["b=$(kubectl fail)", "printf '%s,' $b", "printf '%s,' $b", "[ $n = 1 ] && exit 3"]).into(),
        }
    }

    fn compound(&mut self, depth: usize) -> String {
        let body = self.list(depth);
        match self.random.usize(..8) {
            0 => format!("if {}; then {body}; else {}; fi", self.pick(TESTS), self.list(depth)),
            1 => format!(
                "for a in {}; do {body}; {}; done",
                self.words(),
                self.pick(&[":", "break", "false || continue"])
            ),
            2 => format!("case $b in web*) {body} ;; '' | db) echo other ;; esac"),
            3 => format!("{{ {body}; }}"),
            4 => format!("( :; {body} )"),
            5 => format!("kubectl get | sort | while read a b; do {body}; done"),
            6 => format!("for ((i{depth} = 0; i{depth} < 2; i{depth}++)); do {body}; done"),
            _ => {
                self.functions += 1;
                let name = format!("f{}", self.functions);
                format!("{{ {name}() {{ local a=$1; {body}; }}; {name} {}; }}", self.words())
            }
        }
    }
}
