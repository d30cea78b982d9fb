#include "views/timeline/options.h"

#include "analysis/counters/modes.h"
#include "core/i18n.h"

const SlChoice sl_timeline_colourings[] = {
    {"region", N_("Region")},
    {"activity", N_("Activity")},
    {"pattern", N_("Wait pattern")},
    {"counter", N_("Counter")},
    {"cluster", N_("Iteration cluster")},
    {"burst", N_("Burst cluster")},
    {NULL},
};

const SlOptionSpec sl_timeline_options[] = {
    {"colour", N_("Colour by"), N_("What the colours of the rows stand for"), SL_OPTION_CHOICE,
     sl_timeline_colourings},
    {"mute", N_("Grey out"), N_("An entry of the legend to grey out"), SL_OPTION_TEXT},
    {"only", N_("Only"), N_("An entry of the legend to keep while the others are greyed out"),
     SL_OPTION_TEXT},
    {"search", N_("Search"), N_("Highlights the regions whose names contain this"), SL_OPTION_TEXT},
    {"counter", N_("Counter"), N_("A counter to draw under its rows, or to colour them by"), SL_OPTION_TEXT},
    {"variable", N_("Variable"), N_("A variable whose uses to mark under the rows; * for all"),
     SL_OPTION_TEXT},
    {"sort", N_("Sort by"), N_("Such as mpi, waiting, calls, bytes, region:NAME or counter:NAME"),
     SL_OPTION_TEXT},
    {"show-rows", N_("Show only"),
     N_("The only rows to draw: 0-3,8.1, a node, a part of a name, outliers, why, finding or finding:RULE"),
     SL_OPTION_TEXT},
    {"highlight-rows", N_("Highlight rows"), N_("Rows to frame, named as for --show-rows"), SL_OPTION_TEXT},
    {"pin", N_("Pin"), N_("Rows to keep at the top, named as for --show-rows"), SL_OPTION_TEXT},
    {"hide-rows", N_("Hide rows"), N_("Rows to leave out, named as for --show-rows"), SL_OPTION_TEXT},
    {"unfold", N_("Unfold"), N_("Rows to unfold into flame charts, named as for --show-rows"),
     SL_OPTION_TEXT},
    {"collapse", N_("Collapse"), N_("Processes to draw as one row each"), SL_OPTION_TEXT},
    {"collapse-node", N_("Collapse node"), N_("A node to draw as one row"), SL_OPTION_TEXT},
    {"first-row", N_("First row"), N_("The first row to draw, from 0"), SL_OPTION_INTEGER, NULL, 0,
     G_MAXINT32},
    {"rows", N_("Rows"), N_("How many rows to draw at most"), SL_OPTION_INTEGER, NULL, 1, G_MAXINT32},
    {"reverse", N_("Reverse the order"), N_("Puts the last row first"), SL_OPTION_FLAG},
    {"no-nodes", N_("Do not group by node"), N_("Orders processes by their number alone"), SL_OPTION_FLAG},
    {"no-messages", N_("Hide messages"), N_("Draws no arrows"), SL_OPTION_FLAG},
    {"message-size", N_("Message size"), N_("Draws only messages of these sizes: 512, 4K-1M, 64K- or -100"),
     SL_OPTION_TEXT},
    {"message-tags", N_("Message tags"), N_("Draws only messages with these tags, as in 0-3,99"),
     SL_OPTION_TEXT},
    {"message-communicator", N_("Communicator"), N_("Draws only the messages of this communicator"),
     SL_OPTION_TEXT},
    {"message-partner", N_("Message partner"),
     N_("Draws only messages from or to these processes: 0-3,777, a node or a part of a name"),
     SL_OPTION_TEXT},
    {"message", N_("Message"), N_("A message to highlight: 3:12 is the 12th send of process 3"),
     SL_OPTION_TEXT},
    {"no-outliers", N_("Merge outliers too"), N_("Gives no line of its own to a thin row that stands out"),
     SL_OPTION_FLAG},
    {"no-waits", N_("Hide waits"), N_("Does not hatch waits"), SL_OPTION_FLAG},
    {"iterations", N_("Mark iterations"), N_("Numbers the iterations, and veils start-up and shutdown"),
     SL_OPTION_FLAG},
    {"critical-path", N_("Show the critical path"), N_("Draws the critical path through the rows"),
     SL_OPTION_FLAG},
    {"why", N_("Why"), N_("A wait to follow back to its cause: PROCESS.THREAD@TIME, or longest"),
     SL_OPTION_TEXT},
    {NULL},
};

GStrv sl_timeline_counter_names(const SlTrace *trace, const SlOptions *options) {
  enum { TRACKS_WITHOUT_CALLS = 3 };
  if (sl_options_get(options, "counter"))
    return sl_options_get_list(options, "counter");
  gboolean is_heat_map =
      sl_options_get_choice(options, "colour", sl_timeline_colourings) == SL_COLOUR_BY_COUNTER;
  guint count = is_heat_map ? 1 : trace->n_paths <= 1 ? TRACKS_WITHOUT_CALLS : 0;
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  const GArray *counters = trace->definitions->counters;
  for (guint i = 0, first = sl_first_derived_counter(trace); i < MIN(count, counters->len); i++)
    g_strv_builder_add(names, g_array_index(counters, SlCounter, (first + i) % counters->len).name);
  return g_strv_builder_end(names);
}
