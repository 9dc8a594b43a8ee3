# shellcheck shell=bash
# Provides GCC 16 and Node.js 26, which Debian 13 lacks: the host's if they are usable, or else
# conda-forge's. Their launchers go in $toolchain_bin, which host.sh puts first on the PATH.

toolchain_bin=${cache:?}/bin

# install_from_conda_forge PREFIX PACKAGE
install_from_conda_forge() {
  [[ ! -e $1/.complete ]] || return 0
  command -v micromamba >/dev/null || fail "this needs $2. Put it on the PATH, or install micromamba to have it fetched."
  log_message "installing conda-forge's $2 into $1 (delete the directory to undo)"
  rm -rf "$1"
  micromamba create --quiet --yes --prefix "$1" --override-channels --channel conda-forge "$2" >&2
  # An RPATH into the prefix would load its libraries in place of Debian's.
  find "$1" -path '*/lib/gcc/*' -name specs -exec sed -i 's/%{!static:-rpath [^}]*}//' {} +
  touch "$1/.complete"
}

# write_launcher NAME COMMAND...: writes the script $toolchain_bin/NAME, which runs COMMAND with its arguments.
write_launcher() {
  local path=$toolchain_bin/$1
  shift
  printf '#!/bin/bash\nexec %s"$@"\n' "$(printf '%q ' "$@")" >"$path.new"
  chmod +x "$path.new"
  mv "$path.new" "$path"
}

# is_usable PATH USES_ROOT: a program under the host's /usr is not visible inside the private root.
is_usable() { [[ -n $1 && ($2 == false || $1 != /usr/*) ]]; }

# provide_gcc USES_ROOT
provide_gcc() {
  local driver=
  # The gcc on the PATH may be a launcher itself.
  [[ $(gcc -dumpversion 2>/dev/null) != 16* ]] || driver=$(command -v "$(gcc -v 2>&1 | sed -n 's/^COLLECT_GCC=//p')")
  if ! is_usable "$driver" "$1"; then
    install_from_conda_forge "$cache/gcc-16" gcc_impl_linux-64=16
    driver=$cache/gcc-16/bin/x86_64-conda-linux-gnu-gcc
  fi
  write_launcher cc "$driver" --sysroot=/
}

# provide_node USES_ROOT
provide_node() {
  local node=
  [[ $(node --version 2>/dev/null) != v26.* ]] || node=$(node --print process.execPath)
  if ! is_usable "$node" "$1"; then
    install_from_conda_forge "$cache/node-26" nodejs=26
    node=$cache/node-26/bin/node
  fi
  write_launcher node "$node"
  write_launcher npm "$(dirname "$node")/npm"
}

# provide_toolchain USES_ROOT GROUP...
provide_toolchain() {
  local uses_root=$1
  shift
  mkdir -p "$toolchain_bin"
  provide_gcc "$uses_root"
  [[ " $* " != *" lint "* ]] || provide_node "$uses_root"
}
