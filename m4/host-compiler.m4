dnl Checks the C++ compiler, libraries and linker that build the plugin.

AC_DEFUN([SWITCHLOWER_HOST_COMPILER], [
AC_MSG_CHECKING([whether $CXX compiles C++17])
saved_CXXFLAGS=$CXXFLAGS
CXXFLAGS="-std=gnu++17 $CXXFLAGS"
AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include <variant>]],
                                   [[std::variant<int> number;]])],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([a C++17 compiler is missing: install the package g++])])
CXXFLAGS=$saved_CXXFLAGS

AC_CHECK_HEADER([gmp.h], [],
  [AC_MSG_ERROR([gmp.h is missing: install the package libgmp-dev])], [ ])
AC_CHECK_HEADER([boost/version.hpp], [],
  [AC_MSG_ERROR([the Boost headers are missing: install the package libboost-dev])], [ ])

dnl Only reports need it, so the plugin builds without.
AC_CHECK_HEADER([nlohmann/json.hpp], [have_json=yes],
  [have_json=no
   AC_MSG_WARN([this build will have no option report=DIR and no switchlower-summary;
for those, install the package nlohmann-json3-dev])], [ ])
AM_CONDITIONAL([HAVE_JSON], [test $have_json = yes])

dnl GCC binds every symbol of a plugin before it runs any of it.  With weak
dnl references, a build for another GCC version still gets to say what is wrong.
AC_MSG_CHECKING([whether gold can make references to GCC weak])
WEAK_REFERENCES_LDFLAGS='-fuse-ld=gold -Wl,--weak-unresolved-symbols'
saved_LDFLAGS=$LDFLAGS
LDFLAGS="$WEAK_REFERENCES_LDFLAGS $LDFLAGS"
AC_LINK_IFELSE([AC_LANG_PROGRAM],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   WEAK_REFERENCES_LDFLAGS=
   AC_MSG_WARN([another GCC version will refuse this build by naming an undefined
symbol; for a clearer message, install the package binutils-gold])])
LDFLAGS=$saved_LDFLAGS
AC_SUBST([WEAK_REFERENCES_LDFLAGS])
])
