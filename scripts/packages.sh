# shellcheck shell=bash
# Installs packages by name, saying so first. Each installer fails if it cannot work here.

tools_home=${MLIR_EXT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/mlir_ext}

say() { echo "${0##*/}: $*" >&2; }

die() {
  say "$@"
  exit 1
}

# install_debian PACKAGE...
install_debian() {
  local as_root=()
  command -v apt-get >/dev/null || return 1
  if ((EUID != 0)); then
    sudo -n true 2>/dev/null || return 1
    as_root=(sudo -n)
  fi
  say "installing Debian packages: $*"
  "${as_root[@]}" apt-get update -qq >&2 &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2 </dev/null
}

# install_conda ENVIRONMENT PACKAGE...
install_conda() {
  local directory=$tools_home/$1 installer
  shift
  installer=$(command -v micromamba || command -v mamba || command -v conda) || return 1
  say "installing conda-forge packages into $directory: $*"
  "$installer" create -y -q -p "$directory" --override-channels -c conda-forge "$@" >&2 </dev/null
}
