#include "io/playback.h"

int
orr_animation_count_steps (const OrrAnimation *animation)
{
  return animation->playback == ORR_PLAYBACK_PING_PONG ? MAX (2 * animation->n_sprites - 2, 1)
                                                       : animation->n_sprites;
}

int
orr_animation_get_sprite_index (const OrrAnimation *animation, int step)
{
  return step < animation->n_sprites ? step : 2 * animation->n_sprites - 2 - step;
}

int *
orr_animation_round_durations (const OrrAnimation *animation)
{
  int *rounded_ms = g_new (int, animation->n_sprites);
  double carry_ms = 0;

  for (int i = 0; i < animation->n_sprites; i++)
    {
      double exact_ms = animation->sprites[i].duration_ms;
      bool is_inner = i > 0 && i < animation->n_sprites - 1;
      int n_plays = animation->playback == ORR_PLAYBACK_PING_PONG && is_inner ? 2 : 1;

      rounded_ms[i] = (int) MAX (lround (exact_ms + carry_ms / n_plays), 1);
      carry_ms += (exact_ms - rounded_ms[i]) * n_plays;
    }
  return rounded_ms;
}
