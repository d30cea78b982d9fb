/* Waves on a pond. A profile finds nearly all time in blur(), which three arrays share. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 256, CELLS = N * N, STEPS = 400 };

struct pond {
  float *height, *speed;
};

static struct pond pond;
static float depth[CELLS], picture[CELLS];

static void blur(float *cells, int passes) {
  for (int pass = 0; pass < passes; pass++)
    for (int i = N; i < CELLS - N; i++)
      cells[i] = 0.2f * (cells[i] + cells[i - 1] + cells[i + 1] + cells[i - N] + cells[i + N]);
}

static void shape_bed(void) {
  for (int i = 0; i < CELLS; i++)
    depth[i] = i % N < N / 2 ? 0.2f : 0.05f;
  blur(depth, 6);
}

static void advance(struct pond *p) {
  for (int i = N; i < CELLS - N; i++) {
    float around = p->height[i - 1] + p->height[i + 1] + p->height[i - N] + p->height[i + N];
    p->speed[i] = 0.7f * p->speed[i] + depth[i] * (around - 4 * p->height[i]);
  }
  for (int i = 0; i < CELLS; i++)
    p->height[i] += p->speed[i];
  blur(p->height, 1);
}

static void draw(void) {
  memcpy(picture, pond.height, sizeof picture);
  blur(picture, 3);
}

int main(void) {
  pond.height = calloc(CELLS, sizeof(float));
  pond.speed = calloc(CELLS, sizeof(float));
  for (int i = 0; i < CELLS; i++)
    pond.height[i] = 1 + 20 * (i % 977 == 500);
  for (int step = 0; step < STEPS; step++) {
    shape_bed();
    advance(&pond);
    draw();
  }
  printf("%g\n", picture[CELLS / 2 + N / 2]);
}
