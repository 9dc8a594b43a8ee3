/* Color quantization by greedy agglomerative clustering in Oklab. */
#pragma once

#include "shade/cel-shading.h"

constexpr int ORR_MAX_QUANTIZER_ENTRIES = 384;

typedef struct
{
  OrrColor color;
  float weight;       /* scales the cost of replacing this color */
  int representative; /* output: the index of the entry that replaces it; its own, if it is kept */
  int group;          /* entries of different groups merge only if each group has a single color left */
} OrrQuantizerEntry;

/* Merges entries until at most MAX_COLORS remain, and then while a merge costs less than MIN_COST, in weight
 * times squared distance. A representative keeps its color, and gains the weight of the entries that it
 * replaces. N_ENTRIES is at most ORR_MAX_QUANTIZER_ENTRIES. */
void orr_quantize_colors (OrrQuantizerEntry *entries, int n_entries, int max_colors, float min_cost)
    PER_ISA (orr_quantize_colors);
