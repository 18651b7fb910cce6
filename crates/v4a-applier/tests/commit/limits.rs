//! Deep paths: the limits, and the work below them.

use v4a_applier::{Cause, Memory};

use crate::failing::Failing;
use crate::{apply, recover, tree};

fn adding(paths: impl IntoIterator<Item = String>) -> String {
    let adds: String = paths.into_iter().map(|path| format!("*** Add File: {path}\n")).collect();
    format!("*** Begin Patch\n{adds}*** End Patch")
}

fn of_depth(depth: usize) -> String {
    "d/".repeat(depth - 1) + "f"
}

#[test]
fn a_path_may_have_2048_levels() {
    let files = Memory::default();
    let error = apply(&files, &adding([of_depth(2049)])).unwrap_err();
    assert!(matches!(error.failures[0].cause, Cause::TooDeep(2048)), "{error}");
    apply(&files, &adding([of_depth(2048)])).unwrap();
    assert_eq!(files.files().into_keys().collect::<Vec<_>>(), [of_depth(2048)]);
}

#[test]
fn many_deep_paths_are_refused_before_any_file_is_looked_at() {
    let scratch = tree(&[]);
    let fs = Failing::new(&scratch, |_| false);
    let deep = (0..100).map(|number| format!("{number}/{}", of_depth(2000)));
    let error = apply(&fs, &adding(deep)).unwrap_err();
    assert!(matches!(error.failures[0].cause, Cause::TooManyDirectories(200_000)));
    assert_eq!(fs.calls(), 0);
}

#[test]
fn applying_and_recovering_make_a_few_calls_a_level() {
    let calls = |depth| {
        let (text, whole, killed) = (adding([of_depth(depth)]), tree(&[]), tree(&[]));
        let applying = Failing::new(&whole, |_| false);
        apply(&applying, &text).unwrap();
        let file = killed.path().join(of_depth(depth));
        apply(&Failing::new(&killed, |_| file.exists()), &text).unwrap_err();
        let recovering = Failing::new(&killed, |_| false);
        assert!(recover(&recovering).unwrap().unwrap().undone && !killed.path().join("d").exists());
        [applying.calls(), recovering.calls()]
    };
    for (shallow, deep) in calls(20).into_iter().zip(calls(80)) {
        assert!(deep <= 4 * shallow + 20, "{shallow} calls, then {deep}");
    }
}
