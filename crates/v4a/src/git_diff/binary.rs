//! Git's binary patches: a whole file, compressed and in base 85.

use bstr::ByteVec;

const DIGITS: &[u8; 85] =
    b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
/// A line starts with its number of bytes, from 1, as one of these.
const LENGTHS: &[u8; 52] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const FASTEST_COMPRESSION: u8 = 1;

/// The old bytes come second, for applying it in reverse.
pub(super) fn write(out: &mut Vec<u8>, old: &[u8], new: &[u8]) {
    out.push_str("GIT binary patch\n");
    for bytes in [new, old] {
        out.push_str(format!("literal {}\n", bytes.len()));
        let compressed = miniz_oxide::deflate::compress_to_vec_zlib(bytes, FASTEST_COMPRESSION);
        for line in compressed.chunks(LENGTHS.len()) {
            out.push(LENGTHS[line.len() - 1]);
            out.extend(line.chunks(4).flat_map(base85));
            out.push(b'\n');
        }
        out.push(b'\n');
    }
}

fn base85(group: &[u8]) -> [u8; 5] {
    let mut padded = [0; 4];
    padded[..group.len()].copy_from_slice(group);
    let value = u32::from_be_bytes(padded);
    [4, 3, 2, 1, 0].map(|place| DIGITS[(value / 85_u32.pow(place) % 85) as usize])
}
