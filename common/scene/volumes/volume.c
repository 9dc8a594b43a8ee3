#include "scene/volumes/volume.h"

static const OrrVolumeClass *const classes[] = {
  [ORR_VOLUME_ACCRETION_DISC] = &orr_black_hole_volume_class,
  [ORR_VOLUME_SPIRAL_DISC] = &orr_galaxy_volume_class,
  [ORR_VOLUME_COMET] = &orr_comet_volume_class,
};

OrrVolume *
orr_volume_new (const OrrVolumeParams *params, GError **error)
{
  const OrrVolumeClass *klass = classes[params->appearance->volume];
  OrrVolume *volume = g_malloc0 (klass->instance_size);

  volume->klass = klass;
  volume->style = params->style->style;
  if (klass->init (volume, params, error))
    return volume;
  orr_volume_free (volume);
  return nullptr;
}

void
orr_volume_free (OrrVolume *volume)
{
  volume->klass->clear (volume);
  g_free (volume);
}

OrrDiscView
orr_volume_create_view (const OrrVolumeParams *params, float min_sin_pitch)
{
  double tilt = orr_radians (params->appearance->tilt), pitch = orr_radians (params->appearance->pitch);
  double sin_pitch = MAX (fabs (sin (pitch)), min_sin_pitch);
  /* The pixel style's outline lies outside the silhouette. */
  double margin = params->style->style == ORR_STYLE_PIXEL && params->style->outline;

  return (OrrDiscView){
    .center_x = params->camera->width / 2.f,
    .center_y = params->camera->height / 2.f,
    .radius = MAX (params->camera->diameter / 2 - margin, 0.5),
    .cos_tilt = cos (tilt),
    .sin_tilt = sin (tilt),
    .cos_pitch = sqrt (1 - sin_pitch * sin_pitch),
    .sin_pitch = sin_pitch,
    .y_sign = pitch < 0 ? -1 : 1,
    .longitude = params->longitude / 360,
    .spin = params->spin,
  };
}
