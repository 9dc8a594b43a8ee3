/* Buffers the hits of one frame's view rays on an irregular shape, whose intersection is expensive. The frame
 * is divided into square cells. Rays are traced at their corners, the nodes, and a cell's pixels are
 * interpolated if the surface between its nodes is smooth, or else traced. The cells are fixed in the frame,
 * so a hit does not depend on the region that is buffered. */
#pragma once

#include "scene/scene.h"

constexpr int ORR_CELL_SIZE = 4; /* pixels */
/* The most columns that a buffer covers. */
constexpr int ORR_MAX_BUFFERED_COLUMNS = 144;
/* The length of a row of nodes, including the padding for unaligned columns and whole vectors. */
constexpr int ORR_NODE_STRIDE = ORR_MAX_BUFFERED_COLUMNS / ORR_CELL_SIZE + 2 * MAX_LANES;

typedef enum : int
{
  ORR_HIT_DEPTH,
  ORR_HIT_NORMAL_X,
  ORR_HIT_NORMAL_Y,
  ORR_HIT_NORMAL_Z,
  ORR_HIT_SILHOUETTE_DISTANCE,
  ORR_N_HIT_PLANES,
  ORR_NODE_PLANE_OFFSET = ORR_N_HIT_PLANES, /* normal · position, which only nodes have */
  ORR_N_NODE_PLANES
} OrrHitPlane;

typedef struct
{
  float planes[ORR_N_NODE_PLANES][ORR_NODE_STRIDE];
} OrrNodeRow;

/* Holds one row of cells at a time. */
typedef struct
{
  const OrrScene *scene;
  const OrrShape *shape; /* in view space */
  int x, y;              /* the first pixel of the buffered cells */
  int n_cells;
  bool is_filled;
  OrrNodeRow node_rows[2]; /* above and below the cells, indexed by the parity of the row in the frame */
  float planes[ORR_N_HIT_PLANES][ORR_CELL_SIZE][ORR_NODE_STRIDE * ORR_CELL_SIZE];
} OrrHitBuffer;

/* Whether SCENE's body is irregular, and large enough in the frame to be smooth within most cells. */
bool orr_hit_buffer_supports_scene (const OrrScene *scene) PER_ISA (orr_hit_buffer_supports_scene);

/* Prepares BUFFER for the N_COLUMNS from column X on, in the frame of STATE. */
void orr_hit_buffer_init (OrrHitBuffer *buffer, const OrrScene *scene, const OrrBodyState *state, int x,
                          int n_columns) PER_ISA (orr_hit_buffer_init);

/* Sets *HIT for the LANES pixels from X, Y on. Lanes beyond the buffer's columns get an arbitrary hit.
 * Reading rows from top to bottom traces each node once. */
void orr_hit_buffer_read (OrrHitBuffer *buffer, int x, int y, VHit *hit) PER_ISA (orr_hit_buffer_read);
