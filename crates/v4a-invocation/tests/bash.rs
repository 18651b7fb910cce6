//! What the recogniser reports against what real `bash` does.
#![cfg(unix)]

use std::process::Command;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use v4a_applier::{Applier, ApplyOptions, Memory};
use v4a_invocation::detect;
use v4a_parser::ParseOptions;

/// Stand-ins that print their arguments and input.
const PRELUDE: &str = r#"cd() { printf 'cd %s\n' "$@"; }; apply_patch() { cat; }
"#;

fn script() -> impl Strategy<Value = String> {
    let cd = select(
        &[
            "",
            "",
            "cd a && ",
            "cd 'a b'&&",
            r"cd a\ b && ",
            r#"cd "a"/'$b' &&"#,
            r#"cd "a\b" && "#,
            "cd a~b &&\n",
            "cd ~ && ",
            "cd $a && ",
            "cd {a,b} && ",
            r#"cd "a\\b" && "#,
            "cd a; ",
        ][..],
    );
    let opener = select(
        &["<<EOF", "<<'EOF'", "<< \"EOF\"", "<<-EOF", "<<- 'EOF'", r"<<\EOF", "<<E'O'F"][..],
    );
    let line = select(
        &[
            " EOF", "+EOF", "+a", "-b ", "\t+tab", " \tc", "", "+é", "+'q\"", "+#c", "+$a", "+`:`",
            "+a\\", "+cr\r",
        ][..],
    );
    let end = select(
        &["\nEOF", "\nEOF\n", "\nEOF\n\n", "", "\n", "\n\tEOF", "\nEOF ", "\nEOF\necho more"][..],
    );
    (cd, opener, any::<bool>(), prop::collection::vec(line, 0..4), end).prop_map(
        |(cd, opener, piped, lines, end)| {
            let call = if piped {
                format!("cat {opener} | apply_patch")
            } else {
                format!("apply_patch {opener}")
            };
            format!(
                "{cd}{call}\n*** Begin Patch\n*** Update File: f\n+x\n{}\n*** End Patch{end}",
                lines.join("\n")
            )
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        max_global_rejects: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_detected_body_is_what_bash_delivers(script in script()) {
        let call = detect(&["bash", "-c", &script], &ParseOptions::repairing()).ok().flatten();
        prop_assume!(call.is_some());
        let call = call.unwrap();
        let scratch = tempfile::tempdir().unwrap();
        let output = Command::new("bash")
            .args(["-c", &format!("{PRELUDE}{script}")])
            .current_dir(scratch.path())
            .output()
            .unwrap();
        let cd = call.workdir.map(|dir| format!("cd {dir}\n")).unwrap_or_default();
        prop_assert_eq!(String::from_utf8(output.stdout).unwrap(), cd + &call.patch);
    }
}

#[test]
fn verifying_plans_from_the_cd_directory_and_writes_nothing() {
    let files = Memory::from_files([("sub/f", "a\n")]).unwrap();
    let (options, parsing) = (ApplyOptions::guarded(), ParseOptions::lenient());
    let verify = |cd: &str| {
        let script = format!(
            "cd {cd} && apply_patch <<X\n*** Begin Patch\n*** Add File: g\n*** End Patch\nX"
        );
        let call = detect(&["sh", "-c", &script], &parsing).unwrap().unwrap();
        call.verify(&Applier::new(&files, &options), &parsing)
    };
    assert_eq!(verify("sub").unwrap().paths(), [std::path::Path::new("/sub/g")]);
    assert_eq!(verify("nowhere").unwrap_err().to_string(), "nowhere: no such directory");
    assert_eq!(files.files().len(), 1);
}
