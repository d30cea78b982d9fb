/* What the files of the timeline widget share. */
#pragma once

#include "views/timeline/timeline.h"
#include "views/widgets/timeline/scene-area.h"
#include "views/widgets/timeline/timeline.h"

typedef enum { SL_DRAG_NONE, SL_DRAG_UNDECIDED, SL_DRAG_SELECT, SL_DRAG_PAN, SL_DRAG_MIDDLE_PAN } SlDragKind;

struct _SlTimeline {
  GtkBox parent;
  SlSelection *selection;
  SlSceneArea *area;
  GtkWidget *notes, *search_bar, *scrollbar, *legend_button, *messages_button, *row_entry, *menu;

  SlTimelineModel *model;
  SlOptions *modelled; /* The options of the newest request for one. */
  SlJob *quick_job, *full_job, *rows_job;
  gboolean is_setting_scrollbar;
  char *typed_rows; /* The choice of rows that the entry stands for. */
  guint32 anchor;   /* The thread from which Shift highlights. */

  SlPoint pointer;
  gboolean has_pointer;
  gint64 last_step;
  double scrolled; /* The part of a row that a touchpad has not yet moved. */
  double pinched;  /* The scale at the last step of a pinch. */
  struct {
    SlDragKind kind;
    SlPoint start;
    SlRange visible;
    SlTicks anchor;
    guint32 first_row;
  } drag;
};

/* A NULL value unsets the option. */
void sl_timeline_set(SlSelection *selection, const char *name, const char *value);
const SlOptions *sl_timeline_settings(SlSelection *selection);
/* What is on screen, or NULL where that is not of the selection's trace. */
const SlTimelinePicture *sl_timeline_picture(SlTimeline *self);

/* commands.c: the actions of the picture's hits and of the menus, such as "unfold:3". */
void sl_timeline_run(SlTimeline *self, const char *command);
void sl_timeline_run_on(SlTimeline *self, const char *verb, guint32 index);

typedef struct {
  const char *verb; /* NULL ends a list. */
  void (*run)(SlTimeline *self, const char *option, const char *object);
  const char *option;
} SlTimelineCommand;

/* row-choice.c. The last two need a picture. */
extern const SlTimelineCommand sl_row_choice_commands[];
/* NULL shows all. */
void sl_timeline_show_only(SlSelection *selection, const char *rows);
/* For a click with Ctrl or Shift. */
void sl_timeline_highlight_at(SlTimeline *self, SlPoint at, const SlHit *hit, GdkModifierType state);
void sl_timeline_highlight_up_to(SlTimeline *self, guint32 thread, gboolean adds);

/* message-choice.c */
extern const SlTimelineCommand sl_message_commands[];
/* NULL picks none. */
void sl_timeline_pick_message(SlTimeline *self, const SlMessage *message);
/* A message stays picked while the focus is on one of its ends. */
void sl_timeline_drop_left_message(SlTimeline *self);
/* FALSE where none is picked. */
gboolean sl_timeline_zoom_to_message(SlTimeline *self);
void sl_timeline_add_message_items(SlTimeline *self, GMenu *menu);

/* scrolling.c. Rows count from the first that scrolls. */
guint32 sl_timeline_first_row(SlTimeline *self);
void sl_timeline_scroll_to(SlTimeline *self, double first_row);
/* Scales the number of rows on show, keeping the row at `pivot` (0 to 1 down the area) in its place. */
void sl_timeline_zoom_rows(SlTimeline *self, double factor, double pivot);
void sl_timeline_show_thread(SlTimeline *self, guint32 thread);
GtkWidget *sl_timeline_scrollbar_new(SlTimeline *self);

void sl_timeline_add_pointer_input(SlTimeline *self);
void sl_timeline_add_key_input(SlTimeline *self);
/* For the place of a row or a call, and the action of a hit, which may be NULL. */
void sl_timeline_open_menu(SlTimeline *self, SlPoint at, const SlPlace *place, const char *action);
/* `command` is a format. */
void sl_menu_add_command(GMenu *menu, const char *label, const char *command, ...) G_GNUC_PRINTF(3, 4);
/* Adds an empty section, which `menu` owns. */
GMenu *sl_menu_add_section(GMenu *menu);

/* Whenever `popover`, which is a menu button's, has closed. */
void sl_timeline_take_focus_after(SlTimeline *self, GtkPopover *popover);
GtkWidget *sl_timeline_toolbar_new(SlTimeline *self);
GtkWidget *sl_timeline_legend_button_new(SlTimeline *self);
GtkWidget *sl_timeline_messages_button_new(SlTimeline *self);
GtkWidget *sl_timeline_row_entry_new(SlTimeline *self);
GtkWidget *sl_search_bar_new(SlSelection *selection, GtkWidget *focus_after);
void sl_search_bar_open(GtkWidget *bar);
