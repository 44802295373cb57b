dnl Finds the compiler that the plugin is for, what building and testing it
dnl need, and where it is installed.

AC_PREREQ([2.69])
AC_INIT([switchlower], [0.2.0])
AC_CONFIG_SRCDIR([plugin/gcc/gcc_api.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects nostdinc no-define tar-ustar])
AM_SILENT_RULES([yes])

: "${CXXFLAGS=-O2}"
AC_PROG_CXX
AC_LANG([C++])
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK

SWITCHLOWER_HOST_COMPILER
SWITCHLOWER_TARGET_GCC
SWITCHLOWER_INSTALL_FOLDERS
SWITCHLOWER_TEST_TOOLS

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

AC_MSG_NOTICE([
  The plugin is for     $TARGET_GCC (GCC $TARGET_VERSION, $TARGET_TRIPLET)
  make install puts it  in $gccplugindir
  its loader            $loader_place
  switchlower-summary   $summary_place
  make check lacks      ${MISSING_TEST_PACKAGES:-nothing}
])
