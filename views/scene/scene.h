/* A scene is a picture as a list of shapes and texts. The screen, hit testing, PNG, PDF and SVG all read the
 * same scene. One thread fills it; then it is immutable and shared. Keep it bounded by its pixels. */
#pragma once

#include "store/trace/place.h"
#include "views/scene/colour.h"
#include "views/scene/geometry.h"

typedef struct SlScene SlScene;

/* Any field may be left zero. */
typedef struct {
  double width, height; /* In logical pixels, 96 to the inch; 960 × 540 by default. */
  double scale;         /* Device pixels to the logical one, for PNG and HiDPI screens; 2 by default. */
  double font_size;     /* In logical pixels, of which a point has 4/3; 12 by default. */
  gboolean is_dark;
  const char *title;          /* Replaces the view's own. An empty one leaves out title and subtitle. */
  const char *region_colours; /* The user's own, as lines of NAME=#RRGGBB. */
  const char *font;           /* The name of a family. */
} SlSceneSettings;

/* `settings` may be NULL. */
SlScene *sl_scene_new(const SlSceneSettings *settings);
SlScene *sl_scene_ref(const SlScene *scene);
void sl_scene_unref(SlScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlScene, sl_scene_unref)

/* With the defaults filled in. */
const SlSceneSettings *sl_scene_settings(const SlScene *scene);
const SlTheme *sl_scene_theme(const SlScene *scene);
SlRect sl_scene_bounds(const SlScene *scene);
/* The font size. Give gaps and row heights as multiples of it, so that figures scale with their text. */
double sl_scene_em(const SlScene *scene);
/* SL_TRANSPARENT where the user has chosen none. */
SlColour sl_scene_chosen_colour(const SlScene *scene, const char *region_name);
void sl_scene_choose_colour(SlScene *scene, const char *region_name, SlColour colour);

/* Shapes, painted in the order they are added. */

typedef struct {
  SlColour colour;
  double width; /* 0 stands for 1. */
  gboolean is_dashed;
} SlStroke;

/* Joins the rectangle before it if that has the same colour and ends where this one starts. */
void sl_scene_add_rect(SlScene *scene, SlRect rect, SlColour fill);
void sl_scene_add_outline(SlScene *scene, SlRect rect, SlStroke stroke);
/* Diagonal lines over what is there: the mark of waiting. */
void sl_scene_add_hatch(SlScene *scene, SlRect rect, SlColour colour);
void sl_scene_add_line(SlScene *scene, SlPoint from, SlPoint to, SlStroke stroke);
void sl_scene_add_arrow(SlScene *scene, SlPoint from, SlPoint to, SlStroke stroke);
void sl_scene_add_polyline(SlScene *scene, const SlPoint *points, guint count, SlStroke stroke);
void sl_scene_add_polygon(SlScene *scene, const SlPoint *points, guint count, SlColour fill);
void sl_scene_add_dot(SlScene *scene, SlPoint centre, double radius, SlColour fill);
/* A grid of cells stretched over `rect`, for what would be thousands of rectangles. Returns the cells, row by
 * row, for the caller to fill. Each must be opaque or SL_TRANSPARENT, as they all are at first. */
SlColour *sl_scene_add_raster(SlScene *scene, SlRect rect, guint columns, guint rows);
/* Shapes are cut to `rect` until the matching pop. */
void sl_scene_push_clip(SlScene *scene, SlRect rect);
void sl_scene_pop_clip(SlScene *scene);

/* Text, one line at a time. */

typedef enum { SL_ALIGN_START, SL_ALIGN_CENTRE, SL_ALIGN_END } SlAlign;

/* Any field may be left zero. */
typedef struct {
  SlColour colour; /* The theme's text colour by default. */
  double size;     /* A multiple of the font size. */
  SlAlign align;
  double max_width; /* Longer text ends in an ellipsis, or is left out where too little would remain. */
  gboolean is_bold;
  gboolean is_upright; /* Reads from bottom to top. */
} SlTextStyle;

/* `at.y` is the middle of the line. Returns the width taken. */
double sl_scene_add_text(SlScene *scene, SlPoint at, const char *text, SlTextStyle style);
/* Aligns the text within `box` and shortens it to fit. */
double sl_scene_add_label(SlScene *scene, SlRect box, const char *text, SlTextStyle style);
/* Breaks the text into lines from the top of `box`, as many as fit. Returns the height taken. */
double sl_scene_add_paragraph(SlScene *scene, SlRect box, const char *text, SlTextStyle style);
/* The height that such a paragraph takes at that width, in at most `most_lines`. */
double sl_scene_paragraph_height(const SlScene *scene, const char *text, SlTextStyle style, double width,
                                 guint most_lines);
double sl_scene_text_width(const SlScene *scene, const char *text, SlTextStyle style);

/* What lies under the pointer. Areas added later lie on top. */

typedef struct {
  SlRect area;
  SlPlace place;      /* Where a click leads. */
  char *tooltip;      /* Plain text whose first line is a heading, or NULL. */
  const char *action; /* For a widget that knows the view, such as "fold:p3"; most often NULL. */
} SlHit;

void sl_hit_clear(SlHit *hit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlHit, sl_hit_clear)

/* `place` and `tooltip` may be NULL. Strings are copied. */
void sl_scene_add_hit(SlScene *scene, SlRect area, const SlPlace *place, const char *tooltip);
void sl_scene_add_action(SlScene *scene, SlRect area, const char *action, const char *tooltip);

/* Answers for an area with too many things to list. `hit` comes with that area and SL_NOWHERE. Runs in the
 * main thread after the view has returned, so it must be quick, and `data` must own what it reads. */
typedef gboolean (*SlHitProbe)(gconstpointer data, SlPoint at, SlHit *hit);
void sl_scene_add_probe(SlScene *scene, SlRect area, SlHitProbe probe, gpointer data,
                        GDestroyNotify free_data);

/* Fills `hit`, to be cleared by the caller, with the topmost thing at `at`. */
gboolean sl_scene_hit(const SlScene *scene, SlPoint at, SlHit *hit);
