# shellcheck shell=bash disable=SC2154
# Runs among the runfiles, after the launcher from install.bzl has listed them in arrays.
set -euo pipefail

if (($# != 1)) || [[ -z $1 || $1 == -* ]]; then
  echo "usage: bazel run //mlir_ext/tools:install -- PREFIX" >&2
  exit 2
fi
prefix=$(cd "${BUILD_WORKING_DIRECTORY:-.}" && realpath --canonicalize-missing -- "$1")
package=$prefix/lib/cmake/MlirExt
source_root=${license[0]%LICENSE}
install -d "$package"

# A private header is installed only if a public one needs it.
declare -A installed
install_header() {
  local included
  [[ -z ${installed[$1]:-} ]] || return 0
  installed[$1]=yes
  install -D -m 644 "$source_root$1" "$prefix/include/$1"
  while read -r included; do
    install_header "$included"
  done < <(sed -n 's|^#include "\(mlir_ext/.*\)"|\1|p' "$source_root$1")
}
for header in "${public_headers[@]}"; do
  install_header "${header#"$source_root"}"
done

# Bazel's entries in the search path lead out of the prefix. What is left is shorter, and so fits in their place.
drop_bazel_rpath() {
  local old new offset
  old=$(LC_ALL=C "${READELF:-readelf}" --dynamic "$1" | sed -n 's/.*(R\(UN\)\?PATH).*: \[\(.*\)\]$/\2/p')
  [[ -n $old ]] || return 0
  new=$(tr : '\n' <<<"$old" | sed '/_solib_/d' | paste -sd:)
  offset=$(LC_ALL=C grep -abFo -- "$old" "$1" | sed -n '1s/:.*//p')
  printf '%s' "$new" | dd of="$1" bs="$(printf '%s' "$old" | wc -c)" seek="$offset" oflag=seek_bytes iflag=fullblock \
    conv=notrunc,sync status=none
}

# install_binaries DIRECTORY FILE...
install_binaries() {
  local file
  install -D -m 755 -t "$@"
  for file in "${@:2}"; do
    drop_bazel_rpath "$1/${file##*/}"
  done
}
install_binaries "$prefix/bin" "${programs[@]}"
install_binaries "$prefix/lib" "${shared_libraries[@]}"
install -D -m 644 -t "$prefix/share/doc/mlir_ext" "${license[@]}"
install -m 644 "${cmake_config[@]}" "$package"

# Inside the archive, the take-over would reach programs that have not asked for it.
install -D -m 644 "${take_over[0]}" "$prefix/lib/mlir_ext/TakeOver.o"
install -D -m 644 "${take_over[1]}" "$prefix/lib/mlir_ext/TakeOverShared.o"

# Appending keeps the objects of different packages that have the same name.
rm -f "$prefix/lib/libMlirExt.a"
"${AR:-ar}" qcsD "$prefix/lib/libMlirExt.a" "${objects[@]}"

mlir_header_path=$(readlink -f "${mlir_header[0]}")
cat >"$package/MlirExtBuild.cmake" <<END
set(MlirExt_BUILT_VERSION $(sed -n 's/^    version = \(.*\),$/\1/p' "${module[0]}"))
set(MlirExt_LLVM_VERSION $(sed -n 's/^#define LLVM_VERSION_STRING //p' "${build_headers[@]}"))
set(MlirExt_LLVM_PREFIX [==[${mlir_header_path%/include/mlir/*}]==])
set(MlirExt_LLVM_HEADER_HASHES
$(for header in "${build_headers[@]}"; do echo "  ${header##*/}=$(sha256sum <"$header" | cut -d' ' -f1)"; done))
set(MlirExt_TAKE_OVER_OPTIONS ${take_over_linkopts[*]})
END
echo "Installed mlir_ext in $prefix"
