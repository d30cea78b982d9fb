#include "views/charts/palette.h"

#include "analysis/sync/kinds.h"

#include <math.h>

SlColour sl_palette_muted(const SlScene *scene) {
  return sl_scene_theme(scene)->is_dark ? SL_RGB(0x4d5157) : SL_RGB(0xd0d4da);
}

SlColour sl_palette_outlier(void) {
  return SL_RGB(0xffd43b);
}

SlColour sl_palette_hatch(void) {
  return 0xb8101010;
}

SlColour sl_palette_hatch_on(SlColour ground) {
  return sl_colour_luma(ground) < 0.36 ? 0x90ffffff : sl_palette_hatch();
}

SlColour sl_palette_pattern(guint pattern) {
  /* Kinds that occur together differ most. Idleness is grey. */
  static const guint32 colours[SL_N_PATTERNS] = {
      [SL_PATTERN_LATE_SENDER] = 0xd6483f,
      [SL_PATTERN_WRONG_ORDER] = 0xf2a07b,
      [SL_PATTERN_LATE_RECEIVER] = 0x7b3294,
      [SL_PATTERN_WAIT_AT_BARRIER] = 0x2f6db3,
      [SL_PATTERN_WAIT_AT_NXN] = 0x4cb8d4,
      [SL_PATTERN_LATE_BROADCAST] = 0xe87c98,
      [SL_PATTERN_EARLY_REDUCE] = 0x1f7a70,
      [SL_PATTERN_EARLY_SCAN] = 0x8c8f3a,
      [SL_PATTERN_WAIT_AT_FINALIZE] = 0xf2b134,
      [SL_PATTERN_OMP_BARRIER_WAIT] = 0x8f5c28,
      [SL_PATTERN_CONDITION_WAIT] = 0xc9a66b,
      [SL_PATTERN_LOCK_CONTENTION] = 0x6fb36a,
      [SL_PATTERN_EXCHANGE_WAIT] = 0xa8326e,
      [SL_PATTERN_PROBE_WAIT] = 0xf4c2a8,
      [SL_PATTERN_POLLING] = 0xb5541c,
      [SL_PATTERN_LATE_MEMBER] = 0x5a5fd0,
      [SL_PATTERN_LATE_NEIGHBOUR] = 0x58c9a8,
      [SL_PATTERN_NONBLOCKING_COLLECTIVE] = 0x6f1d2b,
      [SL_PATTERN_WAIT_AT_COMMUNICATOR] = 0x17405c,
      [SL_PATTERN_WAIT_AT_COLLECTIVE_IO] = 0xa5dcd8,
      [SL_PATTERN_WAIT_AT_FENCE] = 0xb598de,
      [SL_PATTERN_WAIT_AT_WINDOW_CREATE] = 0x274f87,
      [SL_PATTERN_WAIT_AT_WINDOW_FREE] = 0xc23a9a,
      [SL_PATTERN_LATE_POST] = 0xdcb5e8,
      [SL_PATTERN_LATE_COMPLETE] = 0x4b2a7b,
      [SL_PATTERN_RMA_LOCK_CONTENTION] = 0x2e6b2a,
      [SL_PATTERN_LATE_PROGRESS] = 0xf08a8a,
      [SL_PATTERN_TASK_WAIT] = 0xc7d87a,
      [SL_PATTERN_ORDERED_WAIT] = 0x4f5a1c,
      [SL_PATTERN_THREAD_BARRIER_WAIT] = 0x5c3a17,
      [SL_PATTERN_THREAD_JOIN] = 0x9cc7ec,
      [SL_PATTERN_DEVICE_SYNC] = 0xd9d060,
      [SL_PATTERN_BLOCKING_COPY] = 0xe8762c,
      [SL_PATTERN_FULL_QUEUE] = 0x9a7b10,
      [SL_PATTERN_LATE_RANK] = 0x1d8fe0,
      [SL_PATTERN_LATE_PEER] = 0xe0509a,
      [SL_PATTERN_COMMUNICATION_WAIT] = 0x8a7fb8,
      [SL_PATTERN_IDLE_THREAD] = 0xa9aeb6,
      [SL_PATTERN_IDLE_DEVICE] = 0x70757d,
  };
  return pattern < SL_N_PATTERNS && colours[pattern] ? SL_RGB(colours[pattern])
                                                     : sl_palette_category(pattern);
}

SlColour sl_palette_category(guint32 index) {
  /* It starts with the colours of Okabe and Ito. Each further round is paler or darker. */
  static const guint32 colours[] = {0x56b4e9, 0xe69f00, 0x009e73, 0xd55e00, 0x0060a0, 0xcc79a7,
                                    0xf0e442, 0x5b3a94, 0x8c5a2b, 0x9bd4b4, 0x882255, 0x7a8a2e};
  if (index == SL_NONE)
    return SL_RGB(0xa4a9b0);
  guint round = index / G_N_ELEMENTS(colours) % 3;
  return sl_colour_mix(SL_RGB(colours[index % G_N_ELEMENTS(colours)]), SL_RGB(round == 1 ? 0xffffff : 0),
                       round ? 0.42 : 0);
}

static SlColour along(const guint32 *stops, guint count, double fraction) {
  double position = (isnan(fraction) ? 0 : CLAMP(fraction, 0, 1)) * (count - 1);
  guint stop = MIN((guint)position, count - 2);
  return sl_colour_mix(SL_RGB(stops[stop]), SL_RGB(stops[stop + 1]), position - stop);
}

static SlColour darkening(double fraction) {
  /* Viridis, by van der Walt and Smith, turned round so that more is darker. */
  static const guint32 stops[] = {0xfde725, 0xaddc30, 0x5ec962, 0x28ae80, 0x21918c,
                                  0x2c728e, 0x3b528b, 0x472d7b, 0x440154};
  return along(stops, G_N_ELEMENTS(stops), fraction);
}

static SlColour brightening(double fraction) {
  return darkening(1 - fraction);
}

SlRamp sl_palette_sequential(const SlScene *scene) {
  return sl_scene_settings(scene)->is_dark ? brightening : darkening;
}

SlColour sl_palette_diverging(double fraction) {
  static const guint32 stops[] = {0x2166ac, 0x8fbfdc, 0xf0f0f0, 0xf2a488, 0xb2182b};
  return along(stops, G_N_ELEMENTS(stops), (fraction + 1) / 2);
}
