/* The system calls that newlib needs, on a board with no files: a heap between
   the program and its stack, and a console if the start-up file has one.

     sparc-elf-gcc -specs=newlib.specs -nostartfiles -DNEWLIB -T leon3.ld \
       leon3-start.S newlib-system.c ...  */

#include <errno.h>
#include <stddef.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/times.h>
#include <unistd.h>

/* Both are the start-up file's.  */
__attribute__ ((weak)) void board_put (int character);
__attribute__ ((weak)) void board_halt (int status);

/* The linker puts this after the program.  */
extern char end[];

/* What the heap leaves the stack to grow into.  */
#define STACK_ROOM 0x10000

static int
fail (int reason)
{
  errno = reason;
  return -1;
}

void *
sbrk (ptrdiff_t growth)
{
  static char *top = end;
  if (growth > (char *)__builtin_frame_address (0) - STACK_ROOM - top)
    return (void *)fail (ENOMEM);
  top += growth;
  return top - growth;
}

int
write (int file, const void *bytes, size_t size)
{
  if (!isatty (file))
    return fail (EBADF);
  for (size_t i = 0; board_put && i < size; i++)
    board_put (((const unsigned char *)bytes)[i]);
  return size;
}

int
read (int file, void *bytes, size_t size)
{
  return isatty (file) ? 0 : fail (EBADF);
}

int
isatty (int file)
{
  return file >= STDIN_FILENO && file <= STDERR_FILENO;
}

int
fstat (int file, struct stat *status)
{
  *status = (struct stat){ .st_mode = S_IFCHR };
  return isatty (file) ? 0 : fail (EBADF);
}

int
open (const char *name, int flags, ...)
{
  return fail (ENOENT);
}

int
close (int file)
{
  return isatty (file) ? 0 : fail (EBADF);
}

off_t
lseek (int file, off_t offset, int origin)
{
  return fail (ESPIPE);
}

clock_t
times (struct tms *spent)
{
  return fail (ENOSYS);
}

int
gettimeofday (struct timeval *now, void *zone)
{
  return fail (ENOSYS);
}

void
_exit (int status)
{
  if (board_halt)
    board_halt (status);
  __builtin_trap ();
}

pid_t
getpid (void)
{
  return 1;
}

/* As a shell reports a death by a signal.  */
int
kill (pid_t process, int signal)
{
  _exit (128 + signal);
}
