//! Waits a little for a file that another program holds open, as virus scanners and indexers do.

use std::io::{self, ErrorKind};
use std::time::Duration;

pub(crate) const ACCESS_DENIED: i32 = 5;
pub(crate) const SHARING_VIOLATION: i32 = 32;
const LOCK_VIOLATION: i32 = 33;
const USER_MAPPED_FILE: i32 = 1224;
pub(crate) const HELD_OPEN: [i32; 3] = [SHARING_VIOLATION, LOCK_VIOLATION, USER_MAPPED_FILE];

/// Half a second in all.
const PAUSES_IN_MS: [u64; 9] = [1, 2, 4, 8, 15, 30, 60, 130, 250];

/// Repeats a call while it fails with a code that `may_pass`.
pub(crate) fn retry<T>(
    may_pass: impl Fn(i32) -> bool,
    mut sleep: impl FnMut(Duration),
    mut call: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    for pause in PAUSES_IN_MS {
        match call() {
            Err(error) if error.raw_os_error().is_some_and(&may_pass) => {
                sleep(Duration::from_millis(pause));
            }
            result => return result,
        }
    }
    call().map_err(|error| match error.raw_os_error() {
        Some(code) if may_pass(code) && HELD_OPEN.contains(&code) => io::Error::new(
            ErrorKind::ResourceBusy,
            "another program holds it open; close it there, then retry",
        ),
        _ => error,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The result, and the time waited, if the first `failures` calls fail with `code`.
    fn outcome(code: i32, mut failures: usize) -> (io::Result<()>, Duration) {
        let mut waited = Duration::ZERO;
        let call = || match failures.checked_sub(1) {
            Some(left) => {
                failures = left;
                Err(io::Error::from_raw_os_error(code))
            }
            None => Ok(()),
        };
        let result = retry(|code| HELD_OPEN.contains(&code), |pause| waited += pause, call);
        (result, waited)
    }

    #[test]
    fn a_file_that_is_let_go_in_time_is_used() {
        let (result, waited) = outcome(SHARING_VIOLATION, 3);
        assert!(result.is_ok() && waited == Duration::from_millis(7));
    }

    #[test]
    fn one_that_stays_open_is_refused_by_name_after_half_a_second() {
        let (result, waited) = outcome(SHARING_VIOLATION, usize::MAX);
        assert!(result.unwrap_err().to_string().contains("another program holds it open"));
        assert_eq!(waited, Duration::from_millis(500));
    }

    #[test]
    fn other_errors_are_not_waited_for() {
        let (result, waited) = outcome(ACCESS_DENIED, 1);
        assert_eq!(
            (result.unwrap_err().raw_os_error(), waited),
            (Some(ACCESS_DENIED), Duration::ZERO)
        );
    }
}
