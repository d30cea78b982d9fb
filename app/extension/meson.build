# The libraries are linked as they are, with their names hidden. GLib cannot be unloaded, so this is not either.
extension = shared_module('slackline', 'arguments.c', 'extension.c', 'listings.c', 'results.c', 'session.c', 'views.c',
  dependencies: opening, gnu_symbol_visibility: 'hidden', link_args: ['-Wl,--exclude-libs,ALL', '-Wl,-z,nodelete'],
  install: true)
