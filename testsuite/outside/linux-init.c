/* The only program of the Linux that outside/linux boots.  It prints a line and
   restarts the machine, which ends QEMU.  */

#include <stdio.h>
#include <sys/reboot.h>
#include <termios.h>

int
main (void)
{
  puts ("init is running");
  tcdrain (1);
  return reboot (RB_AUTOBOOT);
}
