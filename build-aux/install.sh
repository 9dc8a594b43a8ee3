#!/bin/sh
# Installs Orrery for the current user, from the unpacked archive that holds this script; or removes it.
set -eu

archive_directory=$(cd "$(dirname "$0")" && pwd)
profile_root=${XDG_CONFIG_HOME:-$HOME/.config}/GIMP
native_modules=${XDG_DATA_HOME:-$HOME/.local/share}/gegl-0.4/plug-ins
flatpak_modules=$HOME/.var/app/org.gimp.GIMP/data/gegl-0.4/plug-ins
# The Snap has its own XDG directories, and cannot read ~/.local.
snap_profile_root=$HOME/snap/gimp/current/.config/GIMP
snap_modules=$HOME/snap/gimp/current/.local/share/gegl-0.4/plug-ins
# As in GIMP, a relative path starts at the home directory.
case ${GIMP3_DIRECTORY:-} in
  '' | /*) explicit_profile=${GIMP3_DIRECTORY:-} ;;
  *) explicit_profile=$HOME/$GIMP3_DIRECTORY ;;
esac
appimage=
newline='
'

print_usage() {
  echo "usage: sh install.sh [--appimage FILE | --uninstall]"
  echo "Finds GIMP 3: native, Flatpak or Snap. Name an AppImage with --appimage."
  echo "For a profile in another directory, set GIMP3_DIRECTORY."
}

print_error() { printf 'install.sh: %s\n' "$*" >&2; }

fail() {
  print_error "$@"
  exit 1
}

format_row() { printf '  %-18s %s\n' "$1" "$2"; }

# for_each_profile FUNCTION
for_each_profile() {
  if [ -n "$explicit_profile" ]; then
    set -- "$1" "$explicit_profile"
  else
    set -- "$1" "$profile_root"/3.[0-9] "$snap_profile_root"/3.[0-9]
  fi
  action=$1
  shift
  for profile; do
    if [ -d "$profile" ]; then "$action" "$profile"; fi
  done
}

# Detection

# run_gimp PACKAGE ARGUMENT...
run_gimp() {
  package=$1
  shift
  case $package in
    native) "$native_command" "$@" ;;
    Flatpak) flatpak run org.gimp.GIMP "$@" ;;
    Snap) snap run gimp "$@" ;;
    AppImage) "$appimage" "$@" ;;
  esac </dev/null
}

# detect_gimp PACKAGE: if that is GIMP 3, adds it to $packages and ensures that it has a profile. GIMP must create
# that itself: if the directory exists, it neither fills it nor migrates an older version's settings.
detect_gimp() {
  version=$(export LC_ALL=C; run_gimp "$1" --version 2>/dev/null | sed -n 's/.* version \(3\.[0-9]*\)\..*/\1/p')
  [ -n "$version" ] || return 1
  echo "Found GIMP $version ($1)."
  packages="$packages $1"
  case $1-$version in
    Snap-3.0) profile=$snap_profile_root/$version ;;
    Snap-*) profile=$HOME/.config/GIMP/$version ;;
    *) profile=$profile_root/$version ;;
  esac
  profile=${explicit_profile:-$profile}
  [ ! -d "$profile" ] || return 0
  echo "It has never run, so it starts once now, without a window, to make its profile."
  run_gimp "$1" --no-interface --no-data --no-fonts --quit >/dev/null 2>&1 || true
  [ -d "$profile" ] || fail "GIMP did not make $profile. Start it once, and run this again. If it keeps its" \
    "profile elsewhere (see Preferences > Folders > Plug-ins), set GIMP3_DIRECTORY to that directory."
}

detect_packages() {
  packages=
  for native_command in gimp-console gimp; do
    case $(command -v "$native_command" || true) in
      */snap/bin/*) ;;
      *) if detect_gimp native; then break; fi ;;
    esac
  done
  detect_gimp Flatpak || true
  detect_gimp Snap || true
  [ -z "$appimage" ] || detect_gimp AppImage ||
    fail "$appimage did not run as GIMP 3. Check the path, and make the file executable with chmod +x."
}

# Copying. Each target's previous version stays beside it until commit_targets or roll_back_targets.

# copy_target SOURCE TARGET LABEL: renames into the target, so that a running GIMP keeps the files it has open.
copy_target() {
  case $targets in *"$newline$2$newline"*) return 0 ;; esac
  if ! { mkdir -p "$(dirname "$2")" && rm -rf "$2.part" "$2.previous" && cp -R "$1" "$2.part"; }; then
    rm -rf "$2.part" 2>/dev/null || true
    fail "cannot write $2. Check that the directory is writable and the disk has room."
  fi
  if [ -e "$2" ] || [ -L "$2" ]; then mv "$2" "$2.previous"; fi
  targets=$targets$2$newline
  mv "$2.part" "$2"
  summary=$summary$(format_row "$3" "$2")$newline
}

commit_targets() {
  committed_targets=$targets targets=
  printf '%s' "$committed_targets" | while IFS= read -r target; do
    [ -z "$target" ] || rm -rf "$target.previous"
  done
}

roll_back_targets() {
  printf '%s' "$targets" | while IFS= read -r target; do
    [ -n "$target" ] || continue
    rm -rf "$target"
    if [ -e "$target.previous" ] || [ -L "$target.previous" ]; then mv "$target.previous" "$target"; fi
  done
}

copy_plug_in() {
  plug_in_directory=$1/plug-ins/orrery
  copy_target "$archive_directory/plug-in" "$plug_in_directory" "plug-in"
  # Some archive managers drop permissions, and GIMP expects only one executable in the directory.
  chmod +x "$plug_in_directory/orrery"
  cat "$archive_directory/install.sh" >"$plug_in_directory/install.sh"
}

# copy_module PACKAGE
copy_module() {
  case $1 in
    Flatpak) module_directory=$flatpak_modules ;;
    Snap) module_directory=$snap_modules ;;
    *) module_directory=$native_modules ;;
  esac
  copy_target "$archive_directory/module/orrery.so" "$module_directory/orrery.so" "editable filters"
  copy_target "$archive_directory/plug-in/locale" "$module_directory/orrery-locale" "their labels"
}

# Verification. Each check prints the cause if it fails.

# Resolves every symbol of both binaries against this system's libraries. Without arguments, a plug-in that has
# loaded prints libgimp's one-line notice.
check_with_loader() {
  output=$(cd "$native_modules" && LC_ALL=C LD_BIND_NOW=1 LD_PRELOAD=./orrery.so "$plug_in_directory/orrery" 2>&1) ||
    true
  case $output in
    *"cannot be preloaded"*) ;;
    *"must be run by GIMP"*) return 0 ;;
  esac
  printf '%s\n' "${output:-$plug_in_directory/orrery did not start}"
  return 1
}

# check_in_gimp PACKAGE SCRIPT: a bundle's libraries and sandbox can be tested only from inside. The script can
# use `image`, which the plug-in has rendered.
check_in_gimp() {
  output=$(run_gimp "$1" --no-interface --no-fonts --quit --batch-interpreter=plug-in-script-fu-eval \
    --batch "(let ((image (car (orrery-starfield #:width 8 #:height 8 #:frames 1)))) $2)" 2>&1) && return 0
  printf '%s\n' "$output" | sed -n '/[Oo]rrery/p'
  return 1
}

print_remedy() {
  case $1 in
    native) echo "If your GIMP is an AppImage, run: sh install.sh --appimage FILE. If its libraries are under" \
      "another prefix, set LD_LIBRARY_PATH. Otherwise build Orrery from source: see INSTALL.md." ;;
    Flatpak) echo "Run \`flatpak update\`, and check that the Flatpak may access $profile_root." ;;
    Snap) echo "From 3.2, the Snap's sandbox runs no program in its profile. Use a native GIMP, the Flatpak or" \
      "the AppImage." ;;
    AppImage) echo "The AppImage loads third-party binaries from GIMP 3.2 on, on a distribution at least as new" \
      "as the one it was built on. Use that, a native GIMP or the Flatpak." ;;
  esac
}

# verify_package PACKAGE: succeeds if the plug-in loads in it.
verify_package() {
  if ! cause=$(if [ "$1" = native ]; then check_with_loader; else check_in_gimp "$1" image; fi); then
    print_error "Orrery does not load in GIMP ($1).$newline${cause:+$cause$newline}$(print_remedy "$1")"
    return 1
  fi
  [ "$1" = native ] || check_in_gimp "$1" \
    '(orrery-sepia #:image image #:drawables (car (gimp-image-get-layers image)) #:editable TRUE)' >/dev/null ||
    echo "GIMP ($1) does not load the GEGL module, so Keep editable is unavailable in it. All else works."
}

install_orrery() {
  if [ ! -f "$archive_directory/plug-in/orrery" ] || [ ! -f "$archive_directory/module/orrery.so" ]; then
    fail "Orrery's files are not beside this script. Unpack the whole archive, and run the install.sh in it."
  fi
  detect_packages

  targets=$newline summary='' plug_in_directory='' working_packages=''
  trap roll_back_targets EXIT
  trap 'exit 1' HUP INT TERM
  for_each_profile copy_plug_in
  [ -n "$plug_in_directory" ] || fail "found no GIMP 3, and no profile in ${explicit_profile:-$profile_root}." \
    "Install GIMP 3.0 or later, start it once, and run this again."
  # A profile without a detected GIMP belongs to one that is not on PATH.
  for name in ${packages:-native}; do
    copy_module "$name"
    if verify_package "$name"; then working_packages=${working_packages:+$working_packages, }$name; fi
  done
  [ -n "$working_packages" ] || fail "nothing was changed."
  commit_targets

  printf '%s' "$summary"
  echo "Orrery is installed ($working_packages). Restart GIMP, and choose Filters > Render > Orrery > Planet."
  printf 'To remove it: sh "%s/install.sh" --uninstall\n' "$plug_in_directory"
}

remove_target() {
  [ -e "$1" ] || [ -L "$1" ] || return 0
  rm -rf "$1"
  format_row removed "$1"
  final_message="Orrery is removed."
}

remove_plug_in() {
  remove_target "$1/plug-ins/orrery"
  if [ -d "$1/orrery/presets" ]; then format_row "kept your presets" "$1/orrery/presets"; fi
}

uninstall_orrery() {
  final_message="Orrery was not installed."
  for_each_profile remove_plug_in
  for module_directory in "$native_modules" "$flatpak_modules" "$snap_modules"; do
    remove_target "$module_directory/orrery.so"
    remove_target "$module_directory/orrery-locale"
  done
  echo "$final_message"
}

case $#:${1:-} in
  0:) install_orrery ;;
  2:--appimage)
    case $2 in /*) appimage=$2 ;; *) appimage=$PWD/$2 ;; esac
    install_orrery
    ;;
  1:--uninstall) uninstall_orrery ;;
  1:--help | 1:-h) print_usage ;;
  *) print_usage >&2; exit 2 ;;
esac
