dnl Chooses where the plugin and its loader are installed.  Neither follows
dnl --prefix: GCC and the dynamic linker decide where they look.  The summary
dnl command follows it only in a system-wide installation: any other may have no
dnl right to write there, and keeps the command beside the plugin.

AC_DEFUN([SWITCHLOWER_INSTALL_FOLDERS], [
AC_ARG_WITH([plugin-dir],
  [AS_HELP_STRING([--with-plugin-dir=DIR],
    [install the plugin in DIR, with no loader @<:@the compiler's plugin folder@:>@])],
  [gccplugindir=$withval
   : "${with_loader_dir=no}"],
  [gccplugindir=$TARGET_PLUGIN_DIR])
AS_CASE([$gccplugindir], [/*|'$'*], [],
  [AC_MSG_ERROR([--with-plugin-dir needs an absolute path, not '$gccplugindir'])])

AC_ARG_WITH([loader-dir],
  [AS_HELP_STRING([--with-loader-dir=DIR],
    [install the loader behind -fplugin=switchlower.so in DIR, or with `no'
     nowhere @<:@the C library's folder@:>@])],
  [], [with_loader_dir=yes])
AS_CASE([$with_loader_dir],
  [yes], [c_library=`$CXX -print-file-name=libc.so`
          loaderdir=`cd "${c_library%/*}" && pwd -P`],
  [no], [loaderdir=],
  [/*|'$'*], [loaderdir=$with_loader_dir],
  [AC_MSG_ERROR([--with-loader-dir needs an absolute path, not '$with_loader_dir'])])
AS_IF([test -n "$loaderdir"], [loader_place="in $loaderdir"], [loader_place=nowhere])

AS_IF([test "$prefix" != NONE && test -z "$with_plugin_dir"],
  [AC_MSG_WARN([--prefix does not move the plugin; --with-plugin-dir=DIR does])])

AS_CASE([$have_json-$with_loader_dir],
  [no-*], [summary_place=nowhere],
  [yes-yes], [summary_place="in the prefix's bin folder"],
  [summary_place="beside the plugin"])

AM_CONDITIONAL([SHARED_SUMMARY], [test "$have_json-$with_loader_dir" = yes-yes])
AM_CONDITIONAL([INSTALL_LOADER], [test -n "$loaderdir"])
AC_SUBST([gccplugindir])
AC_SUBST([loaderdir])
])
