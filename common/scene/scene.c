#include "scene/scene.h"

void
orr_scene_clear (OrrScene *scene)
{
  orr_body_clear (&scene->body);
  g_clear_pointer (&scene->environment, orr_environment_free);
}

OrrVariance
orr_scene_get_variance (const OrrScene *scene)
{
  const OrrBody *body = &scene->body;

  if (body->volume)
    return 0;
  /* Shaders read the terraform amount once per batch of frames, so a varying amount counts as varying
   * geometry. */
  if (scene->camera.params.orbits || (!orr_shape_is_sphere (&body->shape) && body->spin != 0)
      || body->is_terraforming)
    return ORR_GEOMETRY_VARIES | ORR_LIGHTING_VARIES;
  return scene->sun.params.spin != 0 ? ORR_LIGHTING_VARIES : 0;
}

void
orr_frame_state_init (OrrFrameState *state, const OrrScene *scene, int frame)
{
  double phase = (double) frame / scene->n_frames, camera_yaw = scene->camera.params.orbits ? -phase : 0;

  state->index = frame;
  state->camera_yaw = camera_yaw;
  state->sun_direction = orr_light_get_direction (&scene->sun, phase, camera_yaw);
  if (!scene->body.volume)
    orr_body_state_init (&state->body, &scene->body, frame, phase, camera_yaw);
}
