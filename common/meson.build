common_include = include_directories('.')
common_deps = [dependency('gio-2.0', version: '>= 2.70'), cc.find_library('m', required: false)]

# Each directory adds to plain_sources, compiled once, or to kernel_sources, compiled per instruction set.
plain_sources = []
kernel_sources = []
subdir('core')
subdir('texture')
subdir('shade')
subdir('world')
subdir('scene')
subdir('render')
subdir('effects')

isa_flags = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  isa_flags += {
    'avx2': ['-mavx2'],
    'avx512': ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl'],
  }
endif

kernel_libraries = []
have_flags = []
foreach isa, flags : isa_flags
  if isa in get_option('isas')
    have_flags += '-DORR_HAVE_' + isa
    kernel_libraries += static_library('kernels-' + isa, kernel_sources,
      c_args: [flags, '-DORR_ISA=' + isa],
      c_pch: 'pch/kernels.h',
      include_directories: [common_include, include_directories('effects')],
      dependencies: common_deps,
      gnu_symbol_visibility: 'hidden',
    )
  endif
endforeach

# Linked whole, so that a symbol without PER_ISA clashes instead of running on the wrong processor.
common_dep = declare_dependency(
  link_whole: static_library('common', plain_sources,
    c_args: have_flags,
    include_directories: common_include,
    dependencies: common_deps,
    link_whole: kernel_libraries,
    gnu_symbol_visibility: 'hidden',
  ),
  include_directories: common_include,
  dependencies: common_deps,
)

subdir('io')
