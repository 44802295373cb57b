## Builds and installs the plugin.  Each folder lists its own files and rules
## in a local.am, by adding to the variables that start empty here.

core_sources =
gcc_sources =
noinst_LIBRARIES =
noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
TESTS =
CLEANFILES =
DISTCLEANFILES =
EXTRA_DIST = README.md docs scripts .clang-format .clang-tidy
.PHONY:

## GCC's headers define PACKAGE_VERSION and its kin themselves.
DEFS = -DSWITCHLOWER_VERSION='"$(VERSION)"'
AM_CPPFLAGS = -I$(srcdir)/plugin
AM_CXXFLAGS = -std=gnu++17 -Wall -Wextra
ARFLAGS = cr

## The plugin is loaded once for every file compiled, so loading must be cheap:
## it binds its own symbols at link time, drops unused code and carries the
## parts of the C++ library that it uses.
loadable_cxxflags = $(AM_CXXFLAGS) -fPIC -fno-semantic-interposition \
  -fvisibility-inlines-hidden -ffunction-sections -fdata-sections
loadable_ldflags = -shared -static-libstdc++ -static-libgcc -Wl,--gc-sections \
  -Wl,--as-needed -Wl,--version-script=$(srcdir)/plugin/exports.map
EXTRA_DIST += plugin/exports.map

noinst_LIBRARIES += plugin/libcore.a
plugin_libcore_a_SOURCES = $(core_sources)
plugin_libcore_a_CXXFLAGS = $(loadable_cxxflags)

gccplugin_PROGRAMS = plugin/switchlower.so
plugin_switchlower_so_SOURCES = $(gcc_sources)
plugin_switchlower_so_CPPFLAGS = $(AM_CPPFLAGS) \
  -isystem '$(TARGET_PLUGIN_DIR)/include'
plugin_switchlower_so_CXXFLAGS = $(loadable_cxxflags) -fno-rtti
plugin_switchlower_so_LDFLAGS = $(loadable_ldflags) $(WEAK_REFERENCES_LDFLAGS)
plugin_switchlower_so_LDADD = plugin/libcore.a
EXTRA_plugin_switchlower_so_DEPENDENCIES = plugin/exports.map

## Weak references would turn a missing definition into a crash; catch it here.
all-local: plugin/symbols.checked
plugin/symbols.checked: plugin/switchlower.so
	$(AM_V_at)$(srcdir)/scripts/check-symbols plugin/switchlower.so '$(TARGET_GCC)'
	$(AM_V_at)touch $@
CLEANFILES += plugin/symbols.checked

.PHONY: require-test-tools
require-test-tools:
	@test -z '$(MISSING_TEST_PACKAGES)' || { \
	  echo 'The tests need more: install $(MISSING_TEST_PACKAGES), then run configure again.' >&2; \
	  exit 1; }
## Named through a variable, so that Automake keeps its own rule for it.
automake_check = check-am
$(automake_check): require-test-tools

include plugin/local.am
include plugin/loader/local.am
include plugin/report/local.am
include examples/local.am
include testsuite/local.am
include testsuite/unit/local.am
include testsuite/bench/local.am
include testsuite/install/local.am
