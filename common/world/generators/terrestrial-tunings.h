/* The tunings (world/world-class.h) of the generators in terrestrial.c. */
#pragma once

#include "world/world-class.h"

/* Indices into OrrWorldParams.tunings. */
enum : int
{
  TUNING_LAYOUT,
  TUNING_PLATES,
  TUNING_PLATE_CONTRAST,
  TUNING_SPREADING,
  TUNING_BELTS,
  TUNING_RIFTS,
  TUNING_ISLAND_ARCS,
  TUNING_HOTSPOTS,
  TUNING_SUPERCONTINENT,
  TUNING_NORTHERN_LAND,
  TUNING_FRAGMENTATION,
  TUNING_LEVELING,
  TUNING_ATOLLS,
  TUNING_EROSION,
  TUNING_DROWNING,
  TUNING_SHALLOW_SEAS,
  TUNING_TIDAL_LOCK,
  TUNING_POLAR_COOLING,
  TUNING_CONTINENTALITY,
  TUNING_SHELF_DEPTH,
  TUNING_REEFS,
  TUNING_BLOOMS,
  TUNING_FLOES,
  TUNING_ICE_SHEETS,
  TUNING_WETLANDS,
  TUNING_OASES,
  TUNING_COLONIES,
  TUNING_FLORA_HUE,
  TUNING_BIOLUMINESCENCE,
  TUNING_CITIES,
  TUNING_CYCLONES,
  TUNING_HURRICANES,
  TUNING_HURRICANE_SIZE,
  TUNING_CLOUD_BELTS,
  TUNING_CUMULUS,
  TUNING_VEILS,
  TUNING_CLOUD_STREAKS,
  TUNING_CLOUD_PATCHINESS,
  N_TUNINGS
};

/* Initializes a table of N_TUNINGS + 1 OrrTuning, with the defaults of “ocean” or of “terran”. */
#define TERRESTRIAL_TUNINGS(is_ocean)                                                                        \
  {                                                                                                          \
    [TUNING_LAYOUT] = { "layout", 0, 0, 999,                                                                 \
                        "Each whole number gives a seed other continents and weather" },                     \
    [TUNING_PLATES] = { "plates", 0, 0, 24,                                                                  \
                        "The number of moving tectonic plates, from 4 on; 0 places the ranges by noise" },   \
    [TUNING_PLATE_CONTRAST] = { "plate-contrast", 0.3, 0, 1,                                                 \
                                "How closely the coasts follow the boundaries of moving plates" },           \
    [TUNING_SPREADING] = { "spreading", 0, -1, 1,                                                            \
                           "Makes more boundaries separate, or collide if negative" },                       \
    [TUNING_BELTS] = { "belts", 1, 0, 4, "The width of the mountain belts where moving plates collide" },    \
    [TUNING_RIFTS] = { "rifts", 1, 0, 4, "The depth and width of the rifts where moving plates separate" },  \
    [TUNING_ISLAND_ARCS] = { "island-arcs", (is_ocean) ? 1.8 : 1, 0, 6,                                      \
                             "The height of the island arcs along plate boundaries" },                       \
    [TUNING_HOTSPOTS] = { "hotspots", 0, 0, 24, "The number of chains of volcanic islands" },                \
    [TUNING_SUPERCONTINENT] = { "supercontinent", 0, 0, 1, "Gathers the land in one hemisphere" },           \
    [TUNING_NORTHERN_LAND] = { "northern-land", 0, -1, 1,                                                    \
                               "Moves the land toward the north pole, or the south pole if negative" },      \
    [TUNING_FRAGMENTATION] = { "fragmentation", 0, 0, 1, "Breaks the land into islands" },                   \
    [TUNING_LEVELING] = { "leveling", 0, 0, 1,                                                               \
                          "Levels the continents, so that rifts and arcs shape the coasts" },                \
    [TUNING_ATOLLS] = { "atolls", 0, 0, 1, "The density of ring-shaped reefs" },                             \
    [TUNING_EROSION] = { "erosion", 0.8, 0, 1, "The depth of the branching valleys" },                       \
    [TUNING_DROWNING] = { "drowning", 0, 0, 1, "Floods the eroded valleys, as fjords and estuaries" },       \
    [TUNING_SHALLOW_SEAS] = { "shallow-seas", (is_ocean) ? 0.7 : 0.3, 0, 1,                                  \
                              "The extent of shallow seas with islets" },                                    \
    [TUNING_TIDAL_LOCK] = { "tidal-lock", 0, 0, 1,                                                           \
                            "At 1, the north pole always faces the sun and the south is frozen" },           \
    [TUNING_POLAR_COOLING] = { "polar-cooling", 0, -1, 1,                                                    \
                               "Changes the temperature drop from the equator to the poles" },               \
    [TUNING_CONTINENTALITY] = { "continentality", 0, 0, 1, "Dries the land far from the sea" },              \
    [TUNING_SHELF_DEPTH] = { "shelf-depth", (is_ocean) ? 0.24 : 0.12, 0.01, 0.3,                             \
                             "The width of the continental shelves" },                                       \
    [TUNING_REEFS] = { "reefs", (is_ocean) ? 0.7 : 0.1, 0, 1,                                                \
                       "Coral reefs and bright lagoons in warm water" },                                     \
    [TUNING_BLOOMS] = { "blooms", 0, 0, 1, "Swirls of plankton, in the accent color" },                      \
    [TUNING_FLOES] = { "floes", 0, 0, 2, "The width of the zone in which sea ice breaks into floes" },       \
    [TUNING_ICE_SHEETS] = { "ice-sheets", 0, 0, 1, "Extends the ice over the interior of the continents" },  \
    [TUNING_WETLANDS] = { "wetlands", 0, 0, 1, "Lakes and marshes in the lowlands" },                        \
    [TUNING_OASES] = { "oases", 0.3, 0, 1, "Vegetation along the rivers of dry regions" },                   \
    [TUNING_COLONIES] = { "colonies", 0, 0, 1, "Vegetation that grows in ringed cells" },                    \
    [TUNING_FLORA_HUE] = { "flora-hue", -0.03, -0.5, 0.5,                                                    \
                           "The hue of a second kind of forest relative to the first, in turns" },           \
    [TUNING_BIOLUMINESCENCE] = { "bioluminescence", 0, 0, 1, "The glow of blooms and colonies" },            \
    [TUNING_CITIES] = { "cities", 1, 0, 4, "The population density" },                                       \
    [TUNING_CYCLONES] = { "cyclones", (is_ocean) ? 8 : 10, 0, 16,                                            \
                          "The number of cyclones with trailing fronts" },                                   \
    [TUNING_HURRICANES] = { "hurricanes", (is_ocean) ? 4 : 2, 0, 8, "The number of tropical storms" },       \
    [TUNING_HURRICANE_SIZE] = { "hurricane-size", 1, 0.5, 4, "Scales the radius of the tropical storms" },   \
    [TUNING_CLOUD_BELTS] = { "cloud-belts", 1, 0, 3,                                                         \
                             "How strongly clouds gather at the equator and the storm tracks" },             \
    [TUNING_CUMULUS] = { "cumulus", 1, 0, 2, "The amount of small, cellular clouds" },                       \
    [TUNING_VEILS] = { "veils", 0.5, 0, 2, "The amount of thin, translucent cloud" },                        \
    [TUNING_CLOUD_STREAKS] = { "cloud-streaks", 0, 0, 1, "Stretches the clouds from west to east" },         \
    [TUNING_CLOUD_PATCHINESS] = { "cloud-patchiness", 0, -1, 1,                                              \
                                  "From a few large cloud systems to many small ones" },                     \
  }
