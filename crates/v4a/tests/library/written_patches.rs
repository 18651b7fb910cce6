//! The patches that `diff` writes.

use fastrand::Rng;
use v4a::Options;
use v4a_parser::FileOp;

use crate::files;

#[test]
fn every_hunk_has_one_place_and_both_profiles_apply_it() {
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let words = &["a", "b", "", " a", "a ", "*** End Patch", "@@"][..rng.usize(1..8)];
        let old: Vec<_> = (0..rng.usize(..60)).map(|_| *rng.choice(words).unwrap()).collect();
        let mut new = old.clone();
        for _ in 0..rng.u8(1..4) {
            let start = rng.usize(..=new.len());
            let end = rng.usize(start..=new.len().min(start + 2));
            new.splice(
                start..end,
                (0..rng.u8(..3)).map(|_| *rng.choice(words).unwrap()).collect::<Vec<_>>(),
            );
        }
        let ending = if old.is_empty() || rng.bool() { "\n" } else { "\r\n" };
        let file = |lines: &[&str]| {
            files(&[("f", &lines.iter().flat_map(|line| [line, ending]).collect::<String>())])
        };
        let text = v4a::diff(&file(&old), &file(&new))
            .unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        assert_eq!(text.is_empty(), old == new);
        for options in [Options::safe(), Options::codex()].iter().filter(|_| old != new) {
            let mut result = file(&old);
            options.apply_in_memory(&text, &mut result).unwrap();
            assert_eq!(result, file(&new), "seed {seed}");
            let FileOp::Update { hunks, .. } = &v4a::parse(&text, options).unwrap().ops[0] else {
                panic!("{text}")
            };
            for lines in hunks
                .iter()
                .map(|hunk| hunk.old_lines().collect::<Vec<_>>())
                .filter(|_| !old.is_empty())
            {
                assert_eq!(
                    old.windows(lines.len()).filter(|window| *window == lines).count(),
                    1,
                    "seed {seed}"
                );
            }
        }
    }
}

#[test]
fn what_the_format_cannot_say_is_named() {
    for (old, new, what) in [
        ("a\n", "a", "final newline"),
        ("a\n", "a\r\n", "line endings"),
        ("a\n", "\u{feff}b\n", "BOM"),
        ("a\n", "\0\n", "binary"),
    ] {
        let error =
            v4a::diff(&files(&[("f", old)]), &files(&[("f", new)])).unwrap_err().to_string();
        assert!(error.starts_with("f: ") && error.contains(what), "{error}");
    }
}
