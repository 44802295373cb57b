dnl Looks for what only the tests need.  Anything missing is named in
dnl MISSING_TEST_PACKAGES, which stops `make check' and nothing else.

AC_DEFUN([SWITCHLOWER_TEST_TOOLS], [
MISSING_TEST_PACKAGES=

AC_CHECK_LIB([boost_unit_test_framework], [main],
  [BOOST_TEST_LIBS=-lboost_unit_test_framework],
  [AS_VAR_APPEND([MISSING_TEST_PACKAGES], [" libboost-test-dev"])])

AC_CHECK_LIB([boost_program_options], [main],
  [BOOST_PROGRAM_OPTIONS_LIBS=-lboost_program_options],
  [AS_VAR_APPEND([MISSING_TEST_PACKAGES], [" libboost-program-options-dev"])])

AC_PATH_PROG([RUNTEST_PROGRAM], [runtest])
AS_IF([test -z "$RUNTEST_PROGRAM"],
  [AS_VAR_APPEND([MISSING_TEST_PACKAGES], [" dejagnu"])])

AC_PATH_PROG([GDB_PROGRAM], [gdb])
AS_IF([test -z "$GDB_PROGRAM"], [AS_VAR_APPEND([MISSING_TEST_PACKAGES], [" gdb"])])

AS_IF([test $have_json = no],
  [AS_VAR_APPEND([MISSING_TEST_PACKAGES], [" nlohmann-json3-dev"])])

MISSING_TEST_PACKAGES=${MISSING_TEST_PACKAGES@%:@ }
AC_SUBST([BOOST_PROGRAM_OPTIONS_LIBS])
AC_SUBST([BOOST_TEST_LIBS])
AC_SUBST([MISSING_TEST_PACKAGES])
])
