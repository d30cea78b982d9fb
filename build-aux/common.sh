# shellcheck shell=bash
# Shared by the scripts of build-aux and .ci.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Prints apt, dnf or other. Either kind of system can have the other's tools, but not as one of its packages.
package_manager() {
  if dpkg-query -W apt &>/dev/null; then
    echo apt
  elif command -v dnf >/dev/null && rpm -q rpm &>/dev/null; then
    echo dnf
  else
    echo other
  fi
}

# has PROGRAM|HEADER.h|LIBRARY.pc, from whatever source.
has() {
  case $1 in
  *.pc) pkg-config --exists "${1%.pc}" ;;
  *.h) cc -E - <<<"#include <$1>" ;;
  *) command -v "$1" ;;
  esac &>/dev/null
}

# missing_packages MANAGER LIST...
missing_packages() {
  local list for_apt for_dnf brings
  for list in "${@:2}"; do
    while read -r for_apt for_dnf brings; do
      if [[ $for_apt == \#* ]]; then
        continue
      elif [[ $1 == apt ]]; then
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$for_apt" 2>/dev/null) == installed* ]] || echo "$for_apt"
      elif [[ -z $for_dnf ]]; then
        echo "Not checked: whether you have what Debian calls $for_apt." >&2
      elif [[ $1 == dnf ]]; then
        has "$brings" || rpm -q --whatprovides "$for_dnf" &>/dev/null || echo "$for_dnf"
      elif [[ -n $brings ]]; then
        has "$brings" || echo "$brings (Debian: $for_apt, Fedora: $for_dnf)"
      fi
    done <"$root/build-aux/packages/$list"
  done
}

# Installs what is missing of the named lists in build-aux/packages. Without apt and dnf, names it and fails.
install_packages() {
  local manager missing as_root=()
  manager=$(package_manager)
  mapfile -t missing < <(missing_packages "$manager" "$@")
  ((${#missing[@]} > 0)) || return 0
  if [[ $manager == other ]]; then
    echo "Install these first:" >&2
    printf '  %s\n' "${missing[@]}" >&2
    return 1
  fi
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  if [[ $manager == dnf ]]; then
    "${as_root[@]}" dnf install -y "${missing[@]}"
  else
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
  fi
}

# configure FOLDER [MESON OPTION...]. A folder that exists keeps its options.
configure() {
  [[ -f $root/$1/build.ninja ]] || meson setup "$root/$1" "$root" "${@:2}"
}

# The same, and warnings are errors from now on, whoever made the folder.
configure_strictly() {
  configure "$@" --werror
  meson configure "$root/$1" --werror
}
