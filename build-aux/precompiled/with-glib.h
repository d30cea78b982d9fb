/* Read once for a whole library, which saves a third of a build. clang-tidy goes without, and so still
 * finds what a file forgets to include. */
#ifndef __clang_analyzer__
#include <gio/gio.h>
#endif
