/* The precompiled header of the kernels: parsing these includes takes longer than compiling most kernel
 * files. */
#include <gio/gio.h>
#ifdef __AVX2__
#include <immintrin.h>
#endif
