dnl Finds the compiler that the plugin is built for, and its plugin headers.
dnl Sets TARGET_GCC, TARGET_TRIPLET, TARGET_VERSION and TARGET_PLUGIN_DIR.

AC_DEFUN([SWITCHLOWER_TARGET_GCC], [
AC_ARG_WITH([gcc],
  [AS_HELP_STRING([--with-gcc=COMPILER],
    [the GCC that will load the plugin, by name or path @<:@gcc@:>@])],
  [], [with_gcc=gcc])

AC_MSG_CHECKING([for the compiler that will load the plugin])
AS_CASE([$with_gcc],
  [yes|no|''], [AC_MSG_ERROR([--with-gcc needs a compiler, as in --with-gcc=gcc-12])])
TARGET_GCC=`command -v "$with_gcc"`
AS_IF([test ! -f "$TARGET_GCC" || test ! -x "$TARGET_GCC"], [
  AC_MSG_RESULT([no])
  AS_CASE([$with_gcc],
    [*sparc-elf-*], [remedy="build it and add it to PATH with
  PATH=\$($srcdir/scripts/build-sparc-elf):\$PATH"],
    [*/*], [remedy="check the path"],
    [*-gcc|*-gcc-*], [remedy="install the package `echo "$with_gcc" |
       sed 's/^\(.*\)-\(gcc.*\)$/\2-\1/; s/_/-/g'`"],
    [remedy="install the package $with_gcc"])
  AC_MSG_ERROR([$with_gcc is missing: $remedy])])
AS_CASE([$TARGET_GCC], [/*], [], [TARGET_GCC=`pwd`/$TARGET_GCC])
AC_MSG_RESULT([$TARGET_GCC])

AC_MSG_CHECKING([its version and target])
AS_IF(["$TARGET_GCC" -v 2>&1 </dev/null | grep '^Configured with: ' >/dev/null], [],
  [AC_MSG_RESULT([unknown])
   AC_MSG_ERROR([$TARGET_GCC is not GCC])])
TARGET_VERSION=`"$TARGET_GCC" -dumpfullversion -dumpversion`
TARGET_TRIPLET=`"$TARGET_GCC" -dumpmachine`
target_major=${TARGET_VERSION%%.*}
AC_MSG_RESULT([$TARGET_VERSION, $TARGET_TRIPLET])
AS_IF([test "$target_major" -lt 12],
  [AC_MSG_ERROR([$TARGET_GCC is GCC $TARGET_VERSION; the plugin needs GCC 12 or later])],
  [test "$target_major" -gt 16],
  [AC_MSG_WARN([the plugin is tested with GCC 12 to 16 only])])

AC_MSG_CHECKING([for its plugin headers])
TARGET_PLUGIN_DIR=`"$TARGET_GCC" -print-file-name=plugin`
AS_IF([test ! -f "$TARGET_PLUGIN_DIR/include/gcc-plugin.h"], [
  AC_MSG_RESULT([no])
  package=gcc-$target_major-plugin-dev
  AS_IF([test "$TARGET_TRIPLET" != "`$CXX -dumpmachine`"],
    [package=$package-`echo "$TARGET_TRIPLET" | tr _ -`])
  AC_MSG_ERROR([the plugin headers of $TARGET_GCC are missing: install the package $package])])
TARGET_PLUGIN_DIR=`cd "$TARGET_PLUGIN_DIR" && pwd -P`
AC_MSG_RESULT([$TARGET_PLUGIN_DIR/include])

AS_CASE([$TARGET_TRIPLET],
  [x86_64-*|i?86-*], [architecture=x86], [sparc*], [architecture=sparc],
  [architecture=generic])
AM_CONDITIONAL([TARGET_X86], [test $architecture = x86])
AM_CONDITIONAL([TARGET_SPARC], [test $architecture = sparc])

AC_SUBST([TARGET_GCC])
AC_SUBST([TARGET_TRIPLET])
AC_SUBST([TARGET_VERSION])
AC_SUBST([TARGET_PLUGIN_DIR])
])
