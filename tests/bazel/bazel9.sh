#!/usr/bin/env bash
# Analyses HEAD, the Bzlmod consumer and the example with Bazel 9. That checks the module, the extension,
# every label and our own rules. The C++ rules are stand-ins, so nothing is compiled.
set -euo pipefail

root=$(git -C "$(dirname "${BASH_SOURCE[0]}")" rev-parse --show-toplevel)
# shellcheck source=scripts/scratch.sh
source "$root/scripts/scratch.sh"
# shellcheck source=tests/bazel/offline.sh
source "$root/tests/bazel/offline.sh"

export BAZEL=$tools_home/bazel-9/bin/bazel
[[ -x $BAZEL ]] || install_conda bazel-9 bazel=9.0.0 || die "Install micromamba, so that Bazel 9 can be fetched from conda-forge."

git clone --quiet "$root" "$scratch/mlir_ext"
stand_ins=$scratch/mlir_ext/tests/bazel/bazel9
mkdir "$scratch/consumer"
cd "$scratch/consumer"
cp -r "$root/tests/consumers/bzlmod/." "$root/tests/consumers/driver" .
sed -i -e "s|URL|file://$scratch/mlir_ext|" -e "s|COMMIT|$(git -C "$root" rev-parse HEAD)|" MODULE.bazel

# Any command unpacks Bazel, and this one needs no modules.
bazel_here shutdown
install_base=$(dirname "$(readlink -f "$(compgen -G "$tools_home/bazel-9/share/bazel/install/*/platforms")")")
{
  write_offline_modules "$scratch/modules" "$install_base" "$stand_ins/rules_cc" \
    apple_support buildozer protobuf rules_java rules_license rules_python zlib
  echo "common \"--override_module=rules_shell=$stand_ins/rules_shell\""
} >"$scratch/offline.rc"

for workspace in consumer mlir_ext/examples/pixel mlir_ext; do
  cd "$scratch/$workspace"
  bazel_here --bazelrc="$scratch/offline.rc" build --nobuild //...
  bazel_here shutdown
done
say "this repository, the Bzlmod consumer and the example analyse on Bazel 9"
