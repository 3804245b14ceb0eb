use crate::sandbox::{Run, Sandbox};

/// Five screens in a style of their own: the button stands far to the right of the title.
fn create_project() -> Sandbox {
    let sandbox = Sandbox::new("");
    for number in 0..5 {
        let (title, y) = ("title 100x20 at 10,10", 200 + number * 10);
        let body = format!("{title}\ndial 50x50 at 10,{y}\nbutton 60x20 at 330,10");
        sandbox.write(&format!("s{number}.layout"), format!("screen s 400x300 {{\n{body}\n}}\n"));
    }
    sandbox
}

#[track_caller]
fn assert_rejected(run: Run, cause: &str) {
    assert!(run.status == 2 && run.stderr.contains(cause), "{}: {}", run.status, run.stderr);
}

#[test]
fn writes_a_model_that_can_be_used_and_is_not_overwritten() {
    let sandbox = create_project();
    let run = sandbox.run("train --out ours --steps 1");
    assert!(run.stdout.starts_with("wrote ours/transformer.safetensors"), "{}", run.stderr);
    assert!(run.stderr.contains("on 4 blocks; validation loss on 1 other"), "{}", run.stderr);
    assert!(!sandbox.path("ours/transformer.checkpoint").exists());
    assert_rejected(sandbox.run("train --out ours --steps 1"), "use --force");
    assert_rejected(
        sandbox.run("train --out ours --resume"),
        "there is no checkpoint to resume in ours",
    );

    sandbox.write("reglet.toml", "model = \"ours\"\n");
    assert_eq!(sandbox.run("eval --task gen-ts").status, 0);
    let mut model = std::fs::read(sandbox.path("ours/transformer.safetensors")).unwrap();
    *model.last_mut().unwrap() ^= 1;
    sandbox.write("ours/transformer.safetensors", model);
    assert_rejected(
        sandbox.run("eval --task gen-ts"),
        "transformer.safetensors: cannot use this model",
    );
    assert_rejected(sandbox.run("train --out next --base ours"), "its checksum is wrong");
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_can_be_resumed() {
    use std::io::{BufRead, BufReader};

    let sandbox = create_project();
    let mut child = sandbox.command("train --out ours --steps 3").spawn().unwrap();
    let mut stderr_lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(stderr_lines.next().unwrap().starts_with("training the transformer"));
    std::process::Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert!(stderr_lines.last().unwrap().ends_with("continue with --resume"));
    assert_eq!(child.wait().unwrap().code(), Some(2));

    assert_rejected(sandbox.run("train --out ours"), "use --resume, or --force");
    let resumed = sandbox.run("train --out ours --resume");
    assert!(resumed.stderr.contains("step 3:") && !resumed.stderr.contains("step 1:"));
    assert!(sandbox.path("ours/transformer.safetensors").exists());
}

#[test]
fn rejects_too_few_screens() {
    let sandbox = create_project();
    assert_rejected(sandbox.run("train s0.layout s1.layout --out ours"), "at least 5 screens");
    assert_rejected(sandbox.run("train --out ours --minutes 0"), "not a positive number");
    assert!(!sandbox.path("ours").exists());
}

#[test]
fn eval_measures_whole_layouts_beside_a_baseline() {
    let sandbox = create_project();
    let run = sandbox.run("eval --task layouts --library . --output-format json");
    let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let tasks = report["tasks"].as_array().unwrap();
    assert_eq!((tasks.len(), report["method"].as_str()), (10, Some("the Transformer alone")));
    for task in tasks {
        assert!(task["answered"] == 5 && task["invalid"] == 0, "{task}");
        assert!(task["baseline"]["baseline_miou"].as_f64() > Some(0.3), "{task}");
    }
    let piped = sandbox.run("eval --task gen-ts --pipeline").stdout;
    assert!(piped.starts_with("layouts: 5; made by: arrange and tidy"), "{piped}");
    assert_rejected(sandbox.run("eval --task next,gen-t"), "separate runs");
}

#[test]
fn trains_and_evaluates_on_native_files() {
    let sandbox = Sandbox::new("");
    for index in 0..5 {
        let y = 30 + index * 4;
        let dialog = format!(
            "IDD_PAGE{index} DIALOGEX 0, 0, 200, 100\nBEGIN\n\
             EDITTEXT IDC_NAME,7,7,100,14\nEDITTEXT IDC_PATH,7,{y},100,14\n\
             PUSHBUTTON \"OK\",IDOK,143,79,50,14\nEND\n"
        );
        sandbox.write(&format!("page{index}.rc"), dialog);
    }
    let run = sandbox.run("train --model graph --out ours --steps 1");
    assert!(run.status == 0 && run.stderr.contains("on 4 blocks"), "{}", run.stderr);
    let run = sandbox.run("eval --task next --model ours --output-format json");
    let report: serde_json::Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    assert_eq!((&report["library_screens"], &report["next"]["queries"]), (&5.into(), &10.into()));
}
