shared_dep = declare_dependency(sources: files('properties.c'), include_directories: '..')
