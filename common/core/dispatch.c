#include "core/dispatch.h"

extern const OrrKernels orr_kernels_baseline, orr_kernels_avx2, orr_kernels_avx512;

static const OrrKernels *
choose_kernels (void)
{
  const OrrKernels *supported[3];
  int n_supported = 0;

#ifdef ORR_HAVE_baseline
  supported[n_supported++] = &orr_kernels_baseline;
#endif
#ifdef ORR_HAVE_avx2
  if (__builtin_cpu_supports ("avx2"))
    supported[n_supported++] = &orr_kernels_avx2;
#endif
#ifdef ORR_HAVE_avx512
  if (__builtin_cpu_supports ("avx512f") && __builtin_cpu_supports ("avx512bw")
      && __builtin_cpu_supports ("avx512dq") && __builtin_cpu_supports ("avx512vl"))
    supported[n_supported++] = &orr_kernels_avx512;
#endif
  if (n_supported == 0)
    g_error ("This build of Orrery omits the baseline instruction set, and this processor supports no other");

  const char *requested_isa = g_getenv ("ORRERY_ISA");
  for (int i = 0; requested_isa && i < n_supported; i++)
    if (g_ascii_strcasecmp (requested_isa, supported[i]->isa) == 0)
      return supported[i];
  return supported[n_supported - 1];
}

const OrrKernels *
orr_get_kernels (void)
{
  static gsize chosen;

  if (g_once_init_enter (&chosen))
    g_once_init_leave (&chosen, (gsize) choose_kernels ());
  return (const OrrKernels *) chosen;
}

const OrrEffect *
orr_find_effect (const char *name)
{
  for (const OrrEffect *const *effect = orr_get_kernels ()->effects; *effect; effect++)
    if (g_str_equal ((*effect)->name, name))
      return *effect;
  return nullptr;
}
