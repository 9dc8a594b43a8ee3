/* Creates and frees worlds (world.h), and dispatches to the class of each world type. */
#include "world/world.h"

#define CLASS_ADDRESS(name) &orr_##name##_class,
const OrrWorldClass *const orr_world_classes[] = { ORR_WORLD_CLASS_LIST (CLASS_ADDRESS) nullptr };

void
orr_world_set_generator (OrrWorldParams *params, const OrrWorldClass *generator)
{
  params->generator = generator;
  for (int i = 0; generator->tunings && generator->tunings[i].name; i++)
    params->tunings[i] = (float) generator->tunings[i].default_value;
}

OrrAppearance
orr_world_resolve (OrrWorldParams *params)
{
  OrrAppearance appearance = {};

  params->generator->resolve (params, &appearance);
  /* Set afterwards, since a generator may assign the whole struct. */
  appearance.evolution.amount = 1;
  return appearance;
}

/* The maps of the world's class, without its sea_maps if RESOLVED has no sea. */
static OrrMapSet
get_maps_at_sea_level (const OrrWorldParams *resolved)
{
  const OrrWorldClass *klass = resolved->generator;

  return resolved->sea_level == 0 ? klass->maps & ~klass->sea_maps : klass->maps;
}

OrrMapSet
orr_world_get_maps (const OrrWorldParams *resolved)
{
  OrrMapSet maps = get_maps_at_sea_level (resolved);

  return resolved->cloud_cover > 0 ? maps : maps & ~ORR_MAP_CLOUDS;
}

/* A shallow copy, which takes references to the gradient and the buffers. clear_params() releases them. */
static void
copy_params (OrrWorldParams *copy, const OrrWorldParams *params)
{
  *copy = *params;
  if (copy->gradient)
    g_array_ref (copy->gradient);
  if (copy->biome_map)
    orr_buffer_ref (copy->biome_map);
  if (copy->painter.patterns)
    orr_buffer_ref (copy->painter.patterns);
  if (copy->painter.palette)
    orr_buffer_ref (copy->painter.palette);
}

static void
clear_params (OrrWorldParams *params)
{
  g_clear_pointer (&params->gradient, g_array_unref);
  g_clear_pointer (&params->biome_map, orr_buffer_unref);
  g_clear_pointer (&params->painter.patterns, orr_buffer_unref);
  g_clear_pointer (&params->painter.palette, orr_buffer_unref);
}

OrrWorld *
orr_world_new (const OrrWorldParams *resolved, GError **error)
{
  const OrrWorldClass *klass = resolved->generator;

  g_return_val_if_fail (klass->prepare, nullptr);

  g_autoptr (OrrWorld) world = g_atomic_rc_box_alloc0 (klass->instance_size);
  world->klass = klass;
  world->maps = get_maps_at_sea_level (resolved);
  copy_params (&world->params, resolved);
  return klass->prepare (world, error) ? g_steal_pointer (&world) : nullptr;
}

OrrWorld *
orr_world_ref (OrrWorld *world)
{
  return g_atomic_rc_box_acquire (world);
}

static void
clear_world (gpointer data)
{
  OrrWorld *world = data;

  if (world->klass->clear)
    world->klass->clear (world);
  clear_params (&world->params);
}

void
orr_world_unref (OrrWorld *world)
{
  g_atomic_rc_box_release_full (world, clear_world);
}
