/* What only a program may decide. The libraries also run inside other people's programs, and leave it alone.
 */
#pragma once

/* Takes up the user's locale and the translations, and sets how the process meets a full disk and a closed
 * trace. The first thing that main() does. */
void sl_set_up_process(void);
