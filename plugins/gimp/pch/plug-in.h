/* The precompiled header. Parsing libgimp's headers takes longer than compiling most of the plug-in's
 * files. */
#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>
