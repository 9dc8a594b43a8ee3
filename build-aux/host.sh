# shellcheck shell=bash
# Finds a host with GIMP 3 and the packages that a command needs: this system, or a private Debian root.

suite=${ORRERY_SUITE:-trixie}
cache=${XDG_CACHE_HOME:-$HOME/.cache}/orrery
root=$cache/$suite

log_message() { printf 'dev: %s\n' "$*" >&2; }
fail() { log_message "$@"; exit 1; }
run_as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

# shellcheck source=build-aux/toolchain.sh
source "${top:?}/build-aux/toolchain.sh"

# list_group_packages GROUP...: prints the packages that packages.txt lists for those groups.
list_group_packages() {
  local group
  for group; do sed -n "s/^$group: //p" "${top:?}/build-aux/packages.txt"; done | tr ' ' '\n' | sort -u
}

# list_missing_packages ROOT PACKAGE...: prints those that are not installed in the Debian system at ROOT.
list_missing_packages() {
  local status_file=$1/var/lib/dpkg/status
  shift
  printf '%s\n' "$@" | grep -vxFf <(awk '/^Package:/ { name = $2 } /^Status: install ok installed/ { print name }' "$status_file") || true
}

# install_on_system PACKAGE...
install_on_system() {
  local missing
  if ! command -v apt-get >/dev/null; then
    log_message "this needs your system's equivalents of Debian's: $*"
    return
  fi
  mapfile -t missing < <(list_missing_packages / "$@")
  ((${#missing[@]})) || return 0
  log_message "installing on this system: ${missing[*]}"
  run_as_root apt-get update -qq
  run_as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Makes the invoking user the owner of $root, so that deleting it needs no privileges.
chown_root_to_user() { ((EUID == 0)) || sudo chown -R "$EUID" "$root"; }

# Bootstraps $suite in $root. It uses the script for sid, since an older debootstrap has none for a newer suite.
create_root() {
  log_message "making a private Debian $suite in $root (up to 3 GB; delete the directory to undo)"
  install_on_system debootstrap bubblewrap debian-archive-keyring
  run_as_root rm -rf "$root"
  run_as_root debootstrap --variant=minbase "$suite" "$root" "" /usr/share/debootstrap/scripts/sid >/dev/null
  chown_root_to_user
  printf '%s\n' force-unsafe-io 'path-exclude=/usr/share/doc/*' 'path-exclude=/usr/share/man/*' >"$root/etc/dpkg/dpkg.cfg.d/orrery"
  touch "$root/.complete"
}

# install_in_root PACKAGE...: updates debootstrap's signed package list only if installing with it fails.
install_in_root() {
  local install="apt-get install -y -qq --no-install-recommends $*"
  log_message "installing in $root: $*"
  run_as_root bwrap --bind "$root" / --dev /dev --proc /proc --setenv PATH /usr/bin:/usr/sbin \
    --ro-bind /etc/resolv.conf /etc/resolv.conf --setenv DEBIAN_FRONTEND noninteractive \
    sh -c "{ $install || { apt-get update -qq && $install; }; } && apt-get clean" >/dev/null
  chown_root_to_user
}

# ensure_root PACKAGE...: creates $root if necessary, and installs the missing packages in it.
ensure_root() {
  local missing
  [[ -e $root/.complete ]] || create_root
  mapfile -t missing < <(list_missing_packages "$root" "$@")
  ((${#missing[@]} == 0)) || install_in_root "${missing[@]}"
}

# enter_root COMMAND...: replaces this process with COMMAND, in a mount namespace that takes the system directories
# from $root and all others, such as /home, from the host.
enter_root() {
  local binds=() path
  for path in /*; do
    case $path in
      /bin | /sbin | /lib* | /usr | /etc | /var) [[ ! -e $root$path ]] || binds+=(--ro-bind "$root$path" "$path") ;;
      *) [[ ! -d $path ]] || binds+=(--dev-bind "$path" "$path") ;;
    esac
  done
  for path in /var/tmp /var/home /etc/resolv.conf /etc/hosts /etc/passwd /etc/ssl/certs/ca-certificates.crt; do
    [[ ! -e $path || ! -e $root$path ]] || binds+=(--bind "$path" "$path")
  done
  exec bwrap "${binds[@]}" --bind "$top" "$top" --die-with-parent --chdir "$PWD" \
    --setenv PATH "$toolchain_bin:/usr/bin:/usr/sbin" --setenv LANG C.UTF-8 --unsetenv LC_ALL --setenv ORRERY_HOST "$suite" "$@"
}

has_gimp_3() { gimp-console --version 2>/dev/null | grep -q ' 3\.'; }

# provide "GROUP..." COMMAND...: installs those groups of packages.txt and the toolchain. Returns if the host has
# GIMP 3, or if ORRERY_HOST shows that this has been done. Otherwise replaces this process with COMMAND in $root.
provide() {
  local groups packages
  [[ -z ${ORRERY_HOST:-} ]] || return 0
  read -ra groups <<<"$1"
  shift
  mapfile -t packages < <(list_group_packages "${groups[@]}")
  mkdir -p "$cache"
  exec 9>"$cache/lock"
  flock 9
  if [[ -z ${ORRERY_SUITE:-} ]] && has_gimp_3; then
    install_on_system "${packages[@]}"
    provide_toolchain false "${groups[@]}"
    exec 9>&-
    export ORRERY_HOST=system PATH=$toolchain_bin:$PATH
  else
    ensure_root "${packages[@]}"
    provide_toolchain true "${groups[@]}"
    exec 9>&-
    enter_root "$@"
  fi
}
