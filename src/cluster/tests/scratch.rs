use super::*;
use crate::cluster::Options;
use crate::explain::narration::*;
use crate::value::{items_of, text_of};
fn cpu() -> f64 {
    std::fs::read_to_string("/proc/thread-self/schedstat").unwrap().split(' ').next().unwrap().parse::<f64>().unwrap()
        / 1e9
}
#[test]
#[ignore]
fn scratch() {
    for case in crate::recordings::named() {
        let list = |f: &str| items_of(&case[f]).iter().map(|it| text_of(it).to_string()).collect::<Vec<_>>();
        let options = Options {
            workloads: case["workloads"] == true,
            broken_images: list("broken"),
            down_nodes: list("down"),
            ..Default::default()
        };
        let quiet = case["quiet"] == true;
        let start = cpu();
        let loaded = match load(text_of(&case["text"]), options) {
            Ok(it) => it,
            Err(e) => {
                println!("ERR {e}");
                continue;
            }
        };
        let mut c = loaded.cluster;
        println!("## {} load {:.2}", case["name"], cpu() - start);
        loaded.warnings.iter().for_each(|w| println!("  ! {}", w.message));
        let (mut all, mut total, mut first) = (Vec::new(), 0, 0.0);
        for (i, command) in [String::new()].into_iter().chain(list("commands")).enumerate() {
            if i > 0 {
                let r = run(&mut c, &command);
                if !quiet {
                    println!("$ {command}\n{}{:?}", r.output, r.error.map(|e| e.problem.message));
                }
            }
            let mut steps = Vec::new();
            while let Some(s) = c.step() {
                total += 1;
                if !quiet {
                    steps.push(format!("{}: {}", s.reason.actor().name(), s.write.identity.id));
                    println!("   {}: {}", s.reason.actor().name(), describe_step(&c.store, &s));
                }
            }
            if let Some(h) = c.halt() {
                println!("HALT {}", describe_halt(&c.store, h));
            }
            all.push(steps);
            if i == 0 {
                first = cpu();
                println!("settled {:.2}", first - start);
            }
        }
        println!("steps {total} cpu {:.2} same-as-released {}", cpu() - first, json!(all) == case["steps"]);
    }
}
