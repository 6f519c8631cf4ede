use crate::cli::{FolderEntry, Host, Outcome, Stream, run};
use std::cell::RefCell;
use std::io;
use std::path::Path;

const SETTINGS: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n";

/// Serves `page.md` from memory, and the project's files from the disk.
struct Machine<'a> {
    page: &'a str,
    printed: RefCell<String>,
}

impl Host for Machine<'_> {
    fn read(&self, path: Option<&str>, _: usize) -> io::Result<Vec<u8>> {
        match path.unwrap() {
            "page.md" => Ok(self.page.into()),
            path => std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)),
        }
    }

    fn is_folder(&self, _: &str) -> bool {
        false
    }

    fn walk(&self, _: &str, _: bool) -> io::Result<Vec<FolderEntry>> {
        Ok(Vec::new())
    }

    fn save(&self, _: &str, _: &str) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn write(&self, _: Stream, text: &str) -> io::Result<()> {
        self.printed.borrow_mut().push_str(text);
        Ok(())
    }

    fn is_terminal(&self, _: Stream) -> bool {
        false
    }

    fn variable(&self, _: &str) -> Option<String> {
        None
    }

    fn show_progress(&self, _: bool) {}
}

#[track_caller]
fn assert_run(arguments: &[&str], page: &str, status: u8, wanted: &str) {
    let machine = Machine { page, printed: RefCell::default() };
    let arguments: Vec<_> = ["check"].iter().chain(arguments).map(|word| word.to_string()).collect();
    let outcome = run(&arguments, &machine);
    let printed = machine.printed.take();
    assert!(outcome == Outcome::Exit(status) && printed.contains(wanted), "{outcome:?}\n{printed}\n{page}");
}

#[track_caller]
fn assert_check(page: &str, status: u8, wanted: &str) {
    assert_run(&["page.md"], page, status, wanted);
}

fn console(text: &str) -> String {
    format!("```console\n{text}\n```\n")
}

#[test]
fn the_manual_shows_what_its_commands_print() {
    let docs = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")).unwrap();
    let mut pages: Vec<_> = docs.map(|entry| format!("docs/{}", entry.unwrap().file_name().display())).collect();
    pages.retain(|name| name.ends_with(".md"));
    pages.push("README.md".into());
    assert_run(&pages.iter().map(String::as_str).collect::<Vec<_>>(), "", 0, "docs/applying.md: ok");
}

#[test]
fn stale_output_fails_at_its_line() {
    let page = console("$ kubectl create configmap a\nconfigmap/a created\n$ kubectl get cm a -o name\nconfigmap/b");
    assert_check(
        &page,
        1,
        "page.md:5: error: The output differs here. The command on line 4 prints:\n    configmap/a\n",
    );
    assert_check(&format!("\u{feff}{}", page.replace('\n', "\r\n")), 1, "page.md:5: ");
    assert_check(&page.replace("configmap/b", "configmap/a"), 0, "2 commands played: 0 wrong");
}

#[test]
fn a_refusal_must_be_shown() {
    let command = "$ kubectl get configmap a";
    for shown in ["", "\n…", "\nconfigmap/a"] {
        assert_check(&console(&format!("{command}{shown}")), 1, "page.md:2: error: This command is refused");
    }
    for shown in ["\nError from server (NotFound): configmaps \"a\" not found", "\nError … not found", " || true"] {
        assert_check(&console(&format!("{command}{shown}")), 0, "page.md: ok");
    }
}

#[test]
fn ages_ids_and_generated_names_may_differ() {
    let page = console(
        "$ kubectl create deployment web --image=nginx\n$ kubectl get pods\n\
         NAME READY STATUS RESTARTS AGE\nweb-75675f5897-7xk2p 1/1 Running 0 3m12s\n\
         $ kubectl get deployment web -o yaml\n...\n  creationTimestamp: \"2019-03-04T05:06:07Z\"\n…\n\
         resourceVersion: \"81726\"\n  uid: 0a1b2c3d-1111-2222-3333-444455556666\n…",
    );
    assert_check(&page, 0, "ok");
    for (right, wrong) in [("1/1", "0/1"), ("Running 0", "Running 1"), ("web-756", "api-756")] {
        assert_check(&page.replace(right, wrong), 1, "page.md:5: ");
    }
}

#[test]
fn a_quantity_is_no_age_and_missing_lines_count() {
    let create = "$ kubectl create configmap a --from-literal=cpu=100m\n";
    assert_check(&console(&format!("{create}$ kubectl get cm a -o jsonpath={{.data.cpu}}\n200m")), 1, "page.md:4: ");
    assert_check(&console(&format!("{create}$ kubectl get cm a\nNAME DATA AGE")), 1, "page.md:4: ");
}

#[test]
fn a_command_goes_on_over_lines() {
    let page = console(&format!(
        "$ kubectl apply -f - <<'EOF' # it's new\n{SETTINGS}EOF\nconfigmap/settings created\n\n# Now a patch.\n\
         $ kubectl patch cm settings \\\n> -p '{{\"data\":\n  {{\"a\": \"b\"}}}}' |\n  cat\nconfigmap/settings patched"
    ));
    assert_check(&page, 0, "2 commands played");
    let page = console("$ for name in a b; do\n  kubectl create cm $name\ndone\n…\nconfigmap/b created");
    assert_check(&page, 0, "2 commands played");
}

#[test]
fn the_block_below_is_the_output_of_one_without_prompts() {
    let page = "1. Run:\n\n   ```sh\n   kubectl create cm a\n   ```\n\n   It prints:\n\n   ```\n   configmap/b created\n   ```\n";
    assert_check(page, 1, "page.md:10: ");
    assert_check(&page.replace("It prints:", "# Another topic"), 0, "ok");
    assert_check("!!! note\n\n    ```sh\n    true\n    kubectl get cm a\n    ```\n", 1, "page.md:5: ");
}

#[test]
fn blocks_are_files_and_serve_urls() {
    let apply = console("$ kubectl apply -f https://example.org/a/cm.yaml\nconfigmap/settings created");
    for opening in [
        "```yaml title=\"cm.yaml\"\n",
        "```yaml\n# cm.yaml\n",
        "Save this as `cm.yaml`:\n\n```yaml\n",
        "<div data-file=\"cm.yaml\">\n\n```yaml\n",
    ] {
        let file = format!("{opening}{SETTINGS}```\n\n");
        let other = file.replace("settings", "other");
        assert_check(&format!("{other}{file}{apply}{other}"), 0, "ok");
        assert_check(&format!("{apply}{file}{other}"), 0, "ok");
    }
    assert_check(&apply, 2, "page.md:2: error: kubedry cannot check this.");
}

#[test]
fn comments_set_up_and_skip() {
    let get = console("$ kubectl get cm a -o name\nconfigmap/a");
    assert_check(&format!("<!-- kubedry\nkubectl create cm a\n-->\n{get}"), 0, "2 commands");
    assert_check(&format!("<script type=\"text/kubedry\">kubectl create cm a</script>\n\n{get}"), 0, "2 commands");
    assert_check(&format!("<!-- kubedry\n\nkubectl get cm b\n-->\n{get}"), 1, "page.md:3: ");
    let indented =
        format!("<!-- kubedry\nkubectl create -f - <<EOF\n{SETTINGS}EOF\nkubectl create cm a").replace('\n', "\n  ");
    assert_check(&format!("{indented}\n-->\n{get}"), 0, "3 commands");
    assert_check(&format!("<!-- kubedry: skip -->\n{get}{get}"), 1, "1 command played: 1 wrong");
}

#[test]
fn what_cannot_be_checked_does_not_pass() {
    assert_check(&console("$ kubectl run a --image=nginx\n$ kubectl logs a\nHello"), 2, "page.md:3: ");
    assert_check("Only prose.\n", 2, "nothing was checked");
    assert_run(&[], "", 2, "takes Markdown files");
    assert_run(&["absent.md"], "", 2, "absent.md: no such file");
    assert_run(&["page.md", "--objects", "a.yaml"], "", 2, "takes no --objects");
}

#[test]
fn a_block_that_prepares_for_later_ones_is_played() {
    let create = console("$ kubectl create cm $NAME --from-env-file=a.env\nconfigmap/b created");
    let page = format!("```\necho a=1 > a.env\n```\n\n```sh\nNAME=b\n```\n\n{create}");
    assert_check(&page, 0, "1 command played");
    assert_check(&format!("```sh\ncd app && make\nMODE=fast make\n```\n\n{page}"), 0, "1 command played");
    assert_check(&format!("{page}```\nNAME=c\n```\n{}", console("$ kubectl get cm $NAME")), 0, "2 commands played");
}

#[test]
fn the_manifest_below_an_editor_is_what_is_saved() {
    let edit = "```sh\nkubectl create cm old --dry-run=client -o yaml > cm.yaml\nvi cm.yaml # rename it\n```\n";
    let create = console("$ kubectl create -f cm.yaml\nconfigmap/settings created");
    assert_check(&format!("{edit}\n```YAML\n{SETTINGS}```\n\n{create}"), 0, "2 commands played");
    assert_check(&format!("{edit}\n{create}"), 2, "`vi` is not modelled");
}
