/* The planet's parameter tables. Most parameters are bound directly to a field of OrrSceneParams. */
#include "effects/planet/conditions.h"

constexpr int MAX_TURNS = 64; /* of any spin, per loop */

#define PAGE_BODY N_ ("Body")
#define PAGE_LIGHT N_ ("Light")
#define PAGE_AIR N_ ("Air and rings")
#define PAGE_MAPS N_ ("Your maps")
#define PAGE_SCENE N_ ("Scene")

#define DEGREES .unit = N_ ("°")
#define TURNS .unit = N_ ("turns"), ORR_SLIDER (-4, 4), .page = ORR_PAGE_ANIMATION
/* The type, range and flags of a parameter for FIELD of OrrAppearance, which defaults to auto. */
#define AUTO_AMOUNT(field, maximum)                                                                          \
  ORR_DOUBLE (OrrPlanetArgs, scene.body.appearance.field, 0, 0, maximum),                                    \
      .flags = ORR_PARAM_AUTO | ORR_PARAM_ZERO_IS_OFF
#define AUTO_COLOR(field)                                                                                    \
  ORR_FIELD (COLOR, OrrPlanetArgs, scene.body.appearance.field), .flags = ORR_PARAM_AUTO
/* The type, page and flags of a parameter for FIELD of OrrUserMaps. */
#define MAP(field, more_flags)                                                                               \
  ORR_FIELD (BUFFER, OrrPlanetArgs, scene.body.maps.field), .page = PAGE_MAPS,                               \
      .flags = ORR_PARAM_INVALIDATES_MAPS | (more_flags)

const OrrParam orr_planet_frame_params[] = {
  ORR_CONDITIONAL_SIZE_PARAM (OrrPlanetArgs, size, 256, uses_size),
  ORR_FRAMES_PARAM (128, nullptr),
  { nullptr },
};

const OrrParam orr_planet_params[] = {
  { "diameter", N_ ("Diameter"),
    N_ ("The solid body’s diameter; auto is the largest that fits with its air and rings"),
    ORR_DOUBLE (OrrPlanetArgs, scene.camera.diameter, 0, 1, 2 * ORR_MAX_SIZE), ORR_SLIDER (8, 1024),
    .unit = N_ ("px"), .page = PAGE_BODY, .flags = ORR_PARAM_AUTO | ORR_PARAM_LENGTH },
  { "tilt", N_ ("Tilt"), N_ ("How far the north pole leans to the right"),
    ORR_DOUBLE (OrrPlanetArgs, scene.body.appearance.tilt, 0, -180, 180), DEGREES, .page = PAGE_BODY,
    .flags = ORR_PARAM_AUTO },
  { "pitch", N_ ("Pitch"), N_ ("How far the north pole leans toward the viewer"),
    ORR_DOUBLE (OrrPlanetArgs, scene.body.appearance.pitch, 0, -90, 90), DEGREES, .page = PAGE_BODY,
    .flags = ORR_PARAM_AUTO },
  { "longitude", N_ ("Longitude"),
    N_ ("What faces you in the first frame; 0 is the middle of the map, and east is positive"),
    ORR_DOUBLE (OrrPlanetArgs, scene.body.longitude, 0, -36000, 36000), ORR_SLIDER (-180, 180), DEGREES,
    .page = PAGE_BODY },
  { "lumps", N_ ("Lumps"), N_ ("From a perfect ball, through a potato, to an asteroid"),
    AUTO_AMOUNT (lumps, 1), .page = PAGE_BODY, .is_sensitive = is_solid },
  { "relief", N_ ("Relief"), N_ ("How strongly mountains and craters catch the light"),
    AUTO_AMOUNT (material.relief, 10), ORR_SLIDER (0, 4), .page = PAGE_BODY, .is_sensitive = has_slopes },
  { "terraform", N_ ("Terraform"), N_ ("0 is a dead sepia rock, 1 is alive"),
    ORR_DOUBLE (OrrPlanetArgs, terraform, 1, 0, 1), .page = PAGE_BODY, .is_sensitive = can_terraform },

  { "lighting", N_ ("Lighting"), N_ ("1 is sunlit, 0 is the bare map"),
    ORR_DOUBLE (OrrPlanetArgs, scene.sun.strength, 1, 0, 1), .flags = ORR_PARAM_ZERO_IS_OFF,
    .page = PAGE_LIGHT, .is_sensitive = is_solid },
  { "sun-azimuth", N_ ("Sun direction"),
    N_ ("0 shines from you, 90 from the right, and 180 from behind the planet"),
    ORR_DOUBLE (OrrPlanetArgs, scene.sun.azimuth, -46, -180, 180), DEGREES, .page = PAGE_LIGHT,
    .is_sensitive = has_sun },
  { "sun-elevation", N_ ("Sun height"), N_ ("How far above the planet the sun stands"),
    ORR_DOUBLE (OrrPlanetArgs, scene.sun.elevation, 0, -90, 90), DEGREES, .page = PAGE_LIGHT,
    .flags = ORR_PARAM_AUTO, .is_sensitive = has_sun },
  { "sun-color", N_ ("Sun color"), N_ ("The color of sunlight"),
    ORR_COLOR (OrrPlanetArgs, scene.sun.color, 0xffffff), .page = PAGE_LIGHT, .is_sensitive = has_sun },
  { "ambient", N_ ("Night light"), N_ ("How well the night side can be seen"),
    ORR_DOUBLE (OrrPlanetArgs, scene.sun.ambient, 0, 0, 1), .page = PAGE_LIGHT, .flags = ORR_PARAM_AUTO,
    .is_sensitive = has_sun },
  { "glint", N_ ("Glint"), N_ ("The sun’s reflection on water"), AUTO_AMOUNT (material.glint, 4),
    ORR_SLIDER (0, 2), .page = PAGE_LIGHT, .is_sensitive = has_water },
  { "rim", N_ ("Rim light"), N_ ("Light from behind, which picks out the edge even at night"),
    AUTO_AMOUNT (material.rim, 4), ORR_SLIDER (0, 2), .page = PAGE_LIGHT, .is_sensitive = has_sun },
  { "glow", N_ ("Glow"), N_ ("The brightness of cities, lava and other lights"),
    AUTO_AMOUNT (material.glow, 8), ORR_SLIDER (0, 3), .page = PAGE_LIGHT, .is_sensitive = has_emission },
  { "glow-fade", N_ ("Glow fade by day"), N_ ("Glow dimmer than this shows only from dusk"),
    AUTO_AMOUNT (material.glow_fade, 1), .page = PAGE_LIGHT, .is_sensitive = has_sunlit_glow },

  { "clouds", N_ ("Clouds"), N_ ("How dense the clouds are; 0 is off"), AUTO_AMOUNT (clouds.density, 2),
    .page = PAGE_AIR, .is_sensitive = has_cloud_source },
  { "cloud-color", N_ ("Cloud color"), N_ ("White for clouds, black for smoke"), AUTO_COLOR (clouds.color),
    .page = PAGE_AIR, .is_sensitive = has_clouds },
  { "cloud-height", N_ ("Cloud height"), N_ ("How much wider the cloud shell is than the ground"),
    ORR_DOUBLE (OrrPlanetArgs, scene.body.appearance.clouds.height, 1.5, 0, 10),
    .flags = ORR_PARAM_ZERO_IS_OFF, .unit = N_ ("%"), .page = PAGE_AIR, .is_sensitive = has_clouds },
  { "cloud-shadows", N_ ("Cloud shadows"), N_ ("How much clouds darken the ground"),
    ORR_DOUBLE (OrrPlanetArgs, scene.body.appearance.clouds.shadows, 0.7, 0, 1),
    .flags = ORR_PARAM_ZERO_IS_OFF, .page = PAGE_AIR, .is_sensitive = has_sunlit_clouds },
  { "lightning", N_ ("Lightning"), N_ ("Flashes in storms on the night side"),
    AUTO_AMOUNT (emitters.lightning, 2), .page = PAGE_AIR, .is_sensitive = has_sunlit_clouds },
  { "atmosphere", N_ ("Atmosphere"), N_ ("How thick the air, or a star’s corona, is; 0 is off"),
    AUTO_AMOUNT (atmosphere.density, 4), ORR_SLIDER (0, 2), .page = PAGE_AIR, .is_sensitive = is_solid },
  { "air-color", N_ ("Air color"), N_ ("The color that the air scatters"), AUTO_COLOR (atmosphere.color),
    .page = PAGE_AIR, .is_sensitive = uses_air_color },
  { "plumes", N_ ("Plumes"), N_ ("Geysers, eruptions, or a star’s flares; 0 is off"),
    AUTO_AMOUNT (emitters.plumes, 2), .page = PAGE_AIR, .is_sensitive = is_solid },
  { "plume-color", N_ ("Plume color"), N_ ("The color of geysers, eruptions and flares"),
    AUTO_COLOR (emitters.plume_color), .page = PAGE_AIR, .is_sensitive = has_plumes },
  { "rings", N_ ("Rings"), N_ ("How broad and dense the rings are; 0 is off"), AUTO_AMOUNT (rings.amount, 2),
    .page = PAGE_AIR, .is_sensitive = is_solid },
  { "ring-color", N_ ("Ring color"), N_ ("The color of the rings"), AUTO_COLOR (rings.color),
    .page = PAGE_AIR, .is_sensitive = has_rings },

  { "surface-map", N_ ("Surface"),
    N_ ("A flat map of the whole ground; the generated world shows where it is transparent"),
    MAP (surface, 0), .is_sensitive = is_solid },
  { "night-map", N_ ("Night"), N_ ("What the night side shows, such as city lights"), MAP (night, 0),
    .is_sensitive = uses_night_map },
  { "glow-map", N_ ("Glow"), N_ ("Light that night does not darken, such as lava"), MAP (glow, 0),
    .is_sensitive = uses_glow_map },
  { "cloud-map", N_ ("Clouds"), N_ ("White is cloud; black or transparent is clear sky"),
    MAP (clouds, ORR_PARAM_RAW_DATA), .is_sensitive = uses_cloud_map },
  { "height-map", N_ ("Height"), N_ ("White is high, for relief"), MAP (height, ORR_PARAM_RAW_DATA),
    .is_sensitive = uses_height_map },
  { "normal-map", N_ ("Normals"), N_ ("Relief as tangent-space normals: red points east and green north"),
    MAP (normal, ORR_PARAM_RAW_DATA), .revision = 1, .is_sensitive = uses_normal_map },
  { "specular-map", N_ ("Water"), N_ ("White is water, which glints and has no relief"),
    MAP (specular, ORR_PARAM_RAW_DATA), .is_sensitive = uses_specular_map },

  { "spin", N_ ("Spin"),
    N_ ("Whole turns in one loop; 1 moves the ground left to right, and 0 holds it still"),
    ORR_INT (OrrPlanetArgs, scene.body.spin, 1, -MAX_TURNS, MAX_TURNS), TURNS, .flags = ORR_PARAM_ZERO_IS_OFF,
    .is_sensitive = orr_args_have_motion },
  { "cloud-spin", N_ ("Cloud spin"), N_ ("The clouds’ whole turns in one loop; auto follows the ground"),
    ORR_INT (OrrPlanetArgs, scene.body.appearance.clouds.spin, 0, -MAX_TURNS, MAX_TURNS), TURNS,
    .flags = ORR_PARAM_AUTO | ORR_PARAM_ZERO_IS_OFF, .is_sensitive = can_move_clouds },
  { "cloud-drift", N_ ("Cloud drift"), N_ ("How far the clouds slide over the ground, on top of their spin"),
    ORR_DOUBLE (OrrPlanetArgs, scene.body.appearance.clouds.drift, 12, -45, 45),
    .flags = ORR_PARAM_ZERO_IS_OFF, DEGREES, .page = ORR_PAGE_ANIMATION, .is_sensitive = has_clouds },
  { "flow", N_ ("Band flow"), N_ ("How far the surface’s bands slide past one another, as on a gas giant"),
    AUTO_AMOUNT (material.flow, 30), DEGREES, .page = ORR_PAGE_ANIMATION, .is_sensitive = is_solid },
  { "sun-spin", N_ ("Sun spin"), N_ ("How many times the sun goes around in one loop"),
    ORR_INT (OrrPlanetArgs, scene.sun.spin, 0, -MAX_TURNS, MAX_TURNS), TURNS, .flags = ORR_PARAM_ZERO_IS_OFF,
    .is_sensitive = can_move_sun },
  { nullptr },
};

static const OrrChoice normal_directions[] = { [ORR_NORMAL_Y_UP] = { "up", N_ ("Y up (Godot, Unity)") },
                                               [ORR_NORMAL_Y_DOWN] = { "down", N_ ("Y down (Unreal)") },
                                               { nullptr } };

#define CANVAS_SIDE(field)                                                                                   \
  ORR_INT (OrrPlanetArgs, scene.camera.field, 0, 1, ORR_MAX_SIZE), ORR_SLIDER (16, 1920), .unit = N_ ("px"), \
      .page = PAGE_SCENE, .flags = ORR_PARAM_AUTO | ORR_PARAM_LENGTH

const OrrParam orr_planet_scene_params[] = {
  { "evolution", N_ ("Evolution"),
    N_ ("How much clouds, storms, bands, lava and a star’s surface change during the loop; 0 is rigid"),
    AUTO_AMOUNT (evolution.amount, 2), .page = ORR_PAGE_ANIMATION, .revision = 1,
    .is_sensitive = can_evolve },
  ORR_RAMP_PARAMS (1, 0, 1),
  { "fly-around", N_ ("Fly around"), N_ ("Orbit the planet once in each loop, against a starry sky"),
    ORR_BOOL (OrrPlanetArgs, scene.camera.orbits, false), .page = PAGE_SCENE, .is_sensitive = is_solid },
  { "width", N_ ("Canvas width"), N_ ("The frame’s width, for a frame that is not square"),
    CANVAS_SIDE (width) },
  { "height", N_ ("Canvas height"), N_ ("The frame’s height, for a frame that is not square"),
    CANVAS_SIDE (height) },
  { "sky", N_ ("Sky"), N_ ("The brightness of the stars behind; 0 leaves the frame transparent"),
    ORR_DOUBLE (OrrPlanetArgs, scene.environment.brightness, 0, 0, 4), ORR_SLIDER (0, 2), .page = PAGE_SCENE,
    .flags = ORR_PARAM_AUTO | ORR_PARAM_ZERO_IS_OFF, .is_sensitive = is_solid },
  { "sky-map", N_ ("Sky map"), N_ ("A flat map of the whole sky, in place of the generated stars"),
    ORR_FIELD (BUFFER, OrrPlanetArgs, scene.environment.map), .page = PAGE_SCENE, .is_sensitive = is_solid },
  { "field-of-view", N_ ("Field of view"), N_ ("How much of the sky the lens takes in"),
    ORR_DOUBLE (OrrPlanetArgs, scene.camera.field_of_view, 70, 10, 140), DEGREES, .page = PAGE_SCENE,
    .is_sensitive = has_sky },
  { "passes", N_ ("Passes for an engine"),
    N_ ("Also make unlit color, normals, glow and clouds, so that an engine can do the lighting"),
    ORR_BOOL (OrrPlanetArgs, has_passes, false), .page = ORR_PAGE_OUTPUT, .is_sensitive = is_solid },
  { "normal-y", N_ ("Normals"), N_ ("Which way green points in the normal pass"),
    ORR_CHOICE (OrrPlanetArgs, normal_y, normal_directions, ORR_NORMAL_Y_UP), .page = ORR_PAGE_OUTPUT,
    .is_sensitive = has_passes },
  { nullptr },
};
