/* An X server with a window manager, which end with this process. */
#pragma once

/* Sets DISPLAY once both are ready. `folder` takes the window manager's settings. */
void test_start_desktop(const char *folder);
/* Returns once it has mapped, moved and focused what it was asked to so far. */
void test_wait_for_window_manager(void);
