/* A telecommand decoder for a bare LEON3: runs a queue of commands against a
   small spacecraft's state and reports on the UART.  The command codes are
   sparse, as a service number and a subtype make them.  */

#include <stdbool.h>
#include <stdio.h>

#define CODE(service, subtype) ((service) << 8 | (subtype))

enum code
{
  REPORT = CODE (3, 27),
  SET_TIME = CODE (9, 1),
  ADVANCE_TIME = CODE (9, 2),
  PING = CODE (17, 1),
  HEATERS_ON = CODE (130, 1),
  HEATERS_OFF = CODE (130, 2),
  SPIN_UP = CODE (140, 10),
  SPIN_DOWN = CODE (140, 20),
  SAFE_MODE = CODE (255, 255)
};

struct command
{
  unsigned short code;
  unsigned short argument;
};

struct spacecraft
{
  unsigned time;
  unsigned heaters;
  unsigned wheel_speed;
};

/* The linker script puts this section in the scratchpad.  */
#define TABLES_IN_SCRATCHPAD                                                   \
  __attribute__ ((noinline, switchlower ("table-section=.tables")))

TABLES_IN_SCRATCHPAD static unsigned
milliwatts (unsigned heater)
{
  switch (heater)
    {
    case 0:
      return 1500;
    case 1:
      return 2200;
    case 2:
      return 900;
    case 3:
      return 4700;
    case 4:
      return 3300;
    case 5:
      return 680;
    default:
      return 0;
    }
}

static void
report (const struct spacecraft *craft)
{
  unsigned power = 0;
  for (unsigned heater = 0; craft->heaters >> heater; heater++)
    power += craft->heaters >> heater & 1 ? milliwatts (heater) : 0;
  printf ("time %04x heaters %04x (%u mW) wheel %04x\n", craft->time,
          craft->heaters, power, craft->wheel_speed);
}

/* Returns whether the command is a known one.  */
static bool
execute (struct spacecraft *craft, struct command command)
{
  switch (command.code)
    {
    case REPORT:
      report (craft);
      return true;
    case SET_TIME:
      craft->time = command.argument;
      return true;
    case ADVANCE_TIME:
      craft->time += command.argument;
      return true;
    case PING:
      puts ("pong");
      return true;
    case HEATERS_ON:
      craft->heaters |= command.argument;
      return true;
    case HEATERS_OFF:
      craft->heaters &= ~command.argument;
      return true;
    case SPIN_UP:
      craft->wheel_speed += command.argument;
      return true;
    case SPIN_DOWN:
      craft->wheel_speed -= command.argument;
      return true;
    case SAFE_MODE:
      craft->heaters = craft->wheel_speed = 0;
      puts ("safe mode");
      return true;
    default:
      return false;
    }
}

/* Volatile, as a receiver's buffer would be.  */
static volatile struct command queue[] = {
  { PING, 0 },           { SET_TIME, 0x1000 }, { HEATERS_ON, 0x0f },
  { HEATERS_OFF, 0x03 }, { SPIN_UP, 0x500 },   { SPIN_DOWN, 0x80 },
  { REPORT, 0 },         { CODE (9, 3), 0 },   { ADVANCE_TIME, 0x20 },
  { SAFE_MODE, 0 },      { REPORT, 0 },
};

int
main (void)
{
  struct spacecraft craft = { 0 };
  for (unsigned i = 0; i < sizeof queue / sizeof *queue; i++)
    if (!execute (&craft, queue[i]))
      printf ("rejected %04x\n", queue[i].code);
  return 0;
}
