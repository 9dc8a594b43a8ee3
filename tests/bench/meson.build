executable('bench-noise', 'noise.c', '../../common/shade/noise.c', '../../common/core/thread-pool.c',
  c_args: ['-march=native', '-DORR_ISA=native'],
  include_directories: common_include,
  dependencies: [common_deps, gegl_dep],
)

# shader.py builds this on demand, since EGL and GL may be installed after the build directory is configured.
executable('baseline-shader', 'baseline-shader.c',
  dependencies: dependency('gdk-pixbuf-2.0').as_system(),
  link_args: ['-lEGL', '-lGL'],
  build_by_default: false,
)
