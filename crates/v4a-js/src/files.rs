//! Sets of files, as requests and replies carry them.

use std::collections::BTreeMap;

/// Each file's path and length. Their bytes follow one another beside the request or reply.
pub(crate) type FileList = Vec<(String, usize)>;
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

pub(crate) fn take_files(list: FileList, data: &mut &[u8]) -> Files {
    let take = |(path, length)| (path, data.split_off(..length).unwrap_or_default().into());
    list.into_iter().map(take).collect()
}
