# The subdirectories include the modules of this directory, and never the reverse.
io_deps = [common_dep.partial_dependency(includes: true), common_deps, dependency('zlib'), dependency('json-glib-1.0')]
io_sources = files(run_command('sh', '-c', 'find . -name "*.c" | sort', check: true).stdout().split())

io_dep = declare_dependency(sources: io_sources, dependencies: io_deps)
