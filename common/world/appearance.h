/* How a body (a planet, moon or star) is shaded. Each world type (world-class.h) supplies defaults, and the
 * planet effect binds its parameters to these members. Unless a unit is given, a double is an amount: 1 is
 * the default strength and 0 is off. Colors are sRGB-encoded; one with zero alpha is unset. */
#pragma once

#include "core/color.h"

/* The reflectance model of the surface. */
typedef enum : int
{
  ORR_BRDF_LAMBERT,
  ORR_BRDF_REGOLITH, /* Lommel–Seeliger, which has no limb darkening */
  ORR_BRDF_GAS,      /* a soft terminator and limb darkening */
  ORR_BRDF_EMISSIVE, /* unlit: the surface map is the emitted radiance */
} OrrBrdf;

/* The structure of a generated surface. The stylized renderer (the toon and pixel styles) simplifies each
 * structure differently. */
typedef enum : int
{
  ORR_PATTERN_TERRAIN,
  ORR_PATTERN_ISLANDS, /* small land areas, which are enlarged and brightened */
  ORR_PATTERN_DUST,    /* no coastlines; smoothed more, and along the wind */
  ORR_PATTERN_BELTS,   /* zonal bands with vortices */
  ORR_PATTERN_PANELS,  /* level, artificial plates */
  ORR_PATTERN_DIAGRAM, /* exact lines, which tone noise must not distort */
} OrrSurfacePattern;

typedef struct
{
  double relief;    /* scales the slopes of the height map */
  double glint;     /* the sun's specular reflection on water */
  double glow;      /* scales the emission map */
  double rim;       /* back lighting along the silhouette */
  double glow_fade; /* the emission level that daylight suppresses, in linear light */
  double flow;      /* degrees of zonal shear between adjacent bands in one animation loop */
  OrrBrdf brdf;
  OrrSurfacePattern pattern;
  bool has_seabed; /* under water, the height map is a pattern that is drawn with parallax */
} OrrMaterialParams;

/* How the atmosphere is drawn. */
typedef enum : int
{
  ORR_ATMOSPHERE_SCATTERING, /* a shell of gas that scatters sunlight */
  ORR_ATMOSPHERE_HALO_DISC,  /* a translucent disc behind the body */
  ORR_ATMOSPHERE_CORONA,     /* a star's emissive halo */
} OrrAtmosphereModel;

typedef struct
{
  double density;
  OrrColor color;
  OrrAtmosphereModel model;
} OrrAtmosphereParams;

typedef struct
{
  double density; /* scales the cloud map */
  double shadows; /* the strength of the clouds' shadows on the ground, 0..1 */
  double height;  /* percent of the body's radius */
  double drift;   /* degrees that the clouds move over the ground, in addition to spin */
  int spin;       /* whole revolutions of the cloud layer in one animation loop */
  OrrColor color;
  bool has_solid_shapes; /* the toon and pixel styles keep the shapes, instead of drawing streaks */
} OrrCloudParams;

typedef struct
{
  double amount; /* scales both the width and the optical depth */
  OrrColor color;
} OrrRingParams;

/* The animated features that originate at points on the surface. */
typedef struct
{
  double plumes; /* geysers or eruptions; flares on an emissive body */
  double lightning;
  OrrColor plume_color;
} OrrEmitterParams;

/* How the surface changes during the loop. */
typedef enum : int
{
  ORR_SURFACE_RIGID,
  ORR_SURFACE_FLOWS, /* bands shear, and storms turn */
  ORR_SURFACE_BOILS, /* fine detail is replaced in place */
} OrrSurfaceMotion;

/* How the glow changes during the loop. */
typedef enum : int
{
  ORR_GLOW_STEADY,
  ORR_GLOW_FLOWS,  /* surges of heat travel through melt */
  ORR_GLOW_PULSES, /* lights brighten and dim, and keep their hue */
} OrrGlowMotion;

/* The change of the maps during the loop. Clouds always drift, form and dissolve. The planet effect derives
 * SURFACE and GLOW from the rest of the appearance. */
typedef struct
{
  double amount;
  OrrSurfaceMotion surface;
  OrrGlowMotion glow;
} OrrEvolutionParams;

/* What is drawn in place of a solid surface. */
typedef enum : int
{
  ORR_VOLUME_NONE,
  ORR_VOLUME_ACCRETION_DISC,
  ORR_VOLUME_SPIRAL_DISC,
  ORR_VOLUME_COMET,
} OrrVolumeModel;

/* The form of an irregular body. All zero gives a rounded boulder. */
typedef struct
{
  float elongation;       /* added to the ratio of the longest axis to the others */
  float waist;            /* 0..1: the depth of a neck between two lobes */
  float equatorial_ridge; /* 0..1; ignored if there is a waist */
  float facets;           /* 0..1: the depth of flat cuts, which replace the rounded lumps */
} OrrShapeParams;

/* The orientation, the shape and the shading parameters of one body. */
typedef struct
{
  double tilt, pitch; /* degrees that the north pole leans to the right, and towards the viewer */
  double lumps;       /* radial displacement: 0 is a sphere, 0.15 slightly irregular and 1 an asteroid */
  OrrShapeParams shape;
  OrrVolumeModel volume;
  OrrMaterialParams material;
  OrrAtmosphereParams atmosphere;
  OrrCloudParams clouds;
  OrrRingParams rings;
  OrrEmitterParams emitters;
  OrrEvolutionParams evolution;
} OrrAppearance;
