#!/bin/sh
# Starts slackline-cli with the loader, libraries, locale and fonts of this folder, and none of the system's.
home=$(readlink -f -- "$0") || exit 1
home=${home%/bin/*}
case $home in
*[:\;]*)
  echo "slackline-cli cannot run from $home: move it to a path without colons and semicolons." >&2
  exit 1
  ;;
esac

# These would load code that was built for the system's C library.
unset LD_PRELOAD LD_AUDIT GCONV_PATH GIO_EXTRA_MODULES
export GIO_MODULE_DIR="$home/lib/gio" GIO_USE_VFS=local
export FONTCONFIG_FILE="$home/share/fonts.conf"
# The system's locales are in the format of its own C library.
export LOCPATH="$home/lib/locale" LC_ALL=C.UTF-8

# The loader goes by the program's name, because ps and top show that.
exec "$home/lib/slackline-cli" --library-path "$home/lib" "$home/libexec/slackline-cli" "$@"
