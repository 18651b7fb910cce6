#!/usr/bin/env bash
# `name-repository.sh URL` writes the repository's address into the crates' manifests. From there it
# reaches the wheels, the sdist, the npm packages and the playground's links.
set -euo pipefail
cd "$(dirname "$0")/.."
URL=${1:?give the address of the repository} perl -ni -e '
  print unless /^repository = /;
  print "repository = \"$ENV{URL}\"\n" if /^license\.workspace/;
' crates/*/Cargo.toml xtask/Cargo.toml
